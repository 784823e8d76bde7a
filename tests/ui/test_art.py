"""What the play screen shows, and the pictures that it is made of."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from game.engine.board.palette import LETTER_COLORS, MATCH_COLORS
from game.engine.ranking import BY_SURVIVAL, BY_TIME
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.render import theme, tiles
from game.render.art import emblem
from game.render.medals import metal_stamp
from game.render.outlines import area_picture, outlines
from game.render.patterns import Patterns, pattern
from game.render.sheet import Sheet
from game.render.signs import signs_of
from game.render.tiling_picture import paint_tiling, tiling_png
from game.replays.lead import Lead
from game.text.results import lead_text
from tests.support.boards import level
from tests.support.stage import picture


@pytest.mark.parametrize("size", [18, 140])
def test_medals_differ_in_their_outlines(size):
    outlines = [metal_stamp(medal, size).getchannel("A") for medal in theme.MEDAL_COLORS]
    assert all(
        ImageChops.difference(*pair).getextrema()[1] > 60 for pair in combinations(outlines, 2)
    )


@pytest.mark.parametrize("links", [0, tiles.N | tiles.E, tiles.W | tiles.E, 255])
def test_bricks_stay_within_their_wall(links):
    wall, plain = (
        tiles.tile("solid", links | tiles.BRICKS, 40),
        tiles.tile("solid", links, 40, "flat"),
    )
    assert wall.tobytes() != plain.tobytes()
    assert ImageChops.difference(wall.getchannel("A"), plain.getchannel("A")).getbbox() is None


def test_a_tiling_is_a_light_shape_on_a_dark_mat_in_play_and_on_a_card(user):
    cat = bundled_mode("cat")
    user.start(cat)
    seen, frame = picture(user), user.screen.scene.own_well.frame
    ear, between_ears, chin = (frame.box(*place) for place in ((0, 6), (3, 6), (3, 0)))
    colors = [seen.getpixel((box.cx, box.cy)) for box in (ear, between_ears, chin)]
    assert colors[0] == colors[2] and sum(colors[0]) > 2 * sum(colors[1])
    paint_tiling(sheet := Sheet(406, 406), to_level(cat).board, (0, 0, 406, 406))
    assert [sheet.image.getpixel(place) for place in ((53, 53), (203, 53), (203, 353))] == colors


@pytest.mark.parametrize(("color", "is_light"), [("#e05252", True), ("#fbf3d0", False)])
def test_a_finished_picture_gets_a_mat_that_sets_it_off(color, is_light):
    board = emblem(".= ..")
    board = board.with_piece([(color, board.grid.well & ~board.walls)])
    mat = Image.open(BytesIO(tiling_png(board, "A picture"))).getpixel((800, 300))
    assert (sum(mat) > 600) == is_light


def test_a_colour_has_one_pattern_whatever_colours_are_beside_it():
    offered = {*MATCH_COLORS, *LETTER_COLORS.values(), *theme.SWATCHES}
    colors = [*sorted(offered), "#123456", "#fbf3d0"]
    together = Patterns()
    numbers = [*map(together.number_of, colors)]
    assert numbers == [Patterns().number_of(color) for color in colors]
    assert len({pattern(number, 12).tobytes() for number in numbers}) == len(colors)


def test_a_ghost_has_its_colours_patterns_and_an_outlined_area_none():
    def patterned(board):
        signs = signs_of(board, outlines(board, "piece"), 30, style="ghost", patterns=Patterns())
        return sum(sign.cells for sign in signs)

    pair = emblem("rg")
    assert patterned(pair) == pair.filled
    assert not patterned(area_picture(pair.grid, pair.filled, theme.GOLD))


@pytest.mark.parametrize(
    ("lead", "ranked_by", "text"),
    [
        (Lead(54, True), BY_TIME, "−0.9 s"),
        (Lead(-54, True), BY_TIME, "+0.9 s"),
        (Lead(54, True), BY_SURVIVAL, "+0.9 s"),
        (Lead(-300, False), BY_TIME, "−300"),
    ],
)
def test_a_lead_has_a_racers_sign(lead, ranked_by, text):
    assert lead_text(level(), lead, ranked_by) == text


def test_the_hold_names_its_key_and_no_box_is_left_empty(user):
    user.play(queue="OOI", hold=True, start_level=0, goal={"kind": "rows", "count": 1})
    assert user.sees("NEXT 2") and user.sees("HOLD C")
    user.keys("Space")
    user.wait(0.2)
    user.keys("Space")
    user.wait(0.2)
    assert not (user.sees("NEXT") or user.sees("HOLD"))


def test_the_goal_and_its_progress_are_the_largest_words(user):
    user.play(goal={"kind": "rows", "count": 7})
    user.wait(1)
    user.app.build()
    sizes = {line.text: line.size for line in user.app.ui.p.written}
    assert max(sizes, key=sizes.get) == "0 / 7"
    assert sizes["Clear 7 rows"] == sorted(sizes.values())[-2]


def test_a_panel_that_is_repeated_looks_as_one_that_is_drawn_anew(user):
    user.play(hold=True, start_level=0)
    for key in ("C", "Space", "C"):
        user.keys(key)
        user.wait(0.1)
        user.app.build()
    repeated = picture(user)
    user.app.ui.p.forget()
    assert picture(user) == repeated
