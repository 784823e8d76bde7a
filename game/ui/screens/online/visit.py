"""One stay in a room, with what its screens all say and do."""

from functools import partial
from pathlib import Path

from game.engine.places import LEFT
from game.formats.model.level import LevelDoc
from game.language import tr, trc
from game.net.invitation import Invitation
from game.net.timing import AWAY_AFTER, GONE_AFTER
from game.session.hosted_room import HostedRoom
from game.session.online_room import OnlineRoom
from game.session.online_round import OnlineRound
from game.text.online import readiness_text, reconnecting_text
from game.ui.screens.dialogs.progress import warning
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.dialogs.save_file import keep_once
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.controls import Command, Do

READY_KEY, _KEEP_KEY = "R", "K"
HAS_LEFT = trc("a player who has gone", "Left")


class Visit:
    def __init__(self, host: Host, room: OnlineRoom, screen: Screen) -> None:
        """`screen` is that of the room."""
        self.host, self.room, self._screen = host, room, screen
        self.hosted = room if isinstance(room, HostedRoom) else None
        self._own_screens: list[Screen] = []
        self._kept: LevelDoc | None = None

    def push(self, screen: Screen) -> None:
        """One that gives way to the next round, and closes with the room."""
        self._own_screens = [one for one in self._own_screens if one in self.host.screens]
        self._own_screens.append(screen)
        self.host.push(screen)

    def close_own_screens(self) -> None:
        """Any other, such as an editor, may hold work, and stays open."""
        while self._own_screens:
            self.host.withdraw(self._own_screens.pop())

    def ask(self, title: str, text: str, answer: Answer) -> None:
        """Before something that cannot be undone."""
        top = self.host.screens[-1]
        if not (isinstance(top, Question) and top.title == title):
            self.push(Question(self.host, title, text, answer, CANCEL))

    # Coming and going.

    def is_reached_by(self, invitation: Invitation) -> bool:
        address = self.room.address
        return bool(address and address.key == invitation.address.key and not self.room.farewell)

    @property
    def harm_of_leaving(self) -> str:
        """What it would do to others, if anything."""
        state = self.room.state
        if not (self.hosted and state) or self.room.farewell:
            return ""
        if not any(one is not self.room.me and not one.bot for one in state.members):
            return ""
        if state.is_playing:
            return tr("You are the host. If you leave, the round and the room end for everybody.")
        return tr("You are the host. If you leave, the room closes for everybody.")

    def before_leaving(self, leave: Do) -> None:
        if harm := self.harm_of_leaving:
            self.ask(tr("Close the room?"), harm, Answer("close-room", tr("Close the room"), leave))
        else:
            leave()

    def leave(self) -> None:
        self.close_own_screens()
        self.host.withdraw(self._screen)

    def ask_to_leave(self) -> None:
        self.before_leaving(self.leave)

    def has_left(self, round: OnlineRound, player: int) -> bool:
        """Whether that player of a round is no longer in the room."""
        state = self.room.state
        return bool(state and not state.member(round.entrants[player].member))

    def leaver_state(self, round: OnlineRound, player: int) -> str:
        """For the well of one who went in the middle of the round, in place of "Gave up"."""
        has_gone = round.match.games[player].end == LEFT and self.has_left(round, player)
        return HAS_LEFT if has_gone else ""

    # The next round.

    @property
    def lost_connection(self) -> str:
        """What is being done about it, if the host has gone silent."""
        silence = self.room.silence
        if silence < AWAY_AFTER or self.room.farewell:
            return ""
        return reconnecting_text(silence, GONE_AFTER - silence)

    @property
    def status(self) -> str:
        """What the next round waits for."""
        room = self.room
        if room.farewell or not (room.state and room.me):
            return room.failure
        return self.lost_connection or readiness_text(room.state, room.me, room.is_ready)

    @property
    def can_be_ready(self) -> bool:
        """A host who watches has to start a round among bots."""
        room, state = self.room, self.room.state
        if room.farewell or not (state and room.me and room.level):
            return False
        only_bots = len(state.players) >= state.fewest and all(one.bot for one in state.players)
        return not room.me.watches or bool(self.hosted and only_bots)

    def ready_command(self, label: str) -> Command:
        room = self.room
        do = partial(room.set_ready, not room.is_ready) if self.can_be_ready else None
        if room.is_ready:
            return Command("ready", tr("Not ready yet"), do, "undo", READY_KEY)
        label = tr("Start the round") if room.me and room.me.watches else label
        return Command("ready", label, do, "play", READY_KEY, primary=True)

    # The level.

    def keep_command(self, doc: LevelDoc) -> Command:
        def kept(path: Path, is_new: bool) -> None:
            self._kept = doc
            if is_new:
                self.host.tell(tr("Kept in your library as {name}.", name=path.stem))
            else:
                self.host.tell(tr("Your library has it as {name}.", name=path.stem))

        if doc is self._kept:
            return Command("keep", tr("Kept"), None, "tick")
        failed = warning(self.host, tr("It could not be kept in your library"))
        keep = partial(keep_once, self.host, doc, kept, failed)
        tip = tr("Put it into your library, as a new file that replaces nothing")
        return Command("keep", tr("Keep the level"), keep, "save", _KEEP_KEY, tip)
