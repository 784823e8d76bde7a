from itertools import pairwise

import pytest

from game.engine.board.bodies import each_body
from game.engine.rules.gravity import GRAVITIES
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.board import CellKind
from game.physics.collapse import MOST_BODIES, Collapse
from game.physics.debris import LIFE_TICKS, MOST_SHARDS, Debris
from tests.support.boards import board


def test_shards_bounce_on_the_stack_and_are_soon_gone():
    before = board("AAAA BBBB CCCC DDDD")
    cleared = before.marks["A"]
    debris, heights = Debris(before.grid), []
    debris.burst(before, cleared)
    for _ in range(LIFE_TICKS - 2):
        debris.tick(before.without(cleared))
        heights.append([transform.y for transform, _, _ in debris.shards()])
    rises = [[b > a for a, b in pairwise(path)] for path in zip(*heights, strict=True)]
    assert min(map(min, heights)) > 2.7
    assert any((False, True) in pairwise(path) for path in rises)
    for _ in range(5):
        debris.tick(before)
    assert not list(debris.shards())
    assert LIFE_TICKS <= 0.6 * TICKS_PER_SECOND


def test_shards_and_falling_bodies_are_bounded_in_number():
    full = board(" ".join(["A" * 40] * 80))
    debris = Debris(full.grid)
    for _ in range(9):
        debris.burst(full, full.filled)
    assert len(list(debris.shards())) == MOST_SHARDS
    assert len(Collapse(full, "block").bodies()) == MOST_BODIES


@pytest.mark.parametrize(
    ("gravity", "count"), [("block", 6), ("slab", 5), ("piece", 3), ("mass", 1)]
)
def test_the_bodies_are_those_of_the_gravity(gravity, count):
    stack = board("C.C AAB ..B", {"C": CellKind(bond="all")})
    bodies = list(each_body(stack, GRAVITIES[gravity].bonds(stack)))
    assert (len(bodies), sum(bodies)) == (count, stack.filled)


def test_a_stack_collapses_but_for_its_anchored_cells():
    stack = board("AA.. .BB. ..C. @...", {"@": CellKind(anchored=True)})
    collapse = Collapse(stack, "piece")
    for _ in range(90):
        collapse.tick()
    assert collapse.still == stack.anchored
    assert [abs(transform.x) + abs(transform.y) > 0.5 for _, transform in collapse.bodies()] == [
        True
    ] * 3


def test_a_collapse_starts_from_the_stack_as_it_stands():
    collapse = Collapse(board("....AA ....B. ....B."), "piece")
    collapse.tick()
    assert [abs(transform.x) + abs(transform.y) < 0.6 for _, transform in collapse.bodies()] == [
        True
    ] * 2
