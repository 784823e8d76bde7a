"""Make puzzles, and the same measure in the pack editor."""

from itertools import combinations

import pytest

from editor.model.drafts import unused_color
from editor.model.pack import variants
from editor.model.pack.measures import measures_of
from editor.model.pack.orders import Order, choices_for, source_for
from editor.model.pack.workshop import Workshop
from editor.screens.goal.playtest_report import PlaytestLauncher
from editor.screens.launch import offer_recovered
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.model.colors import distance
from game.formats.model.level import PackDoc
from game.formats.play.solutions import why_unproven
from game.formats.problems import BadInputError
from game.puzzles.candidates import Rejection
from game.puzzles.generator import pack_generator
from game.puzzles.templates import template_of
from game.text import difficulty
from game.text.ideas import hint
from game.text.puzzle_titles import named, title
from tests.support.hasty_puzzles import make_in_haste

SHAPES = {"shapes": [{"rows": ["#.", "##"]}, {"rows": ["###"]}]}
SET = read_data(SHAPES).document


@pytest.fixture(autouse=True)
def _haste(monkeypatch):
    make_in_haste(monkeypatch)


@pytest.fixture
def screen(user):
    """Set to make three puzzles of 1 to 2 pieces."""
    user.app.edit(SET)
    user.click("make-puzzles")
    assert user.sees("Make 12 puzzles")
    assert user.sees("Goal: Clear the board, or some rows")
    assert user.screen.form.order[:3] == (12, 2, 6)
    for field, number in (("levels", 3), ("first", 1), ("last", 2)):
        user.enter(field, number)
    return user.screen


def finish(user):
    while user.screen.workshop.is_busy:
        user.wait(1 / 60)
    user.app.build()


def boards(screen):
    return [(one.doc.board, one.doc.queue) for one in screen.workshop.puzzles]


def test_it_gives_the_generators_pack_and_the_pack_editor_its_figures(user, screen):
    user.click("make")
    user.wait(1 / 60)
    assert (user.sees("1 of 3 made"), user.sees("2 pieces")) == (True, True)
    finish(user)
    made = pack_generator(SET, 3, (1, 2), 5).run().puzzles
    user.click("use")
    levels = user.screen.document().levels
    assert list(levels) == named(made)
    assert [one.rating for one in measures_of(levels)] == [one.rating for one in made]
    user.app.edit(PackDoc(levels=levels))
    user.waits_to_see(f"· {difficulty.label(made[-1].rating)}")
    user.drag(user.box("curve").cut_right(4)[0])
    assert user.screen.session.selected == 2
    user.click("more", "alike")
    *old, new = user.screen.document().levels
    assert (tuple(old), why_unproven(to_level(new), new.solution)) == (levels, "")
    assert new.name not in [one.name for one in old]


def test_by_keys_alone_nothing_that_was_made_is_lost(user, screen):
    user.keys("M")
    finish(user)
    first = boards(screen)
    user.keys("Right", "K", "M")
    user.wait(1 / 60)
    user.keys("M")  # Stop, after one new puzzle.
    assert (boards(screen)[0] != first[0], boards(screen)[1:]) == (True, first[1:])
    user.keys("Home", "[")
    assert (boards(screen), user.sees("Version 1 of 2")) == (first, True)
    user.keys("Delete")
    assert boards(screen) == first[1:]
    user.keys("M")
    finish(user)
    assert (len(boards(screen)), first[1] in boards(screen)) == (3, True)
    assert len({one.doc.name for one in screen.workshop.puzzles}) == 3
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert boards(screen) == first
    user.keys("Esc")
    assert user.sees("Keep these puzzles?")
    user.keys("Esc")
    user.app.quit()
    assert (user.sees("Keep these puzzles?"), user.app.finished) == (True, False)


def cards(workshop):
    return [(n, one.puzzle.doc) for n, one in enumerate(workshop.places) if one.puzzle]


def made_by(workshop, order):
    """The cards after each step."""
    workshop.make(order)
    while workshop.is_busy:
        workshop.keep_up()
        yield cards(workshop)


def test_a_card_that_was_shown_keeps_its_place_and_name():
    workshop, order = Workshop(SET, print), Order(3, 1, 2, seed=3)
    steps = list(made_by(workshop, order))
    assert {*map(len, steps)} == {0, 2, 3}
    assert all(step == steps[-1][: len(step)] for step in steps)
    assert [doc for _, doc in steps[-1]] == named(pack_generator(SET, 3, (1, 2), 3).run().puzzles)
    workshop.remove(workshop.places[0].key)
    workshop.keep(workshop.places[1].key, True)
    kept = cards(workshop)[1]
    assert all(kept in step for step in made_by(workshop, order))
    assert len({doc.name for _, doc in cards(workshop)}) == 3


def test_a_new_version_may_have_the_name_of_the_one_that_it_replaces():
    workshop = Workshop(SET, print)
    for _ in range(3):
        list(made_by(workshop, Order(1, 1, 1)))
    assert len(workshop.places[0].versions) > 1
    assert all(one.puzzle.doc.name == title(one.puzzle.idea) for one in workshop.places[0].versions)


def test_no_puzzle_comes_twice_even_from_the_same_seed():
    [old] = pack_generator(SET, 1, (2, 2), 0).run().puzzles
    workshop, forms = Workshop(SET, print, [old.doc]), [old.canonical_form]
    for lose in (workshop.undo, lambda: None):
        list(made_by(workshop, Order(1, 2, 2)))
        forms.append(workshop.puzzles[0].canonical_form)
        lose()
    assert len(set(forms)) == 3


def test_puzzles_come_back_after_a_crash_but_not_after_a_discard(user, screen):
    user.enter("levels", 1)
    user.click("make")
    finish(user)
    copy, pack = screen.rescue(), screen.workshop.pack
    left = copy.read_bytes()
    user.click("back", "discard")
    assert not copy.exists()
    copy.write_bytes(left)
    offer_recovered(user.app)
    user.click("restore")
    assert (user.screen.document(), user.screen.history.unsaved) == (pack, True)


def test_the_first_colours_of_new_shapes_are_lively_and_far_apart():
    colors = []
    for _ in range(6):
        colors.append(unused_color(set(colors)))
    assert min(distance(*pair) for pair in combinations(colors, 2)) > 50
    assert min(max(rgb) - min(rgb) for rgb in (bytes.fromhex(one[1:]) for one in colors)) > 100


def test_playtest_is_on_the_rules_tab(user, monkeypatch):
    started = []
    monkeypatch.setattr(PlaytestLauncher, "start", lambda self: started.append(self))
    user.app.edit(SET)
    user.click("tab:rules", "playtest")
    assert len(started) == 1


def test_a_puzzle_is_played_revealed_and_made_harder(user, screen):
    user.click("make")
    finish(user)
    old = screen.workshop.puzzles[0]
    user.click("play")
    assert (user.screen.session.doc, user.screen.session.options.counts) == (old.doc, False)
    user.keys("F5")
    words = hint(old.idea)[:20]
    assert not user.sees(words)
    user.click("solution")
    assert user.sees(words)
    user.click("harder")
    assert user.sees("Making a harder one")
    finish(user)
    new = screen.workshop.puzzles[0]
    assert (new.rating.difficulty, new.brief.pieces) > (old.rating.difficulty, old.brief.pieces)
    assert "move" not in user.app.ui.controls
    user.click("version:less")
    assert screen.workshop.puzzles[0] == old


def test_a_click_on_an_old_frame_keeps_the_puzzle_that_came_since(user, screen):
    user.enter("levels", 1)
    user.click("make")
    finish(user)
    user.click("alike")
    keep = user.box("keep") and user.app.ui.controls["keep"].activate
    finish(user)
    keep()
    assert (user.sees("Version 2 of 2"), user.sees("Kept")) == (True, True)


def test_a_harder_one_that_is_not_harder_is_refused(monkeypatch):
    made = pack_generator(SET, 1, (1, 1), 0).run()
    monkeypatch.setattr(variants, "variant_generator", lambda *_: made)
    with pytest.raises(BadInputError, match="No harder puzzle"):
        variants.variant(template_of(SET), made.puzzles[0], variants.Wish.HARDER, 0, ())


def test_a_shortfall_says_what_to_try(user, monkeypatch):
    monkeypatch.setattr("game.puzzles.generator.best_puzzle", no_win)
    user.app.edit(SET)
    user.keys("Ctrl+G", "Enter")
    finish(user)
    assert (user.sees("No puzzle was made"), user.sees("Try other shapes")) == (True, True)
    assert (user.screen.focus, "redo" in user.app.ui.controls) == ("make", False)
    user.keys("Esc")
    assert user.screen_name == "Editor"


def no_win(*_):
    yield None
    return Rejection.NO_WIN


@pytest.mark.parametrize(
    ("fields", "is_offered", "is_preferred"),
    [
        ({}, True, True),
        ({"well": {"width": 9, "height": 16}}, True, False),
        ({"well": {"width": 5, "height": 8}}, False, False),
        ({"board": {"rows": ["=........="]}}, False, False),
    ],
)
def test_only_an_untouched_well_starts_compact(fields, is_offered, is_preferred):
    level = read_data({"format": "blockfall-level", "shapes": SHAPES} | fields).document
    choices = choices_for(level)
    assert (bool(choices.compact), choices.prefers_compact) == (is_offered, is_preferred)
    assert source_for(level, Order(is_compact=True)).well == (choices.compact or level.well)
    assert source_for(level, Order()).well == level.well


def test_a_chosen_goal_replaces_those_of_the_stages():
    stages = [{"goal": {"kind": "rows", "count": 4}}] * 2
    level = read_data({"format": "blockfall-level", "shapes": SHAPES, "stages": stages}).document
    [goal] = template_of(source_for(level, Order(goal="long-chain", chain=2))).conditions
    assert (goal.kind, goal.count) == ("chain", 2)


@pytest.mark.parametrize(("room", "sizes"), [(2, [2]), (1, [1, 1])])
def test_puzzles_join_their_pack_or_open_beside_a_full_one(user, monkeypatch, room, sizes):
    [level] = named(pack_generator(SET, 1, (2, 2), 5).run().puzzles)
    user.app.edit(PackDoc(levels=(level,)))
    monkeypatch.setattr("game.formats.limits.PACK_LEVELS", room)
    user.keys("M")
    user.enter("levels", 1)
    user.click("make")
    finish(user)
    user.click("use")
    packs = [screen.document().levels for screen in user.app.screens[1:]]
    assert ([*map(len, packs)], packs[-1][-1].name != level.name) == (sizes, True)
