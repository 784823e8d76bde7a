"""The logo, the showcase and the way to the languages, which the welcome and the menu share."""

from game.language import tr
from game.render import theme
from game.render.art import logo
from game.ui.screens.screen import Host
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.screens.welcome.showcase import Showcase
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button
from game.ui.views.cells import Frame, draw_cells

_PAGE = 1184, 664
_COLUMN = 560
_TAGLINE = tr("Draw the shapes. Draw the rules. Play with a friend.")


def build_language_button(ui: Ui, host: Host) -> None:
    """A globe, which needs no reading. The settings open on the languages."""
    corner = ui.p.canvas.inset(theme.M).cut_top(theme.BUTTON)[0].cut_right(theme.BUTTON)[0]
    button(
        ui, corner, "languages", tr("Language"), lambda: host.push(SettingsScreen(host)), "globe"
    )


def draw_title(ui: Ui, showcase: Showcase) -> Box:
    """Gives the room under the logo."""
    p, letters = ui.p, logo().grid
    showcase.draw_behind(p)
    left, stage = p.canvas.centred(*_PAGE).cut_left(_COLUMN, theme.XL)
    p.fade(p.canvas._replace(w=left.right + 4 * theme.XL), theme.GROUND, "right")
    showcase.draw(p, stage)
    column = Stack(left, theme.ROOMY)
    top = column.top(left.w * letters.height / letters.width)
    p.keep_clear(top)
    draw_cells(p, logo(), "mass", Frame.fitting(p, top, letters.width, letters.height))
    p.text(_TAGLINE, column.top(theme.COMPACT), theme.TEXT, theme.SUBTITLE)
    if ui.on_top:
        ui.animate()
    return column.rest
