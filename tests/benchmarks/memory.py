"""An hour by the clock of mixed use of the window, with ten frames drawn for each second of a game.

A cycle has games of six modes with their results and replays, the journey, the lists and the
library, online rounds as host and as guest, editing, a proof, and a change of language. Memory is
the resident set after each cycle, so it needs Linux. The player's bot and the other members of a
room run in the window's process. The work is paced to half a core. BLOCKFALL_MINUTES shortens the
hour.
"""

import os
import time
from contextlib import suppress
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import user_at_the_menu
from tests.support.processes import workers_of

MINUTES = float(os.environ.get("BLOCKFALL_MINUTES", 60))
SHARE_OF_A_CORE = 0.5
WARM_AFTER = 5
"""Minutes."""
_RESIDENT, _OF_FILES = 1, 2


class Sample(NamedTuple):
    minute: float
    window: float
    workers: float
    atlas: tuple[int, int]
    failures: int


def mebibytes(pid: int, column: int = _RESIDENT) -> float:
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[column])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
    return 0  # The worker has just ended.


def _processor_seconds(pid: int) -> float:
    """With those of its children that have ended."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return 0


class Pace:
    def __init__(self) -> None:
        self._checked, self._used = time.monotonic(), self._used_by_all()

    def _used_by_all(self) -> float:
        return sum(map(_processor_seconds, (os.getpid(), *workers_of(os.getpid()))))

    def rest(self) -> None:
        if (passed := time.monotonic() - self._checked) > 0.25:
            used = max(self._used, self._used_by_all())
            time.sleep(max(0, (used - self._used) / SHARE_OF_A_CORE - passed))
            self._checked, self._used = time.monotonic(), used


def _samples() -> list[Sample]:
    with user_at_the_menu() as user:
        from tests.benchmarks.mixed_use import MixedUse

        use, samples, began = MixedUse(user, Pace().rest), [], time.monotonic()
        while len(samples) < 3 or samples[-1].minute < MINUTES:
            use.one_cycle()
            workers = [*map(mebibytes, workers_of(os.getpid()))]
            minute, window = (time.monotonic() - began) / 60, mebibytes(os.getpid())
            atlas = user.window.renderer.texture.size
            samples.append(Sample(minute, window, sum(workers), atlas, use.done["failures"]))
            done = ", ".join(f"{count} {what}" for what, count in sorted(use.done.items()))
            print(
                f"{minute:4.1f} min: window {window:.0f} MiB",
                f"({mebibytes(os.getpid(), _OF_FILES):.0f} of mapped files),",
                f"{len(workers)} workers {sum(workers):.0f} MiB; {done}",
                flush=True,
            )
        return samples


def _row(work: str, size: float, before: float, when: str, margin: float) -> Row:
    row = Row(work, f"{size:.0f} MiB", f"{before:.0f} MiB {when}", f"{size / before - 1:+.1%}")
    return row._replace(target=f"within {margin:.0%}", met=size <= (1 + margin) * before)


def report() -> list[Row]:
    samples = _samples()
    third = len(samples) // 3
    middle, last = samples[-2 * third : -third], samples[-third:]
    warm = min(samples, key=lambda one: abs(one.minute - WARM_AFTER))
    rows = []
    for part, whose in (("window", "the window"), ("workers", "its workers")):
        late, before = (mean(getattr(one, part) for one in some) for some in (last, middle))
        work = f"Memory of {whose} in the last third of {samples[-1].minute:.0f} minutes"
        rows.append(_row(work, late, before, "in the middle third", 0.05))
        rows.append(_row(work, late, getattr(warm, part), f"in minute {warm.minute:.0f}", 0.1))
    sizes = ("{} by {}".format(*one.atlas) for one in (last[-1], warm))
    same = last[-1].atlas == warm.atlas
    rows.append(Row("Texture atlas by then", *sizes, target="no growth", met=same))
    failures = last[-1].failures
    return [*rows, Row("Steps of a cycle that failed", str(failures), target="0", met=not failures)]
