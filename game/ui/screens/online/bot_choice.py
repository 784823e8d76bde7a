"""Which bot to add to a room."""

from collections.abc import Callable
from functools import partial

from game.language import tr
from game.render import theme
from game.search.bot.registry import VERSUS_BOTS
from game.storage.opponents import OPPONENTS, USUAL_BOT
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.online.member_list import bot_strength
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog
from game.ui.views.bot_face import draw_bot_face

_WIDTH = 700
_FRAME = 2 * theme.L + theme.ROW + theme.M


class BotChoice(Dialog):
    focus = "bots"

    def __init__(self, host: Host, add: Callable[[str], object]) -> None:
        super().__init__(host)
        self._add, self._ladder = add, [*VERSUS_BOTS]
        self.selected = self._ladder.index(USUAL_BOT)

    def _draw(self, index: int, box: Box) -> None:
        p, skill = self.host.ui.p, self._ladder[index]
        face, words = box.inset(theme.ROOMY, theme.SNUG).cut_left(theme.TALL, theme.M)
        draw_bot_face(p, face, bot_strength(skill))
        name, about = words.rows(2)
        p.text(OPPONENTS[skill], name, bold=True)
        p.text(VERSUS_BOTS[skill].about, about, theme.MUTED, theme.SMALL)

    def build(self, ui: Ui) -> None:
        count, select = len(self._ladder), partial(setattr, self, "selected")
        body = dialog(ui, tr("Add a bot"), _WIDTH, _FRAME + count * (theme.ITEM + theme.XS))
        bots = ItemList("bots", count, self.selected, select, self._draw, theme.ITEM)
        bots.open = lambda index: self.answer(partial(self._add, self._ladder[index]))
        bots.click_opens = True
        bots.build(ui, body)
