"""The pause menu."""

from math import ceil

from game.render import theme
from game.render.outlines import piece_picture
from game.systems.keys import Key
from game.text import numbers
from game.text.goals import goal_text
from game.ui.screens.play.overlay import GameOverlay
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, command_row, dialog
from game.ui.views.cells import draw_centred
from game.ui.views.key_view import build_key, key_height, key_of
from game.ui.views.level_text import draw_told, height_of, told_of

_BUTTONS = 352
"""The width of their column."""
_WITH_KEY, _AROUND_KEY = 1060, 2 * theme.L + theme.ROW + theme.M


class Pause(GameOverlay):
    focus = "resume"

    @property
    def comes_unasked(self) -> bool:
        return len(self.session.options.seats) > 1

    def key_down(self, key: Key) -> bool:
        if self.game.seats.action_of(key) == "pause":
            self.close()
            return True
        return super().key_down(key)

    def _commands(self) -> list[list[Command]]:
        game, host = self.game, self.host
        leaving = [Command("leave", self.leave_label, game.close, "back")]
        if self.session.can_be_finished_later:
            tip = "Leave now, and resume it from the menu"
            leaving.append(Command("later", "Finish later", game.finish_later, "clock", tip=tip))
        rows = [
            [Command("resume", "Resume", self.close, "play", primary=True)],
            [Command("restart", "Restart", self.again, "anticlockwise")],
            self.other_tries(),
            [
                Command("settings", "Settings", lambda: host.push(SettingsScreen(host)), "sliders"),
                Command("keys", "Keys", host.show_help, "help"),
            ],
            leaving,
        ]
        return [row for row in rows if row]

    def build(self, ui: Ui) -> None:
        play, p = self.session.game.play, ui.p
        to_come = len(play.level.queue) - play.hand.dealt if play.level.queue else 0
        waiting = (
            min(to_come, play.level.rules.previews) if play.level.rules.hide_queue else to_come
        )
        rows = self._commands()
        key = key_of(p, play)
        is_briefed, beside = bool(key or play.level.fails), _WITH_KEY - _BUTTONS - 3 * theme.L
        words = told_of(p, play, self.session.doc.description, beside) if is_briefed else []
        width = _WITH_KEY if is_briefed else theme.DIALOG_L if waiting else _BUTTONS + 2 * theme.L
        height = (_AROUND_KEY if is_briefed else 160) + len(rows) * (theme.TALL + theme.S)
        for_queue = theme.CAPTION + theme.S + min(2, ceil(waiting / 6)) * (theme.ITEM + theme.XS)
        if is_briefed:
            wanted = _AROUND_KEY + height_of(words) + key_height(p, key, beside)
            wanted += (for_queue + theme.S) * bool(waiting)
            height = min(max(height, ceil(wanted)), int(p.canvas.h) - 2 * theme.M)
        body = dialog(ui, "Paused", width, height)
        left, right = body.cut_left(_BUTTONS, theme.L)
        column = Stack(left, theme.S)
        for row in rows:
            command_row(ui, column.top(theme.TALL), row)
        if is_briefed:
            right, above = right.cut_bottom(for_queue, theme.S) if waiting else (right, right)
            draw_told(p, told := Stack(above, theme.S), words)
            build_key(ui, key, told.rest)
        else:
            column.top(0)
            p.paragraph(goal_text(play.level, bool(play.whole.stages)), column.rest)
        if not waiting:
            return

        def draw(index: int, box: Box) -> None:
            if piece := play.hand.ahead(index):
                draw_centred(
                    p,
                    piece_picture(piece, 0),
                    box.inset(theme.SNUG),
                    theme.CELL_S,
                    play.level.rules.gravity,
                )

        top, right = right.cut_top(theme.CAPTION, theme.S)
        caption(p, top, f"{numbers.counted(to_come, 'piece')} to come")
        plain_list(ui, "queue", waiting, draw, theme.ITEM, 6).build(ui, right)
