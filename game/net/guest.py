"""One player's side of a room, the host's own player included."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.engine.inputs import Handling
from game.engine.rules.level import Level
from game.engine.timing.events import Event
from game.net.line import ANSWER_WITHIN, HostLine
from game.net.links import Link, Network
from game.net.messages import (
    VERSION,
    Admission,
    Choices,
    Dismissal,
    Echo,
    FoulError,
    FromHost,
    Hello,
    Leave,
    LevelOffer,
    LogReport,
    Reason,
    RoomState,
    RoundEnd,
    RoundStart,
    plain_name,
)
from game.net.round_play import RoundPlay
from game.net.timing import BEAT, GONE_AFTER, IDLE_BEAT, MESSAGES_A_POLL, Allowance, WakingClock

_ROUNDS = 1 / 3, 3
"""A second, and at once. Each leaves a file, and none is shorter than its countdown."""


class Parting(Enum):
    DISMISSED = auto()
    UNREACHABLE = auto()
    """The room never answered."""
    HOST_GONE = auto()
    HOST_FOULED = auto()
    BAD_LEVEL = auto()
    LEFT = auto()


class Farewell(NamedTuple):
    """Why this machine is not in the room."""

    parting: Parting
    reason: Reason | None = None
    detail: str = ""
    """The host's version, or a sentence of this program's own."""


class Guest:
    """In each frame, call `listen`, go through `ticks`, and call `speak`."""

    def __init__(
        self,
        network: Network,
        dial: Callable[[], Link],
        secret: bytes,
        name: str,
        choices: Choices,
        is_host: bool = False,
    ) -> None:
        self._is_host, self._rounds = is_host, Allowance(*_ROUNDS)
        self._network, self._secret, self._name = network, secret, plain_name(name)
        self._clock = WakingClock()
        self._line = HostLine(dial, self._hello, self._clock)
        self.id: int | None = None
        """Once it is admitted."""
        self.state: RoomState | None = None
        self.offer: LevelOffer | None = None
        self.level: Level | None = None
        """The caller reads it from the offer. Until then, no message is heard."""
        self.round: RoundPlay | None = None
        """The present one, or else the last."""
        self.farewell: Farewell | None = None
        self.choices = choices
        self._told_choices: Choices | None = None
        self._spoke_at, self._echo = float("-inf"), (0, 0.0)

    @property
    def silence(self) -> float:
        """Seconds since the host was heard."""
        return self._line.silence

    @property
    def _next_round(self) -> tuple[int, int] | None:
        offer, state = self.offer, self.state
        return (offer.number, state.rounds + 1) if offer and state and self.level else None

    @property
    def is_ready(self) -> bool:
        return self.choices.ready_for is not None and self.choices.ready_for == self._next_round

    def choose(self, is_ready: bool, watches: bool, handling: Handling) -> None:
        ready_for = self._next_round if is_ready else None
        self.choices = Choices(watches=watches, handling=handling, ready_for=ready_for)

    def _hello(self, attempt: int) -> Hello:
        return Hello(
            version=VERSION,
            secret=self._secret.hex(),
            name=self._name,
            watches=self.choices.watches,
            attempt=attempt,
            is_back=self.id is not None,
            level=self.offer.number if self.offer else 0,
            round=self.round.start.number if self.round else 0,
            ticks=self.round.received if self.round else (),
        )

    # Hearing.

    def listen(self, now: float) -> None:
        self._clock.set(now)
        if self.farewell:
            return
        self._line.keep_up()
        before = self.round
        try:
            for _ in range(MESSAGES_A_POLL):
                if self.offer and not self.level:
                    self._line.be_patient()
                    break
                # The caller must see each round, to keep its replay.
                if self.farewell or self.round is not before:
                    break
                if not (message := self._line.receive()):
                    break
                self._hear(message)
        except FoulError as foul:
            self.part(Farewell(Parting.HOST_FOULED, foul.reason))
        if self.id is None and (self._line.failure or self.silence > ANSWER_WITHIN):
            self.part(Farewell(Parting.UNREACHABLE, detail=self._line.failure))
        elif self.silence > GONE_AFTER:
            self.part(Farewell(Parting.HOST_GONE))

    def _hear(self, message: FromHost) -> None:
        round, now = self.round, self._clock.now
        match message:
            case Admission():
                self.id, self._told_choices = message.member, None
                if round:
                    round.send_again()
            case Dismissal():
                self.part(Farewell(Parting.DISMISSED, message.reason, message.version))
            case RoomState():
                if self.id is None or not message.member(self.id):
                    raise FoulError(Reason.NONSENSE)
                self.state = message
            case LevelOffer() if not self.offer or message.number != self.offer.number:
                self._end_round()
                self.offer, self.level = message, None
            case RoundStart():
                self._begin_round(message)
            case Echo():
                self._echo = message.time, now
                if round and round.is_on and (message.tick or message.excerpts):
                    round.hear(message, now)
            case RoundEnd():
                if round and self.state:
                    round.hear_end(message, {one.id for one in self.state.members})

    def _end_round(self) -> None:
        if self.round:
            self.round.hurry()
            self.round.break_off()

    def _begin_round(self, start: RoundStart) -> None:
        """A guest is at most one of its players. Only the host plays for bots."""
        if self.round and start.number == self.round.start.number:
            return  # It was on its way while the guest dialled again.
        own = [one for one in start.entrants if one.key == self._network.key.hex()]
        is_meant = all(one.member == self.id and not one.bot for one in own) and len(own) < 2
        if not (self.level and self.state and (is_meant or self._is_host)):
            raise FoulError(Reason.NONSENSE)
        if not (self._rounds.spend(1, self._clock.now) or self._is_host):
            raise FoulError(Reason.FLOOD)
        self._end_round()
        self.round = RoundPlay(start, self.level, self._network, self._clock.now)

    def ticks(self) -> Iterator[list[list[Event]]]:
        """Plays those of the round that are due, and gives each player's events after each."""
        try:
            yield from self.round.ticks(self._clock.now) if self.round else ()
        except FoulError as foul:
            self.part(Farewell(Parting.HOST_FOULED, foul.reason))

    # Speaking.

    def speak(self, at_once: bool = False) -> None:
        if self.choices != self._told_choices:
            self._line.send(choices := self.choices)
            self._told_choices = choices
        round, now = self.round, self._clock.now
        is_playing = round and round.is_on and round.has_unsent
        if at_once or now >= self._spoke_at + (BEAT if is_playing else IDLE_BEAT):
            time, heard_at = self._echo
            time += bool(time) * int(1000 * (now - heard_at))
            number, excerpts = (round.start.number, round.unsent()) if round else (0, ())
            self._line.send(LogReport(time=time, round=number, excerpts=excerpts))
            self._spoke_at = now

    def part(self, farewell: Farewell) -> None:
        """A round whose end has come is still finished. Any other is broken off."""
        if self.farewell:
            return
        self.farewell = farewell
        try:
            if self.round and farewell.parting is not Parting.HOST_FOULED:
                self.round.hurry()
        except FoulError as foul:
            self.farewell = Farewell(Parting.HOST_FOULED, foul.reason)
        if self.round and self.round.is_on:
            self.round.break_off()
            self.speak(at_once=True)
        self._line.send(Leave())
        self._line.close()
