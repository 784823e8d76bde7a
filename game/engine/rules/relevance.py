"""Which parts of a game can affect play.

Each does, unless the gate knows all of the level and each of its rules promises to ignore it.
"""

from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.rules.gate import WITH_REACTIONS
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import CLEAR, NEW, REST, SET, Reaction
from game.engine.rules.tally import Tally


def _sees_only_cells(level: Level) -> bool:
    """Specials are always told apart, and reactions answer for themselves."""
    conditions = (*level.goals, *level.fails)
    return all((one.traits.is_colorblind or one.reaction) and not one.color for one in conditions)


def _reacts_to_colors(reaction: Reaction) -> bool:
    """Painting a cell alters it only if it had another colour."""
    also = reaction.also
    tests = (*reaction.tests, *filter(None, [also and also.test]))
    asks = any(one.color or one.same_color or one.inert is not None for one in tests)
    return asks or any(one.color and one.kind == SET for one in reaction.changes)


def _reads_colors(level: Level) -> bool:
    rules, table = level.rules, level.rules.score_table
    counts_inert = level.garbage and level.garbage.keep
    by_points = table and table.pays_for_cells
    if counts_inert or by_points or any(map(_reacts_to_colors, rules.reactions)):
        return True
    return not (rules.ignores_colors and _sees_only_cells(level))


def _reads_pieces(level: Level) -> bool:
    clear, gravity = level.rules.clear_traits, level.rules.gravity_traits
    return not (clear.ignores_pieces and gravity.ignores_pieces and _sees_only_cells(level))


def _can_loop_through_cells(level: Level) -> bool:
    """Such a loop is found by comparing whole boards, and when it is found decides how far a lock
    gets before its effort is spent."""
    looping = (one for one in level.rules.reactions if one.when in (REST, CLEAR))
    return any(change.kind == NEW for one in looping for change in one.changes)


def colors_matter(level: Level) -> bool:
    """That includes which cells are inert."""
    return any(map(_reads_colors, level.parts)) or not WITH_REACTIONS.admits(level)


def totals_read_by(part: Level) -> set[str]:
    """The fields of `Tally` that winning and losing it depend on, directly or by the points."""
    names = set(part.goals.reads | part.fails.reads)
    if any(goal.lasts and goal.traits.count for goal in part.goals):
        names.add("progress")
    if "score" in names and (table := part.rules.score_table):
        read_by = {
            "rows": table.times_level,
            "earlier_rows": table.times_level,
            "combo": table.combo,
            "streak": table.back_to_back,
            "spins": table.spins or table.minis or table.back_to_back,
        }
        names |= {name for name, term in read_by.items() if term}
    return names


def reads_speed_level(part: Level) -> bool:
    """Nothing else needs to know at which row the speed began to rise."""
    return "earlier_rows" in totals_read_by(part)


def totals_that_matter(level: Level) -> set[str]:
    if not WITH_REACTIONS.admits(level):
        return set(Tally._fields)
    return {name for part in level.parts for name in totals_read_by(part)}


class Relevance(NamedTuple):
    colors: bool
    pieces: bool

    @classmethod
    def of(cls, level: Level) -> "Relevance":
        if any(map(_can_loop_through_cells, level.parts)):
            return cls(True, True)
        by_piece = any(map(_reads_pieces, level.parts)) or not WITH_REACTIONS.admits(level)
        return cls(colors_matter(level), by_piece)

    def lean(self, board: Board) -> Board:
        """The board without what cannot affect play, which is quicker to move."""
        grid, filled, pieces, colors, _, specials, walls, inert, *flags = board
        board = Board(
            grid, filled, pieces * self.pieces, colors, {}, specials, walls, inert, *flags
        )
        return board if self.colors else board._replace(colors={}, inert=0, lent_inert=0)
