"""Backdrops and their colours."""

from itertools import combinations, pairwise

import pytest
from PIL import ImageChops, ImageStat

from game.formats.documents import bundled_mode
from game.formats.families import families
from game.formats.model.look import LookDoc
from game.physics.tower import Tower
from game.render import theme
from game.render.art import emblem
from game.render.scenery.backdrops import SCENERIES, layers_of
from game.render.scenery.palettes import at_level
from game.render.scenery.selection import scenery_of
from game.render.sheet import Sheet
from game.ui.screens.screen import Screen
from game.ui.views.tower_scene import TowerScene
from tests.support.boards import level
from tests.support.stage import Stage, picture


def luminance(color):
    parts = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in theme.rgba(color)[:3]]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


def difference(one, other):
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def test_each_family_has_its_own_backdrop_and_first_colours():
    firsts = (bundled_mode(next(iter(family.modes))) for family in families().values())
    on_grids = (mode for mode in firsts if mode.mode_traits.has_grid)  # A tower has its own sky.
    sceneries = [SCENERIES[mode.look.backdrop] for mode in (*on_grids, bundled_mode("levels"))]
    assert len({layers_of(one, 1280, 720, 1) for one in sceneries}) == len(sceneries)
    lit = [one for one in sceneries if one is not SCENERIES["night"]]
    assert all(abs(a.hues[0] - b.hues[0]) >= 15 for a, b in combinations(lit, 2))


@pytest.mark.parametrize("name", SCENERIES)
def test_every_level_has_new_colours_on_which_words_can_be_read(name):
    scenery = SCENERIES[name]
    palettes = [at_level(scenery.hues, number) for number in range(1, 100)]
    assert all(one != next_one for one, next_one in pairwise(palettes))
    brightest = max(luminance(color) for one in palettes for color in one.inks[:3])
    assert (luminance(theme.MUTED) + 0.05) / (brightest + 0.05) >= 4.5
    assert layers_of(scenery, 1280, 720, 1) != layers_of(scenery, 1280, 720, 22)


@pytest.mark.parametrize(
    ("backdrop", "fields"),
    [
        ("skyline", {}),
        ("lagoon", {"clear": "groups"}),
        ("quilt", {"entry": "place", "gravity": "none"}),
        ("cavern", {"garbage": {"start": 4}}),
        ("orbits", {"gravity": "sticky"}),
        ("peaks", {"shapes": "pentominoes"}),
        ("blueprint", {"queue": "TI"}),
        ("night", {"mode": "tower"}),
        ("horizon", {"gravity": "row", "scoring": "modern"}),
    ],
)
def test_a_level_without_a_look_gets_a_backdrop_by_its_rules(backdrop, fields):
    assert scenery_of(level(**fields), LookDoc()) is SCENERIES[backdrop]


def test_a_level_up_changes_the_backdrop_but_not_the_cells(user):
    stage = Stage(
        user, level(["####"], "rr..", (4, 8), {"r": {"color": "#e05252"}}, gravity="none")
    )
    cell, before = stage.well.frame.box(0, 0), picture(user)
    stage.game.speed_level = 13
    for _ in range(60):
        stage.show.tick([[]])
    after = picture(user)
    assert difference(before, after) > 15
    assert before.getpixel((cell.cx, cell.cy)) == after.getpixel((cell.cx, cell.cy))


def test_a_tower_stands_on_the_ground_under_a_sky_that_changes_with_height(user):
    show = TowerScene(user.app, Tower(level(mode="tower")))
    user.app.push(screen := Screen(user.app))
    screen.build = lambda ui: show.view.draw(ui.p, ui.p.canvas.inset(300, 20))
    low = picture(user)
    red, green, blue = low.getpixel((320, show.view.frame.floor + 0.7 * show.view.frame.cell))
    assert green > max(red, blue)
    red, green, blue = low.getpixel((305, 400))
    assert blue > green > red
    show.view.bottom = 18
    red, green, _ = picture(user).getpixel((305, 690))
    assert red > green


def test_the_pictures_of_the_gravities_are_unlike():
    sheets = []
    for drawing in families()["gravities"].modes.values():
        sheets.append(sheet := Sheet(80, 50))
        sheet.cells(emblem(drawing), "piece", 0, 50, 10)
    assert min(difference(a.image, b.image) for a, b in combinations(sheets, 2)) > 80
