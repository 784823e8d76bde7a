"""Which games the batch can play. It is a copy of the rules, so it names all that it knows."""

from game.engine.board.board import Board
from game.engine.play.play import Play
from game.engine.rules.gate import WITH_REACTIONS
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
    WITH_REACTIONS.where(Rules, gravity=_GRAVITIES.split(), clear=_CLEARS.split())
    .where(Level, stages=[()])
    .where(Goal, kind=_KINDS.split())
    .where(GarbagePlan, keep=[0], every_pieces=[0], every_seconds=[0])
    .where(Reaction, every_ticks=[0])
)
MOST_LOCKS = 24
MOST_COUNTED = 1 << 50
_MOST_SPLIT_PIECES, _MOST_COLORS = 16, 60
_SMALL_PIECE = 6
"""Two slabs of a connected piece that is no larger can never come to lie side by side."""


def _is_connected(board: Board, cells: int) -> bool:
    return board.grid.flood(cells & -cells, cells) == cells


def _keeps_pieces_whole(rules: Rules) -> bool:
    return not (rules.gravity_traits.ignores_pieces or rules.gravity_traits.flattens_pieces)


def split_pieces(board: Board, rules: Rules) -> list[int]:
    """Those that fall as one although their cells do not all touch."""
    pieces = board.pieces if _keeps_pieces_whole(rules) else ()
    return [cells for cells in pieces if not _is_connected(board, cells)]


def splits_to_come(start: Play) -> int:
    pieces = pieces_left(start) if _keeps_pieces_whole(start.rules) else []
    return min(locks_left(start), sum(not piece.form.shape.is_connected for piece in pieces))


def _can_slabs_join(start: Play) -> bool:
    """The batch knows which cells are joined, but not which piece they came from."""
    board = start.board
    coming = (mask for piece in pieces_left(start) for mask in piece.form.masks)
    gravity = start.rules.gravity_traits
    return (
        gravity.flattens_pieces
        and not gravity.ignores_pieces
        and any(
            board.grid.rows_used(cells) > 1
            and (columns := board.grid.columns_used(cells)) & columns >> 1
            and not (cells.bit_count() <= _SMALL_PIECE and _is_connected(board, cells))
            for cells in (*board.pieces, *coming)
        )
    )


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
        and len(split_pieces(board, rules)) + splits_to_come(start) <= _MOST_SPLIT_PIECES
        and not (_scores_by_arrival(level) or _can_slabs_join(start))
    )
