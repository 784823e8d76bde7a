"""The moves that a player weighs in each position, worked out when they are first asked for."""

from collections.abc import Collection
from dataclasses import dataclass

from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.rules.level import Level
from game.search.accelerators.bounds.tiling import Tiling
from game.search.difficulty.glance import DROPPED, SPUN, Glance, snugness, way_in
from game.search.movegen.drop_points import drops_matter, on_its_route
from game.search.movegen.queue_orders import pieces_left, size_unit
from game.search.prover.solutions import key_of_lock
from game.search.prover.successors import Line, MoveGenerator

_MOST_PLACES, _FEWEST_PLACES, _MOST_CELLS = 60, 8, 400
"""For each piece in hand. The outcome of a large piece is harder to picture, so fewer are tried."""


@dataclass(slots=True, eq=False)
class Option:
    play: Play
    """After the move."""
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
        return bool(self.play.end and self.play.end.won)


class OptionTree:
    def __init__(self, level: Level, known: Collection[int] = ()) -> None:
        """A move onto any of the `known` sets of cells is never left out."""
        self.root, self._known = Option(play_of(level).lean_copy()), known
        self._movegen = MoveGenerator(level, on_its_route if drops_matter(level) else None)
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
            found = [] if option.play.end else self._options(option.play)
            option.onward = sorted(found, key=lambda one: -one.appeal)
        return option.onward

    def _options(self, play: Play) -> list[Option]:
        is_tiling = Tiling.suits(play)
        glance = Glance(play, size_unit(pieces_left(play)) if is_tiling else 1)
        place = Tiling(play).next_place(play) if is_tiling else 0  # As people do, from a corner.
        found = []
        for hold, ready in self._movegen.hands(play):
            weighed = self._weighed(ready, place)
            for after, line in self._movegen.placed(ready, None, hold, weighed.__contains__, place):
                found.append(self._option(play, after, line, glance))
        return found

    def _weighed(self, play: Play, place: int) -> set[int]:
        """The board's cells after each of the snuggest moves."""
        boards: list[int] = []

        def note(filled: int) -> bool:
            boards.append(filled)
            return False

        next(self._movegen.placed(play, None, 0, note, place), None)
        if len(boards) > self._most:
            board, filled = play.board, play.board.filled
            boards.sort(key=lambda one: -snugness(board, one ^ filled, play.hovers))
            boards[self._most :] = [one for one in boards if one ^ filled in self._known]
        return set(boards)

    def _option(self, play: Play, after: Play, line: Line, glance: Glance) -> Option:
        piece, state, corner = line.piece, line.state, line.corner
        way = DROPPED if play.hovers else way_in(play.board, piece, state, corner)
        self.work += len(piece.colors)
        return Option(
            after,
            key_of_lock(piece, state, corner),
            glance.appeal(piece.form.masks[state] << corner, after),
            SPUN if line.spin else way,
            bool(line.hold and not play.rules.tray),
            after.tally.rows > play.tally.rows,
        )
