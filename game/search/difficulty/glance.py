"""How good a move looks at first sight. It is kept apart from the bots, which look harder, so that
tuning them changes no difficulty."""

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.play.play import Play
from game.engine.rules.rules import Rules
from game.search.goal_gap import gap

DROPPED, TUCKED, SPUN = range(3)
"""The ways in, from the most obvious."""
DECISIVE = 150
_HEADROOM = 1
_SNUG, _CLEAR, _PROGRESS, _MATCH = 100, 25, 60, 50
_HOLE, _MOST_HOLES, _ROW, _HOLLOW = 22, 3, 5, 80


def way_in(board: Board, piece: Piece, state: int, corner: int) -> int:
    """For a piece that falls. It is spun if no slide from the open gets it there."""
    form, grid, solid = piece.form, board.grid, board.solid
    roofs = solid & grid.below(form.spawn.y + 1) if form.turning.entry_at else solid
    if board.walls:  # Nobody overlooks the way around a wall that is high above.
        roofs &= board.filled | grid.below(grid.top(form.masks[state] << corner) + _HEADROOM)
    if not grid.at_or_over(form.masks[state] << corner) & roofs:
        return DROPPED
    way_out = [divmod(corner, grid.stride)]
    for y, x in way_out:
        if not grid.at_or_over(form.cells(state, x, y)) & roofs:
            return TUCKED
        steps = (y + 1, x), (y, x - 1), (y, x + 1)
        way_out += [at for at in steps if at not in way_out and form.fits(solid, state, *at[::-1])]
    return SPUN


def _edges(cells: int, others: int, stride: int) -> int:
    across = (cells << 1 & others).bit_count() + (cells >> 1 & others).bit_count()
    return across + (cells << stride & others).bit_count() + (cells >> stride & others).bit_count()


def snugness(board: Board, cells: int, hovers: bool) -> int:
    """The share of their outline that touches something, in percent."""
    grid = board.grid
    outline = 4 * cells.bit_count() - _edges(cells, cells, grid.stride)
    room = (grid.well if hovers else grid.cells) & ~(board.solid | cells)
    return _SNUG - _SNUG * _edges(cells, room, grid.stride) // outline


def holes(board: Board) -> int:
    return (board.grid.at_or_under(board.filled) & ~board.solid).bit_count()


def goes_by_likeness(rules: Rules) -> bool:
    """Whether a player looks for cells that are alike, and not for a gap that fits."""
    return rules.matches_colors or bool(rules.clear_traits.never and rules.reactions)


def _likeness(board: Board) -> int:
    """Edges between cells of one colour or, where colours do not count, of one special."""
    stride, live = board.grid.stride, ~board.inert
    groups = (cells & live for cells in (board.colors or board.specials).values())
    return sum([(one & one >> 1).bit_count() + (one & one >> stride).bit_count() for one in groups])


class Glance:
    """At one position."""

    def __init__(self, play: Play, unit: int) -> None:
        """`unit` divides the size of every hollow that can be filled."""
        self._play, self._unit = play, unit
        self._gaps = [
            (number, goal, gap(goal, play.tally.progress[number], play.board))
            for number, goal in enumerate(play.level.goals)
            if goal.lasts
        ]
        self._by_likeness = goes_by_likeness(play.rules)
        self._before = (_likeness if self._by_likeness else holes)(play.board)
        self._fills = any(goal.traits.fills_well for goal in play.level.goals)

    def appeal(self, cells: int, after: Play, left: Board) -> int:
        """Of the move that locks a piece on those cells. `left` stands for the board of `after`."""
        play = self._play
        if after.end or after.stage_number != play.stage_number:
            return -DECISIVE if after.end and not after.end.won else 2 * DECISIVE
        board, grid, size = play.board, play.board.grid, cells.bit_count()
        clears = after.tally.rows > play.tally.rows
        appeal = _CLEAR * clears + self._progress(after, left, size)
        if not play.hovers:
            rows = grid.top(cells) + grid.top(cells & -cells)
            appeal -= _ROW * rows // max(2, size // 4)
        if self._by_likeness:
            gained = max(0, _likeness(left) - self._before)
            has_gone = left.filled.bit_count() < board.filled.bit_count() + size
            return appeal + (_MATCH + _CLEAR if has_gone else min(_MATCH, _MATCH * gained // size))
        appeal += snugness(board, cells, play.hovers)
        if not play.hovers:
            return appeal - _HOLE * max(0, min(_MOST_HOLES, holes(left) - self._before))
        hollows = grid.regions(grid.well & ~left.solid) if self._fills else ()
        return appeal - _HOLLOW * any(one.bit_count() % self._unit for one in hollows)

    def _progress(self, after: Play, left: Board, size: int) -> int:
        progress, amounts = 0, after.tally.progress
        for number, goal, was in self._gaps:
            if goal.traits.count and amounts[number] == self._play.tally.progress[number]:
                continue
            if (now := gap(goal, amounts[number], left)) != was:
                whole = size if goal.traits.misses else max(was, now)
                progress += _PROGRESS * (was - now) // whole
        return progress
