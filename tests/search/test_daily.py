from datetime import date
from itertools import count
from types import SimpleNamespace

from game.formats.building import to_level
from game.formats.play.solutions import why_unproven
from game.puzzles import daily
from game.puzzles.daily import DailyPuzzle

MONDAY, SUNDAY = date(2027, 1, 4), date(2027, 1, 10)


def test_a_date_gives_one_proven_puzzle_that_keeps_its_idea_to_itself():
    level, again, next_week = (
        DailyPuzzle(day).run().level for day in (MONDAY, MONDAY, MONDAY.replace(day=11))
    )
    assert level == again
    assert level.board != next_week.board
    assert (level.name, level.description) == ("Monday 2027-01-04", "")
    assert why_unproven(to_level(level), level.solution) == ""


def test_a_day_whose_rules_give_nothing_still_gets_a_puzzle(monkeypatch):
    real, tries, failure = daily.single_generator, count(), SimpleNamespace(steps=list, puzzles=[])
    monkeypatch.setattr(
        daily, "single_generator", lambda *given: failure if next(tries) < 3 else real(*given)
    )
    level = DailyPuzzle(SUNDAY).run().level
    assert (level.name, level.rules.gravity) == ("Sunday 2027-01-10", "row")
