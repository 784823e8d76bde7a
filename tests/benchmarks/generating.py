"""Making puzzles. A time is that of the whole command by the clock, on all cores.

The ramp is tried by the greedy player of tests/support, which the generator does not ask, 24 times
for each puzzle. A shape's share is its places in the queues, over the places that would be fair.
"""

from collections import Counter
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model import bundled
from game.formats.sources import read_file
from game.search.difficulty import finished, survey, within_a_survey
from tests.benchmarks.designing import timed
from tests.benchmarks.rows import Row
from tests.benchmarks.solving import Workbench
from tests.support.greedy_player import share_won

DRAWN = ["#.# ###", ".#. ### .#.", "#. ##", "#.. ##. .##", ".#.. ####"]
BLAST = {
    "name": "Blast",
    "when": "clear",
    "find": ["?????", "??B??", "?????"],
    "make": ["?xxx?", "xxxxx", "?xxx?"],
    "tests": {"B": {"special": "bomb", "clearing": True}},
}
WITH_A_BOMB = {
    "version": 3,
    "shapes": {"shapes": [{"rows": rows.split()} for rows in DRAWN]},
    "well": {"width": 8, "height": 12},
    "rules": {
        "specials": [{"name": "bomb"}],
        "sprinkle": [{"special": "bomb", "every": 3}],
        "reactions": [BLAST],
    },
}


def generated(bench: Workbench, source, levels: int, pieces: str) -> tuple[float, list]:
    output = bench.write({})
    order = "--levels", levels, "--pieces", pieces, "-o", output
    seconds = timed(bench, "-m", "game.cli.main", "generate", source, *order).seconds
    is_made = output.read_text() != "{}"
    return seconds, [*map(to_level, read_file(output).document.levels)] if is_made else []


def modes_row(bench: Workbench) -> Row:
    solo = (name for name in bundled.names("modes") if bundled_mode(name).mode == "solo")
    runs = {name: generated(bench, name, 5, "4") for name in solo}
    times = {name: seconds for name, (seconds, _) in runs.items()}
    slowest, whole = max(times, key=times.get), sum(len(made) == 5 for _, made in runs.values())
    ours = f"median {median(times.values()):.1f} s, at most {times[slowest]:.1f} s ({slowest})"
    met = whole == len(runs) and times[slowest] <= 30
    result = f"{whole} of {len(runs)} modes"
    return Row("Five 4-piece puzzles from each solo mode", ours, "", result, "30 s", met)


def pack_rows(bench: Workbench, name: str, source) -> list[Row]:
    seconds, levels = generated(bench, source, 12, "2-6")
    first, last = (mean(map(share_won, third)) for third in (levels[:4], levels[-4:]))
    places = Counter(entry.shape.name for level in levels for entry in level.queue)
    least = min(places[one.name] for one in levels[0].shapes) * len(levels[0].shapes)
    counts = [finished(within_a_survey(survey(level))).findings for level in levels]
    few = sum(one.complete and one.solutions <= 3 for one in counts)
    does_ramp = first >= 0.5 and last < 0.1
    wins, share = f"{first:.0%}, {last:.0%}", least / places.total()
    return [
        Row(f"Twelve of 2 to 6 pieces: {name}", f"{seconds:.0f} s", "", "", "120 s", seconds < 120),
        Row("- won in the first and last third", wins, "", "", "50%, 10%", does_ramp),
        Row("- the rarest shape's share", f"{share:.2f}", "", "", "0.5", share >= 0.5),
        Row("- known to have at most three solutions", f"{few} of 12"),
    ]


def report() -> list[Row]:
    with TemporaryDirectory() as folder:
        bench = Workbench(Path(folder))
        sources = {name: name for name in ("tetrominoes", "pentominoes", "pairs")}
        sources["five shapes and a bomb"] = bench.write(WITH_A_BOMB)
        packs = [row for one in sources.items() for row in pack_rows(bench, *one)]
        return [*packs, modes_row(bench)]
