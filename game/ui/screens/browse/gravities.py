"""A game for each kind of gravity."""

from functools import partial

from game.formats.documents import bundled_mode
from game.render import theme
from game.render.explanations import GRAVITY, demonstration, gravity_name
from game.ui.screens.browse.scores import best_in_mode
from game.ui.screens.play.starting import play_level
from game.ui.screens.screen import Screen
from game.ui.toolkit.box import Stack
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, card, page
from game.ui.views.chain_view import draw_loop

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
    focus = "classic"

    def build(self, ui: Ui) -> None:
        p = ui.p
        bar, body = page(ui, "Gravities")
        p.text("One board, falling in each game's own way", bar, theme.MUTED, align=RIGHT)
        for name, box in zip(GRAVITY_MODES, body.grid(3, 3, theme.ROOMY), strict=True):
            mode = bundled_mode(name)
            gravity = mode.rules.gravity
            sentence = GRAVITY[gravity].sentence
            card(ui, box, name, partial(play_level, self.host, mode), tip=sentence)
            picture, text = box.inset(theme.M).cut_left(132, theme.ROOMY)
            draw_loop(ui, demonstration(gravity), gravity, picture)
            column = Stack(text, theme.XXS)
            p.text(mode.name, column.top(theme.TITLE_LINE), size=theme.LARGE, bold=True)
            caption(p, column.top(theme.CAPTION), gravity_name(gravity))
            p.text(
                best_in_mode(self.host, name),
                column.bottom(theme.NOTE_LINE),
                theme.ACCENT,
                theme.FINE,
            )
            p.paragraph(mode.description, column.rest, size=theme.FINE)
