"""Every limit that the docs state, tried in a fork under caps. That needs Linux."""

import os
import sys
import traceback
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from game.cli.main import main
from game.formats.sources import read_bundled, suffixes
from tests.formats.oversize import as_json
from tests.limits import direct, files, imports, levels
from tests.limits.limit import FILE
from tests.support.command import CAP, CAP_SECONDS, Run

GROUPS = levels.LIMITS, files.LIMITS, imports.LIMITS, direct.LIMITS
LIMITS = {name: limit for group in GROUPS for name, limit in group.items()}
_CRASHED = 70


@cache
def _load_readers():
    """Once, and not in each fork."""
    read_bundled("sprint"), suffixes()


def _capped(work, log):
    import resource

    status = _CRASHED
    try:
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))
        for stream in (1, 2):
            os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream)
        status = work()
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush(), sys.stderr.flush()
        os._exit(status)


def _in_a_fork(work, folder):
    sys.stdout.flush()
    if not (child := os.fork()):
        _capped(work, folder / "log")
    _, status, usage = os.wait4(child, 0)
    said = (folder / "log").read_text(encoding="utf-8", errors="replace")
    seconds = usage.ru_utime + usage.ru_stime
    return Run(os.waitstatus_to_exitcode(status), said, "", seconds, usage.ru_maxrss / 1024)


def attempt(limit, size):
    """The run's status is 0 if that size was accepted, and 1 if it was refused."""
    _load_readers()
    with TemporaryDirectory() as name:
        path = Path(name, "input")

        def directly():
            print(refusal := limit.make(size))
            return int(bool(refusal))

        def write():
            made = limit.make(size)
            path.write_bytes(made if isinstance(made, bytes) else as_json(made))
            return 0

        def by_command():
            return main([word.replace(FILE, str(path)) for word in limit.command])

        if limit.command:  # In a fork too, so that this process stays small.
            written = _in_a_fork(write, path.parent)
            assert written.status == 0, written.output
        run = _in_a_fork(by_command if limit.command else directly, path.parent)
        return run._replace(output=run.output.replace(str(path), FILE))
