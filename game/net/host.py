"""The host of a room: who is in it, what is played, and when a round starts."""

from collections import Counter, deque
from collections.abc import Callable
from hmac import compare_digest
from itertools import count
from secrets import randbits, token_bytes

from game.engine.cues import MOST_PLAYERS
from game.engine.inputs import DEFAULT_HANDLING
from game.engine.rules.level import Level
from game.net.entrance import Entrance, dismiss
from game.net.inner_link import InnerLink
from game.net.invitation import SECRET_BYTES, Invitation
from game.net.links import Link, Network
from game.net.messages import (
    LONGEST_NAME,
    MOST_DEPARTURES,
    MOST_WATCHERS,
    Choices,
    Departure,
    Entrant,
    FoulError,
    FromGuest,
    Hello,
    Leave,
    LevelOffer,
    LogReport,
    Member,
    Reason,
    RoomState,
    RoundStart,
    read_hello,
)
from game.net.peer import HOST, Peer
from game.net.timing import GONE_AFTER, WakingClock
from game.net.umpire import Umpire

_BETWEEN_ROUNDS = 1.0
_DELAYS_EVERY = 1.0
"""Seconds. Other changes of the room are told at once."""
_REMEMBERED_DEPARTURES = 200


def _new_seed() -> int:
    return randbits(48)


class RoomHost:
    def __init__(
        self,
        network: Network,
        code: str,
        level: Level,
        seats: int = MOST_PLAYERS,
        fewest: int = 2,
        new_seed: Callable[[], int] = _new_seed,
    ) -> None:
        """`code` is the level's share code. A round starts once all are ready. The first waits
        for `fewest` players."""
        self._network, self.seats, self._fewest = network, seats, fewest
        self._entrance, self._secret = Entrance(network.listen()), token_bytes(SECRET_BYTES)
        self.is_open, self._is_closed = True, False
        self._offer, self._level = LevelOffer(number=1, code=code), level
        self._offer_in_play, self._new_seed = self._offer, new_seed
        self._clock, self._ids = WakingClock(), count(HOST)
        self._inner_link = InnerLink(network.key)
        self._peers: dict[int, Peer] = {}
        self._bots: dict[int, Member] = {}
        self._wins: Counter[int] = Counter()
        self._departures: deque[tuple[bytes, Departure]] = deque(maxlen=_REMEMBERED_DEPARTURES)
        self.round: Umpire | None = None
        """While one is being played."""
        self._rounds, self._free_from = 0, 0.0
        self._state: RoomState | None = None
        self._outline: object = None

    @property
    def own_link(self) -> Link:
        """For the host's own player."""
        return self._inner_link.other_end

    @property
    def invitation(self) -> Invitation | None:
        """Once guests can reach the room."""
        address = self._entrance.listener.address
        return address and Invitation(address, self._secret)

    @property
    def failure(self) -> str:
        return self._entrance.listener.failure

    # What the host's player can do.

    def change_level(self, code: str, level: Level) -> None:
        """A round that is being played keeps its own."""
        self._offer, self._level = LevelOffer(number=self._offer.number + 1, code=code), level

    @property
    def has_free_seat(self) -> bool:
        return len(self._bots) + sum(not one.watches for one in self._peers.values()) < self.seats

    def add_bot(self, skill: str, name: str) -> None:
        if self.has_free_seat:
            id = next(self._ids)
            self._bots[id] = Member(id=id, name=self._unused(name), bot=skill, is_ready=True)

    def remove(self, member: int) -> None:
        """Whoever is removed knows the invitation, so it is replaced."""
        if self._bots.pop(member, None) is None and member != HOST and member in self._peers:
            self._secret = token_bytes(SECRET_BYTES)
            self._drop(self._peers[member], Reason.REMOVED)

    def close(self) -> None:
        self._tell_all(at_once=True)
        for peer in self._peers.values():
            dismiss(peer.link, Reason.HOST_LEFT)
        self._peers.clear()
        self._is_closed = True

    # Coming and going.

    def _unused(self, name: str) -> str:
        """Each screen calls its own player "You", so nobody else is."""
        taken = {"You", *(one.name for one in self._bots.values())}  # not shown
        taken.update(one.name for one in self._peers.values())
        stem = name[: LONGEST_NAME - 3].strip() or "Player"  # not shown
        numbered = (f"{stem} {number}" for number in count(2 if name else 1))  # not shown
        return name if name and name not in taken else next(n for n in numbered if n not in taken)

    def _has_room(self, watches: bool) -> bool:
        watchers = sum(one.watches for one in self._peers.values())
        return watchers < MOST_WATCHERS if watches else self.has_free_seat

    def _refusal(self, key: bytes, hello: Hello) -> Reason | None:
        if hello.is_back:
            reasons = (one.reason for known, one in reversed(self._departures) if known == key)
            return next(reasons, Reason.SILENT)
        if not compare_digest(hello.secret, self._secret.hex()):
            return Reason.WRONG_INVITATION
        if not self.is_open:
            return Reason.DOOR_CLOSED
        if not self._has_room(hello.watches):
            return Reason.NO_ROOM_TO_WATCH if hello.watches else Reason.FULL
        return None

    def _admit(self, link: Link, hello: Hello) -> None:
        id = next(self._ids)
        self._peers[id] = Peer(id, self._unused(hello.name), link, hello, self._clock)

    def _answer(self, link: Link, hello: Hello) -> None:
        if known := next((one for one in self._peers.values() if one.key == link.peer), None):
            try:
                known.come_back(link, hello)
            except FoulError as foul:
                self._drop(known, foul.reason)
        elif reason := self._refusal(link.peer, hello):
            dismiss(link, reason)
        else:
            self._admit(link, hello)

    def _drop(self, peer: Peer, reason: Reason) -> None:
        if peer.id == HOST:
            dismiss(peer.link, reason)
            self.close()
            return
        del self._peers[peer.id]
        self._wins.pop(peer.id, None)
        self._departures.append(
            (peer.key, Departure(member=peer.id, name=peer.name, reason=reason))
        )
        dismiss(peer.link, reason)
        for player, entrant in enumerate(self.round.start.entrants if self.round else ()):
            if self.round and entrant.member == peer.id:
                self.round.cut(player)

    def _hear(self, peer: Peer, message: FromGuest) -> None:
        match message:
            case Choices():
                peer.choices = message
            case LogReport():
                if message.time:
                    peer.note_echo_time(message.time)
                if self.round and message.round == self.round.start.number:
                    for excerpt in message.excerpts:
                        self.round.receive(excerpt, peer.key.hex())
            case Leave():
                self._judge()  # Its last ticks may finish its game.
                raise FoulError(Reason.LEFT)
            case _:
                raise FoulError(Reason.NONSENSE)

    def _listen_to(self, peer: Peer) -> None:
        try:
            for message in peer.messages():
                self._hear(peer, message)
            if peer.silence > GONE_AFTER and peer.id != HOST:
                raise FoulError(Reason.SILENT)
        except FoulError as foul:
            if peer.id in self._peers:
                self._drop(peer, foul.reason)
        if peer.watches != peer.choices.watches and self._has_room(peer.choices.watches):
            peer.watches = peer.choices.watches

    # Rounds.

    def _judge(self) -> None:
        if not (round := self.round):
            return
        for foul in round.play():
            assert foul.player is not None
            entrant = round.start.entrants[foul.player]
            if peer := self._peers.get(HOST if entrant.bot else entrant.member):
                self._drop(peer, foul.reason)

    def _is_ready(self, peer: Peer) -> bool:
        return not peer.watches and peer.choices.ready_for == (self._offer.number, self._rounds + 1)

    def _entrant(self, member: Member) -> Entrant:
        peer = self._peers[HOST if member.bot else member.id]
        handling = DEFAULT_HANDLING if member.bot else peer.choices.handling
        key, name = peer.key.hex(), member.name
        return Entrant(member=member.id, name=name, key=key, handling=handling, bot=member.bot)

    def _start_if_ready(self) -> None:
        """Bots are always ready, so a round among them alone waits for the watching host."""
        players = self._room_state().players
        is_asked = self._peers[HOST].choices.ready_for == (self._offer.number, self._rounds + 1)
        if not (is_asked or any(not one.bot for one in players)) or len(players) < self._fewest:
            return
        if all(one.is_ready and not one.is_away for one in players):
            self._rounds, self._fewest, self._offer_in_play = self._rounds + 1, 2, self._offer
            entrants = tuple(map(self._entrant, players))
            start = RoundStart(number=self._rounds, seed=self._new_seed(), entrants=entrants)
            self.round = Umpire(start, self._level, self._clock, self._network.is_signed)

    def _finish(self, round: Umpire) -> None:
        if (winner := round.match.winner) is not None:
            self._wins[round.start.entrants[winner].member] += 1
        self.round, self._free_from = None, self._clock.seconds + _BETWEEN_ROUNDS

    # Each frame.

    def _room_state(self) -> RoomState:
        """The same object for as long as there is nothing new to tell."""
        peers = self._peers.values()
        outline = (
            [(one.id, one.watches, self._is_ready(one), one.is_away) for one in peers],
            [*self._bots],
            (self.is_open, self.round is None, self._rounds, self._clock.seconds // _DELAYS_EVERY),
        )
        if not self._state or outline != self._outline:
            wins = self._wins
            members = [one.as_member(self._is_ready(one), wins[one.id]) for one in peers]
            members += [one.model_copy(update={"wins": wins[id]}) for id, one in self._bots.items()]
            state = RoomState(
                members=tuple(sorted(members, key=lambda one: one.id)),
                seats=self.seats,
                fewest=self._fewest,
                is_open=self.is_open,
                rounds=self._rounds,
                is_playing=self.round is not None,
                departures=tuple(one for _, one in self._departures)[-MOST_DEPARTURES:],
            )
            self._state = self._state if self._state and state == self._state else state
            self._outline = outline
        return self._state

    def _tell_all(self, at_once: bool = False) -> None:
        state, offer = self._room_state(), self._offer_in_play if self.round else self._offer
        for peer in self._peers.values():
            peer.tell(offer, state, self.round, at_once)

    def poll(self, now: float) -> None:
        self._clock.set(now)
        if not self._peers:
            if self._is_closed or (hello := self._inner_link.receive()) is None:
                return
            self._admit(self._inner_link, read_hello(hello))
        for link, arrival in self._entrance.arrivals(self._clock.seconds):
            self._answer(link, arrival)
        for peer in [*self._peers.values()]:
            if peer.id in self._peers:
                self._listen_to(peer)
        self._judge()
        if self._is_closed:
            return
        if self.round and self.round.is_over:
            self._finish(self.round)
        elif not self.round and self._clock.seconds >= self._free_from:
            self._start_if_ready()
        self._tell_all()
