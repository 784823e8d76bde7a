"""Hosting and joining with a bot in place of a player, and no window."""

import json
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from time import monotonic, sleep

from game.cli.rooms import chosen_relay, given_invitation, tell_privacy
from game.cli.sources import label, load, one_level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.problems import BadInputError, plain
from game.formats.sources import naming
from game.net.availability import missing_reason
from game.net.invitation import (
    PUBLIC_RELAYS,
    find_invitation,
    is_loopback,
)
from game.net.level_code import offered
from game.net.links import Network
from game.session.bot_seat import BotSeat
from game.session.hosted_room import HostedRoom
from game.session.online_room import OnlineRoom
from game.session.online_round import OnlineRound
from game.storage.files import data_folder
from game.storage.folder import Library
from game.systems.shutdown import Shutdown
from game.systems.terminal import say

_LINGER_SECONDS = 5.0
"""For which a host waits after its last round, so that every guest gets the end."""
_LOOPBACK = "This computer is on no network, so only games that run on it can join."


def _network(relay: str = "") -> Network:
    if reason := missing_reason():
        raise BadInputError(reason)
    from game.net.transport import IrohNetwork

    return IrohNetwork(relay)


def _name(options: Namespace) -> str:
    return str(options.name or f"{options.bot.capitalize()} bot")


def host(options: Namespace) -> int:
    relay = chosen_relay(options)
    doc = one_level(load(options.source, options), options.source)
    with naming(label(options.source)):
        offer = offered(doc)
    library = Library(data_folder(), say)
    if relay is None:
        relay = library.settings.value.relay or PUBLIC_RELAYS
    tell_privacy(relay, is_host=True)
    network, new_bot, players = _network(relay), partial(BotSeat, warn=say), options.players or 2
    room = HostedRoom(library, network, offer, _name(options), new_bot, players, options.bot)

    def play(visit: _Visit) -> bool:
        if not visit.until(lambda: bool(room.invitation)):
            return False
        print(room.invitation, flush=True)
        invitation = find_invitation(room.invitation)
        assert invitation
        if is_loopback(invitation.address):
            say(_LOOPBACK)
        say(f"The round starts when {players} players are in.")
        if not visit.play(options.rounds or 1):
            return False
        end = monotonic() + _LINGER_SECONDS
        visit.until(lambda: monotonic() > end or not room.state or len(room.state.members) < 2)
        return True

    return _Visit(library, room).run(play)


def join(options: Namespace) -> int:
    invitation, network = given_invitation(options), _network()
    tell_privacy(invitation.address.relay, is_host=False)
    library, new_bot = Library(data_folder(), say), partial(BotSeat, warn=say)
    room = OnlineRoom.joined(
        library, network, invitation, _name(options), new_bot, options.watch, options.bot
    )

    def play(visit: _Visit) -> bool:
        if visit.until(lambda: bool(room.doc)) and room.doc:
            say(f"You are in the room. Its level is {plain(room.doc.name)}.")
        return visit.play(options.rounds or 1, options.watch)

    return _Visit(library, room).run(play)


def _result(round: OnlineRound) -> str:
    path = round.replay_path
    fields = {
        "ranking": list(round.match.ranking),
        "replay": path and str(path.absolute()),
        "players": [one.name for one in round.entrants],
        "places": list(round.match.places),
        "you": round.own,
        "finished": round.play.is_finished,
    }
    return json.dumps(fields)


class _Visit:
    """The time in one room. It takes the place of the window's frames."""

    def __init__(self, library: Library, room: OnlineRoom) -> None:
        self._library, self._room = library, room
        self._shutdown = Shutdown()
        self._reported: OnlineRound | None = None

    def run(self, play: Callable[["_Visit"], bool]) -> int:
        """Gives the exit status. `play` says whether it got to its end."""
        room, shutdown = self._room, self._shutdown
        shutdown.watch(lambda: (partial(room.close, gives_up=False), self._library.close))
        try:
            is_done = play(self)
            if not is_done and room.failure:
                say(room.failure)
        finally:
            shutdown.rescue()
        if not is_done and room.round and room.round is not self._reported:
            print(_result(room.round))
        return 0 if is_done else shutdown.status or 1

    def until(self, is_reached: Callable[[], bool]) -> bool:
        """False if the room was lost first, or the program must end."""
        room = self._room
        while not is_reached():
            if room.farewell or self._shutdown.status:
                return False
            sleep(-monotonic() % (1 / TICKS_PER_SECOND))
            self._library.keep_up(monotonic())
            room.update(monotonic())
            while room.news:
                say(room.news.popleft())
        return True

    def play(self, rounds: int, watches: bool = False) -> bool:
        return all(self._play_round(watches) for _ in range(rounds))

    def _play_round(self, watches: bool) -> bool:
        room = self._room

        def has_begun() -> bool:
            round = room.round
            if round and round is not self._reported and (watches or round.own is not None):
                return True
            if room.state and not (watches or room.state.is_playing or room.is_ready):
                room.set_ready()
            return False

        if not self.until(has_begun):
            return False
        round = room.round
        assert round
        say(f"Round {round.play.start.number} has begun.")
        if not self.until(lambda: round.has_ended):
            return False
        self._reported = round
        print(_result(round), flush=True)
        if not (round.play.is_finished or room.failure):
            say("The round was broken off.")
        return round.play.is_finished
