"""Where a piece would have to lie for a picture to match that did not before."""

from game.engine.board.board import Board
from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN
from game.engine.pieces.placement import Piece
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import TURN, LockTime, Reaction
from game.search.bot.evaluators.specials.roles import needs_marks, tests_of

_EVERYWHERE = -1


def _reach(reaction: Reaction, stride: int) -> dict[tuple[str, ...], set[int]]:
    """For each choice of specials that it must find, the shifts from there to the places that a
    new cell could fill."""
    reach: dict[tuple[str, ...], set[int]] = {}
    for find, _ in reaction.turned():
        places: dict[Point, tuple[str, ...]] = {
            (x, -y): test.specials
            for y, row in enumerate(find)
            for x, test in enumerate(row)
            if test
        }
        for (x, y), names in places.items():
            if names and PLAIN not in names:
                shifts = ((to_y - y) * stride + to_x - x for to_x, to_y in places)
                reach.setdefault(names, set()).update(shifts)
    return reach


class Triggers:
    def __init__(self, level: Level) -> None:
        stride = level.board.grid.stride
        self._starters = [
            (one, _reach(one, stride))
            for one in level.rules.reactions
            if not needs_marks(one) and tests_of(one)
        ]

    def zone(self, board: Board, piece: Piece, moment: LockTime) -> int:
        """It may hold more places than need be."""
        own, zone = {special.name for special in piece.specials if special}, 0
        for reaction, reach in self._starters:
            if reaction.when == TURN and not moment.is_due(reaction):
                continue
            places = _EVERYWHERE
            for names, shifts in reach.items():
                if own.isdisjoint(names):
                    cells, near = board.cells_of(names), 0
                    for shift in shifts if cells else ():
                        near |= cells << shift if shift > 0 else cells >> -shift
                    places &= near
            if (zone := zone | places) == _EVERYWHERE:
                break
        return zone
