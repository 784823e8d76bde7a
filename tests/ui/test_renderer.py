"""The quick ways to draw give the picture of the plain one."""

import pytest
from PIL import Image, ImageChops

from game.formats.documents import bundled_pack
from game.render import theme
from game.ui.toolkit.quads import QUAD, Batch, Fill


@pytest.fixture(autouse=True)
def room_for_stamps(user):
    """The atlas is kept from test to test, and only a screen's build recovers from a full one."""
    user.app.ui.p.forget()


def box(x, y, w, h, color, radius=0):
    return QUAD.pack(x, y, w, h, -1, radius, 0, 0, theme.rgba(color), 0)


def panel(x, y, color):
    return box(x + 10, y, 80, 60, color) + box(x, y + 20, 100, 70, "#ffffff80", 12)


def picture_of(user, quads, fill):
    import arcade

    user.window.renderer.draw([Batch(quads, None, fill)], *user.app.size)
    return arcade.get_image(0, user.app.size[1] - 200, 300, 200).convert("RGB")


def gap_to_blended(user, quads, fill):
    difference = ImageChops.difference(*(picture_of(user, quads, f) for f in (fill, Fill.BLENDED)))
    return max(high for _, high in difference.getextrema())


def test_still_panels_look_as_usual_as_they_change_move_and_overlap(user):
    for quads in (
        [panel(-20, -10, "#ff0000"), panel(150, 30, "#00ff00")],
        [panel(-20, -10, "#0000ff"), panel(160, 40, "#00ff00")],
        [panel(100, 20, "#0000ff"), panel(160, 40, "#00ff00")],
    ):
        assert gap_to_blended(user, quads, Fill.STILL) <= 2


@pytest.mark.parametrize("size", [7, 30, 128])
def test_tiles_look_as_usual_even_mostly_outside_the_window(user, size):
    stamp = Image.linear_gradient("L").resize((size, size)).convert("RGBA")
    region = user.app.ui.p.atlas.region(("gradient", size), lambda: stamp)
    corners = (2 - size, 20), (20, 2 - size), (40, 41)
    quads = [QUAD.pack(*at, size, size, *region, theme.rgba("#f08040"), 0) for at in corners]
    assert gap_to_blended(user, quads, Fill.TILES) <= 2


def test_tiles_in_more_colours_than_can_be_kept_look_as_usual(user):
    stamp = Image.new("RGBA", (128, 128), (255, 0, 0, 255))
    region = user.app.ui.p.atlas.region("plain", lambda: stamp)
    tiles = [
        QUAD.pack(n * 3, 0, 128, 128, *region, bytes([n * 3, 9, 9, 255]), 0) for n in range(80)
    ]
    for quads in (tiles[:40], tiles, tiles[40:]):
        assert gap_to_blended(user, quads, Fill.TILES) <= 2


def test_a_game_looks_the_same_as_it_is_drawn_for_a_graphics_card(user, monkeypatch):
    import arcade

    from game.ui.platform.renderer import QuadRenderer

    def picture():
        user.restart()
        user.app.play(bundled_pack("journey").level_alone(13))
        user.window.on_draw()
        return arcade.get_image().convert("RGB")

    usual = picture()
    user.window.renderer.damage.forget()  # Later tests find other pixels in the window.
    monkeypatch.setattr(user.window.ctx.info, "RENDERER", "A graphics card")
    monkeypatch.setattr(user.window, "renderer", QuadRenderer(user.window.ctx))
    assert len(usual.getcolors(1 << 20)) > 100
    assert max(high for _, high in ImageChops.difference(usual, picture()).getextrema()) <= 2
