"""A game on hold."""

from typing import TYPE_CHECKING

from game.engine.inputs import Action
from game.render import theme, words
from game.render.outlines import piece_picture
from game.ui.box import Box, Stack
from game.ui.cells import draw_centred
from game.ui.keys import Key
from game.ui.lists import Items
from game.ui.screens.dialogs import Dialog
from game.ui.screens.settings import SettingsScreen
from game.ui.ui import Ui
from game.ui.widgets import button, caption, dialog

if TYPE_CHECKING:
    from game.ui.screens.playing import GameScreen

_MOMENT = 0.9
"""Seconds without a key of play, after which the players have seen that the game has stopped."""


class OverGame(Dialog):
    """A dialog that can restart or leave the game beneath it."""

    def __init__(self, play: "GameScreen") -> None:
        super().__init__(play.app)
        self.play = play
        self._deaf_until = self.app.ui.time + _MOMENT if self.comes_unasked else 0
        self._meant_for_play = {key for key in self.app.keys_down if self.comes_unasked}

    @property
    def comes_unasked(self) -> bool:
        """Whether somebody may still be playing as it appears."""
        return True

    def key_up(self, key: Key) -> None:
        if key.identity in self._meant_for_play and self._is_of_play(key):
            self._meant_for_play.remove(key.identity)
            self._deaf_until = self.app.ui.time + _MOMENT

    def _is_of_play(self, key: Key) -> bool:
        return self.play.seats.action_of(key) in tuple(Action)

    def again(self) -> None:
        self.answer(self.play.restart)

    def key_down(self, key: Key) -> bool:
        if self.app.ui.time < self._deaf_until and self._is_of_play(key):
            self._meant_for_play.add(key.identity)
        elif self.play.seats.action_of(key) == "restart":
            self.again()
        elif key.name == "F5" and self.play.tested:
            self.play.close()
        else:
            return False
        return True


class Pause(OverGame):
    focus = "Resume"
    _selected = 0

    @property
    def comes_unasked(self) -> bool:
        return len(self.play.seat_names) > 1

    def key_down(self, key: Key) -> bool:
        if self.play.seats.action_of(key) == "pause":
            self.close()
            return True
        return super().key_down(key)

    def build(self, ui: Ui) -> None:
        play, p = self.play.play, ui.p
        waiting = len(play.level.queue or ()) and len(play.level.queue or ()) - play.hand.dealt
        body = dialog(ui, "Paused", 860 if waiting else 400, 384)
        left, right = body.cut_left(352, theme.L)
        column = Stack(left, theme.S)
        button(ui, column.top(48), "Resume", self.close, "play", primary=True)
        button(ui, column.top(48), "Restart", self.again, "anticlockwise")
        settings, keys = column.top(48).columns(2, theme.S)
        button(ui, settings, "Settings", lambda: self.app.push(SettingsScreen(self.app)), "sliders")
        button(ui, keys, "Keys", self.app.show_help, "help")
        button(ui, column.top(48), self.play.leave_label, self.play.close, "back")
        column.top(0)
        p.paragraph(words.goal(play.level), column.rest)
        if not waiting:
            return

        def draw(index: int, box: Box) -> None:
            if piece := play.hand.ahead(index):
                draw_centred(p, piece_picture(piece, 0), box.inset(6), 12, play.level.rules.gravity)

        top, right = right.cut_top(20, theme.S)
        caption(p, top, f"{words.counted(waiting, 'piece')} to come")
        Items("Queue", waiting, self._selected, self._select, draw, 62, 6).build(ui, right)

    def _select(self, index: int) -> None:
        self._selected = index
