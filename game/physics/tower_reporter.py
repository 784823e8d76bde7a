"""The reports of a tower that is built here, for those who cannot repeat its physics.

Whatever a result depends on is reported in the tick in which it happens, so a log can be cut off
anywhere. The picture follows ten times a second, as far as an allowance goes.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import hypot, remainder, tau

from game.engine import cues
from game.engine.cues import PER_CELL, PER_RADIAN, REPORT_EVERY, REPORTS, TENTHS, Cue
from game.engine.play.hand import Tray
from game.engine.timing.events import Event, EventKind
from game.physics.bodies import Transform
from game.physics.tower import Tower
from game.physics.tower_world import Block

_ALLOWANCE, _MOST_SAVED = 1.2, 200
"""In reports, for each tick and for a collapse. Five seconds then have fewer than 600."""
_LETTERS = 25
"""A longer report costs more, so that ten minutes take less than 1.2 MB."""
_SPREAD = 6
"""What is saved is spent over several beats."""
_UNSEEN = 0.02
"""Cells by which a block may be out."""


def _report(word: str, *numbers: float) -> Cue:
    """A block may be flung further than a report can say."""
    within = zip(map(round, numbers), REPORTS[word], strict=True)
    return Cue(word, tuple(max(span[0], min(number, span[-1])) for number, span in within))


def _cost(report: Cue) -> float:
    letters = len(report.word) + sum(len(str(number)) + 1 for number in report.numbers)
    return max(1, (letters + len(" 1 ")) / _LETTERS)


def _distance(block: Block, told: Transform) -> float:
    """The most by which any of its cells is out."""
    (x, y, angle), pose = block.transform, block.piece.form.poses[block.state]
    turn = abs(remainder(angle - told.angle, tau))
    return hypot(x - told.x, y - told.y) + turn * hypot(pose.width, pose.height)


class TowerReporter:
    def __init__(self, tower: Tower) -> None:
        self._tower = tower
        self._told = {cues.HEIGHT: Cue(cues.HEIGHT, (0, 0)), cues.BEST: Cue(cues.BEST, (0, 0))}
        self._numbers: dict[Block, int] = {}
        self._places: dict[Block, Transform] = {}
        self._clock = self._pieces = 0
        self._has_piece, self._is_steady = True, False
        self._saved: float = _MOST_SAVED

    def after_tick(self, events: Sequence[Event]) -> list[Cue]:
        tower, kinds = self._tower, {event.what for event in events}
        if tower.countdown and not tower.end:
            return [*self._steering()]
        if tower.clock == self._clock:
            return []
        self._clock, is_beat = tower.clock, not tower.clock % REPORT_EVERY
        reports = [*self._losses()] if EventKind.PIECE_LOST in kinds else []
        reports += self._heights(is_beat or bool(tower.end))
        reports += self._piece(is_beat, EventKind.LOCK in kinds)
        self._saved = min(_MOST_SAVED, self._saved + _ALLOWANCE) - sum(map(_cost, reports))
        if is_beat or tower.end:
            reports += (moves := [*self._moves()])
            self._saved -= sum(map(_cost, moves))
        return reports

    def _if_new(self, word: str, *numbers: float) -> Iterator[Cue]:
        if (report := _report(word, *numbers)) != self._told.get(word):
            self._told[word] = report
            yield report

    def _losses(self) -> Iterator[Cue]:
        left = set(self._tower.blocks)
        gone = [block for block in self._numbers if block not in left]
        for block in gone[: self._tower.level.lives]:
            yield _report(cues.GONE, self._numbers[block])
        for block in gone:
            del self._numbers[block], self._places[block]

    def _heights(self, is_beat: bool) -> Iterator[Cue]:
        tower = self._tower
        yield from self._if_new(cues.BEST, round(tower.best_height, 1) * TENTHS, tower.tally.rows)
        # A wobbling tower may touch its goal in every other tick. Only a break cannot wait.
        begins = bool(tower.held_for) and not self._is_steady and (is_beat or tower.is_out_of_time)
        if is_beat or begins:
            heights = tower.height, tower.top - tower.floor
            yield from self._if_new(cues.HEIGHT, *(height * TENTHS for height in heights))
        if begins or (self._is_steady and not tower.held_for):
            self._is_steady = begins
            yield _report(cues.STEADY, tower.held_for)

    def _piece(self, is_beat: bool, has_landed: bool) -> Iterator[Cue]:
        tower, hand, told = self._tower, self._tower.hand, self._told
        if tower.end:
            yield from [Cue(cues.REST)] * (tower.end.reason == "pieces")
            return
        changes = [Cue(cues.DRAW)] if tower.piece and not self._has_piece else []
        is_over = tower.tally.pieces > self._pieces
        if isinstance(hand, Tray):
            if is_over or (tower.piece and (is_beat or changes)):
                changes += self._if_new(cues.PICK, hand.picked)
        elif hand.hold_used and (tower.piece or is_over):
            changes += self._if_new(cues.HOLD)
        yield from changes
        if changes:
            told.pop(cues.STEER, None)
        if is_over:
            yield self._landing() if has_landed else Cue(cues.MISS)
            for word in (cues.PICK, cues.HOLD):
                told.pop(word, None)
        elif tower.piece and (is_beat or changes):
            yield from self._steering()
        self._has_piece, self._pieces = bool(tower.piece), tower.tally.pieces

    def _steering(self) -> Iterator[Cue]:
        tower = self._tower
        return self._if_new(cues.STEER, tower.state, tower.x * PER_CELL, tower.y * PER_CELL)

    def _landing(self) -> Cue:
        block = self._tower.world.blocks[-1]
        self._numbers[block], self._places[block] = self._pieces, block.transform
        x, y, _ = block.transform
        return _report(cues.LAND, block.state, x * PER_CELL, y * PER_CELL)

    def _moves(self) -> Iterator[Cue]:
        """Of the blocks that are furthest from where the others see them."""
        out = {
            block: distance
            for block, told in self._places.items()
            if block.transform is not told and (distance := _distance(block, told)) > _UNSEEN
        }
        for block in nlargest(int(self._saved / _SPREAD), out, key=out.__getitem__):
            x, y, angle = self._places[block] = block.transform
            place = x * PER_CELL, y * PER_CELL, remainder(angle, tau) * PER_RADIAN
            yield _report(cues.MOVE, self._numbers[block], *place)
