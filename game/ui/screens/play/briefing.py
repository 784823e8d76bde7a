"""The card that holds a game back until the player has read what its specials do."""

from collections.abc import Sequence

from game.language import tr
from game.render import theme
from game.text.special_key import KeyEntry
from game.ui.screens.play.overlay import GameOverlay, StoppedGame
from game.ui.toolkit.box import Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog
from game.ui.views.key_view import build_key, key_height
from game.ui.views.level_brief import LevelBrief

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

    ends_play = comes_unasked

    def back(self) -> None:
        self.answer(None if self._is_news else self.game.close)

    def build(self, ui: Ui) -> None:
        p, doc, width = ui.p, self.session.doc, _WIDTH - 2 * theme.L
        brief = LevelBrief(p, self.session, width, has_name=False, is_news=self._is_news)
        height = brief.height + theme.S + key_height(p, self._entries, width)
        title = tr("New in this stage") if self._is_news else doc.name or tr("Untitled")
        body = dialog(ui, title, _WIDTH, min(_FRAME + height, p.canvas.h - 2 * theme.M))
        row, rest = body.cut_bottom(theme.BUTTON, theme.ROOMY)
        start, hint = row.cut_right(theme.BUTTON_L, theme.M)
        label = (
            tr("Go on")
            if self._is_news
            else tr("Resume")
            if self.session.options.start
            else tr("Start")
        )
        button(ui, start, "start", label, self.close, "play", primary=True)
        column = Stack(rest, theme.S)
        brief.draw(column.top(brief.height))
        build_key(ui, self._entries, column.rest)
        advice = self.stray_keys.advice or (tr("Press Enter to go on") if self._is_news else "")
        again = tr("Pause at any time to read this again.")
        if advice:
            again = tr("{advice}. Pause at any time to read this again.", advice=advice)
        p.note(again, hint, theme.MUTED, 2)
