"""Being in a room. It needs no window: call `update` in each frame."""

from collections import deque
from functools import partial
from secrets import randbits

from game.engine.inputs import DEFAULT_HANDLING, Handling
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.jobs.task import Task, in_worker
from game.net.guest import Farewell, Guest, Parting
from game.net.invitation import Invitation
from game.net.level_code import level_in
from game.net.links import Address, Network
from game.net.messages import Choices, Member, RoomState
from game.net.peer import HOST
from game.net.round_play import RoundPlay
from game.search.bot.registry import BOTS
from game.session.online_round import OnlineRound
from game.session.players import BotPlayer, NewBot
from game.storage.files import explain
from game.storage.folder import Library
from game.text.made_up_names import with_made_up_words
from game.text.online import (
    arrival_text,
    departure_text,
    farewell_text,
    name_of,
    unnamed_level_text,
)

_MOST_NEWS = 20
_UNPICKLING = 0.004
"""Seconds of a frame for a level that a worker has read."""


class OnlineRoom:
    """A guest makes one with `joined`. The host has a `HostedRoom`."""

    def __init__(
        self, library: Library, network: Network, guest: Guest, new_bot: NewBot, bot: str
    ) -> None:
        """`bot` is the skill that plays in place of a person, if there is one."""
        self._library, self._network, self._guest = library, network, guest
        self._new_bot, self._own_bot = new_bot, bot
        self.doc: LevelDoc | None = None
        """The level. There is none while it is being read."""
        self.round: OnlineRound | None = None
        """The present one, or else the last."""
        self.news: deque[str] = deque(maxlen=_MOST_NEWS)
        """Who has come and gone, for the caller to take."""
        self._reading: Task[LevelDoc] | None = None
        self._bots: dict[int, BotPlayer] = {}
        """By their ids as members. They last for as long as the level does."""
        self._told: RoomState | None = None
        self._address: Address | None = None

    @classmethod
    def joined(
        cls,
        library: Library,
        network: Network,
        invitation: Invitation,
        name: str,
        new_bot: NewBot,
        watches: bool = False,
        bot: str = "",
    ) -> "OnlineRoom":
        choices = Choices(watches=watches, handling=DEFAULT_HANDLING)
        dial = partial(network.dial, invitation.address)
        guest = Guest(network, dial, invitation.secret, name, choices)
        room = cls(library, network, guest, new_bot, bot)
        room._address = invitation.address
        return room

    # What there is to show.

    @property
    def address(self) -> Address | None:
        """The host's, once guests can reach it."""
        return self._address

    @property
    def state(self) -> RoomState | None:
        """Once this computer has been let in."""
        return self._guest.state

    @property
    def me(self) -> Member | None:
        guest = self._guest
        return guest.state.member(guest.id) if guest.state and guest.id is not None else None

    @property
    def level(self) -> Level | None:
        return self._guest.level

    @property
    def is_ready(self) -> bool:
        """As soon as it is asked for, before the host has heard of it."""
        return self._guest.is_ready

    @property
    def silence(self) -> float:
        """Seconds since the host was heard."""
        return self._guest.silence

    @property
    def farewell(self) -> Farewell | None:
        """Once this computer is out of the room, or could not get in."""
        return self._guest.farewell

    @property
    def failure(self) -> str:
        return farewell_text(self.farewell) if self.farewell else ""

    # What any member can do.

    @property
    def _handling(self) -> Handling:
        return DEFAULT_HANDLING if self._own_bot else self._library.settings.value.handling.value

    def set_ready(self, is_ready: bool = True) -> None:
        """For the next round of this level. It does nothing until the level has been read."""
        self._guest.choose(is_ready, self._guest.choices.watches, self._handling)

    def set_watching(self, watches: bool) -> None:
        """It takes effect once there is a place."""
        self._guest.choose(False, watches, self._handling)

    def close(self, gives_up: bool = True) -> None:
        """Leaves, and keeps the round so far. Without `gives_up`, that is no loss."""
        if self.round and gives_up:
            self.round.give_up()
        self._guest.part(Farewell(Parting.LEFT))
        self._clear_up()

    def _clear_up(self) -> None:
        self._follow_round()
        self._dismiss_bots()
        if self._reading:
            self._reading.cancel()
        self._reading = None
        self._network.close()

    # Each frame.

    def update(self, now: float) -> None:
        """`now` is in seconds, and must keep to the real time."""
        guest, was_in = self._guest, not self.farewell
        guest.listen(now)
        self._follow_round()
        self._read_level()
        for events in guest.ticks():
            if self.round:
                self.round.follow(events)
        self._follow_round()
        self._gather_news()
        guest.speak()
        if was_in and self.farewell:
            self._clear_up()

    def _known_level(self, code: str) -> LevelDoc | None:
        return None

    def _read_level(self) -> None:
        guest = self._guest
        if not guest.offer or guest.level or guest.farewell:
            return
        self.doc = self._known_level(guest.offer.code)
        if not self.doc:
            self._reading = self._reading or in_worker(partial(level_in, guest.offer.code))
            if not self._reading.poll(_UNPICKLING):
                return
            task, self._reading = self._reading, None
            try:
                self.doc = task.result()
            except (BadInputError, OSError) as error:
                guest.part(Farewell(Parting.BAD_LEVEL, detail=explain(error)))
                return
        self.doc = with_made_up_words(self.doc)
        if not self.doc.name and guest.state and (host := guest.state.member(HOST)):
            self.doc = self.doc.changed(name=unnamed_level_text(name_of(host)))
        self._dismiss_bots()
        guest.level = to_level(self.doc)

    def _follow_round(self) -> None:
        if self.round:
            self.round.save_if_ended()
        if (play := self._guest.round) and not (self.round and self.round.play is play):
            assert self.doc
            members = [one.member for one in play.start.entrants]
            own = next((n for n in play.own_players if members[n] == self._guest.id), None)
            self.round = OnlineRound(self._library, self.doc, play, own, self._bots_for(play))

    def _bots_for(self, play: RoundPlay) -> dict[int, BotPlayer]:
        bots = {}
        for player in play.own_players:
            entrant = play.start.entrants[player]
            if skill := entrant.bot or self._own_bot:
                if entrant.member not in self._bots:
                    self._bots[entrant.member] = self._bot(play.match.level, skill)
                bots[player] = self._bots[entrant.member]
        return bots

    def _bot(self, level: Level, skill: str) -> BotPlayer:
        if level.mode_traits.has_grid:
            return self._new_bot(level, BOTS[skill], randbits(32))
        from game.physics.tower_pilot import TowerPilot  # The physics is slow to load.

        return TowerPilot(level, BOTS[skill], randbits(32))

    def _dismiss_bots(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()

    def _gather_news(self) -> None:
        before, state = self._told, self.state
        if before and state and state is not before:
            left = [one for one in state.departures if before.member(one.member)]
            come = [one for one in state.members if not (one.bot or before.member(one.id))]
            self.news += map(departure_text, left)
            self.news += (arrival_text(one) for one in come)
        self._told = state
