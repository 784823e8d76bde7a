"""Techmino's 29 pieces, in the order in which its codes number them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from game.formats import limits
from game.formats.model import bundled
from game.formats.model.colors import distinct_color
from game.formats.model.json_data import to_data
from game.language import tr

_TETROMINOES = "ZSJLTOI"
_OTHERS = {
    "Z5": "##. .#. .##",
    "S5": ".## .#. ##.",
    "P": "##. ###",
    "Q": ".## ###",
    "F": "#.. ### .#.",
    "E": "..# ### .#.",
    "T5": ".#. .#. ###",
    "U": "#.# ###",
    "V": "..# ..# ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "J5": "#... ####",
    "L5": "...# ####",
    "R": ".#.. ####",
    "Y": "..#. ####",
    "N": "##.. .###",
    "H": "..## ###.",
    "I5": "#####",
    "I3": "###",
    "C": ".# ##",
    "I2": "##",
    "O1": "#",
}
NAMES = (*_TETROMINOES, *_OTHERS)


def shapes_for(pieces: Sequence[str], is_pool: bool) -> str | dict[str, Any]:
    """In a pool, a piece is dealt as often as it is listed."""
    counts = Counter(pieces)
    is_usual = counts == Counter(_TETROMINOES) if is_pool else counts.keys() <= set(_TETROMINOES)
    if is_usual or not pieces:
        return "tetrominoes"
    known = {shape.name: to_data(shape) for shape in bundled.shape_set("tetrominoes").shapes}
    for number, (name, rows) in enumerate(_OTHERS.items()):
        known[name] = {"name": name, "rows": rows.split(), "color": distinct_color(number, ())}
    shapes = [
        known[name] | {"weight": min(counts[name], limits.WEIGHT) if is_pool else 1}
        for name in NAMES
        if name in counts
    ]
    return {"name": tr("Techmino pieces"), "shapes": shapes}
