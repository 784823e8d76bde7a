"""The reader of drawn rows at a usual size and at ten times that, in each place where it works."""

import json
from functools import partial

from tests.benchmarks.growth import lines, read
from tests.benchmarks.rows import Row
from tests.benchmarks.stopwatch import best_of, cpu_seconds

USUAL, TIMES, LINEAR = 100, 10, 15
_BOARD = {"rows": ["r 0 0 r", "r r 0 r"], "legend": {"r": {"color": "red"}}}
_LEVEL = {"shapes": "pairs", "rules": {"clear": "groups"}, "board": _BOARD}
TEXTS = {
    "typed shapes": lambda n: json.dumps({"shapes": [{"rows": ["1 1 1", "0 1 0"]}] * n}),
    "typed levels with named colours": lambda n: json.dumps({"levels": [_LEVEL] * n}),
    "shapes in emoji": partial(lines, "⬛⬛⬛\n⬜⬛⬜\n"),
    "sheets": partial(lines, "x,x,,x\nx,,,x\n"),
    "wiki diagrams": partial(lines, "{{pfstart}}{{pfrow|G| | |G|G}}{{pfend}}"),
}


def growth_row(name: str) -> Row:
    texts = TEXTS[name](USUAL), TEXTS[name](TIMES * USUAL)
    small, large = best_of(3, *(partial(cpu_seconds, read, text) for text in texts))
    return Row(
        f"{TIMES * USUAL:,} {name}",
        f"{large * 1e3:,.0f} ms",
        f"{small * 1e3:,.1f} ms for a tenth",
        f"{large / small:.1f} times",
        f"about {TIMES} times or less",
        large / small <= LINEAR,
    )


def report() -> list[Row]:
    return [*map(growth_row, TEXTS)]
