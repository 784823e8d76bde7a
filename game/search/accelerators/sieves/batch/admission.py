"""Which games the batch can play. It is a copy of the rules, so it names all that it knows."""

from game.engine.board.grid import Grid
from game.engine.play.play import Play
from game.engine.rules.gate import STANDARD_REACTIONS
from game.engine.rules.goals import Goal
from game.engine.rules.level import GarbagePlan, Level
from game.engine.rules.reactions.reaction import Reaction
from game.engine.rules.rules import Rules
from game.search.movegen.instant_fall import is_always_instant
from game.search.movegen.queue_orders import locks_left, pieces_left

_GRAVITIES = "none row row-column block slab piece sticky mass"
_CLEARS = "rows lines groups runs bridges none"
_KINDS = (
    "endless clear-board clear-anchored rows score chain height fill picture spins combo all-clears"
    " garbage cells colors group level have set-off"
)
_KNOWN = (
    STANDARD_REACTIONS.where(Rules, gravity=_GRAVITIES.split(), clear=_CLEARS.split())
    .where(Level, stages=[()])
    .where(Goal, kind=_KINDS.split())
    .where(GarbagePlan, keep=[0], every_pieces=[0], every_seconds=[0])
    .where(Reaction, every_ticks=[0])
)
MOST_LOCKS = 24
MOST_COUNTED = 1 << 50
_MOST_PLANES_FOR_PIECES, _MOST_COLORS = 16, 60
_SPARE_PLANES = 2
"""For the parts into which pieces break."""
SMALL_PIECE = 6
"""Two slabs of a connected piece that is no larger can never come to lie side by side."""


def _can_slabs_meet(grid: Grid, cells: int) -> bool:
    """Whether two slabs of a piece, or of a part of it, may come to lie side by side."""
    if cells.bit_count() > SMALL_PIECE:
        return grid.rows_used(cells) > 1
    rows = (cells >> y * grid.stride & grid.floor for y in range(grid.top(cells)))
    slabs = [columns for row in rows for columns in grid.regions(row)]
    under: list[set[int]] = []
    for number, own in enumerate(slabs):
        under.append({n for at in range(number) if slabs[at] & own for n in (at, *under[at])})
        if any(slabs[n] & (own << 1 | own >> 1) for n in set(range(number)) - under[number]):
            return True
    return False


def needs_a_plane(cells: int, grid: Grid, rules: Rules) -> bool:
    """Whether a piece does not fall as the bonds between its touching cells say."""
    gravity = rules.gravity_traits
    if gravity.ignores_pieces:
        return False
    if gravity.flattens_pieces:
        return _can_slabs_meet(grid, cells)
    return grid.flood(cells & -cells, cells) != cells


def planes_for_pieces(start: Play) -> int:
    grid, rules = start.board.grid, start.rules
    coming = sum(
        any(needs_a_plane(mask, grid, rules) for mask in piece.form.masks)
        for piece in pieces_left(start)
    )
    count = sum(needs_a_plane(cells, grid, rules) for cells in start.board.pieces)
    count += min(coming, locks_left(start))
    return count + _SPARE_PLANES * bool(count and rules.gravity_traits.flattens_pieces)


def _scores_by_arrival(level: Level) -> bool:
    table = level.rules.score_table
    if not (table and "score" in level.goals.reads | level.fails.reads):
        return False
    return bool(table.pays_for_drops or table.spins or table.minis or table.back_to_back)


def can_be_batched(start: Play) -> bool:
    level, rules, board = start.whole, start.rules, start.board
    if not _KNOWN.admits(level, board) or is_always_instant(rules):
        return False
    colors = {color for piece in pieces_left(start) for color in piece.colors}
    colors |= {change.color for one in rules.reactions for change in one.changes}
    return (
        (level.goals.can_be_met or level.goals.is_open_ended)
        and all(one.target < MOST_COUNTED for one in (*level.goals, *level.fails))
        and len(colors | board.colors.keys()) <= _MOST_COLORS
        and planes_for_pieces(start) <= _MOST_PLANES_FOR_PIECES
        and not _scores_by_arrival(level)
    )
