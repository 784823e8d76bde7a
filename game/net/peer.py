"""The host's side of one member: their link, their choices, and what they have been told."""

from collections.abc import Iterator

from game.engine.inputs import DEFAULT_HANDLING
from game.net.links import Link
from game.net.messages import (
    Admission,
    Choices,
    Echo,
    FoulError,
    FromGuest,
    FromHost,
    Hello,
    LevelOffer,
    Member,
    Reason,
    RoomState,
    encoded,
    read_from_guest,
)
from game.net.timing import (
    AWAY_AFTER,
    BEAT,
    IDLE_BEAT,
    MESSAGES_A_POLL,
    Allowance,
    WakingClock,
)
from game.net.umpire import Umpire

HOST = 0
"""The id of the host's own player."""
_MESSAGES, _BYTES = (50, 1000), (16_000, 500_000)
"""A second, and at once. After an outage, half a minute of messages comes at once."""
_COST_OF_A_HELLO = 60
"""In messages, since it may be answered with the whole level and round."""
_SMOOTHING = 0.2
_LONGEST_DELAY = 60_000


class Peer:
    def __init__(self, id: int, name: str, link: Link, hello: Hello, clock: WakingClock) -> None:
        self.id, self.name, self.key, self._clock = id, name, link.peer, clock
        self.choices = Choices(watches=hello.watches, handling=DEFAULT_HANDLING)
        self.watches = hello.watches
        """It differs from their choice while there is no room for that."""
        self._messages, self._bytes = Allowance(*_MESSAGES), Allowance(*_BYTES)
        self._delay: float | None = None
        self._round: Umpire | None = None
        self._take_link(link, hello)

    def _take_link(self, link: Link, hello: Hello) -> None:
        self.link, self._attempt, self._heard_at = link, hello.attempt, self._clock.seconds
        self._level, self._told_end, self._told_ticks = hello.level, False, [*hello.ticks]
        self._state: RoomState | None = None
        self._echoed_at = float("-inf")
        self.send(Admission(member=self.id))

    def come_back(self, link: Link, hello: Hello) -> None:
        """Raises `FoulError`."""
        if hello.attempt <= self._attempt:
            link.close()
            return
        self.link.close()
        self._take_link(link, hello)
        if not self._messages.spend(_COST_OF_A_HELLO, self._clock.now):
            raise FoulError(Reason.FLOOD)
        if self._round and self._round.start.number != hello.round:
            self._round = None
        elif self._round and len(hello.ticks) != len(self._round.start.entrants):
            raise FoulError(Reason.NONSENSE)

    @property
    def silence(self) -> float:
        return self._clock.seconds - self._heard_at

    @property
    def is_away(self) -> bool:
        return self.silence > AWAY_AFTER

    def as_member(self, is_ready: bool, wins: int) -> Member:
        return Member(
            id=self.id,
            name=self.name,
            watches=self.watches,
            is_ready=is_ready,
            is_away=self.is_away,
            delay=0 if self.id == HOST else round(self._delay or 0),
            wins=wins,
        )

    def messages(self) -> Iterator[FromGuest]:
        """Raises `FoulError`."""
        for _ in range(MESSAGES_A_POLL):
            if (data := self.link.receive()) is None:
                break
            now = self._clock.now
            is_modest = self._messages.spend(1, now) and self._bytes.spend(len(data), now)
            if not (is_modest or self.id == HOST):
                raise FoulError(Reason.FLOOD)
            self._heard_at = self._clock.seconds
            yield read_from_guest(data)
        if self.link.is_abused:
            raise FoulError(Reason.FLOOD)

    def note_echo_time(self, time: int) -> None:
        delay = min(max(0, self._clock.milliseconds - time), _LONGEST_DELAY)
        before = delay if self._delay is None else min(self._delay, 2 * delay + 20)
        self._delay = before + (delay - before) * _SMOOTHING

    def send(self, message: FromHost) -> None:
        self.link.send(encoded(message))

    def tell(
        self, level: LevelOffer, state: RoomState, round: Umpire | None, at_once: bool = False
    ) -> None:
        """Whatever it lacks. A round that it has begun to see comes first, to its end."""
        if self._state is not state:
            self.send(state)
            self._state = state
        if self._round and not self._told_end:
            self._echo_round(self._round, at_once)
        if self._round and not self._told_end:
            return
        if self._level != level.number:
            self.send(level)
            self._level = level.number
        if round and round is not self._round and not round.is_over:
            self.send(round.start)
            self._round, self._told_end = round, False
            self._told_ticks = [0] * len(round.start.entrants)
        elif self._is_due(IDLE_BEAT):
            self.send(Echo(time=self._clock.milliseconds))

    def _is_due(self, beat: float) -> bool:
        if is_due := self._clock.now >= self._echoed_at + beat:
            self._echoed_at = self._clock.now
        return is_due

    def _echo_round(self, round: Umpire, at_once: bool) -> None:
        # The host's own player is spared the wait, as its link costs nothing.
        is_due = self._is_due(BEAT) or at_once
        excerpts = tuple(round.excerpts(self._told_ticks)) if is_due or self.id == HOST else ()
        if not (is_due or excerpts):
            return
        for excerpt in excerpts:
            self._told_ticks[excerpt.player] = excerpt.end
        time, tick = self._clock.milliseconds, 0 if round.is_over else 1 + round.tick
        self.send(Echo(time=time, tick=tick, last_tick=round.last_tick, excerpts=excerpts))
        if round.is_over and not round.excerpts(self._told_ticks):
            self.send(round.end)
            self._told_end = True
