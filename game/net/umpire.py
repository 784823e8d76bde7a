"""The host's copy of a round. It plays each log before anyone else is sent it, and finds fouls."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.cues import QUIT, Cue
from game.engine.match import Match
from game.engine.places import is_decided_for
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.replay import PlayerDoc
from game.net.logs import RemoteLog, excerpt_of
from game.net.messages import Excerpt, FoulError, Reason, RoundEnd, RoundStart
from game.net.signatures import IsSigned, is_signed_by
from game.net.timing import COUNTDOWN, EXCERPT_TICKS, GONE_AFTER, LEAD, WakingClock
from game.replays.any_match import online_match_of

_TICKS_A_POLL = 120
"""For each player, so that a burst does not hold up the host's frame."""
_GRACE = LEAD + 90
"""The ticks that a player may play before they act on news. They play others' logs with a delay."""
_NEWS_EVERY = 30
_AHEAD, _DRIFT = TICKS_PER_SECOND // 2, 1.002
"""An honest player starts after the host does. Real clocks differ by far less than this."""
_LAG = 6
"""Seconds by which a log may be behind the host's clock."""
_MOST_WAITING = 45 * TICKS_PER_SECOND
"""Two ticks of play make up for one of waiting."""
_CALL_OFF = 3 * TICKS_PER_SECOND


class _News(NamedTuple):
    """What the host knew when a player had played so many ticks."""

    played: int
    ticks: list[int]
    """Of each log, but no further than the player's own."""
    is_decided: bool


@dataclass
class _Conduct:
    news: deque[_News] = field(default_factory=deque)
    on_time: tuple[float, int] = (0, 0)
    """The waking clock and the ticks played, when the log last kept up."""
    least_debt: float = 0
    signature: str = ""
    is_settled: bool = False


class Umpire:
    def __init__(
        self, start: RoundStart, level: Level, clock: WakingClock, is_signed: IsSigned
    ) -> None:
        self.start, self._clock, self._is_signed = start, clock, is_signed
        handlings = [one.handling for one in start.entrants]
        self.match = online_match_of(level, start.seed, handlings, COUNTDOWN, own=())
        self._logs = [RemoteLog(self.match, player) for player in range(len(handlings))]
        self._conduct = [_Conduct(on_time=(clock.seconds, 0)) for _ in handlings]
        self._began, self._missed_before = clock.now, clock.missed
        self.last_tick: int | None = None

    @property
    def tick(self) -> int:
        """By the host's clock."""
        return int((self._clock.now - self._began) * TICKS_PER_SECOND)

    @property
    def is_over(self) -> bool:
        return all(one.is_settled for one in self._conduct)

    @property
    def end(self) -> RoundEnd:
        signatures = tuple(one.signature for one in self._conduct)
        return RoundEnd(places=tuple(self.match.places), signatures=signatures)

    def call_off(self) -> None:
        self.last_tick = self.last_tick or self.tick + _CALL_OFF

    def receive(self, excerpt: Excerpt, key: str) -> None:
        """`key` is the sender's. Raises `FoulError`."""
        entrants, player = self.start.entrants, excerpt.player
        if player >= len(entrants) or entrants[player].key != key:
            raise FoulError(Reason.FORGERY)
        if excerpt.end > self.tick * _DRIFT + _AHEAD:
            raise FoulError(Reason.WRONG_CLOCK)
        if not (conduct := self._conduct[player]).is_settled:
            self._logs[player].extend(excerpt)
            conduct.signature = excerpt.signature or conduct.signature

    def excerpts(self, told: Sequence[int]) -> list[Excerpt]:
        """What follows those ticks. All end by one tick, so that no attack is taken unsent."""
        logs = [*enumerate(zip(told, (one.ticks for one in self.match.clocks), strict=True))]
        horizon = min((start for _, (start, end) in logs if start < end), default=0) + EXCERPT_TICKS
        return [
            excerpt_of(self.match, player, start, min(end, horizon))
            for player, (start, end) in logs
            if start < min(end, horizon)
        ]

    def play(self) -> Iterator[FoulError]:
        """Each of these names a player, who is to be cut."""
        for player in range(len(self._logs)):
            try:
                self._play(player)
            except FoulError as foul:
                yield foul
        for player, conduct in enumerate(self._conduct):
            if not conduct.is_settled and (reason := self._misconduct(player, conduct)):
                yield FoulError(reason, player)

    def _play(self, player: int) -> None:
        log, conduct, match = self._logs[player], self._conduct[player], self.match
        for _ in range(_TICKS_A_POLL):
            if log.advance() is None:
                break
        if match.clocks[player].is_done and not conduct.is_settled:
            entrant = self.start.entrants[player]
            doc = PlayerDoc.of(match, player, entrant.name)
            doc = doc.changed(key=entrant.key, signature=conduct.signature)
            if not is_signed_by(match.level, match.seed, player, doc, self._is_signed):
                raise FoulError(Reason.FORGERY, player)
            conduct.is_settled = True

    def cut(self, player: int) -> None:
        """Records a quit, if that player's game is still on."""
        conduct = self._conduct[player]
        if not self.match.clocks[player].is_done:
            self.match.cue(player, Cue(QUIT))
            self.match.tick_player(player)
        self._logs[player].cut()
        if not conduct.is_settled:
            conduct.signature, conduct.is_settled = "", True

    def _misconduct(self, player: int, conduct: _Conduct) -> Reason | None:
        if self.start.entrants[player].member == 0 or self.start.entrants[player].bot:
            return None  # The host cannot drop itself.
        return self._keeps_bad_time(player, conduct) or self._ignores_news(player, conduct)

    def _keeps_bad_time(self, player: int, conduct: _Conduct) -> Reason | None:
        """An honest log that is late has few ticks of play, since its player has had to wait."""
        own, clock = self.match.clocks[player], self._clock
        if self.tick - own.ticks <= _LAG * TICKS_PER_SECOND:
            conduct.on_time = clock.seconds, own.played
        since, played = conduct.on_time
        if own.played - played > 2 * _GRACE:
            return Reason.WRONG_CLOCK
        excused = (clock.missed - self._missed_before) * TICKS_PER_SECOND
        debt = own.waited - own.played / 2
        conduct.least_debt = min(conduct.least_debt, debt)
        has_stalled = clock.seconds - since > GONE_AFTER
        return (
            Reason.STALLED
            if has_stalled or debt - conduct.least_debt > _MOST_WAITING + excused
            else None
        )

    def _ignores_news(self, player: int, conduct: _Conduct) -> Reason | None:
        match, news = self.match, conduct.news
        own = match.clocks[player]
        if not news or own.played >= news[-1].played + _NEWS_EVERY:
            is_called_off = self.last_tick is not None and own.ticks >= self.last_tick
            is_decided = is_called_off or is_decided_for(match.level, match.standings, player)
            ticks = [min(one.ticks, own.ticks) for one in match.clocks]
            news.append(_News(own.played, ticks, is_decided))
        while own.played > news[0].played + _GRACE:
            if (old := news.popleft()).is_decided:
                return Reason.PLAYED_ON
            if isinstance(match, Match) and _has_untaken(match, player, old.ticks):
                return Reason.DODGED_GARBAGE
        return None


def _has_untaken(match: Match, player: int, before: Sequence[int]) -> bool:
    """An attack from before each rival's tick."""
    sent = (match.untaken_since(player, rival) for rival in range(len(before)))
    return any(at is not None and at < tick for at, tick in zip(sent, before, strict=True))
