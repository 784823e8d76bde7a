"""After an online round: the final boards, everybody's place, and the rematch."""

from game.formats.model.look import LookDoc
from game.language import tr, trc
from game.render import theme
from game.session.fate import Fate
from game.session.online_round import OnlineRound
from game.systems.keys import Key
from game.text import numbers
from game.text.online import (
    broken_off_text,
    called_off_text,
    name_of,
    places_headline,
    standing_text,
)
from game.text.players import YOU
from game.text.summaries import REPORTED
from game.ui.input.seats import Seats
from game.ui.screens.online.member_list import draw_pill, draw_wins
from game.ui.screens.online.visit import HAS_LEFT, READY_KEY, Visit
from game.ui.screens.play.replay_screen import ReplayScreen
from game.ui.screens.play.stray_keys import StrayKeys
from game.ui.screens.screen import Screen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import command_button, command_row, key_on_button
from game.ui.views.celebration import Celebration
from game.ui.views.final_boards import FinalBoards
from game.ui.views.hud import Panel
from game.ui.views.player_cards import fitted_name
from game.ui.views.result_card import BANNER_HEIGHT, draw_result_panel
from game.ui.views.scenes import Scene

_WIDTH, _MAIN_BUTTON, _SIGN_WIDTH = 520, 54, 72
_FIGURE_SHARE = 0.6
_NEW_LEVEL = tr("The host has chosen another level.")


def fate_in_round(round: OnlineRound) -> Fate:
    if round.own is None or not round.play.is_finished:
        return Fate.FINISHED
    wins, places = round.wins(round.own), round.match.places
    if wins is False and places[round.own] == max(places):
        return Fate.LOST
    return Fate.WON if wins else Fate.FINISHED


class RoundResult(Screen):
    def __init__(
        self, visit: Visit, round: OnlineRound, scene: Scene, seats: Seats, to_room: Do
    ) -> None:
        super().__init__(visit.host)
        self._visit, self._round, self._scene, self._to_room = visit, round, scene, to_room
        self._seats, self._fate = seats, fate_in_round(round)
        self._stray_keys = StrayKeys(self.host, seats, True, True, self.host.ui.time)
        self._boards = FinalBoards(self.host, scene, round.match, round.own)
        self._celebration = Celebration(self.host, False) if self._fate is Fate.WON else None
        self._main_id = ""
        self._cause = visit.room.failure or tr("The host has gone on without an end to this round.")

    @property
    def look(self) -> LookDoc:
        return self._scene.look

    def key_down(self, key: Key) -> bool:
        return self._stray_keys.takes(key)

    def key_up(self, key: Key) -> None:
        self._stray_keys.key_up(key)

    def update(self, seconds: float) -> None:
        self._stray_keys.update()

    def shown(self) -> None:
        self._main_id = ""

    def back(self) -> None:
        (self._visit.leave if self._visit.room.farewell else self._to_room)()

    # What is offered.

    @property
    def _has_new_level(self) -> bool:
        return self._visit.room.doc is not self._round.doc

    def _commands(self) -> list[Command]:
        """The main one first."""
        visit, round, state = self._visit, self._round, self._visit.room.state
        commands = []
        has_rivals = state and len(state.players) >= state.fewest
        if visit.can_be_ready and has_rivals and not self._has_new_level:
            commands.append(
                visit.ready_command(
                    trc("to start a round", "Ready") if round.own is None else tr("Rematch")
                )
            )
        id, label = (
            ("leave", trc("a room", "Leave"))
            if visit.room.farewell
            else ("room", tr("Back to the room"))
        )
        back = Command(id, label, self.back, "back", primary=not commands)
        if self._has_new_level and not visit.room.farewell:
            back = back._replace(label=tr("See the new level"), icon="eye", shortcut=READY_KEY)
        commands.append(back)
        if replay := round.replay:

            def watch() -> None:
                visit.push(ReplayScreen(self.host, replay))

            commands.append(Command("replay", tr("Watch the replay"), watch, "film", "W"))
        return commands if visit.hosted else [*commands, visit.keep_command(round.doc)]

    def _remark(self) -> tuple[str, str]:
        """With its colour."""
        round, visit = self._round, self._visit
        if not round.play.is_finished:
            is_lost = None if round.own is None else round.wins(round.own) is False
            return broken_off_text(self._cause, is_lost, bool(round.replay)), theme.TEXT
        if visit.room.farewell or visit.lost_connection:
            return visit.status, theme.WARNING
        return _NEW_LEVEL if self._has_new_level else visit.status, theme.MUTED

    # The panel.

    def _name(self, player: int) -> str:
        return YOU if player == self._round.own else name_of(self._round.entrants[player])

    def _draw_player(self, p: Painter, box: Box, player: int) -> None:
        round, match, room = self._round, self._round.match, self._visit.room
        is_own, row = player == round.own, Stack(box.inset(theme.ROOMY, 0), theme.S)
        member = room.state.member(round.entrants[player].member) if room.state else None
        p.panel(box, theme.HOVER if is_own else theme.PANEL)
        p.keep_clear(box)
        if round.play.is_finished:
            place = match.places[player]
            ink = theme.GOLD if place == 1 else theme.MUTED
            p.text(numbers.rank(place), row.left(theme.BUTTON), ink, theme.LABEL, bold=True)
        if not room.farewell:
            sign = row.right(_SIGN_WIDTH)
            if not member:
                p.text(HAS_LEFT, sign, theme.FAINT, theme.FINE, CENTRE)
            elif member.is_ready:
                draw_pill(p, sign.centred(sign.w, theme.CAPTION), trc("a player's state", "Ready"))
        if room.state and any(one.wins for one in room.state.members):
            draw_wins(p, row.right(theme.BUTTON), member.wins if member else 0)
        has_left = self._visit.has_left(round, player)
        figure = standing_text(match.level, match.standings, player, has_left)
        width = min(p.width_of(figure, theme.SMALL) + theme.S, row.rest.w * _FIGURE_SHARE)
        p.text(figure, row.right(width), theme.TEXT, theme.SMALL)
        name = fitted_name(p, self._name(player), row.rest.w, theme.LABEL)
        p.text(name, row.rest, size=theme.LABEL, bold=True)

    def _build_buttons(
        self, ui: Ui, column: Stack, main: Command, rows: list[list[Command]]
    ) -> None:
        command_button(ui, place := column.top(_MAIN_BUTTON), main)
        if main.shortcut and not self._stray_keys.is_of_play(Key.named(main.shortcut)):
            key_on_button(ui.p, place.inset(theme.XS, 0), main.shortcut)
        for row in rows:
            command_row(ui, column.top(theme.CONTROL), row)
        if self._stray_keys.advice:
            self._stray_keys.draw_advice(ui.p, column.top(theme.CAPTION))

    def build(self, ui: Ui) -> None:
        p, round, match = ui.p, self._round, self._round.match
        main, *others = self._commands()
        if main.id != self._main_id:
            self.focus = self._main_id = main.id
        alone = len(others) % 2
        rows = [row for row in (others[:alone], others[alone:]) if row]
        if round.play.is_settling and ui.on_top:
            ui.animate()
        remark, color = self._remark()
        is_reported = round.play.is_finished and not match.level.mode_traits.has_grid
        notes = [(called_off_text(match.level), theme.TEXT)] * round.was_called_off
        notes += [(REPORTED, theme.FAINT)] * is_reported
        used = p.height_of(remark, _WIDTH - 2 * theme.L, theme.SMALL, 5)
        for_remark = max(theme.lines(2), used + theme.S)
        heights = [for_remark, _MAIN_BUTTON, *[theme.CONTROL] * len(rows)]
        heights += [theme.CAPTION] * (len(notes) + bool(self._stray_keys.advice))
        frame = BANNER_HEIGHT + theme.M + theme.L + sum(one + theme.S for one in heights)
        stage = p.canvas.centred(min(p.canvas.w, theme.CANVAS[0]), p.canvas.h)
        side, board = stage.inset(theme.L, theme.M).cut_right(_WIDTH, theme.L)
        count = len(match.games)
        table = min(count * (theme.BAR + theme.XS), side.h - frame)
        panel = side.centred(side.w, frame + table)
        self._scene.draw_behind(p)
        if self._celebration and ui.on_top:
            self._celebration.draw(ui, panel)
        winner = match.winner if round.play.is_finished else None
        states = (self._visit.leaver_state(round, n) for n in range(count))
        panels = [Panel(self._name(n), state=state) for n, state in enumerate(states)]
        self._boards.draw(p, board, panels, winner)
        headline = tr("Broken off")
        if round.play.is_finished:
            headline = places_headline(match.places, round.own, [*map(name_of, round.entrants)])
        body = draw_result_panel(p, panel, self._fate, headline, round.doc.name)
        column = Stack(body, theme.S)
        lines = column.top(table).rows(count, theme.XS)
        for player, line in zip(match.ranking, lines, strict=True):
            self._draw_player(p, line, player)
        for note, ink in notes:
            p.text(note, column.top(theme.CAPTION), ink, theme.FINE, CENTRE)
        p.keep_clear(words := column.top(for_remark))
        p.paragraph(remark, words.centred(words.w, used), color, theme.SMALL, CENTRE)
        self._build_buttons(ui, column, main, rows)
