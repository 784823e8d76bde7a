"""The kinds of goal: what each counts of many locks, or looks for on many boards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.engine.rules.goals import Goal
from game.engine.rules.tally import Tally
from game.search.accelerators.sieves.batch import scores
from game.search.accelerators.sieves.batch.admission import MOST_COUNTED
from game.search.accelerators.sieves.batch.chains import Chains, Phase
from game.search.accelerators.sieves.batch.clears import count_of_clears, groups_of, matched
from game.search.accelerators.sieves.batch.lanes import (
    Flags,
    Numbers,
    Plane,
    Planes,
    at_or_under,
    counted,
    has_any,
    merged,
    places_of,
    rows_used,
)
from game.search.accelerators.sieves.batch.layout import FILLED, PlaneLayout


class ManyLocks(NamedTuple):
    layout: PlaneLayout
    chains: Chains
    reactions: Sequence[int]
    """Those whose times the chains have."""
    is_spin: Flags
    before: Mapping[str, Numbers]
    """Fields of their tallies; below, with the locks counted."""
    after: Mapping[str, Numbers]
    tally: Tally
    """Of one game, with its lock counted, for what all have alike."""


_Count = Callable[[Goal, ManyLocks], Iterable[tuple[Numbers | slice, Numbers]]]
"""Gives amounts, each with the boards that get it."""


def is_enough(goal: Goal, amounts: Numbers) -> Flags:
    return amounts == goal.target if goal.exact else amounts >= goal.target


def _each_phase(amount: Callable[[Goal, PlaneLayout, Phase], Numbers]) -> _Count:
    return lambda goal, locks: (
        (one.which, amount(goal, locks.layout, one).astype(np.int64)) for one in locks.chains.phases
    )


def _once(amount: Callable[[Goal, ManyLocks], Numbers]) -> _Count:
    return lambda goal, locks: [(slice(None), amount(goal, locks))]


def _chosen(goal: Goal, layout: PlaneLayout, phase: Phase) -> Plane:
    return phase.cells & layout.chosen(phase.planes, goal)


def _clears(goal: Goal, layout: PlaneLayout, phase: Phase) -> Numbers:
    if not goal.color:
        return phase.clears
    found = matched(layout, alone := phase.planes & _chosen(goal, layout, phase))
    return count_of_clears(layout, alone, found, found)


def _garbage_rows(goal: Goal, layout: PlaneLayout, phase: Phase) -> Numbers:
    inert = layout.inert(phase.planes)
    return rows_used(inert) - rows_used(inert & ~phase.cells)


def _colors(goal: Goal, layout: PlaneLayout, phase: Phase) -> Numbers:
    return scores.colors_among(layout, phase.planes, phase.cells & layout.live(phase.planes))


def _group(goal: Goal, layout: PlaneLayout, phase: Phase) -> Numbers:
    """The goal's count where a group meets it, or else 0."""
    cells = _chosen(goal, layout, phase) & layout.live(phase.planes)
    is_met = np.zeros(len(phase.which), bool)
    for which, group in groups_of(layout, phase.planes, cells):
        is_met[which] |= is_enough(goal, counted(group))
    return is_met * goal.target


def _set_off(goal: Goal, locks: ManyLocks) -> Numbers:
    reactions = locks.layout.rules.reactions
    is_own = [reactions[number].name == goal.reaction for number in locks.reactions]
    return locks.chains.times[np.array(is_own, bool)].sum(0)


def _spins(goal: Goal, locks: ManyLocks) -> Numbers:
    if goal.rows is None:
        return locks.is_spin
    first = np.zeros_like(locks.chains.lengths)
    for phase in locks.chains.phases:
        first[phase.which] += phase.clears * (phase.number == 1)
    return locks.is_spin & (first == goal.rows)


def _is_all_clear(chains: Chains) -> Flags:
    is_all_clear = chains.lengths > 0
    is_all_clear[chains.order] &= ~has_any(chains.planes[FILLED])
    return is_all_clear


def _speeds(locks: ManyLocks, rows: Numbers, pieces: int) -> Numbers:
    fewest, speed_after = int(rows.min()), locks.layout.rules.speed_after
    tallies = (locks.tally._replace(rows=n, pieces=pieces) for n in range(fewest, rows.max() + 1))
    return np.array([*map(speed_after, tallies)])[rows - fewest]


def _points(goal: Goal, locks: ManyLocks) -> Numbers:
    layout, chains, reactions, _, before, after, tally = locks
    points = scores.for_phases(layout, chains, after["combo"])
    if table := layout.rules.score_table:
        factor = np.ones(len(points))
        if table.times_level:
            factor = np.maximum(factor, _speeds(locks, before["rows"], tally.pieces - 1))
        for_all_clear = table.all_clear * _is_all_clear(chains) * factor
        points *= factor
        if table.holds_all_clear:
            held, clears = before["held_points"], chains.lengths > 0
            points += held * clears
            after["held_points"][:] = np.where(clears, for_all_clear, held)
        else:
            points += for_all_clear
    points += scores.for_reactions(layout, chains, reactions)
    return np.minimum(points, MOST_COUNTED).astype(np.int64)


def _height(goal: Goal, layout: PlaneLayout, planes: Planes) -> Numbers:
    return np.bitwise_count(at_or_under(merged(planes[FILLED]))).astype(np.int64)


def _unfilled(goal: Goal, layout: PlaneLayout, planes: Planes) -> Plane:
    well = layout.well(planes.dtype)
    return ~well.solid(planes[FILLED]) & well.inside


COUNTS: dict[str, _Count] = {
    "rows": _each_phase(_clears),
    "garbage": _each_phase(_garbage_rows),
    "cells": _each_phase(lambda goal, layout, phase: counted(_chosen(goal, layout, phase))),
    "colors": _each_phase(_colors),
    "group": _each_phase(_group),
    "score": _once(_points),
    "chain": _once(lambda goal, locks: locks.chains.lengths),
    "spins": _once(_spins),
    "combo": _once(lambda goal, locks: locks.after["combo"]),
    "all-clears": _once(lambda goal, locks: _is_all_clear(locks.chains)),
    "level": _once(lambda goal, locks: _speeds(locks, locks.after["rows"], locks.tally.pieces)),
    "set-off": _once(_set_off),
}
MEASURES: dict[str, Callable[[Goal, PlaneLayout, Planes], Numbers]] = {
    "height": _height,
    "have": lambda goal, layout, planes: counted(layout.chosen(planes, goal)).astype(np.int64),
}
LEFT_TO_DO: dict[str, Callable[[Goal, PlaneLayout, Planes], Plane]] = {
    "clear-board": lambda goal, layout, own: layout.chosen(own, goal),
    "clear-anchored": lambda goal, layout, own: layout.chosen(own, goal) & layout.anchored(own),
    "fill": _unfilled,
    "picture": lambda goal, layout, own: (
        own[FILLED] ^ places_of(goal.picture, layout.grid, own.dtype)
    ),
}
