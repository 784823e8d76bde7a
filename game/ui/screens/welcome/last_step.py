"""The end of the welcome: the drawn shape, and the way on."""

from game.formats.model.shape_set import ShapeSetDoc
from game.language import tr
from game.render import theme
from game.ui.screens.screen import Host
from game.ui.screens.welcome.step import STEPS, Step
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_button
from game.ui.views.scenery_view import draw_scenery
from game.ui.views.thumbnails import draw_set

_PANEL = 560, 470
_WORDS = tr(
    "The journey has many more ideas like these. Under Create, you can draw more shapes and rules."
)


class LastStep(Step):
    focus = "journey"

    def __init__(self, host: Host, leave: Do, shape: ShapeSetDoc, go_on: Do) -> None:
        super().__init__(host, STEPS, leave)
        self._shape, self._go_on = shape, go_on

    def build(self, ui: Ui) -> None:
        p = ui.p
        draw_scenery(p, self.host, "skyline")
        panel = self.build_frame(ui, tr("You are ready"), theme.ACCENT, tr("Menu (Esc)")).centred(
            *_PANEL
        )
        p.panel(panel, theme.GROUND, theme.LARGE_RADIUS)
        column = Stack(panel.inset(theme.L), theme.M)
        start = Command("journey", tr("Start the journey"), self._go_on, "play", primary=True)
        command_button(ui, column.bottom(theme.ITEM), start)
        words = column.bottom(theme.lines(3, theme.SUBTITLE))
        p.paragraph(_WORDS, words, theme.TEXT, theme.SUBTITLE, CENTRE)
        draw_set(p, self._shape, column.rest, largest=theme.CELL_XXL)
