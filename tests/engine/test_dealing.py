"""Dealing with a memory, shapes that never come first, and fewer colours at the start."""

from itertools import pairwise

import pytest

from game.engine.play.deal import Deal
from game.engine.play.stages import play_of
from tests.support.boards import level


def names(well, count, seed=0):
    deal = Deal(well, seed)
    return [deal.piece(number).form.shape.name for number in range(count)]


@pytest.mark.parametrize(("tries", "share"), [(1, 1 / 7), (2, 1 / 49), (20, 0)])
def test_a_shape_comes_twice_only_if_every_try_gives_it(tries, share):
    dealt = names(level(deal="memory", memory=1, tries=tries), 5000)
    assert sum(a == b for a, b in pairwise(dealt)) / 5000 == pytest.approx(share, rel=0.2)


def test_the_memory_is_as_long_as_it_says():
    dealt = names(level(deal="memory", memory=3, tries=20), 500)
    gaps = {dealt[at + 1 :].index(name) + 1 for at, name in enumerate(dealt[:400])}
    assert min(gaps) == 4


def test_a_memory_longer_than_the_set_still_deals_every_shape():
    assert set(names(level(["#", "##"], deal="memory", memory=20), 60)[30:]) == {"A", "B"}


def test_a_stage_remembers_the_pieces_that_it_takes_over():
    rules = {"deal": "memory", "memory": 1, "tries": 20}
    well = level(["#", "##"], previews=1, stages=[{"limits": {"pieces": 1}}, {"rules": rules}])
    for seed in range(20):
        play = play_of(well, seed)
        play.hard_drop()
        assert play.piece.form.shape.name != play.hand.ahead().form.shape.name


@pytest.mark.parametrize("deal", ["bag", "random", "memory"])
def test_a_shape_that_never_comes_first_can_come_second(deal):
    well = level([{"rows": ["#"], "never_first": True, "weight": 3}, "##", "###"], deal=deal)
    first, second = zip(*(names(well, 2, seed) for seed in range(60)), strict=True)
    assert (set(first), "A" in second) == ({"B", "C"}, True)
    if deal == "bag":
        assert sorted(names(well, 5)) == [*"AAABC"]


def test_if_no_shape_may_come_first_any_does():
    assert names(level([{"rows": ["#"], "never_first": True}]), 1) == ["A"]


def test_the_first_pieces_have_only_the_first_colours():
    well = level(["??"], colors=5, opening_colors=3, opening_pieces=2)
    deals = [Deal(well, seed) for seed in range(40)]
    seen = [{color for deal in deals for color in deal.piece(n).colors} for n in range(3)]
    colors = well.rules.colors
    assert seen == [{*colors[:3]}, {*colors[:3]}, {*colors}]
