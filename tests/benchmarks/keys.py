"""A minute of fast real key presses, through clears, pauses and restarts.

xdotool types 50 keys a second into the real program, and waits only before a hard drop, which is
never buffered. Each replay must hold every press in order, and end as the same presses do under
the rules without time.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.rows import Row
from tests.support.desktop import Program, virtual_display
from tests.support.typist import type_fast


def report() -> list[Row]:
    with virtual_display() as display, TemporaryDirectory() as name:
        folder, home = Path(name), Path(name, "home")
        launch = partial(Program, display, folder, BLOCKFALL_HOME=str(home), PYGLET_AUDIO="silent")
        wanted, played = type_fast(launch, folder, home, seconds=60, rows_a_game=6)

    def totals(games) -> str:
        presses, rows = sum(len(g.presses) for g in games), sum(g.rows for g in games)
        return f"{presses:,} presses, {rows} rows"

    same = sum(one == other for one, other in zip(wanted, played, strict=True))
    return [
        Row(
            "A minute of fast keys",
            totals(played),
            f"{totals(wanted)} by the rules without time",
            f"{same} of {len(wanted)} games alike",
            "no key lost",
            played == wanted,
        )
    ]
