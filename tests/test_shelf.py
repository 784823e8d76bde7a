"""Every bundled mode is a plain level that can be played, shared and given other shapes."""

import pytest

from editor.model.templates import with_own_shapes
from game.engine.inputs import Action, taps
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.documents import bundled_mode, write_json
from game.formats.families import families
from game.formats.model import bundled
from game.formats.play.solutions import why_unproven
from game.formats.sources import read_bytes, read_text, write_code
from game.physics.tower import Tower
from game.render.card import card_png
from game.search.playtest import play_out
from game.search.prover import prove
from tests.support.builder import build

MODES = bundled.names("modes")
PROVEN = [name for name in MODES if bundled_mode(name).solution]


def test_the_gallery_lists_each_mode_once_with_a_picture_of_its_own():
    listed = [pair for family in families().values() for pair in family.modes.items()]
    assert sorted(name for name, _ in listed) == list(MODES)
    pictures = [drawing or repr(bundled_mode(name).board.rows) for name, drawing in listed]
    assert len(set(pictures)) == len(pictures)


@pytest.mark.parametrize("name", MODES)
def test_a_mode_is_a_clean_file_that_travels(name):
    text = bundled.text("modes", name)
    doc, warnings, _ = read_text(text)
    assert (warnings, write_json(doc)) == ([], text)
    assert read_text(write_code(doc)).document == doc


@pytest.mark.parametrize("name", ["heart", "twist", "capsules", "pairs", "needles-eye"])
def test_a_card_carries_its_mode(name):
    assert read_bytes(card_png(bundled_mode(name))).document == bundled_mode(name)


def test_the_drills_and_tilings_are_proven():
    tilings = [name for name in MODES if bundled_mode(name).conditions[0].traits.fills_well]
    assert len(tilings) >= 10
    assert {*tilings, "twist", "hooked", "clean-sweep"} <= set(PROVEN)
    for doc in map(bundled_mode, PROVEN):
        assert why_unproven(to_level(doc), doc.solution) == ""


@pytest.mark.parametrize(
    "name", ["sprint", "quarry", "chimney", "blackout", "stranger", "first-steps"]
)
def test_the_bot_wins(name):
    assert play_out(to_level(bundled_mode(name)), 2, 400).end == "won"


def test_the_bot_can_win_the_hourglass():
    assert play_out(to_level(bundled_mode("hourglass")), 0, 400).end == "won"


@pytest.mark.parametrize("name", ["first-steps", "twist", "hooked"])
def test_following_the_outlines_wins_each_stage_at_the_first_try(name):
    for stage in to_level(bundled_mode(name)).stages:
        if stage.outlines:
            alone = Level(stage.level.shapes, stages=(stage._replace(retries=False),))
            assert play_out(alone, 0, 9).end == "won", stage.name


@pytest.mark.parametrize("own", ["islands", "rings-and-hooks"])
@pytest.mark.parametrize("name", MODES)
def test_a_template_takes_other_shapes(name, own):
    made = with_own_shapes(bundled_mode(name), bundled.shape_set(own), own)
    level = to_level(read_text(write_json(made)).document)
    assert {shape.name for shape in level.dealt_shapes} & {
        s.name for s in bundled.shape_set(own).shapes
    }
    if name in ("twist", "clean-sweep", "fish"):
        assert prove(level, lambda: True).result == "solved"


@pytest.mark.parametrize(
    ("name", "left", "width"),
    [
        ("eaves", 8, 4),
        ("needles-eye", 7, 4),
        ("two-piers", 2, 4),
        ("chicane", 7, 3),
        ("spire", 8, 4),
    ],
)
def test_a_tower_challenge_can_be_won_by_straight_drops(name, left, width):
    level = to_level(bundled_mode(name))
    assert any(build(Tower(level, seed), range(left, left + width)) for seed in range(2, 6))


@pytest.mark.parametrize(
    "name", [name for name in MODES if not bundled_mode(name).mode_traits.has_grid]
)
def test_no_tower_is_won_by_only_dropping(name):
    """These pieces stack up by themselves where walls brace the place that they fall on."""
    tower = Tower(to_level(bundled_mode(name)), seed=3)
    while not tower.end:
        for one in taps(Action.DROP) if tower.is_steered else ():
            tower.apply(*one)
        tower.tick()
    assert tower.end.reason == "dropped"
