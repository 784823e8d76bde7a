"""Where colours match, a typed board in Puyo's letters has the colours that they stand for."""

from game.engine.board.palette import INERT_COLOR
from game.formats import limits
from game.formats.model.level import LevelDoc
from game.formats.puyo_letters import COLORS, HARD, NUISANCE, puyo_letters
from game.formats.stages import stage_as_level
from game.formats.typed.drawings import add_entries
from game.formats.typed.parts import Data, field, objects


def _entries(part: LevelDoc, has_tough: bool) -> Data:
    if not (free := puyo_letters(part.board, [part])):
        return {}
    kinds: Data = {char: {"color": INERT_COLOR, "inert": True} for char in NUISANCE + HARD}
    kinds |= {char: {"color": name} for char, name in COLORS.items()}
    kinds |= {HARD: {"tough": True}} if has_tough else {}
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
