"""Runs the command in forks of a process that has made the imports which all commands share.

Those imports take longer than most commands. Each fork is still a process of its own, with its
own streams, folder, environment and limits, and it ends as the real program does.
"""

import atexit
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory


@cache
def _parent():
    pipe = subprocess.PIPE
    # With -P, it finds the game where the installed command does.
    process = subprocess.Popen([sys.executable, "-P", __file__], stdin=pipe, stdout=pipe, text=True)
    atexit.register(process.communicate)
    return process


def run_forked(command, given=b"", cap=0):
    """As `subprocess.run` with its output captured. `cap` is in bytes of address space."""
    parent = _parent()
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        for path, content in zip(streams, (given, b"", b""), strict=True):
            path.write_bytes(content)
        order = command, [*map(str, streams)], str(Path.cwd()), dict(os.environ), cap
        print(json.dumps(order), file=parent.stdin, flush=True)
        status = int(parent.stdout.readline())
        return subprocess.CompletedProcess(command, status, *(p.read_bytes() for p in streams[1:]))


def _serve():
    import resource
    from importlib import import_module

    from game.cli.main import main
    from game.net.network_thread import NetworkThread

    NetworkThread.__init__ = lambda _: sys.exit("Open an endpoint only in a namespace.")
    import_module("game.cli.sources")
    while order := sys.stdin.buffer.readline():
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
            continue
        sys.argv, streams, folder, environment, cap = json.loads(order)
        for number, path in enumerate(streams):
            os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        if cap:
            resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        sys.exit(main())


if __name__ == "__main__":
    _serve()
