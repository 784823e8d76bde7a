"""Playing a pack with chapters from its map."""

import pytest

from game.formats.documents import bundled_pack, read_data
from game.formats.problems import BadInputError
from game.ui.screens.browse.launch import play_document
from game.ui.screens.campaign.own_level import make_one_like, model_in


def one_move(number):
    """A drop wins it."""
    well = {"width": 5, "height": 5 + number}
    level = {"name": f"Step {number}", "well": well, "queue": ["I"], "rules": {"start_level": 0}}
    return level | {"board": {"rows": ["....X"]}, "goal": {"kind": "rows", "count": 1}}


def campaign(medals=2, first=3, **more):
    chapters = [
        {"name": "Rim", "story": "A coin falls.", "ending": "It glints.", "levels": first},
        {"name": "Deep", "levels": 1, "medals": medals, "look": {"music": "slow-orbit"}},
    ]
    look = {"backdrop": "cavern", "music": "pocket-change"}
    return read_data(
        {"look": look, "chapters": chapters, "levels": [*map(one_move, range(4))]} | more
    )


def win(user):
    user.keys("Space")
    user.wait(3)


def test_a_level_takes_its_look_from_its_chapter_and_then_from_the_pack():
    looks = [campaign().document.level_alone(index).look for index in (2, 3)]
    assert [(one.backdrop, one.music) for one in looks] == [
        ("cavern", "pocket-change"),
        ("cavern", "slow-orbit"),
    ]


@pytest.mark.parametrize(
    ("first", "cause"),
    [(2, "add up to 3, but the pack has 4"), (5, "add up to 6"), ([{}], "give their number here")],
)
def test_chapters_must_hold_the_levels(first, cause):
    with pytest.raises(BadInputError, match=cause):
        campaign(first=first)


def test_a_skipped_level_does_not_block_the_way(user):
    play_document(user.app, campaign().document)
    assert user.sees("A coin falls.")
    user.click("chapter:2", "level:4")
    assert user.sees("Win 2 more medals to open this chapter")
    user.click("play", "play")
    user.keys("Esc")
    user.click("skip")
    assert user.screen.doc.name == "Step 1"
    for opens in (False, True):
        win(user)
        assert user.sees("A new chapter is open: Deep") == opens
        user.keys("Enter")
    assert user.sees("It glints.")
    assert user.sees("Deep is open")
    user.keys("Enter", "Enter")
    assert (user.screen.doc.name, user.screen.look.music) == ("Step 3", "slow-orbit")
    user.restart()
    play_document(user.app, campaign().document)
    assert (user.screen.progress.medals, user.screen.selected) == ([0, 3, 3, 0], 3)


def test_a_finale_offers_a_level_like_it_even_if_its_result_is_left(user):
    play_document(user.app, campaign().document)
    user.keys("Right", "Right", "Enter")
    win(user)
    user.keys("Esc")
    user.wait(0.1)
    assert user.sees("Win 1 more medal to open Deep")
    user.click("make-a-level")
    own = user.screen.document()
    assert (own.name, own.well.height, own.look.backdrop) == ("", 7, "cavern")


def test_a_chapter_that_asks_too_much_opens_with_all_that_can_be_won(user):
    endless = {"name": "No end"}
    pack, warnings, _ = campaign(medals=3, levels=[endless, endless, one_move(0), one_move(1)])
    assert [*map(str, warnings)] == [
        "chapters[1].medals: the levels before it give only 1, so that many open it"
    ]
    play_document(user.app, pack)
    user.click("play")
    win(user)
    user.keys("Enter")
    assert user.sees("Deep is open")


@pytest.mark.parametrize("mode", ["solo", "versus", "tower"])
def test_a_level_with_a_clock_waits_until_its_words_are_read(user, mode):
    level = {"mode": mode, "description": "Mind the gap."}
    play_document(user.app, campaign(levels=[level] * 4).document)
    user.keys("4", "1", "Enter")
    user.wait(3)
    assert (user.sees("Mind the gap."), user.screen.session.game.clock) == (True, 0)
    user.keys("Enter")
    user.wait(3.2)
    assert user.screen.session.game.clock > 0


def test_a_level_to_make_ones_own_opens_without_a_warning(user):
    journey = bundled_pack("journey")
    for chapter in range(len(journey.chapters)):
        make_one_like(user.app, journey.level_alone(model_in(journey, chapter)))
        session = user.screen.session
        assert [*session.shape_problems(), *session.level_problems()] == []
