"""The wait while a room is opened or joined. It can be cancelled throughout."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.jobs.task import Task, in_thread, in_worker
from game.language import tr, trc
from game.net.guest import Parting
from game.net.invitation import Invitation
from game.net.level_code import offered
from game.net.messages import Reason
from game.render import theme
from game.session.bot_seat import BotSeat
from game.session.hosted_room import HostedRoom
from game.session.online_room import OnlineRoom
from game.storage.files import explain
from game.text.online import unfit_level_text
from game.ui.screens.dialogs.questions import CANCEL, OK, Answer, Dialog, Question
from game.ui.screens.online.room_screen import RoomScreen
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, dialog, work_bar

_HEIGHT = 148
_TURN = 0.004
"""Seconds of a frame for a level that a worker has prepared."""


class NoWayIn(Question):
    """Why there is no room. The next invitation that is pasted takes its place."""


class _Approach(Dialog):
    """First its tasks prepare what the room needs, and then the room has to answer. An Enter
    that was typed ahead must not cancel it, so no control has the keyboard."""

    takes_imports = False
    is_busy = True
    title = failure_title = ""

    def __init__(self, host: Host, relay: str, *tasks: Task[Any]) -> None:
        super().__init__(host)
        self._tasks = in_thread(partial(host.new_network, relay)), *tasks
        self._room: OnlineRoom | None = None

    def new_room(self, *prepared: Any) -> OnlineRoom:
        """It is given the network, and the results of the other tasks."""
        raise NotImplementedError

    def screen_for(self, room: OnlineRoom) -> RoomScreen | None:
        """Once there is something to show."""
        raise NotImplementedError

    def again(self) -> Screen:
        raise NotImplementedError

    def answers_to(self, room: OnlineRoom) -> Sequence[Answer]:
        """For its failure."""
        if room.farewell and room.farewell.parting is Parting.UNREACHABLE:
            return Answer(
                "try-again", tr("Try again"), lambda: self.host.push(self.again())
            ), CANCEL
        return (OK,)

    def _fail(self, text: str, *answers: Answer) -> None:
        self.host.withdraw(self)
        self.host.push(NoWayIn(self.host, self.failure_title, text, *answers))

    def keep_up(self) -> None:
        if not self._room:
            if not all(task.poll(_TURN) for task in self._tasks):
                return
            try:
                self._room = self.new_room(*(task.result() for task in self._tasks))
            except BadInputError as error:
                self._fail(unfit_level_text(explain(error)), OK)
                return
            except (ImportError, OSError) as error:
                self._fail(
                    tr(
                        "Online play could not be started: {cause}.",
                        cause=explain(error) if isinstance(error, OSError) else str(error),
                    ),
                    OK,
                )
                return
        room = self._room
        room.update(self.host.real_time)
        if room.farewell:
            self._fail(room.failure, *self.answers_to(room))
        elif room.state and room.level and (screen := self.screen_for(room)):
            self._room = None
            self.host.withdraw(self)
            self.host.push(screen)

    def removed(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._room:
            self._room.close(gives_up=False)

    def build(self, ui: Ui) -> None:
        row = dialog(ui, self.title, theme.DIALOG_M, _HEIGHT).cut_bottom(theme.BUTTON)[0]
        cancel, bar = row.cut_right(theme.BUTTON_S, theme.M)
        work_bar(ui, bar, None)
        button(ui, cancel, "cancel", tr("Cancel"), self.close)


class Hosting(_Approach):
    title, failure_title = tr("Opening the room"), tr("The room could not be opened")

    def __init__(
        self,
        host: Host,
        doc: LevelDoc,
        relay: str,
        players: int | None,
        name: str,
        editor: Screen | None,
    ) -> None:
        super().__init__(host, relay, in_worker(partial(offered, doc)))
        self._doc, self._relay, self._players = doc, relay, players
        self._name, self._editor = name, editor

    def new_room(self, *prepared: Any) -> OnlineRoom:
        (network, offer), new_bot = prepared, partial(BotSeat, warn=self.host.warn)
        return HostedRoom(self.host.library, network, offer, self._name, new_bot, self._players)

    def screen_for(self, room: OnlineRoom) -> RoomScreen | None:
        return RoomScreen(self.host, room, self._editor) if room.address else None

    def again(self) -> Screen:
        return Hosting(self.host, self._doc, self._relay, self._players, self._name, self._editor)


class Joining(_Approach):
    title, failure_title = tr("Joining the room"), tr("You could not join")

    def __init__(self, host: Host, invitation: Invitation, watches: bool, name: str) -> None:
        super().__init__(host, "")
        self._invitation, self._watches, self._name = invitation, watches, name

    def new_room(self, *prepared: Any) -> OnlineRoom:
        library, new_bot = self.host.library, partial(BotSeat, warn=self.host.warn)
        return OnlineRoom.joined(
            library, prepared[0], self._invitation, self._name, new_bot, self._watches
        )

    def screen_for(self, room: OnlineRoom) -> RoomScreen | None:
        return RoomScreen(self.host, room)

    def again(self, watches: bool = False) -> Screen:
        return Joining(self.host, self._invitation, self._watches or watches, self._name)

    def answers_to(self, room: OnlineRoom) -> Sequence[Answer]:
        if room.farewell and room.farewell.reason is Reason.FULL:
            return Answer(
                "watch", trc("a round online", "Watch"), lambda: self.host.push(self.again(True))
            ), CANCEL
        return super().answers_to(room)
