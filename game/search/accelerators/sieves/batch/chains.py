"""What happens after a lock, with or without reactions: `game.engine.rules.reaction_chain`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine.rules.reaction_chain import MOST_EFFORT
from game.engine.rules.reactions.patterns import EFFORT_OF_A_CELL, Pattern
from game.engine.rules.reactions.reaction import LockTime
from game.search.accelerators.sieves.batch.clears import (
    count_of_clears,
    matched,
    with_touching_inert,
)
from game.search.accelerators.sieves.batch.falls import fall
from game.search.accelerators.sieves.batch.lanes import (
    Flags,
    Numbers,
    Plane,
    Planes,
    UndecidedError,
    around,
    has_any,
    is_empty,
    moved,
    regions,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout
from game.search.accelerators.sieves.batch.passes import BatchPass
from game.search.accelerators.sieves.batch.reactions_in_play import starters


class Phase(NamedTuple):
    """As the engine's `Clear`, for the boards that have one more."""

    which: Numbers
    planes: Planes
    cells: Plane
    clears: Numbers
    """Only if they are counted."""
    number: Numbers
    cracked: Plane | None
    struck: Plane | None


class Needs(NamedTuple):
    """What is read of a lock."""

    clears: bool = True
    reactions: Sequence[int] = ()
    boards: bool = True


class _Part(NamedTuple):
    which: Numbers
    planes: Planes


class Chains:
    """Of many locks. Boards come to rest at different times, so `planes` has them in the order
    of `order`. All else is in the order in which they were given."""

    def __init__(self, layout: PlaneLayout, planes: Planes, needs: Needs) -> None:
        """As it stands, each lock has set nothing off."""
        self._layout, self._needs, count = layout, needs, planes.shape[2]
        self.planes, self.order = planes, np.arange(count)
        self.phases: list[Phase] = []
        self.lengths = np.zeros(count, np.int64)
        self.times = np.zeros((len(needs.reactions), count), np.int64)
        self.is_resolved = False
        self.is_above = np.zeros(count, bool)
        """Whether it loses by staying above the well. Only if the piece's cells are given, as a
        plane after the layout's."""
        self._rests, self._effort = layout.grid.width * layout.grid.height, MOST_EFFORT

    def resolve(self, moment: LockTime, at_rest: bool) -> None:
        """`at_rest` promises that the first fall would move nothing."""
        layout, whole = self._layout, _Part(self.order, self.planes)
        at_lock, self._at_rest, at_turn = layout.reactions.due(moment)
        at_turn = at_turn if starters(at_turn) else []
        self._keeps = self._needs.boards or bool(at_turn)
        self.is_resolved, self.is_above[:] = True, len(whole.planes) > layout.count
        self._note_entered(whole)
        changed, same = self._pass(whole, at_lock) if starters(at_lock) else (None, whole)
        falls = layout.rules.falls_after_lock and not at_rest
        parts = [*self._settled(changed, True), *self._settled(same, falls)]
        if at_turn:
            self._keeps = self._needs.boards
            changed, same = self._pass(_joined(parts), at_turn)
            parts = [*filter(None, [same]), *self._settled(changed, True)]
        self.is_above &= self.lengths == 0
        if self._needs.boards:
            self.order, planes = _joined(parts)
            self.planes = planes[: layout.count]

    def _note_entered(self, part: _Part) -> None:
        if len(part.planes) > self._layout.count:
            inside = self._layout.well(part.planes.dtype).inside
            self.is_above[part.which] &= ~has_any(part.planes[-1] & inside)

    def _settled(self, part: _Part | None, falls: bool) -> list[_Part]:
        parts = list[_Part]()
        while part:
            self._fall(part, falls)
            self._rests -= 1
            if self._layout.rules.reactions and (self._rests <= 0 or self._effort <= 0):
                raise UndecidedError
            found = matched(self._layout, part.planes)
            part, same = self._pass(part, self._at_rest, found, self._keeps)
            parts += filter(None, [same])
            falls = True
        return parts

    def _fall(self, part: _Part, falls: bool) -> None:
        layout, planes = self._layout, part.planes
        if falls:
            fall(layout, planes)
            self._note_entered(part)
        if layout.rules.loses_overflow:
            well = layout.well(planes.dtype)
            above = planes[FILLED] & well.every_row - well.inside
            if len(which := np.flatnonzero(has_any(above))):
                own = layout.without(layout.meter.taken(planes, which), above.take(which, 1))
                if falls or layout.rules.falls_after_lock:  # They may have held others up.
                    fall(layout, own)
                layout.meter.put(planes, which, own)

    def _some(self, part: _Part, which: Numbers) -> _Part | None:
        if len(which) in (0, len(part.which)):
            return part if len(which) else None
        return _Part(part.which[which], self._layout.meter.taken(part.planes, which))

    def _pass(
        self, part: _Part, patterns: list[Pattern], found: Plane | None = None, keeps: bool = True
    ) -> tuple[_Part | None, _Part | None]:
        """The boards in which it cleared or altered a cell, and the others."""
        layout = self._layout
        is_due = np.zeros(len(part.which), bool) if found is None else has_any(found)
        if first := starters(patterns):
            trial = BatchPass(layout, part.planes, None)
            for pattern in first:
                for anchors in trial.matches(pattern).values():
                    is_due |= has_any(anchors)
        self._effort -= 2 * sum(pattern.effort for pattern in patterns)
        which = np.flatnonzero(is_due)
        same = self._some(part, np.flatnonzero(~is_due)) if keeps else None
        if not (due := self._some(part, which)):
            return None, same
        if found is not None and due is not part:
            found = layout.meter.taken(found, which)
        planes, has_acted = self._acted(due, patterns, found)
        if has_acted is None or has_acted.all():
            return _Part(due.which, planes), same
        idle = self._some(due, np.flatnonzero(~has_acted)) if keeps else None
        changed = self._some(_Part(due.which, planes), np.flatnonzero(has_acted))
        return changed, _joined([same, idle]) if same and idle else same or idle

    def _acted(
        self, part: _Part, patterns: list[Pattern], matches: Plane | None
    ) -> tuple[Planes, Flags | None]:
        layout, (which, before) = self._layout, part
        matches = np.zeros_like(before[FILLED]) if matches is None else matches
        gone = found = with_touching_inert(layout, before, matches)
        planes, struck, has_acted, clears_any = before, None, None, None
        if patterns:
            one = BatchPass(layout, before, found, self._needs.reactions)
            one.run(patterns)
            planes, gone, struck, has_acted = one.result(), one.marked, one.struck, one.has_acted
            self.times[:, which] += one.times
            self._effort -= one.effort
            if is_empty(clears_any := has_any(gone)):
                return planes, has_acted
        self._effort -= EFFORT_OF_A_CELL * len(gone) * int(gone.max()).bit_length()
        self.lengths[which] += 1 if clears_any is None else clears_any
        clears = self._clears(before, matches, gone) if self._needs.clears else which
        after, cracked = layout.without(planes, gone), None
        if layout.has_tough and layout.rules.clear_traits.by_color:
            well = layout.well(planes.dtype)
            seen = well.visible if layout.rules.reactions else well.shown
            cracked = around(found & gone & layout.live(planes)) & after[layout.tough.start] & seen
            after[layout.tough.start] ^= cracked
        phase = Phase(which, planes, gone, clears, self.lengths[which], cracked, struck)
        if clears_any is not None and not clears_any.all():
            some = np.flatnonzero(clears_any)
            own = [None if one is None else layout.meter.taken(one, some) for one in phase]
            phase = Phase._make(own)
        self.phases.append(phase)
        return after, has_acted

    def _clears(self, planes: Planes, matches: Plane, gone: Plane) -> Numbers:
        """Where the rule has none, each patch of touching cells is one."""
        count = count_of_clears(self._layout, planes, matches, gone)
        if self._layout.rules.reactions:
            cells = gone * (count == 0)
            right, up = cells & moved(cells, -1), cells & cells >> 1
            for which, _ in regions(cells, right, up, self._layout.meter):
                count[which] += 1
        return count


def _joined(parts: list[_Part]) -> _Part:
    if len(parts) == 1:
        return parts[0]
    which, planes = zip(*parts, strict=True)
    return _Part(np.concatenate(which), np.concatenate(planes, 2))
