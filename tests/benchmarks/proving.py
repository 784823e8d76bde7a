"""The prover under reactions, and under the rules that change how a piece enters or spins.

Times are processor time in a process that has started. The puzzles with reactions have the rules
of a bundled mode, without hold, and the first three, four or five pieces of one queue. The other
rows count the solutions of one level with and without the rule, best of 3.
"""

from functools import partial
from time import process_time

from game.formats.building import to_level
from game.formats.documents import bundled_mode, read_data
from game.formats.model.json_data import to_data
from game.search.prover import prove
from game.search.prover.solution_count import SolutionCounter
from tests.benchmarks.rows import Row
from tests.benchmarks.stopwatch import best_of, cpu_seconds
from tests.support.boards import level

MOST_SECONDS = 10
COLORS = {"R": "#e05252", "B": "#52b0e0", "G": "#6cc551"}
LEGEND = {letter: {"color": color, "bond": "none"} for letter, color in COLORS.items()}
BOMB = {"o": {"color": "red", "special": "bomb"}}
GEMS = "R..B.. RG.BG. GGRRBB"


def pair(letters: str) -> dict:
    """A small letter is a spark."""
    entry = {"shape": "Pair", "colors": [COLORS[letter.upper()] for letter in letters]}
    sparks = ["spark" if letter.islower() else "none" for letter in letters]
    return entry if letters.isupper() else entry | {"specials": sparks}


def puzzle(mode: str, rows: str, legend: dict, queue: list):
    data = to_data(bundled_mode(mode))
    rules = data["rules"] | {"start_level": 0, "hold": False, "sprinkle": []}
    board, well = {"rows": rows.split(), "legend": legend}, {"width": len(rows.split()[0])}
    fields = {"rules": rules, "board": board, "well": data["well"] | well, "queue": queue}
    fields |= {"version": 3, "shapes": data["shapes"], "goal": {"kind": "clear-board"}}
    return to_level(read_data(fields).document)


def reaction_row(name: str, mode: str, rows: str, legend: dict, queue: list) -> Row:
    times, results = [], []
    for pieces in (3, 4, 5):
        subject, start = puzzle(mode, rows, legend, queue[:pieces]), process_time()
        end = start + MOST_SECONDS
        results.append(prove(subject, lambda end=end: process_time() < end).result)
        times.append(f"{process_time() - start:.1f}")
    met = "unknown" not in results
    return Row(name, f"{', '.join(times)} s", "", ", ".join(results), f"{MOST_SECONDS} s", met)


def rule_row(name: str, rule: dict, **fields) -> Row:
    def count(subject) -> None:
        assert SolutionCounter(subject, listed=1).run().findings.complete

    subjects = (level(hold=False, start_level=0, **fields, **more) for more in (rule, {}))
    ours, plain = best_of(3, *(partial(cpu_seconds, count, one) for one in subjects))
    return Row(name, f"{ours:.2f} s", f"{plain:.2f} s", f"{ours / plain:.2f}×")


def report() -> list[Row]:
    sparks = list(map(pair, ["gR", "Bb", "rG", "RG", "BB"]))
    pairs = {"shapes": "pairs", "gravity": "block", "clear": "groups", "overflow": "vanish"}
    pairs |= {"queue": list(map(pair, ["GR", "BB", "RG", "RB", "GB"])), "legend": LEGEND}
    spins = {"board": "XX........ X...XXXXXX XX.XXXXXXX", "queue": "LJT", "gravity": "row"}
    spins["goal"] = {"kind": "spins", "count": 1, "rows": 2}
    return [
        reaction_row(
            "Bombs, 10 wide", "powder-keg", "XXo......X XXXXo...XX XXXXXX.XXX", BOMB, [*"SZOLT"]
        ),
        reaction_row("Bombs, 6 wide", "powder-keg", "Xo.... XXo..X XXX.XX", BOMB, [*"SZOLT"]),
        reaction_row("Sparks, 6 wide", "geode", GEMS, LEGEND, sparks),
        rule_row("Three pieces, spins by corners", {"spin": "corners"}, **spins),
        rule_row(
            "Five pairs that enter in the well",
            {"entry_at": [2, 1]},
            board=GEMS,
            size=(6, 13),
            goal={"kind": "chain", "count": 4},
            **pairs,
        ),
    ]
