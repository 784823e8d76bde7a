"""The after-lock loop of `block` gravity under a colour rule, for many boards at once."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.board.grid import Grid
from game.engine.rules.rules import Rules

Boards = NDArray[Any]
"""By plane, column and board, or without the first of these."""
Flags = NDArray[np.bool_]
_BY_NEIGHBOURS = 4
"""Groups up to this size show in how many neighbours each cell has."""


def _moved(cells: Boards, right: int, up: int = 0) -> Boards:
    moved = cells
    if right:
        moved = np.zeros_like(cells)
        if right > 0:
            moved[..., right:, :] = cells[..., :-right, :]
        else:
            moved[..., :right, :] = cells[..., -right:, :]
    return moved << up if up > 0 else moved >> -up if up else moved


def _around(cells: Boards) -> Boards:
    found = cells + cells
    found |= cells >> 1
    found[..., 1:, :] |= cells[..., :-1, :]
    found[..., :-1, :] |= cells[..., 1:, :]
    return found


def _neighbours(cells: Boards) -> tuple[Boards, Boards, Boards, Boards]:
    """Places with a cell above or below; with both; with one to either side; with both."""
    below, above = cells + cells, cells >> 1
    beside, between = np.empty_like(cells), np.empty_like(cells)
    beside[..., 0, :], beside[..., -1, :] = cells[..., 1, :], cells[..., -2, :]
    between[..., 0, :] = between[..., -1, :] = 0
    np.bitwise_or(cells[..., :-2, :], cells[..., 2:, :], beside[..., 1:-1, :])
    np.bitwise_and(cells[..., :-2, :], cells[..., 2:, :], between[..., 1:-1, :])
    return below | above, below & above, beside, between


def _group_seeds(cells: Boards, match: int) -> Boards:
    """Of each group of `match` cells, up to four: every cell of it is one or touches one."""
    if match < 2:
        return cells
    stacked, sandwiched, beside, between = _neighbours(cells)
    if match == 2:
        return cells & (stacked | beside)
    inner = cells & (sandwiched | between | stacked & beside)
    if match == 3:
        return inner
    return inner & (between & stacked | sandwiched & beside | _around(inner))


def _large_groups(cells: Boards, seeds: Boards, match: int) -> Boards:
    """Floods one group of each plane at a time."""
    found = np.zeros_like(cells)
    while seeds.any():
        has_one = seeds != 0
        group = (seeds & ~seeds + 1) * (has_one & (has_one.cumsum(-2) == 1))
        while ((grown := group | _around(group) & cells) != group).any():
            group = grown
        seeds = seeds & ~group
        found |= group * (np.bitwise_count(group).sum(-2, keepdims=True) >= match)
    return found


class BatchResolver:
    def __init__(self, rules: Rules, grid: Grid, height: int, colors: int) -> None:
        """No stack gets as high as `height`. The planes after the `colors` are inert and tough."""
        self._rules, self._colors = rules, colors
        self.lane = np.min_scalar_type((1 << height) - 1)
        every_row = np.iinfo(self.lane).max
        self.kept = every_row & ((1 << grid.height) - 1 if rules.loses_overflow else -1)
        shown = (1 << max(0, grid.height - rules.hidden_rows)) - 1 if rules.hidden_rows else -1
        self._shown = every_row & shown

    def tops(self, boards: Boards) -> Boards:
        """The lowest empty place of each column."""
        tops: Boards = np.bitwise_or.reduce(boards) + self.lane.type(1)
        return tops

    def _seeds(self, cells: Boards) -> Boards:
        rules = self._rules
        if not rules.clear_traits.is_straight:
            return _group_seeds(cells, min(rules.match, _BY_NEIGHBOURS))
        found = np.zeros_like(cells)
        for right, up in ((1, 0), (0, 1), (1, 1), (1, -1))[: 4 if rules.diagonals else 2]:
            run = cells
            for _ in range(rules.match - 1):
                run = run & _moved(run, -right, -up)
            for _ in range(rules.match - 1):
                run = run | _moved(run, right, up)
            found |= run
        return found

    def may_match(self, planes: Boards) -> Flags:
        seeds = self._seeds(planes & self._shown)
        has_seed: Flags = np.bitwise_or.reduce(seeds.reshape(-1, seeds.shape[2])) != 0
        return has_seed

    def _matched(self, cells: Boards) -> Boards:
        seeds, rules = self._seeds(cells), self._rules
        if rules.clear_traits.is_straight:
            return seeds
        if rules.match > _BY_NEIGHBOURS:
            return _large_groups(cells, seeds, rules.match)
        return seeds | _around(seeds) & cells

    def phases(self, boards: Boards) -> Iterator[tuple[NDArray[np.intp], Boards]]:
        """Changes the boards in place. Gives, for each phase, which of them clear something,
        and what they clear of each colour and of the inert cells."""
        colors, which, active = self._colors, np.arange(boards.shape[2]), boards
        while len(which):
            matched = self._matched(active[:colors] & self._shown)
            cells = np.bitwise_or.reduce(matched)
            clears = np.bitwise_or.reduce(cells) != 0
            if active is not boards:
                boards[..., which[~clears]] = active.compress(~clears, 2)
            going_on = np.flatnonzero(clears)
            which, active = which[going_on], active.take(going_on, 2)
            cells = cells.take(going_on, 1)
            touched = _around(cells) & active[colors] & self._shown
            if len(active) > colors + 1:
                stacked, sandwiched, beside, between = _neighbours(cells)
                survives = active[-1] & ~(sandwiched | between | stacked & beside)
                active[-1] &= ~touched
                touched &= ~survives
            yield which, np.concatenate([matched.take(going_on, 2), touched[None]])
            _close_up(active, cells | touched)


def _close_up(boards: Boards, gone: Boards) -> None:
    """Takes the lowest of each column out, until none is left."""
    while gone.any():
        below = (gone - 1) & ~gone
        above = ~below
        fallen = boards >> 1
        fallen &= above
        boards &= below
        boards |= fallen
        gone = gone >> 1 & above
