"""The letters in which Puyo's players write a board."""

from collections.abc import Sequence

from game.formats.model.board import INERT_CHARS, BoardDoc
from game.formats.model.level import LevelDoc
from game.formats.model.rules import to_rules

COLORS = {"R": "red", "G": "green", "B": "blue", "Y": "yellow", "P": "purple"}
NUISANCE, HARD = "KON", "H"


def puyo_letters(board: BoardDoc, parts: Sequence[LevelDoc]) -> set[str]:
    """Those without an entry, if the board is all in them and colours match in one of `parts`."""
    free = set("".join(board.rows)) - {".", *INERT_CHARS, *board.legend}
    letters = {char.upper() for char in free}
    is_puyo = letters & COLORS.keys() and letters <= {*COLORS, *NUISANCE, HARD}
    if not is_puyo or any(char.upper() in COLORS for char in board.legend):
        return set()
    matches = (part.mode_traits.has_grid and to_rules(part.rules).matches_colors for part in parts)
    return free if any(matches) else set()
