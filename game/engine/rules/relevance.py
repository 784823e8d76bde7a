"""Which parts of a game can affect play.

Each does, unless the gate knows all of the level and each of its rules promises to ignore it.
"""

from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.rules.gate import STANDARD
from game.engine.rules.level import Level
from game.engine.rules.tally import Tally


def _sees_only_cells(level: Level) -> bool:
    return all(goal.is_colorblind for goal in level.goals)


def _reads_colors(level: Level) -> bool:
    rules, table = level.rules, level.rules.score_table
    counts_inert = level.garbage and level.garbage.keep
    by_points = table and table.pays_for_cells
    return bool(counts_inert or by_points) or not (rules.ignores_colors and _sees_only_cells(level))


def _reads_pieces(level: Level) -> bool:
    clear, gravity = level.rules.clear_traits, level.rules.gravity_traits
    return not (clear.ignores_pieces and gravity.ignores_pieces and _sees_only_cells(level))


def colors_matter(level: Level) -> bool:
    """That includes which cells are inert."""
    return any(map(_reads_colors, level.parts)) or not STANDARD.admits(level)


def totals_that_matter(level: Level) -> set[str]:
    """The fields of `Tally` that its goals depend on, directly or through the points."""
    if not STANDARD.admits(level):
        return set(Tally._fields)
    names: set[str] = set()
    for part in level.parts:
        names |= part.goals.reads
        if any(goal.lasts and goal.traits.count for goal in part.goals):
            names.add("progress")
        if "score" in part.goals.reads and (table := part.rules.score_table):
            read_by = {
                "rows": table.times_level,
                "earlier_rows": table.times_level,
                "combo": table.combo,
                "streak": table.back_to_back,
                "spins": table.spins or table.back_to_back,
            }
            names |= {name for name, term in read_by.items() if term}
    return names


class Relevance(NamedTuple):
    colors: bool
    pieces: bool

    @classmethod
    def of(cls, level: Level) -> "Relevance":
        by_piece = any(map(_reads_pieces, level.parts)) or not STANDARD.admits(level)
        return cls(colors_matter(level), by_piece)

    def lean(self, board: Board) -> Board:
        """The board without what cannot affect play, which is quicker to move."""
        grid, filled, pieces, colors, _, specials, walls, inert, *flags = board
        if not self.colors:
            colors, inert = {}, 0
        pieces = pieces if self.pieces else ()
        return Board(grid, filled, pieces, colors, {}, specials, walls, inert, *flags)
