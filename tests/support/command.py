import os
import subprocess

from tests.support.desktop import COMMAND


def blockfall(*arguments, given=b"", **environment):
    """Gives the exit status, standard output and standard error."""
    given = given.encode() if isinstance(given, str) else given
    command = [COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, env=os.environ | environment)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode()
