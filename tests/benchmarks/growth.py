"""Each reader and the verifier at a usual size and at ten times that.

Times are the processor's, and memory is the peak of Python's own allocations.
"""

import json
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, NamedTuple

from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.importers.fumen.writing import write_page
from game.formats.importers.imported import Wishes
from game.formats.play.solutions import why_unproven
from game.formats.sources import reader_of, write_code
from game.render.card import card_png
from game.replays.review import Review
from tests.benchmarks.rows import Row
from tests.benchmarks.stopwatch import best_of, cpu_seconds
from tests.support import foreign, heavy
from tests.support.boards import level_doc
from tests.support.humans import recorded

TIMES, LINEAR = 10, 15
_STACK = ["XX........", "XXXX..XXXX"]


class Case(NamedTuple):
    make: Callable[[int], Any]
    usual: int
    work: Callable[[Any], object]


def read(given):
    return reader_of(given.encode() if isinstance(given, str) else given)(Wishes(may_guess=True))


def verify(doc):
    return Review(doc).work().is_verified


def check(doc):
    return why_unproven(to_level(doc), doc.solution)


def reading(make, usual):
    return Case(make, usual, read)


def pack(count):
    return heavy.document(heavy.puzzle_pack(count))


def lines(line, count):
    return "\n".join([line] * count)


def shapes(count):
    random = Random(count)
    return ["#" + "".join(random.choices("#.", k=3)) + "\n####" for _ in range(count)]


def sprite_sheet(count):
    across = -(-count // 10)
    return foreign.png(["rr.." * across, ".rr." * across, "...." * across] * 10, scale=4)


def bars(piece, **rules):
    level = heavy.BAR_LEVEL | {"rules": heavy.BAR_LEVEL["rules"] | rules}
    return lambda count: heavy.document(heavy.bar_game(count, piece, level=level))


def staged_bars(count):
    stages = {"stages": [{"goal": {"kind": "rows", "count": 2}}] * 2, "repeat": True}
    return heavy.document(heavy.bar_game(count, level=heavy.BAR_LEVEL | stages))


def held_solution(seconds):
    solution = {"inputs": f"+left {60 * seconds} drop"}
    return level_doc(queue="T", start_level=0, solution=solution)


def in_a_tower(words, count):
    return recorded(bundled_mode("endless-tower"), words * count + "200")


CASES = {
    "levels in JSON": reading(lambda n: json.dumps(heavy.puzzle_pack(n)), 50),
    "levels in JSON with comments": reading(
        lambda n: json.dumps(heavy.puzzle_pack(n), indent=1).replace(",\n", ", // so\n"), 50
    ),
    "shapes in JSON": reading(
        lambda n: json.dumps({"shapes": [{"rows": s} for s in shapes(n)]}), 100
    ),
    "queued pieces": reading(lambda n: json.dumps({"queue": ["I"] * n}), 1000),
    "stages": reading(lambda n: json.dumps({"stages": [{"limits": {"pieces": 5}}] * n}), 10),
    "levels in a code": reading(lambda n: write_code(pack(n)), 50),
    "levels in a card": reading(lambda n: card_png(pack(n)), 50),
    "pieces in a replay": reading(lambda n: json.dumps(heavy.marathon(n / 9000)), 3000),
    "pieces in a dense code": reading(
        lambda n: write_code(heavy.document(heavy.marathon(n / 9000))), 200
    ),
    "lines of chat round a code": reading(
        lambda n: lines("see you at eight", n) + " " + write_code(pack(1)), 5000
    ),
    "pages in a fumen": reading(lambda n: write_page([], "") + "vhAAgH" * (n - 1), 500),
    "fumens": reading(partial(lines, write_page(_STACK, "")), 50),
    "ishikawapuyo links": reading(heavy.links, 50),
    "pon2 links": reading(partial(heavy.links, write=foreign.pon2), 50),
    "puyop links": reading(partial(heavy.links, write=foreign.puyop), 50),
    "Puyo Nexus links": reading(partial(heavy.links, write=foreign.nexus), 50),
    "TETR.IO maps": reading(partial(lines, foreign.tetrio(_STACK, "?ti")), 50),
    "Techmino codes": reading(partial(lines, foreign.quest(_STACK)), 50),
    "rows in a solution-finder field": reading(lambda n: f"{n}\n" + lines("XXXX__XXXX", n), 2),
    "rows in a drawing": reading(lambda n: lines("XXXX..XXXX", n), 7),
    "drawn shapes": reading(lambda n: "\n\n".join(shapes(n)), 30),
    "shapes in pixel art": reading(sprite_sheet, 50),
    "thousand pixels of art": reading(
        lambda n: foreign.png(["rr..", ".rrg", "b..g", "bbgg"], round((n * 1000 / 16) ** 0.5)), 300
    ),
    "pieces verified": Case(bars("left 4 drop 16"), 500, verify),
    "pieces verified in one tick": Case(bars("drop"), 800, verify),
    "fading pieces verified": Case(bars("drop 20", fade=5000), 500, verify),
    "pieces verified in stages": Case(staged_bars, 500, verify),
    "keys verified in one tick of a tower": Case(
        partial(in_a_tower, "left cw right "), 1000, verify
    ),
    "seconds of a solution checked": Case(held_solution, 300, check),
}


def peak_bytes(work, given):
    tracemalloc.start()
    try:
        work(given)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def growth_row(name: str) -> Row:
    make, usual, work = CASES[name]
    inputs = make(usual), make(TIMES * usual)
    small, large = best_of(3, *(partial(cpu_seconds, work, given) for given in inputs))
    least, most = (peak_bytes(work, given) for given in inputs)
    return Row(
        f"{TIMES * usual:,} {name}",
        f"{large * 1e3:,.0f} ms, {most / 2**20:.1f} MiB",
        f"{small * 1e3:,.1f} ms, {least / 2**20:.2f} MiB for a tenth",
        f"{large / small:.1f} and {most / least:.1f} times",
        f"about {TIMES} times or less",
        max(large / small, most / least) <= LINEAR,
    )


def report() -> list[Row]:
    return [*map(growth_row, CASES)]
