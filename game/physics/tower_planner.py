"""Where a bot puts a tower's next piece. It judges by weights and outlines, and runs no physics."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.placement import Form, Piece
from game.engine.pieces.shapes import Pose
from game.engine.rng import Rng
from game.physics.base_tower import SAG
from game.physics.tower import Tower
from game.physics.tower_survey import CONTACT, VOID, Load, Survey, margin, strips_of

_OFFERS, _SHORTLIST, _PROBED = 2, 8, 3
_STEADY = 0.3
"""The margin that a piece needs to stay where it lands."""
_DEEPEST_STEP = 3
_COSTS = {
    "tipping": 60, "strain": 25, "tilt": 6, "gap": 2, "step": 1.0, "height": 1.5,
    "overhang": 2.5, "half": 3, "hold": 0.3, "goal": -12,
}  # fmt: skip
_SLIP = 0.15
"""The cost by which one of a skill's slips can mislead it."""
_WHIMS = 6
"""Slips that even the best bot has, so that no two build the same tower."""


class Target(NamedTuple):
    cost: float
    holds: int
    """Presses of the hold key that bring its piece."""
    state: int
    pose: Pose
    x: float
    y: float


class _Outline(NamedTuple):
    strips: tuple[tuple[int, int, int], ...]
    """Each with the piece's bottom and top there."""
    weight: Load


@lru_cache(maxsize=256)
def _outline(pose: Pose) -> _Outline:
    strips: list[tuple[int, int, int]] = []
    for x, column in groupby(sorted(pose.cells), lambda cell: cell[0]):
        rows = [y for _, y in column]
        strips += ((strip, rows[0], rows[-1] + 1) for strip in strips_of(x))
    mass = len(pose.cells)
    return _Outline(tuple(strips), Load(mass, sum(x + 0.5 for x, _ in pose.cells) / mass))


def _distinct_states(form: Form, present: int) -> list[int]:
    states = (*reversed(range(len(form.poses))), present)
    return [*{frozenset(form.poses[state].cells): state for state in states}.values()]


def _site(base: Board, widest: int) -> range:
    """The strips to build on: the longest stretch of the base, under the open sky if possible."""
    columns = {x for x, _ in base.grid.points(base.filled)}
    floor = base.grid.top(base.filled)
    roofed = {x for x, y in base.grid.points(base.walls) if y >= floor}
    ordered = enumerate(sorted(columns - roofed or columns))
    runs = ([x for _, x in run] for _, run in groupby(ordered, lambda one: one[1] - one[0]))
    longest = max(runs, key=len, default=[base.grid.width // 2])
    first = longest[max(0, len(longest) - widest) // 2]
    return range(2 * first, 2 * (first + min(widest, len(longest))))


class TowerPlanner:
    def __init__(self, tower: Tower, slips: int, rng: Rng) -> None:
        self._tower, self._slips, self._rng = tower, slips, rng
        base = tower.base
        self._site = _site(base, tower.largest + 1)
        self._walls: dict[int, list[int]] = {}
        for x, y in base.grid.points(base.walls):
            for strip in strips_of(x):
                self._walls.setdefault(strip, []).append(y)

    def target(self, may_hold: bool) -> Target | None:
        """None if obstacles are in the way of every place."""
        tower = self._tower
        assert tower.piece
        survey = Survey(tower.base, (one for one in tower.blocks if one.top > 0))
        pieces = [tower.piece, *tower.hand.offers()[: _OFFERS * may_hold]]
        places = [
            one for holds, piece in enumerate(pieces) for one in self._places(survey, piece, holds)
        ]
        best = sorted(places, key=attrgetter("cost"))[:_SHORTLIST]
        shortlist = sorted((self._with_strain(survey, one) for one in best), key=attrgetter("cost"))
        return next(filter(self._gets_to, shortlist[:_PROBED]), shortlist[0] if best else None)

    def way_down(self) -> float:
        """Where the steered piece can pass the most obstacles, as near to the site as may be."""
        tower, middle = self._tower, (self._site.start + self._site.stop) / 2
        outline, width = _outline(tower.pose), tower.pose.width

        def merit(at: int) -> tuple[float, float]:
            return self._wall_under(outline, at), abs(at + width - middle)

        return min(range(1 - 2 * width, 2 * tower.base.grid.width), key=merit) / 2

    def _wall_under(self, outline: _Outline, at: int) -> float:
        """The height at which an obstacle would stop the piece."""
        stops = (
            row + 1 - bottom
            for strip, bottom, top in outline.strips
            for row in self._walls.get(at + strip, ())
            if row < self._tower.y + top
        )
        return max(stops, default=-inf)

    def _places(self, survey: Survey, piece: Piece, holds: int) -> Iterator[Target]:
        site, columns = self._site, self._tower.base.grid.width
        for state in _distinct_states(piece.form, 0 if holds else self._tower.state):
            pose = piece.form.poses[state]
            outline, last = _outline(pose), site.stop - 2 * pose.width
            first, last = min(site.start, last) - 2, max(site.start, last) + 2
            for at in range(max(first, 1 - 2 * pose.width), min(last + 1, 2 * columns)):
                y = max(survey.skyline.get(at + n, VOID).top - low for n, low, _ in outline.strips)
                if y > (self._wall_under(outline, at) - CONTACT if self._walls else -inf):
                    cost = self._cost(survey, outline, at, y) + _COSTS["hold"] * holds
                    cost += _SLIP * self._rng.below(self._slips + _WHIMS)
                    yield Target(cost, holds, state, pose, at / 2, y)

    def _cost(self, survey: Survey, outline: _Outline, at: int, y: float) -> float:
        tower, site, skyline = self._tower, self._site, survey.skyline
        tops = {strip: skyline.get(strip, VOID).top for strip in site}
        supports, gaps, is_tilted = {}, 0.0, False
        for strip, bottom, top in outline.strips:
            below = skyline.get(strip := strip + at, VOID)
            if (gap := y + bottom - below.top) < CONTACT:
                supports[strip], is_tilted = below.block, is_tilted or below.is_tilted
            if strip in site:
                gaps, tops[strip] = gaps + min(gap, _DEEPEST_STEP) / 2, y + top
        height = max(top for _, _, top in outline.strips)
        inside = margin(at / 2 + outline.weight.x, supports)
        steps = (abs(left - right) for left, right in pairwise(tops.values()) if left != right)
        amounts = {
            "tipping": max(0, _STEADY - inside) + (inside < CONTACT),
            "tilt": is_tilted,
            "gap": gaps,
            "step": sum(min(_DEEPEST_STEP, step) for step in steps),
            "height": y + height / 2,
            "overhang": sum(at + strip not in site for strip, _, _ in outline.strips) / 2,
            "half": at % 2,
            "goal": 0 < tower.goal.target <= y + height - tower.floor + SAG / 2,
        }
        return sum(_COSTS[name] * amount for name, amount in amounts.items())

    def _with_strain(self, survey: Survey, place: Target) -> Target:
        (strips, weight), at = _outline(place.pose), round(2 * place.x)
        under = ((at + n, low, survey.skyline.get(at + n, VOID)) for n, low, _ in strips)
        supports = {n: one.block for n, low, one in under if place.y + low - one.top < CONTACT}
        strain = survey.strain(weight._replace(x=place.x + weight.x), supports)
        return place._replace(cost=place.cost + _COSTS["strain"] * strain)

    def _gets_to(self, place: Target) -> bool:
        """A block that has slid a little may catch it on the way."""
        tower, pose = self._tower, place.pose
        fall = min(tower.top - place.y, 2 * pose.height + _DEEPEST_STEP)
        start = place.y + CONTACT + fall
        return tower.world.free_fall(pose.cells, place.x, start, fall) >= fall
