"""How many cores and how much memory the program really has. A container or a virtual machine
may report all those of its host."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from threading import Event, Thread

from game.systems.processes import usable_cores

_GROUPS, _OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
_TRUSTED = 2
"""So many cores are not worth measuring."""
_TRIAL, _VALID_FOR = 0.03, 60
"""Seconds."""


def _group_folders(controller: str) -> Iterator[Path]:
    """Linux's control groups, of both versions, around this process. Each may set a limit."""
    with suppress(OSError):
        for line in _OWN_GROUPS.read_text(encoding="utf-8").splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own = PurePosixPath(path.lstrip("/"))
                yield from (_GROUPS / controllers / one for one in (own, *own.parents))


def _numbers(folder: Path, *names: str) -> list[int]:
    """From those of the files that exist. "No limit" is spelled `max` or -1, and gives none."""
    words: list[str] = []
    for name in names:
        with suppress(OSError):
            words += (folder / name).read_text(encoding="utf-8").split()
    return [int(word) for word in words if word.isdecimal()]


def _allowed_cores() -> int:
    names = "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"
    quotas = (_numbers(folder, *names) for folder in _group_folders("cpu"))
    return min([usable_cores(), *(max(1, one[0] // one[1]) for one in quotas if one[1:])])


@lru_cache(maxsize=4)
def _running_at_once(threads: int, period: int) -> int:
    """Measured once in each `period`. Hashing releases the interpreter's lock."""
    from hashlib import sha256

    block, begin, end = bytes(1 << 19), Event(), Event()

    def hash_away() -> None:
        begin.wait()
        while not end.is_set():
            sha256(block)

    for _ in range(threads):
        Thread(target=hash_away, daemon=True).start()
    began, spent = time.perf_counter(), time.process_time()
    begin.set()
    time.sleep(_TRIAL)
    at_once = (time.process_time() - spent) / (time.perf_counter() - began)
    end.set()
    return round(at_once)


def real_cores(most: int) -> int:
    """Up to `most`. Once a minute it may take 30 ms."""
    cores = min(most, _allowed_cores())
    if cores <= _TRUSTED:
        return cores
    return min(cores, max(_TRUSTED, _running_at_once(cores, int(time.monotonic() // _VALID_FOR))))


def real_memory() -> int:
    """In bytes."""
    if sys.platform == "win32":
        from ctypes import c_uint64, windll

        # A MEMORYSTATUSEX: its own size, and then the physical memory.
        status = (c_uint64 * 8)(64)
        windll.kernel32.GlobalMemoryStatusEx(status)
        fitted = int(status[1])
    else:
        fitted = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    names = "memory.max", "memory.limit_in_bytes"
    return min([fitted, *(n for one in _group_folders("memory") for n in _numbers(one, *names))])
