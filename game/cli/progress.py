"""Long work at the command line, on all cores and with a progress bar."""

import sys
from contextlib import ExitStack
from time import monotonic
from typing import Any

from game.jobs.scheduler import Scheduler, W

_BAR = "{l_bar}{bar}| {elapsed}"
_QUIET_FOR = 1.0


def on_all_cores(work: W, seconds: float = float("inf")) -> W:
    """On a terminal, a bar shows once it has taken a while. It goes by the work or by the time,
    whichever is nearer the end."""
    began = monotonic()
    bars: list[Any] = []

    def keep_going() -> bool:
        spent = monotonic() - began
        if spent > _QUIET_FOR and sys.stderr.isatty():
            if not bars:
                from tqdm import tqdm

                bars.append(stack.enter_context(tqdm(total=100, bar_format=_BAR, leave=False)))
            progress = min(1.0, max(work.progress, spent / max(seconds, _QUIET_FOR)))
            bars[0].update(int(100 * progress) - bars[0].n)
        return spent < seconds

    with ExitStack() as stack:
        return Scheduler(work).finish(keep_going)
