"""The positions that follow one, and lines of play through them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from game.engine.board.grid import few_indices
from game.engine.pieces.placement import Piece
from game.engine.pieces.spins import MINI, NO_SPIN, SPIN
from game.engine.play.play import Play
from game.engine.rules.gate import WITH_REACTIONS
from game.engine.rules.level import Level
from game.engine.rules.relevance import totals_that_matter
from game.engine.slots import slotted
from game.search.accelerators.bounds.base import Allowed, Bounds
from game.search.movegen.by_keys import landings_by_keys
from game.search.movegen.instant_fall import is_always_instant, landings_at_once
from game.search.movegen.line_inputs import Placement, placement_of
from game.search.movegen.placements import landings, landings_by_spin, without_twins
from game.search.work_meter import WorkMeter

_LOCK, _REACTIVE_LOCK, _STEP_OF_A_CHAIN, _EFFORT = 11, 24, 15, 0.25
_LANDINGS, _LANDINGS_BY_KEYS, _TEST = 40, 5000, 0.5
"""The work of each, as a `WorkMeter` counts it."""


@slotted
class Line:
    """The last placement of a line of play."""

    earlier: "Line | None"
    hold: int
    piece: Piece
    state: int
    corner: int
    spin: int | None
    places: int
    """How many the piece had to choose from."""

    def steps(self) -> list["Line"]:
        """From the first."""
        steps = [self]
        while earlier := steps[-1].earlier:
            steps.append(earlier)
        return steps[::-1]

    def after(self, earlier: "Line | None") -> "Line":
        return Line(earlier, self.hold, self.piece, self.state, self.corner, self.spin, self.places)


def placements_in(line: Line) -> list[Placement]:
    return [
        placement_of(one.piece, one.state, one.corner)._replace(hold=one.hold, spin=one.spin)
        for one in line.steps()
    ]


Search = Iterator[Line | None]
"""Gives winning lines, and None now and then so that it can be interrupted."""
Successors = Iterator[tuple[Play, Line]]
DropPoints = Callable[[Play, int, int, int | None], int]
"""For taking the piece to a state and a corner, by that kind of spin."""

_remembered_landings = lru_cache(maxsize=4096)(landings)
"""With hold, the same piece meets the same board many times."""
_remembered_spins = lru_cache(maxsize=1024)(landings_by_spin)


class MoveGenerator:
    def __init__(self, level: Level, drop_points: DropPoints | None = None) -> None:
        self._minds_spins = "spins" in totals_that_matter(level)
        self._drop_points = drop_points
        self._can_flood = WITH_REACTIONS.admits(level)
        self._is_instant = [is_always_instant(part.rules) for part in level.parts]
        self.meter = WorkMeter()
        """It counts what the moves cost."""

    def successors(self, play: Play, line: Line | None, bounds: Bounds) -> Successors:
        allowed, place = bounds.allowed(play), bounds.next_place(play)
        ceiling = bounds.ceiling(play)
        for hold, ready in self.hands(play):
            yield from self.placed(ready, line, hold, allowed, place, ceiling)

    def hands(self, play: Play) -> Iterator[tuple[int, Play]]:
        """Each number of presses of hold that brings something new, and the game after them."""
        yield 0, play
        if play.rules.tray:
            yield from self._picked(play)
        elif play.rules.hold and (swapped := play.copy()).hold():
            is_back = swapped.spot == play.spot and not (play.has_turned or self._drop_points)
            if not (play.hand.held and swapped.piece is play.piece and is_back):
                yield 1, swapped

    def _picked(self, play: Play) -> Iterator[tuple[int, Play]]:
        """The last pick brings the first piece back, which helps once that has been moved."""
        is_moved = play.piece and play.spot != play.piece.form.start(play.solid, play.hovers)
        tried = set() if is_moved and not play.hovers else {play.piece}
        for presses in range(1, len(play.offers()) + 2):
            play = play.copy()
            if play.hold() and play.piece not in tried:
                tried.add(play.piece)
                yield presses, play

    def _ways(self, play: Play, piece: Piece) -> Sequence[tuple[int | None, list[int]]]:
        """The kind of spin, where that matters, and the corners for each state."""
        solid, rules, spot = play.solid, play.rules, play.spot
        if not self._can_flood:
            plain, spun, mini = landings_by_keys(play)
        elif self._is_instant[play.stage_number]:
            plain, spun, mini = landings_at_once(play)
            if not self._minds_spins:
                every = [a | b | c for a, b, c in zip(plain, spun, mini, strict=True)]
                return ((None, without_twins(piece, every)),)
        elif self._minds_spins:
            plain, spun, mini = _remembered_spins(piece, solid, rules, spot, play.spin)
        else:
            return ((None, _remembered_landings(piece, solid, rules, spot)),)
        return (SPIN, spun), (MINI, mini), (NO_SPIN, plain)

    def lines(self, play: Play, hold: int, place: int = 0) -> Iterator[Line]:
        """The moves of `placed`, in its order, for a caller that plays only some of them."""
        if not (piece := play.piece):
            return
        for spin, by_state in self._ways(play, piece):
            for state, corners in enumerate(by_state):
                if place:
                    corners &= piece.form.blocked_corners(place, state)
                for at in few_indices(corners) if corners else ():
                    yield Line(None, hold, piece, state, at, spin, 0)

    def after(self, play: Play, line: Line) -> Play:
        state, at, spin = line.state, line.corner, line.spin
        points = self._drop_points(play, state, at, spin) if self._drop_points else 0
        return play.after_placing(state, at, spin or NO_SPIN, points)

    def placed(
        self,
        play: Play,
        line: Line | None,
        hold: int,
        test: Allowed | None,
        place: int = 0,
        ceiling: int = 0,
    ) -> Successors:
        """Of the piece in play. It must cover `place` and stay under `ceiling`, unless 0."""
        if not (piece := play.piece):
            return
        filled, drop_points = play.board.filled, self._drop_points
        ways = self._ways(play, piece)
        places = sum([corners.bit_count() for _, by_state in ways for corners in by_state])
        meter, a_lock = self.meter, _REACTIVE_LOCK if play.rules.reactions else _LOCK
        meter.work += (
            _LANDINGS * len(ways) if self._can_flood else _LANDINGS_BY_KEYS
        ) + _TEST * places
        for spin, by_state in ways:
            for state, corners in enumerate(by_state):
                if not corners:
                    continue
                mask = piece.form.masks[state]
                if place:
                    corners &= piece.form.blocked_corners(place, state)
                if ceiling:
                    rows = max(0, ceiling + 1 - piece.form.poses[state].height)
                    corners &= (1 << rows * play.board.grid.stride) - 1
                for at in few_indices(corners):
                    if test is None or test(filled | mask << at):
                        points = drop_points(play, state, at, spin) if drop_points else 0
                        after = play.after_placing(state, at, spin or NO_SPIN, points)
                        steps, effort = after.work
                        meter.work += a_lock + _STEP_OF_A_CHAIN * steps + _EFFORT * effort
                        yield after, Line(line, hold, piece, state, at, spin, places)
