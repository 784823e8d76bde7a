"""The card that holds a game back until the player has read what its specials do."""

from collections.abc import Sequence

from game.render import theme
from game.text.goals import fails_text, goal_text
from game.text.special_key import KeyEntry
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.play.overlay import GameOverlay, StoppedGame
from game.ui.toolkit.box import Stack
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog
from game.ui.views.key_view import build_key, key_height

_WIDTH = theme.DIALOG_L
_FRAME = 2 * theme.L + theme.ROW + theme.M + theme.BUTTON + theme.ROOMY
"""The height of all but its words and its key."""
_MOST_LINES = 3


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
        wanted = (
            (goal_text(play.level, bool(play.whole.stages)), theme.ACCENT),
            (fails_text(play.level), theme.WARNING),
            ("" if self._is_news else doc.description, theme.TEXT),
        )
        words = [
            (
                text,
                color,
                theme.lines(len(p.lines_of(text, width, theme.BODY, _MOST_LINES)), theme.BODY),
            )
            for text, color in wanted
            if text
        ]
        height = sum(high + theme.S for _, _, high in words) + key_height(p, self._entries, width)
        title = "New in this stage" if self._is_news else doc.name or "Untitled"
        body = dialog(ui, title, _WIDTH, min(_FRAME + height, p.canvas.h - 2 * theme.M))
        row, rest = body.cut_bottom(theme.BUTTON, theme.ROOMY)
        self.buttons(ui, row, Answer("start", "Go on" if self._is_news else "Start"))
        column = Stack(rest, theme.S)
        for text, color, high in words:
            p.paragraph(text, column.top(high), color)
        build_key(ui, self._entries, column.rest)
        hint = row.cut_right(theme.BUTTON_L)[1]
        p.text("Pause at any time to read this again.", hint, theme.FAINT, theme.SMALL)
