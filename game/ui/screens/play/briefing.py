"""The card that holds a game back until the player has read what its specials do."""

from collections.abc import Sequence

from game.render import theme
from game.text.special_key import KeyEntry
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.play.overlay import GameOverlay, StoppedGame
from game.ui.toolkit.box import Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog
from game.ui.views.key_view import build_key, key_height
from game.ui.views.level_text import draw_told, height_of, told_of

_WIDTH = theme.DIALOG_L
_FRAME = 2 * theme.L + theme.ROW + theme.M + theme.BUTTON + theme.ROOMY
"""The height of all but its words and its key."""


class Briefing(GameOverlay):
    focus = "start"

    def __init__(self, game: StoppedGame, entries: Sequence[KeyEntry], is_news: bool) -> None:
        """It `is_news` when a later stage brings them."""
        self._entries, self._is_news = entries, is_news
        super().__init__(game)

    @property
    def comes_unasked(self) -> bool:
        return self._is_news

    def back(self) -> None:
        self.answer(None if self._is_news else self.game.close)

    def build(self, ui: Ui) -> None:
        p, doc, play = ui.p, self.session.doc, self.session.game.play
        width = _WIDTH - 2 * theme.L
        words = told_of(p, play, "" if self._is_news else doc.description, width)
        height = height_of(words) + key_height(p, self._entries, width)
        title = "New in this stage" if self._is_news else doc.name or "Untitled"
        body = dialog(ui, title, _WIDTH, min(_FRAME + height, p.canvas.h - 2 * theme.M))
        row, rest = body.cut_bottom(theme.BUTTON, theme.ROOMY)
        label = "Go on" if self._is_news else "Resume" if self.session.options.start else "Start"
        self.buttons(ui, row, Answer("start", label))
        column = Stack(rest, theme.S)
        draw_told(p, column, words)
        build_key(ui, self._entries, column.rest)
        hint = row.cut_right(theme.BUTTON_L)[1]
        p.text("Pause at any time to read this again.", hint, theme.FAINT, theme.SMALL)
