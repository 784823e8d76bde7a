"""A guest's line to its host. It outlasts its links: after a silence, it dials again."""

from collections.abc import Callable
from typing import NamedTuple

from game.net.links import Link
from game.net.messages import (
    Admission,
    Dismissal,
    FoulError,
    FromGuest,
    FromHost,
    Hello,
    Reason,
    encoded,
    read_from_host,
)
from game.net.timing import AWAY_AFTER, Allowance, WakingClock

_REDIAL_EVERY, _SOONEST_REDIAL = 4.0, 1.5
ANSWER_WITHIN = 9.0
_MESSAGES, _BYTES = (300, 4000), (100_000, 24_000_000)
"""A second, and at once. A late watcher is sent the whole round."""


class _Call(NamedTuple):
    link: Link
    began: float


class HostLine:
    def __init__(
        self, dial: Callable[[], Link], hello: Callable[[int], Hello], clock: WakingClock
    ) -> None:
        """`hello` is given the number of the attempt."""
        self._dial, self._hello, self._clock = dial, hello, clock
        self._link: Link | None = None
        self._calls: list[_Call] = []
        """The links that the host has yet to answer, the oldest first."""
        self._attempts, self._dialled_at, self._heard_at = 0, 0.0, clock.seconds
        self._messages, self._bytes = Allowance(*_MESSAGES), Allowance(*_BYTES)
        self.failure = ""
        """Why the first call was not answered, if the network says."""

    @property
    def silence(self) -> float:
        return self._clock.seconds - self._heard_at

    def be_patient(self) -> None:
        """For the time in which the guest does not listen."""
        self._heard_at = self._clock.seconds

    def keep_up(self) -> None:
        since = self._clock.seconds - self._dialled_at
        is_broken = bool(self._link and self._link.failure) and not self._calls
        is_silent = self._link and self.silence > AWAY_AFTER and since > _REDIAL_EVERY
        if not self._attempts or is_silent or (is_broken and since > _SOONEST_REDIAL):
            self._attempts, self._dialled_at = self._attempts + 1, self._clock.seconds
            self._calls.append(call := _Call(self._dial(), self._clock.seconds))
            call.link.send(encoded(self._hello(self._attempts)))

    def _answer(self) -> FromHost | None:
        for number, call in enumerate(self._calls):
            failure = call.link.failure  # Read first: an answer may come in between.
            if (data := call.link.receive()) is not None:
                if not isinstance(answer := self._read(data), Admission | Dismissal):
                    raise FoulError(Reason.NONSENSE)
                for older in (self._link, *(one.link for one in self._calls[:number])):
                    if older:
                        older.close()
                self._link, self._calls = call.link, self._calls[number + 1 :]
                return answer
            if failure or self._clock.seconds > call.began + ANSWER_WITHIN:
                self.failure = "" if self._link else failure
                self._calls.pop(number).link.close()
                break
        return None

    def _read(self, data: bytes) -> FromHost:
        self._heard_at, now = self._clock.seconds, self._clock.now
        if not (self._messages.spend(1, now) and self._bytes.spend(len(data), now)):
            raise FoulError(Reason.FLOOD)
        return read_from_host(data)

    def receive(self) -> FromHost | None:
        """Raises `FoulError`."""
        if self._link and (data := self._link.receive()) is not None:
            return self._read(data)
        if self._link and self._link.is_abused:
            raise FoulError(Reason.FLOOD)
        return self._answer()

    def send(self, message: FromGuest) -> None:
        if self._link:
            self._link.send(encoded(message))

    def close(self) -> None:
        for link in (self._link, *(call.link for call in self._calls)):
            if link:
                link.close()
        self._link, self._calls = None, []
