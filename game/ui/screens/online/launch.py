"""Hosting a room and joining one. No socket opens before the player has agreed to it."""

from functools import partial

from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.language import tr
from game.net.availability import missing_reason
from game.net.invitation import Invitation, find_invitation
from game.ui.screens.browse.receive import Receive
from game.ui.screens.dialogs.questions import CANCEL, OK, Answer, Question
from game.ui.screens.online.opening import Hosting, Joining, NoWayIn
from game.ui.screens.online.room_screen import RoomScreen
from game.ui.screens.online.ways_in import HostDialog, JoinDialog, PasteInvitation
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.controls import Do


class _RoomChange(Question):
    pass


_GIVE_WAY = PasteInvitation, JoinDialog, HostDialog, NoWayIn, Receive, _RoomChange
"""The dialogs that a pasted invitation closes."""


def _present_room(host: Host) -> RoomScreen | None:
    return next((one for one in host.screens if isinstance(one, RoomScreen)), None)


def _can_play_online(host: Host) -> bool:
    if reason := missing_reason():
        host.push(Question(host, tr("Online play is missing"), reason, OK))
    return not reason


def _after_leaving(host: Host, go_on: Do) -> None:
    """One is in one room at a time."""
    if not (present := _present_room(host)):
        go_on()
        return
    visit = present.visit

    def leave() -> None:
        visit.leave()
        go_on()

    if visit.room.farewell:
        leave()
        return
    text = visit.harm_of_leaving or tr("You can be in only one room at a time.")
    stay = CANCEL._replace(label=tr("Stay"))
    answer = Answer("leave", tr("Leave this room"), leave)
    host.push(_RoomChange(host, tr("Leave your room for another?"), text, stay, answer))


def host_level(
    host: Host,
    doc: LevelDoc,
    relay: str | None = None,
    players: int | None = None,
    name: str = "",
    editor: Screen | None = None,
) -> None:
    """Without a `relay` it asks, and "" is the local network. `editor` is the one whose draft
    this is. A room that is being hosted already takes the level."""

    def open_room(chosen: str, own_name: str) -> None:
        host.push(Hosting(host, doc, chosen, players, own_name, editor))

    if (present := _present_room(host)) and present.is_hosting:
        present.change_level(doc, editor)
    elif not _can_play_online(host):
        return
    elif relay is None:
        _after_leaving(host, lambda: host.push(HostDialog(host, doc, name, open_room)))
    else:
        _after_leaving(host, partial(open_room, relay, name or host.settings.player_name))


def join_room(
    host: Host,
    invitation: Invitation,
    watches: bool = False,
    name: str = "",
    is_asked: bool = False,
) -> None:
    """It `is_asked` if the player has agreed already, and then it joins at once."""

    def join(as_watcher: bool, own_name: str) -> None:
        host.push(Joining(host, invitation, as_watcher, own_name))

    present = _present_room(host)
    if present and present.visit.is_reached_by(invitation):
        own = tr("That is the invitation to this room. Send it to your friends.")
        host.tell(own if present.is_hosting else tr("You are in that room already."))
    elif not _can_play_online(host):
        return
    elif is_asked:
        _after_leaving(host, partial(join, watches, name or host.settings.player_name))
    else:
        _after_leaving(host, lambda: host.push(JoinDialog(host, invitation, watches, name, join)))


def ask_for_invitation(host: Host) -> None:
    if _can_play_online(host):
        host.push(PasteInvitation(host))


def take_invitation(host: Host, text: str) -> None:
    """`text` was pasted, and has an invitation in it, whole or not."""
    host.ui.finish_gestures()
    while isinstance(top := host.screens[-1], _GIVE_WAY):
        top.close()
    try:
        if invitation := find_invitation(text):
            join_room(host, invitation)
    except BadInputError as error:
        host.push(PasteInvitation(host, error))
