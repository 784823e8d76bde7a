"""What locks are worth, where that does not depend on how their pieces arrived. Points are floats,
which are exact as far as any goal that the batch takes, and do not overflow beyond."""

from collections.abc import Sequence

import numpy as np

from game.engine.rules.score_tables import ScoreTable, Series, term
from game.search.accelerators.sieves.batch.admission import MOST_COUNTED
from game.search.accelerators.sieves.batch.chains import Chains, Phase
from game.search.accelerators.sieves.batch.clears import groups_of
from game.search.accelerators.sieves.batch.lanes import Numbers, Plane, Planes, counted, has_any
from game.search.accelerators.sieves.batch.layout import PlaneLayout


def _terms(series: Series, indices: Numbers) -> Numbers:
    table = np.array([term(series, n) for n in range(indices.max(initial=0) + 1)], float)
    return table[indices]


def colors_among(layout: PlaneLayout, planes: Planes, cells: Plane) -> Numbers:
    """A bit for each colour."""
    colors = np.zeros(planes.shape[2], np.int64)
    for number in range(len(layout.color_names)):
        colors |= has_any(layout.labelled(planes, layout.colors, number) & cells) << np.int64(
            number
        )
    return colors


def _for_cells(layout: PlaneLayout, table: ScoreTable, phase: Phase) -> Numbers:
    planes, paid = phase.planes, layout.live(phase.planes)
    paid = phase.cells & (paid if phase.struck is None else paid | phase.struck)
    bonus = _terms(table.phase_bonus, phase.number - 1)
    if table.color_bonus:
        colors = np.bitwise_count(colors_among(layout, planes, paid))
        bonus += _terms(table.color_bonus, np.maximum(colors, 1) - 1)
    for which, group in groups_of(layout, planes, paid) if table.group_bonus else ():
        bonus[which] += _terms(table.group_bonus, counted(group) - 1)
    points = float(table.cell) * counted(paid)
    if phase.cracked is not None:
        points += float(table.cracked) * counted(phase.cracked)
    if layout.has_tough:
        points += float(table.shattered) * counted(phase.cells & planes[layout.tough.start])
    return points * np.maximum(1, bonus)


def for_phases(layout: PlaneLayout, chains: Chains, combo: Numbers) -> Numbers:
    """Without an all-clear's points, and before the speed level multiplies them."""
    table, worth = layout.rules.score_table, np.zeros(len(combo))
    for phase in chains.phases:
        which, clears, number = phase.which, phase.clears, phase.number
        if not table:
            worth[which] = np.minimum((worth[which] + 10 * clears * clears) * number, MOST_COUNTED)
            continue
        points = _terms(table.clears, clears - 1)
        if table.phases:
            points *= _terms(table.phases, number - 1)
        if table.combo:
            points += _terms(table.combo, combo[which] - 1) * (number == 1)
        worth[which] += points + (_for_cells(layout, table, phase) if table.pays_for_cells else 0)
    return worth


def for_reactions(layout: PlaneLayout, chains: Chains, numbers: Sequence[int]) -> Numbers:
    points = np.array([layout.rules.reactions[number].points for number in numbers], float)
    return (points[:, None] * chains.times).sum(0)
