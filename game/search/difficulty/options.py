"""The moves that a player weighs in each position, worked out when they are first asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.rules.level import Level
from game.engine.rules.lock import End
from game.search.accelerators.bounds.tiling import Tiling
from game.search.accelerators.quiet_locks import QuietLocks
from game.search.difficulty.glance import DROPPED, SPUN, Glance, snugness, way_in
from game.search.movegen.drop_points import drops_matter, on_its_route
from game.search.movegen.line_inputs import Placement
from game.search.movegen.queue_orders import pieces_left, size_unit
from game.search.prover.solutions import key_of, key_of_lock
from game.search.prover.successors import Line, MoveGenerator

_MOST_PLACES, _FEWEST_PLACES, _MOST_CELLS = 60, 8, 400
"""For each piece in hand. The outcome of a large piece is harder to picture, so fewer are tried."""


@dataclass(slots=True, eq=False)
class Option:
    play: Callable[[], Play]
    """Gives the game after the move."""
    end: End | None
    key: int = 0
    """Of its lock, as the prover tells solutions apart."""
    appeal: int = 0
    way: int = DROPPED
    holds: bool = False
    """A tray is in plain view, so picking from it does not count."""
    clears: bool = False
    onward: "list[Option] | None" = None

    @property
    def wins(self) -> bool:
        return bool(self.end and self.end.won)


class OptionTree:
    def __init__(self, level: Level, known: Collection[int] = ()) -> None:
        """A move onto any of the `known` sets of cells is never left out."""
        start = play_of(level).lean_copy()
        self.root, self._known = Option(start.copy, start.end), known
        self._movegen = MoveGenerator(level, on_its_route if drops_matter(level) else None)
        self._quiet_locks = QuietLocks(level)
        self.asks_for_spins = any(
            "spins" in goal.traits.reads for part in level.parts for goal in part.goals
        )
        largest = max(len(shape.cells) for shape in level.dealt_shapes)
        self._most = max(_FEWEST_PLACES, min(_MOST_PLACES, _MOST_CELLS // largest))
        self.most_foresight = 1 if 4 * self._most < _MOST_PLACES else 2
        self.pieces = max(1, sum(len(part.queue or ()) for part in level.parts))
        self.work = 0
        """Cells that have been placed in all."""

    def after(self, option: Option) -> list[Option]:
        """The most appealing first."""
        if option.onward is None:
            found = [] if option.end else self._options(option.play())
            option.onward = sorted(found, key=lambda one: -one.appeal)
        return option.onward

    def obvious_moves(self, moves: Iterable[Placement]) -> Iterator[Option | None]:
        """Before each of the moves, the plain drop that looks best."""
        here: Option | None = self.root
        for move in moves:
            if not here:
                return
            options, key = self.after(here), key_of([move])
            yield next((one for one in options if one.way == DROPPED and not one.holds), None)
            here = next((one for one in options if one.key == key), None)

    def _options(self, play: Play) -> list[Option]:
        is_tiling = Tiling.suits(play)
        glance = Glance(play, size_unit(pieces_left(play)) if is_tiling else 1)
        place = Tiling(play).next_place(play) if is_tiling else 0  # As people do, from a corner.
        found = []
        for hold, ready in self._movegen.hands(play):
            adds_only = self._quiet_locks.test_for(ready)
            alike = None  # All quiet locks leave the same game, but for its board.
            for line in self._weighed(ready, hold, place):
                piece, state, corner = line.piece, line.state, line.corner
                cells = _cells_of(line)
                is_quiet = not line.spin and adds_only(cells)
                if is_quiet and alike:
                    after = alike
                    board = after.board if after.end else piece.laid_on(play.board, state, corner)
                else:
                    after = self._movegen.after(ready, line)
                    alike, board = after if is_quiet else alike, after.board
                way = DROPPED if play.hovers else way_in(play.board, piece, state, corner)
                self.work += len(piece.colors)
                option = Option(
                    partial(self._movegen.after, ready, line),
                    after.end,
                    key_of_lock(piece, state, corner),
                    glance.appeal(cells, after, board),
                    SPUN if line.spin else way,
                    bool(hold and not play.rules.tray),
                    after.tally.rows > play.tally.rows,
                )
                found.append(option)
        return found

    def _weighed(self, play: Play, hold: int, place: int) -> list[Line]:
        """The snuggest moves."""
        lines = [*self._movegen.lines(play, hold, place)]
        if len(lines) <= self._most:
            return lines
        each = sorted(
            map(_cells_of, lines), key=lambda one: -snugness(play.board, one, play.hovers)
        )
        kept = {*each[: self._most], *(one for one in each if one in self._known)}
        return [line for line in lines if _cells_of(line) in kept]


def _cells_of(line: Line) -> int:
    return line.piece.form.masks[line.state] << line.corner
