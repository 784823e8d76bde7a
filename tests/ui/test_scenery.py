"""Backdrops and their colours."""

from itertools import combinations, pairwise

import pytest
from PIL import ImageChops, ImageStat

from game.formats.documents import bundled_mode
from game.formats.families import families
from game.formats.model.look import LookDoc
from game.render import theme
from game.render.art import emblem
from game.render.mesh import Inks, Mesh, Shade
from game.render.scenery.backdrops import SCENERIES, mesh_of
from game.render.scenery.palettes import at_level
from game.render.scenery.selection import scenery_of
from game.render.sheet import Sheet
from game.ui.screens.screen import Screen
from game.ui.toolkit.box import Box
from tests.support.boards import level, level_doc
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
    assert len({mesh_of(one, 1281, 721) for one in sceneries}) == len(sceneries)
    lit = [one for one in sceneries if one is not SCENERIES["night"]]
    assert all(abs(a.hues[0] - b.hues[0]) >= 15 for a, b in combinations(lit, 2))


@pytest.mark.parametrize("name", SCENERIES)
def test_every_level_has_new_colours_that_are_darker_than_any_piece(name):
    scenery = SCENERIES[name]
    palettes = [at_level(scenery.hues, number) for number in range(1, 100)]
    assert all(one != next_one for one, next_one in pairwise(palettes))
    brightest = max(luminance(color) for one in palettes for color in one.inks[:3])
    assert 1.5 * brightest < min(map(luminance, theme.SWATCHES))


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


def test_a_tower_stands_in_its_own_backdrop_on_a_ground_as_wide_as_the_window(user):
    def seen(backdrop):
        user.app.play(level_doc(mode="tower").changed(look=LookDoc(backdrop=backdrop)))
        return picture(user)

    town, desert = seen("skyline"), seen("horizon")
    middle = 500, 380, 600, 480
    assert difference(town.crop(middle), desert.crop(middle)) > 20
    assert desert.getpixel((2, 717)) == desert.getpixel((640, 717)) == desert.getpixel((1277, 717))


def test_a_slanting_edge_of_a_picture_is_smooth_and_stays_in_its_box(user):
    mesh, inks = Mesh(), Inks("#000000", "#ff0000", "#000000", "#000000")
    mesh.polygon([(0, 0), (100, 0), (0, 9)], Shade(1))
    user.app.push(screen := Screen(user.app))
    screen.build = lambda ui: ui.p.picture(bytes(mesh), inks, Box(300, 200, 100, 50))
    seen = picture(user)
    reds = [seen.getpixel((x, 204))[0] for x in range(300, 400)]
    assert (reds[0], reds[-1], sorted(reds, reverse=True)) == (255, 0, reds)
    assert len(set(reds)) >= 5
    assert (
        seen.getpixel((300, 199))
        == seen.getpixel((299, 200))
        == tuple(theme.rgba(theme.GROUND)[:3])
    )


def test_the_pictures_of_the_gravities_are_unlike():
    sheets = []
    for drawing in families()["gravities"].modes.values():
        sheets.append(sheet := Sheet(80, 50))
        sheet.cells(emblem(drawing), "piece", 0, 50, 10)
    assert min(difference(a.image, b.image) for a, b in combinations(sheets, 2)) > 80
