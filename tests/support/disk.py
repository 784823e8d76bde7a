"""A disk that is full or read-only, and a program that is killed at some step of its writing."""

import errno
import os
import sqlite3
import sys
from contextlib import contextmanager, suppress
from multiprocessing import active_children
from pathlib import Path

import pytest


class Killed(BaseException):
    pass


def _before_writes(patch, hook):
    """`hook` is called before each step that changes a file."""

    def hooked(owner, name, is_write=lambda *_, **__: True):
        real = getattr(owner, name)

        def step(*arguments, **options):
            if is_write(*arguments, **options):
                hook()
            return real(*arguments, **options)

        patch.setattr(owner, name, step)

    hooked(Path, "open", lambda _, mode="r", *__, **___: mode[0] != "r")
    hooked(Path, "mkdir", lambda path, *_, **__: not path.is_dir())
    hooked(os, "fsync")
    for name in ("replace", "rename", "unlink"):
        hooked(Path, name)


@contextmanager
def full_disk():
    """No file can grow, as the system itself says."""
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    import resource

    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limit[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        for worker in active_children():  # One that started meanwhile has inherited the limit.
            with suppress(OSError):
                resource.prlimit(worker.pid, resource.RLIMIT_FSIZE, limit)


@contextmanager
def read_only_disk():
    """Permissions would not stop root."""
    connect = sqlite3.connect

    def refuse():
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    def for_reading(name, *rest, **options):
        return connect(name.replace("=rwc", "=ro").replace("=rw", "=ro"), *rest, **options)

    with pytest.MonkeyPatch.context() as patch:
        _before_writes(patch, refuse)
        patch.setattr(sqlite3, "connect", for_reading)
        yield


@contextmanager
def killed_after(steps):
    """From then on nothing is written, not even by `finally`, and `Killed` is raised."""
    connect, left = sqlite3.connect, iter(range(steps))

    def step():
        if next(left, None) is None:
            raise Killed

    class Doomed(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement == "COMMIT":
                step()
            cursor = super().execute(statement, *values)
            if statement == "COMMIT":
                step()
            return cursor

    with pytest.MonkeyPatch.context() as patch:
        _before_writes(patch, step)
        patch.setattr(sqlite3, "connect", lambda *a, **o: connect(*a, **o, factory=Doomed))
        yield
