"""Whether every machine of an online match has the same boards and places.

The real host and guests play on links in memory, with delays of up to 0.6 s each way, jitter and
5% loss. Outages last up to 10 s. The levels have random rules, stages and reactions, and the
players are bots and random keys. The host, each guest, a late watcher and the saved replay are
compared at the end of each match. A match that is still on after 25 s is called off.
"""

import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.benchmarks.rows import Row
from tests.support.online_matches import play_match

MATCHES = 1000


def _counts(seed: int) -> Counter:
    try:
        return play_match(seed)
    except Exception:
        print(f"Match {seed}: {traceback.format_exc()}", file=sys.stderr, flush=True)
        return Counter()


def report() -> list[Row]:
    with ProcessPoolExecutor() as processes:
        counts = sum(processes.map(_counts, range(MATCHES), chunksize=10), Counter())
    agreed = counts.pop("matches", 0)
    happened = ", ".join(f"{what} {times:,}" for what, times in sorted(counts.items()))
    return [
        Row(
            "Matches of 2 to 8 in which all agree",
            f"{agreed:,}",
            "",
            "",
            f"{MATCHES:,}",
            agreed == MATCHES,
        ),
        Row("What happened in them", happened),
    ]
