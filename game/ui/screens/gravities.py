"""A game for each kind of gravity."""

from functools import partial

from game.formats.documents import bundled_mode
from game.render import theme
from game.render.explanations import GRAVITY, demonstration, gravity_name
from game.ui.box import Stack
from game.ui.chain_view import draw_loop
from game.ui.painter import RIGHT
from game.ui.screen import Screen
from game.ui.screens.scores import best_in_mode
from game.ui.screens.starting import play_level
from game.ui.ui import Ui
from game.ui.widgets import caption, card, page

GRAVITY_MODES = (
    "classic",
    "pairs",
    "capsules",
    "jewels",
    "sticky",
    "girders",
    "landslide",
    "squeeze",
    "overhead",
)


class GravityModes(Screen):
    focus = "Classic"

    def build(self, ui: Ui) -> None:
        p = ui.p
        bar, body = page(ui, "Gravities")
        p.text("One board, falling in each game's own way", bar, theme.MUTED, align=RIGHT)
        for name, box in zip(GRAVITY_MODES, body.grid(3, 3, 12), strict=True):
            mode = bundled_mode(name)
            gravity = mode.rules.gravity
            sentence = GRAVITY[gravity].sentence
            card(ui, box, mode.name, partial(play_level, self.app, mode), tip=sentence)
            picture, text = box.inset(theme.M).cut_left(132, 14)
            draw_loop(ui, demonstration(gravity), gravity, picture)
            column = Stack(text, 2)
            p.text(mode.name, column.top(28), size=theme.LARGE, bold=True)
            caption(p, column.top(20), gravity_name(gravity))
            p.text(best_in_mode(self.app, name), column.bottom(18), theme.ACCENT, theme.SMALL - 1)
            p.paragraph(mode.description, column.rest, size=theme.SMALL - 1)
