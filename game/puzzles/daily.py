"""The daily puzzle. Its date is its seed, so it needs no server."""

from datetime import date
from typing import Any

from game.formats.documents import levels_in, read_data
from game.formats.model.level import LevelDoc
from game.puzzles.generator import PuzzleGenerator, single_generator
from game.puzzles.templates import for_tilings


def _level(shapes: str, width: int, chain: int = 0, **rules: Any) -> dict[str, Any]:
    return {
        "shapes": shapes,
        "well": {"width": width, "height": 12},
        "rules": {"hold": False, "start_level": 0, **rules},
        "goal": {"kind": "chain", "count": chain} if chain else {"kind": "clear-board"},
    }


_PAIRS: dict[str, Any] = {"gravity": "block", "clear": "groups"}
_BY_PIECE = "Each piece falls as one body, and a clear breaks it into parts."
_BY_COLOR = "Four of a colour clear, and every cell falls by itself."
_WEEK = (
    (_level("tetrominoes", 8, gravity="row"), 3, "Only whole rows fall."),
    (_level("pairs", 6, 3, **_PAIRS), 2, _BY_COLOR),
    (_level("tetrominoes", 7), 3, _BY_PIECE),
    (_level("pentominoes", 7), 5, "Pick, turn and flip the pieces."),
    (_level("pentominoes", 7), 4, _BY_PIECE),
    (_level("pairs", 6, 5, **_PAIRS), 3, _BY_COLOR),
    (_level("tetrominoes", 6), 5, _BY_PIECE),
)
"""From Monday: the rules, how many pieces, and what a player must know."""
_TILING_DAY = 3
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905


def daily_generator(day: date) -> PuzzleGenerator:
    data, pieces, _ = _WEEK[day.weekday()]
    level = levels_in(read_data(data).document)[0]
    source = for_tilings(level) if day.weekday() == _TILING_DAY else level
    return single_generator(source, pieces, 0.3 + day.weekday() / 2, day.toordinal())


def puzzle_of(day: date, made: PuzzleGenerator) -> LevelDoc:
    level, name = made.puzzles[0].doc, f"{_DAYS[day.weekday()]} {day.isoformat()}"
    return level.changed(name=name, description=f"{_WEEK[day.weekday()][2]} Every piece is needed.")
