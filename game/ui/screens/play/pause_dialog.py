"""The pause menu, beside all that is to be known of the level."""

from functools import partial
from math import ceil

from game.language import tr, trc, trn
from game.render import theme
from game.render.outlines import piece_picture
from game.session.purpose import can_restart_on_waste
from game.systems.keys import Key
from game.ui.screens.play.keyed_buttons import keyed_row
from game.ui.screens.play.overlay import GameOverlay
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.screens.settings.skill import build_restart_switch
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, command_row, dialog
from game.ui.views.cells import draw_centred
from game.ui.views.key_view import build_key, key_height, key_of
from game.ui.views.level_brief import LevelBrief

_BUTTONS = 320
"""The width of their column."""
_WITH_KEY, _FRAME = 1060, 2 * theme.L + theme.ROW + theme.M
_LEAVE_KEY = "L"
_RESUME, _QUEUE_COLUMNS = 54, 6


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
        """In rows, between Resume and Leave. A pack keeps other ways to try for Details."""
        game, host = self.game, self.host
        tip = tr("Leave now, and resume it from the menu")
        later = Command("later", tr("Finish later"), game.finish_later, "clock", tip=tip)
        tries = [
            Command("restart", tr("Restart"), self.again, "anticlockwise"),
            *(Command(id, label, do, "right") for id, label, do in self.skip()),
            *(() if self.session.options.place else self.other_tries()),
            *[later] * self.session.can_be_finished_later,
        ]
        help = [
            Command("settings", tr("Settings"), lambda: host.push(SettingsScreen(host)), "sliders"),
            Command("keys", trc("of the keyboard", "Keys"), host.show_help, "help"),
        ]
        return [*([one] for one in tries), help]

    def _wrap(self, arrow: str, to: str, key: Key) -> bool:
        if key.chord == arrow:
            self.focus = to
        return key.chord == arrow

    def _build_queue(self, ui: Ui, box: Box, to_come: int, shown: int) -> None:
        play, p = self.session.game.play, ui.p

        def draw(index: int, slot: Box) -> None:
            if piece := play.hand.ahead(index):
                picture, gravity = piece_picture(piece, 0), play.level.rules.gravity
                draw_centred(p, picture, slot.inset(theme.SNUG), theme.CELL_S, gravity)

        top, rest = box.cut_top(theme.CAPTION, theme.S)
        caption(p, top, trn("{count} piece to come", "{count} pieces to come", to_come))
        plain_list(ui, "queue", shown, draw, theme.ITEM, _QUEUE_COLUMNS).build(ui, rest)

    def build(self, ui: Ui) -> None:
        session, p = self.session, ui.p
        play, rows = session.game.play, self._commands()
        rules, key = play.level.rules, key_of(p, play)
        to_come = len(play.level.queue) - play.hand.dealt if play.level.queue else 0
        shown = min(to_come, rules.previews) if rules.hide_queue else to_come
        queue_rows = min(2, ceil(shown / _QUEUE_COLUMNS))
        for_queue = queue_rows and theme.CAPTION + theme.S + queue_rows * (theme.ITEM + theme.XS)
        width = _WITH_KEY if key else theme.DIALOG_L
        beside = width - _BUTTONS - 3 * theme.L
        brief = LevelBrief(p, session, beside, has_name=True)
        has_switch = can_restart_on_waste(session.level, session.options)
        for_buttons = _RESUME + (len(rows) + has_switch + 1) * (theme.BAR + theme.S) + theme.S
        for_level = brief.height + key_height(p, key, beside) + for_queue + theme.M
        height = min(_FRAME + ceil(max(for_buttons, for_level)), p.canvas.h - 2 * theme.M)
        left, right = dialog(ui, tr("Paused"), width, height).cut_left(_BUTTONS, theme.L)
        column, level = Stack(left, theme.S), Stack(right, theme.S)
        resume = Command("resume", tr("Resume"), self.close, "play", primary=True)
        command_row(ui, column.top(_RESUME), [resume])
        for row in rows:
            keyed_row(ui, column.top(theme.BAR), row, self.game.restart_key)
        if has_switch:
            build_restart_switch(ui, column.top(theme.BAR), self.host.library.settings)
        leave = Command("leave", self.leave_label, self.game.close, "back", _LEAVE_KEY)
        keyed_row(ui, left.cut_bottom(theme.BAR)[0], [leave], "")
        ui.controls["resume"].key = partial(self._wrap, "Up", "leave")  # not shown
        ui.controls["leave"].key = partial(self._wrap, "Down", "resume")  # not shown
        queue = level.bottom(for_queue) if for_queue else None
        brief.draw(level.top(brief.height if key else level.rest.h))
        if key:
            build_key(ui, key, level.rest)
        if queue:
            self._build_queue(ui, queue, to_come, shown)
