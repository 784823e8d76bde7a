import pytest

from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.jobs.playtest import summary
from game.jobs.playtest.run import PlaytestRun
from game.search.bot.registry import BOTS
from game.search.playtest import play_out


@pytest.mark.parametrize("bot", ["fallible", "quick"])
def test_a_bot_keeps_room_for_the_rest_of_its_tray(bot):
    three_up = to_level(bundled_mode("three-up"))
    assert [play_out(three_up, seed, 45, BOTS[bot]).end for seed in range(3)] == ["stopped"] * 3


@pytest.mark.parametrize(("side", "title"), [(8, "Playable"), (6, "Far harsher than tetrominoes")])
def test_harsh_tiles_are_a_fault_only_if_games_are_short(side, title):
    doc = bundled_mode("three-up")
    run = PlaytestRun(doc.changed(well=doc.well.changed(width=side, height=side)), range(5), 130)
    run.round.run()
    run.end_round()
    assert run.fairness.is_unfair
    assert summary.headline(run).title == title
    assert run.done == (title == "Playable")
