"""The menu over an online round, which goes on beneath it."""

from functools import partial

from game.language import tr
from game.render import theme
from game.session.online_round import OnlineRound
from game.systems.keys import Key
from game.text.special_key import all_entries
from game.ui.input.seats import Seats
from game.ui.screens.dialogs.questions import Dialog
from game.ui.screens.online.visit import Visit
from game.ui.toolkit.box import Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_button, dialog
from game.ui.views.key_view import build_key, key_height

_BUTTONS, _KEY_WIDTH = 340, 520
_FRAME = 2 * theme.L + theme.ROW + theme.M


class RoundMenu(Dialog):
    takes_imports = False
    is_busy = True
    focus = "resume"

    def __init__(self, visit: Visit, round: OnlineRound, seats: Seats, to_room: Do) -> None:
        super().__init__(visit.host)
        self._visit, self._round, self._seats, self._to_room = visit, round, seats, to_room
        self._key = all_entries(round.match.level)

    def key_down(self, key: Key) -> bool:
        if is_toggle := self._seats.action_of(key) == "pause":
            self.close()
        return is_toggle

    def _commands(self) -> list[Command]:
        visit, round = self._visit, self._round
        commands = [Command("resume", tr("Back to the game"), self.close, "play", primary=True)]
        if round.is_playing:
            do, tip = (
                partial(self.answer, round.give_up),
                tr("It counts as a loss. You can watch on."),
            )
            commands.append(Command("give-up", tr("Give up"), do, "flag", tip=tip))
        else:
            commands.append(Command("room", tr("Back to the room"), self._to_room, "people"))
        if visit.hosted and round.play.is_on and round.play.last_tick is None:
            do = partial(self.answer, visit.hosted.call_off)
            tip = tr("For everybody, in three seconds, with the places as they then stand")
            commands.append(Command("call-off", tr("End the round"), do, "clock", tip=tip))
        tip = tr("It counts as a loss") if round.is_playing else ""
        label = tr("Close the room") if visit.hosted else tr("Leave the room")
        return [*commands, Command("leave", label, visit.ask_to_leave, "back", tip=tip)]

    def build(self, ui: Ui) -> None:
        p, commands = ui.p, self._commands()
        for_buttons = len(commands) * (theme.BUTTON + theme.S) - theme.S
        height = _FRAME + max(for_buttons, key_height(p, self._key, _KEY_WIDTH))
        width = _BUTTONS + 2 * theme.L + (_KEY_WIDTH + theme.L) * bool(self._key)
        body = dialog(ui, tr("The round goes on"), width, min(height, p.canvas.h - 2 * theme.M))
        buttons, beside = body.cut_left(_BUTTONS, theme.L)
        column = Stack(buttons, theme.S)
        for command in commands:
            command_button(ui, column.top(theme.BUTTON), command)
        if self._key:
            build_key(ui, self._key, beside)
