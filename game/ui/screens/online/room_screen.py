"""The room between rounds. It stays open under all else, and keeps the room going."""

from functools import partial

from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.jobs.task import Failure, in_worker
from game.language import tr, trc
from game.net.invitation import is_loopback
from game.net.level_code import offered
from game.net.messages import Member
from game.net.peer import HOST
from game.render import theme
from game.session.hosted_room import HostedRoom
from game.session.online_room import OnlineRoom
from game.storage.files import explain
from game.systems.clipboard import ClipboardError
from game.text.online import name_of, unfit_level_text
from game.ui.screens.dialogs.help import Help
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.online.bot_choice import BotChoice
from game.ui.screens.online.level_choice import LevelChoice
from game.ui.screens.online.level_panel import build_level_panel
from game.ui.screens.online.member_list import MemberList
from game.ui.screens.online.room_levels import RoomLevels, can_switch_contest, with_other_contest
from game.ui.screens.online.round_screen import RoundScreen
from game.ui.screens.online.visit import Visit
from game.ui.screens.screen import Host, Screen
from game.ui.screens.settings.keys_page import KeyPrompt
from game.ui.screens.settings.settings_screen import SettingsScreen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    caption,
    command_button,
    command_row,
    empty_state,
    key_on_button,
    page,
    problem_line,
    work_bar,
)

_MEMBERS_WIDTH, _INVITATION_HEIGHT, _MAIN_BUTTON = 480, 120, (280, 54)
_BAR_BUTTON = 208
_COPY_KEY = "Ctrl+C"


class RoomScreen(Screen):
    def __init__(self, host: Host, room: OnlineRoom, editor: Screen | None = None) -> None:
        """`editor` is the one whose draft the level is."""
        super().__init__(host)
        self.visit, self.room, self._editor = Visit(host, room, self), room, editor
        self._levels = RoomLevels()
        self._unswitched: LevelDoc | None = None
        """The level as it came, while the room has made a battle or a race of it."""
        self._round_screen: RoundScreen | None = None
        self._seen: object = None
        self._first_invitation, self._copied = self._invitation, ""
        self._main_id = ""
        self._told_of, self._was_in = room.doc, True

    @property
    def is_hosting(self) -> bool:
        return bool(self.visit.hosted and not self.room.farewell)

    @property
    def _invitation(self) -> str:
        return self.visit.hosted.invitation if self.visit.hosted else ""

    # Each frame.

    def keep_up(self) -> None:
        host, room = self.host, self.room
        people = len(room.state.members) if room.state else 0
        if room.is_ready and isinstance(host.screens[-1], SettingsScreen):
            room.set_ready(False)  # The handling is sent when the player is ready again.
        room.update(host.real_time)
        if room.round and not (self._round_screen and self._round_screen.round is room.round):
            self._round_screen = RoundScreen(self.visit, room.round)
            self._levels.note(room.round.doc)
            self._show_round()
            if room.round.own is None and room.me and not room.me.watches:
                host.tell(tr("A round is being played. You have a seat in the next one."))
        is_in_round = self._round_screen in host.screens
        if room.news and room.state and len(room.state.members) > people and not is_in_round:
            host.audio.play("level")  # The host is most likely looking at the chat.
        while room.news:
            host.tell(room.news.popleft())
        if room.doc and room.doc is not self._told_of:
            self._told_of = room.doc
            if not (self.is_hosting or is_in_round):
                host.tell(tr("The host has chosen another level."))
        if room.farewell and self._was_in:
            self._was_in = False
            if not (is_in_round or host.screens[-1] is self):
                host.warn(room.failure)
        seen = room.state, room.level is None, room.is_ready, self.visit.status
        if seen != self._seen:
            self._seen = seen
            host.ui.animate()

    def shown(self) -> None:
        """After a bot has been added, say, Enter is the main action again."""
        self._main_id = ""

    def _open_settings(self) -> None:
        self.visit.push(SettingsScreen(self.host))

    def _show_round(self) -> None:
        assert self._round_screen
        if isinstance(top := self.host.screens[-1], Help | KeyPrompt):
            top.close()
        self.visit.close_own_screens()
        self.visit.push(self._round_screen)

    # Leaving.

    def back(self) -> None:
        if self.visit.hosted or self.room.farewell:
            self.visit.ask_to_leave()
            return
        leave = Answer("leave", tr("Leave the room"), self.visit.leave)
        self.visit.ask(tr("Leave the room?"), tr("To come back, you need its invitation."), leave)

    def before_leaving(self, leave: Do) -> None:
        self.visit.before_leaving(leave)

    def removed(self) -> None:
        self.room.close()

    def rescue(self) -> None:
        self.room.close(gives_up=False)

    # What the host can do.

    def change_level(self, doc: LevelDoc, editor: Screen | None = None) -> None:
        """It also brings the room to the front. A draft that was made a battle here stays one."""
        before = self._unswitched if editor and editor is self._editor else None
        if before and self._keeps_switch(before, doc):
            self._offer(with_other_contest(doc, to_level(doc).has_attacks), editor, doc)
            return
        if self.room.doc and not self._editor:
            self._levels.note(self.room.doc)
        self._offer(doc, editor)

    @staticmethod
    def _keeps_switch(before: LevelDoc, draft: LevelDoc) -> bool:
        level = to_level(draft)
        return level.has_attacks == to_level(before).has_attacks and can_switch_contest(level)

    def _switch_contest(self, doc: LevelDoc, is_battle: bool) -> None:
        if self._unswitched:
            self._offer(self._unswitched, self._editor)
        else:
            self._offer(with_other_contest(doc, is_battle), self._editor, doc)

    def _offer(
        self, doc: LevelDoc, editor: Screen | None, unswitched: LevelDoc | None = None
    ) -> None:
        host = self.host

        def change(offer: tuple[str, LevelDoc]) -> None:
            if hosted := self.visit.hosted:
                hosted.change_level(offer)
            self._editor, self._unswitched = editor, unswitched
            self.visit.close_own_screens()
            host.lift(self)

        def failed(error: Failure) -> None:
            host.warn(unfit_level_text(explain(error)))

        await_task(
            host, tr("Preparing the level"), in_worker(partial(offered, doc)), change, failed
        )

    def use_for(self, doc: Document) -> Command | None:
        if not (self.is_hosting and isinstance(doc, LevelDoc | ShapeSetDoc)):
            return None
        return Command(
            "use", tr("Play it in the room"), lambda: self.change_level(levels_in(doc)[0])
        )

    def _choose_level(self) -> None:
        self.room.set_ready(False)
        known = self._levels.to_choose_from(self.host.screens)
        self.visit.push(LevelChoice(self.host, self.change_level, known))

    def _edit(self) -> None:
        self.room.set_ready(False)
        if self._editor and self._editor in self.host.screens:
            self.host.lift(self._editor)
        else:
            self.host.edit(self.room.doc)
        self.host.tell(tr("The room stays open. Press Room to play your changes there."))

    def _copy(self) -> None:
        try:
            self.host.ui.clipboard.set_clipboard_text(self._invitation)
        except ClipboardError as error:
            self.host.warn(str(error))
        else:
            self._copied = self._invitation

    def _remove(self, hosted: HostedRoom, member: Member) -> None:
        if member.bot:
            hosted.remove(member.id)
            return
        name = name_of(member)
        text = tr(
            "So that {name} cannot come back, the room gets a new invitation. "
            "Everybody else stays in.",
            name=name,
        )
        remove = Answer(
            "remove", trc("a member from a room", "Remove"), partial(hosted.remove, member.id)
        )
        self.visit.ask(trc("a member from a room", "Remove {name}?", name=name), text, remove)

    # What is shown.

    def _invitation_note(self) -> tuple[str, str]:
        """With its colour."""
        address, state = self.room.address, self.room.state
        if address and is_loopback(address):
            return tr("This computer is on no network, so no other can join."), theme.WARNING
        if state and not state.is_open:
            return tr("It lets nobody in while the door is closed."), theme.WARNING
        if self._copied == self._invitation:
            return tr("Copied. Paste it into a chat with your friends."), theme.ACCENT
        if self._invitation != self._first_invitation:
            return tr("This one is new. The old one lets nobody in any more."), theme.WARNING
        return tr("Your friends paste it into BlockFall to join."), theme.MUTED

    def _build_invitation(self, ui: Ui, box: Box, is_main: bool) -> None:
        p, column = ui.p, Stack(box.inset(theme.ROOMY, theme.S), theme.S)
        p.panel(box)
        caption(p, heading := column.top(theme.CAPTION), tr("Invitation"))
        is_far = bool(self.room.address and self.room.address.relay)
        way, icon = (tr("Internet"), "globe") if is_far else (tr("Local network"), "house")
        p.text(way, heading, theme.MUTED, theme.FINE, RIGHT, icon=icon)
        place, field = column.top(theme.BAR).cut_right(theme.BUTTON_S, theme.S)
        p.rect(field, theme.WELL, theme.RADIUS)
        p.text(self._invitation, field.inset(theme.S, 0), theme.MUTED, theme.SMALL)
        icon, tip = (
            "tick" if self._copied == self._invitation else "copy",
            tr("Copy the invitation"),
        )
        command_button(
            ui, place, Command("copy", tr("Copy"), self._copy, icon, _COPY_KEY, tip, is_main)
        )
        note, color = self._invitation_note()
        p.text(note, column.rest, color, theme.SMALL)

    def _seat_commands(self, me: Member) -> list[Command]:
        room, hosted, state = self.room, self.visit.hosted, self.room.state
        assert state
        has_seat = len(state.players) < state.seats
        if me.watches:
            play, tip = (
                partial(room.set_watching, False),
                "" if has_seat else tr("Every seat is taken"),
            )
            commands = [
                Command("seat", tr("Take a seat"), play if has_seat else None, "person", tip=tip)
            ]
        else:
            commands = [Command("seat", tr("Just watch"), partial(room.set_watching, True), "eye")]
        if hosted:
            add = partial(self.visit.push, BotChoice(self.host, hosted.add_bot))
            label = tr("Close the door") if state.is_open else tr("Open the door")
            turn = partial(hosted.set_open, not state.is_open)
            commands[:0] = [
                Command("add-bot", tr("Add a bot"), add if has_seat else None, "plus", "B"),
                Command(
                    "door", label, turn, "lock", tip=tr("Behind a closed door, nobody new comes in")
                ),
            ]
        return commands

    def _contest_commands(self) -> list[Command]:
        doc, level = self.room.doc, self.room.level
        if not (doc and level and can_switch_contest(level)):
            return []
        switch = partial(self._switch_contest, doc, level.has_attacks)
        if level.has_attacks:
            tip = tr("Nobody sends garbage. This changes only the room's copy of the level.")
            return [Command("contest", tr("Make it a race"), switch, "flag", "M", tip)]
        tip = tr(
            "Clears send garbage to the others. This changes only the room's copy of the level."
        )
        return [Command("contest", tr("Make it a battle"), switch, "target", "M", tip)]

    def _level_commands(self) -> list[Command]:
        if not self.is_hosting:
            return [self.visit.keep_command(doc)] if (doc := self.room.doc) else []
        label = tr("Edit the level") if self._editor in self.host.screens else tr("Edit a copy")
        return [
            *self._contest_commands(),
            Command("change-level", tr("Change level"), self._choose_level, "folder", "L"),
            Command("edit", label, self._edit, "brush", "E", tr("The room stays open meanwhile")),
        ]

    def _main_command(self) -> Command:
        if self.room.farewell:
            return Command("leave", trc("a room", "Leave"), self.visit.leave, "back", primary=True)
        if self.room.round and not self.room.round.has_ended:
            return Command("watch", tr("Watch the round"), self._show_round, "eye", primary=True)
        return self.visit.ready_command(trc("to start a round", "Ready"))

    def _build_members(self, ui: Ui, box: Box, is_alone: bool) -> None:
        room, hosted, column = self.room, self.visit.hosted, Stack(box, theme.S)
        if room.farewell or not (room.state and room.me):
            ui.p.panel(box)
            empty_state(ui.p, box, room.failure, "power")
            return
        if hosted:
            self._build_invitation(ui, column.top(_INVITATION_HEIGHT), is_alone)
        tools, round = column.bottom(theme.CONTROL), room.round
        playing = {one.member for one in round.entrants} if round and round.play.is_on else set()
        remove = partial(self._remove, hosted) if hosted else None
        MemberList(room.state, room.me, playing, remove).build(ui, column.rest)
        command_row(ui, tools, self._seat_commands(room.me), theme.XS)

    def _build_foot(self, ui: Ui, row: Box, main: Command) -> None:
        place, words = row.cut_right(_MAIN_BUTTON[0], theme.S)
        command_button(ui, place, main)
        if main.shortcut and main.do:
            key_on_button(ui.p, place.inset(theme.XS, 0), main.shortcut)
        if self.room.farewell:
            return
        ui.p.panel(words)
        ui.p.keep_clear(words)
        if trouble := self.visit.lost_connection:
            problem_line(ui.p, words.inset(theme.ROOMY, theme.XS), trouble, is_error=False)
        else:
            ui.p.note(self.visit.status, words.inset(theme.M, theme.XS), theme.TEXT)

    def build(self, ui: Ui) -> None:
        room, state = self.room, self.room.state
        owner = state and state.member(HOST)
        title = tr("{name}'s room", name=name_of(owner)) if owner else tr("Room")
        if self.visit.hosted:
            title = tr("Your room")
        bar, body = page(ui, title)
        left, right = body.cut_left(_MEMBERS_WIDTH, theme.M)
        is_alone = self.is_hosting and bool(state and len(state.members) == 1)
        main = self._main_command()
        main_id = "copy" if is_alone else main.id
        if main_id != self._main_id:
            self.focus = self._main_id = main_id
        self._build_members(ui, left, is_alone)
        corner, bar = bar.cut_right(theme.BUTTON, theme.S)
        command_button(
            ui, corner, Command("settings", tr("Settings"), self._open_settings, "sliders")
        )
        commands = self._level_commands()
        command_row(ui, bar.cut_right(min(bar.w, len(commands) * _BAR_BUTTON))[0], commands)
        foot, right = right.cut_bottom(_MAIN_BUTTON[1], theme.S)
        if room.doc and room.level:
            build_level_panel(ui, right, room.doc, room.level)
        elif not room.farewell:
            ui.p.panel(right)
            under = empty_state(ui.p, right, tr("The level is being read."))
            work_bar(ui, under.inset(theme.XL, 0), None)
        self._build_foot(ui, foot, main._replace(primary=main.primary and not is_alone))
