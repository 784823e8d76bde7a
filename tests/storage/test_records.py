import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.engine.ranking import Attempt
from game.formats.building import to_level
from game.formats.checks.medals import medal_problems
from game.formats.documents import bundled_mode, read_data
from game.formats.model import bundled
from game.session.daily_challenge import challenge_for, challenge_key, days_in_a_row
from game.session.level_records import LevelRecords
from game.storage.folder import Library
from game.ui.views.mode_progress import medals_of_mode
from tests.support.boards import level_doc
from tests.support.records import enter

MONDAY = date(2027, 1, 4)


def books_of(home, doc, opponent=""):
    return LevelRecords(Library(home, pytest.fail), doc, to_level(doc), opponent)


def result(seconds=10, score=0, won=True, pieces=10):
    return Attempt(won, 60 * seconds, score, 40, pieces)


def medal_after(home, doc, attempt, opponent=""):
    enter(Library(home, pytest.fail), books_of(home, doc, opponent).record_of(attempt))
    return books_of(home, doc, opponent).medals.earned


@pytest.mark.parametrize(
    ("medals", "record", "earned"),
    [
        ({"by": "time", "bronze": 60, "silver": 30, "gold": 20}, result(30), 2),
        ({"by": "time", "bronze": 60}, result(5, won=False), 0),
        ({"by": "survival", "bronze": 5, "gold": 10}, result(10, won=False), 3),
        ({"by": "pieces", "bronze": 20, "silver": 9}, result(), 1),
        ({"bronze": 100, "silver": 200}, result(score=199, won=False), 1),
    ],
)
def test_a_designer_s_targets_give_medals_even_for_earlier_games(home, medals, record, earned):
    plain = level_doc(goal={"kind": "rows", "count": 40})
    assert medal_after(home, plain, record) == 0
    with_targets = level_doc(goal={"kind": "rows", "count": 40}, medals=medals)
    assert books_of(home, with_targets).medals.earned == earned


def test_targets_in_the_wrong_order_are_warned_of():
    data = {"shapes": "tetrominoes", "medals": {"bronze": 500, "gold": 100}}
    assert ["gold is no harder than bronze" in str(one) for one in read_data(data).warnings] == [
        True
    ]


@pytest.mark.parametrize("name", bundled.names("modes"))
def test_every_bundled_mode_has_three_medals_to_win(home, name):
    assert len(medals_of_mode(Library(home, pytest.fail), name).asked) == 3
    assert [*medal_problems(bundled_mode(name))] == []


def test_a_record_of_the_first_release_earns_its_medal(home):
    shutil.copytree(Path(__file__).parents[1] / "compatibility/version-1", home)
    library = Library(home, pytest.fail)
    best = books_of(home, bundled_mode("levels")).best()
    assert (
        medals_of_mode(library, "levels").earned
        == bundled_mode("levels").medals.earned(best.points)
        > 0
    )


def test_beating_a_stronger_bot_gives_the_lower_medals_too(home):
    assert medal_after(home, bundled_mode("duel"), result(won=False), "hard") == 0
    assert medal_after(home, bundled_mode("duel"), result(), "hard") == 2


def test_each_day_has_its_own_seeded_challenge_without_a_warning():
    days = [MONDAY + timedelta(n) for n in range(14)]
    assert len({*map(challenge_key, days)}) == 14
    for doc in map(challenge_for, days):
        assert (to_level(doc).depends_on_chance, [*medal_problems(doc)]) == (False, [])


def test_a_streak_lasts_while_today_is_still_open(home):
    for day in (MONDAY, MONDAY + timedelta(1)):
        medal_after(home, challenge_for(day), result(score=5))
    records = Library(home, pytest.fail).records
    assert [days_in_a_row(records, MONDAY + timedelta(n)) for n in (1, 2, 3)] == [2, 2, 0]
