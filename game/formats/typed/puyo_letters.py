"""Where colours match, a typed board in Puyo's letters has the colours that they stand for."""

from game.engine.palette import INERT_COLOR
from game.formats import limits
from game.formats.model.board import INERT_CHARS
from game.formats.model.level import LevelDoc
from game.formats.model.rules import to_rules
from game.formats.rows.characters import chars_in
from game.formats.staging import stage_as_level
from game.formats.typed.drawings import add_entries
from game.formats.typed.parts import Data, field, objects

_COLORS = {"R": "red", "G": "green", "B": "blue", "Y": "yellow", "P": "purple"}
_NUISANCE, _HARD = "KON", "H"


def _entries(part: LevelDoc, has_tough: bool) -> Data:
    legend = part.board.legend
    free = chars_in(part.board.rows) - {".", *INERT_CHARS, *legend}
    letters = {char.upper() for char in free}
    is_puyo = letters & _COLORS.keys() and letters <= {*_COLORS, *_NUISANCE, _HARD}
    if not is_puyo or any(char.upper() in _COLORS for char in legend):
        return {}
    if not (part.mode_traits.has_grid and to_rules(part.rules).matches_colors):
        return {}
    kinds: Data = {char: {"color": INERT_COLOR, "inert": True} for char in _NUISANCE + _HARD}
    kinds |= {char: {"color": name} for char, name in _COLORS.items()}
    kinds |= {_HARD: {"tough": True}} if has_tough else {}
    return {char: kinds[char.upper()] for char in sorted(free)}


def color_letters(data: Data, level: LevelDoc, is_later: bool) -> bool:
    """Whether a board of `data`, which has been redrawn and read as `level`, got entries."""
    stages = objects(field(data, "stages") if level.stages else (), (), limits.STAGES)
    boards = [field(part, "board") for part in (data, *(stage for _, stage in stages))]
    is_changed = False
    for number, board in enumerate(boards):
        if isinstance(board, dict):
            part = stage_as_level(level, number - 1) if number else level
            add_entries(board, entries := _entries(part, is_later))
            is_changed |= bool(entries)
    return is_changed
