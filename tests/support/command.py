import os
import subprocess
from typing import NamedTuple

from tests.support.desktop import COMMAND


def blockfall(*arguments, given=b"", **environment):
    """Gives the exit status, standard output and standard error."""
    given = given.encode() if isinstance(given, str) else given
    command = [COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, env=os.environ | environment)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode()


class Run(NamedTuple):
    status: int
    output: str
    """Standard output and standard error."""
    seconds: float
    """Of the processor."""
    mebibytes: float


def capped(*arguments, mebibytes=1024):
    """The command, with its memory capped. It needs Linux."""
    command = ["bash", "-c", f'ulimit -v {mebibytes * 1024}; exec "$@"', "-", COMMAND, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        output = process.stdout.read().decode(errors="replace")
        _, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return Run(os.waitstatus_to_exitcode(status), output, seconds, usage.ru_maxrss / 1024)
