import os
import subprocess
import sys
from typing import NamedTuple

from tests.support.desktop import COMMAND
from tests.support.forked_command import run_forked

CAP = 2**30
CAP_SECONDS = 120
"""Of the processor, for a process that is measured under a cap on memory."""
_MAY_FORK = sys.platform == "linux"


def blockfall(*arguments, given=b"", cap=0, **environment):
    """Gives the exit status, standard output and standard error. A `cap` on memory needs Linux.
    With an `environment`, or without arguments, it is the installed command from a cold start."""
    given = given.encode() if isinstance(given, str) else given
    command = [COMMAND, *map(str, arguments)]
    if _MAY_FORK and arguments and not environment:
        done = run_forked(command, given, cap)
    else:
        env = os.environ | environment
        done = subprocess.run(command, input=given, capture_output=True, env=env)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode()


# A child starts with its parent's peak of memory, so a small process stands between them.
_METER = """
import os, resource, subprocess, sys
cap, most_seconds, *command = sys.argv[1:]
if int(cap):
    resource.setrlimit(resource.RLIMIT_AS, (int(cap), int(cap)))
    resource.setrlimit(resource.RLIMIT_CPU, (int(most_seconds), int(most_seconds)))
_, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
seconds = usage.ru_utime + usage.ru_stime
print(f"\\n{os.waitstatus_to_exitcode(status)} {seconds} {usage.ru_maxrss / 1024}", end="")
"""


class Run(NamedTuple):
    status: int
    output: str
    messages: str
    seconds: float
    """Of the processor."""
    mebibytes: float


def measured(command, cap=0, **environment):
    """It needs Linux. `cap` is in bytes of address space."""
    command = [sys.executable, "-S", "-c", _METER, str(cap), str(CAP_SECONDS), *command]
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)
    output, figures = done.stdout.decode(errors="replace").rsplit("\n", 1)
    status, seconds, mebibytes = figures.split()
    messages = done.stderr.decode(errors="replace")
    return Run(int(status), output, messages, float(seconds), float(mebibytes))


def capped(*arguments):
    return measured([COMMAND, *arguments], cap=CAP)
