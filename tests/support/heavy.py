"""Large documents of the kinds that players bring, for tests and benchmarks."""

import json
from pathlib import Path
from random import Random

from game.formats.documents import read_data
from game.formats.model import bundled
from tests.support import foreign

BAR_LEVEL = {
    "name": "Bars",
    "shapes": {"shapes": [{"rows": ["####"]}]},
    "well": {"width": 4, "height": 10},
    "rules": {"start_level": 0, "clear_delay": 0},
}
"""Each drop clears a row, so that a game lasts as long as its inputs."""


def slow_case(name):
    return (Path(__file__).parents[1] / "cases/faults" / f"{name}.txt").read_text()


def bar_game(pieces, piece="drop 20", **fields):
    """A replay whose claim is true, if `piece` has one drop."""
    result = {"pieces": pieces, "rows": pieces, "score": 10 * pieces, "end": "stopped"}
    players = [{"inputs": " ".join([piece] * pieces)}]
    data = {"rules_version": 2, "result": result, "seed": 1, "players": players}
    return data | {"level": BAR_LEVEL} | fields


def marathon(hours, **fields):
    """Two and a half pieces and ten keys a second, each key held for a moment."""
    piece = "+left 3 -left 3 +right 3 -right 3 +left 3 -left 3 +drop 3 -drop 3"
    return bar_game(round(hours * 9000), piece, **fields)


def puzzle_pack(count):
    """The bundled puzzles with their solutions, over and over."""
    packs = (json.loads(bundled.text("packs", name)) for name in bundled.names("packs"))
    levels = [level for pack in packs for level in pack["levels"]]
    numbered = (levels[n % len(levels)] | {"name": f"Puzzle {n}"} for n in range(count))
    return {"name": "Puzzles", "levels": [*numbered]}


def ornate_pack(count):
    """Each level has 12 shapes and 30 legend entries, so 1,000 are near the limit of objects."""
    letters = "abcdefghijklmnopqrstuvwxyzABCD"
    level = {
        "shapes": {"shapes": [{"rows": ["#" * (1 + n % 4)] * (1 + n // 4)} for n in range(12)]},
        "well": {"width": 12, "height": 20},
        "board": {
            "rows": [letters[at : at + 10] for at in (0, 10, 20)],
            "legend": {char: {"color": f"#{n * 8:02x}80c0"} for n, char in enumerate(letters)},
        },
    }
    return {"name": "Ornate", "levels": [level | {"name": f"Level {n}"} for n in range(count)]}


def links(count, write=foreign.ishikawa):
    random = Random(count)
    return "\n".join(write(foreign.random_stack(random)) for _ in range(count))


def document(data):
    return read_data(data).document
