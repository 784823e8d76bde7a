"""Worker processes and the cores that they run on."""

import os
import signal
import sys


def usable_cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


def give_way() -> None:
    """Lowers this process's priority, so that frames come first."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process, below_normal = c_void_p(-1), 0x4000
        windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(5)


def shield_children() -> None:
    """Ctrl+C reaches a worker too, and as it starts it would print a traceback. A process
    inherits the signals that the thread which starts it has blocked."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Its own start unblocks the signal.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
