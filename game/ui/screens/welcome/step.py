"""What the steps of the welcome share: a headline, their place among the steps, and Skip."""

from game.language import tr
from game.render import theme
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box
from game.ui.toolkit.controls import Do
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button

STEPS = 4
_BANNER = 760, 76
_SKIP = tr("Skip (Esc)")


class Step(Screen):
    def __init__(self, host: Host, number: int, skip: Do) -> None:
        super().__init__(host)
        self._number, self._skip = number, skip

    def back(self) -> None:
        self._skip()

    def build_frame(
        self, ui: Ui, headline: str, color: str = theme.TEXT, leave: str = _SKIP
    ) -> Box:
        """Gives the room under the headline."""
        p = ui.p
        top, body = p.canvas.inset(theme.M).cut_top(_BANNER[1], theme.S)
        banner = top.centred(*_BANNER)
        p.panel(banner, theme.GROUND, theme.LARGE_RADIUS)
        dots, words = banner.inset(theme.M, theme.S).cut_bottom(theme.S, theme.XXS)
        p.text(headline, words, color, theme.TITLE, CENTRE, True)
        for n, dot in enumerate(dots.centred(STEPS * theme.XL, theme.SNUG).columns(STEPS, theme.S)):
            p.rect(dot, theme.ACCENT if n < self._number else theme.LINE, theme.ROUND)
        width = min(max(theme.BUTTON_M, p.width_of(leave) + theme.XL), (top.w - banner.w) / 2)
        corner = top.cut_right(width)[0].cut_top(theme.BUTTON)[0]
        button(ui, corner, "skip", leave, self._skip)
        return body
