"""The players' logs on their way: cut into excerpts, checked, and played into a match."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import TypeVar

from game.engine.cues import TAKE, TimedCue
from game.engine.inputs import Action, TimedInput
from game.engine.match import Match
from game.engine.places import longest_round
from game.engine.timing.events import Event
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats import limits
from game.formats.checks.cues import why_unfit
from game.formats.codecs.cue_text import read_cues, write_cues
from game.formats.codecs.input_text import read_inputs, write_inputs
from game.net.messages import Excerpt, FoulError, Reason
from game.net.timing import EXCERPT_TICKS, Allowance
from game.replays.any_match import AnyMatch
from game.replays.human_pace import HARD_DROPS

_EXCERPT_CHARS = 60_000
_LOG_CHARS = 1_800_000
"""Eight logs and their level must fit into one replay."""
_KEYS, _CUES = (600, 2000), (200, 1000)
"""A second, and at once. The mouse taps a key for each cell that it passes."""
_DROP = Action.DROP, True

_T = TypeVar("_T")


def _between(log: Sequence[tuple[int, _T]], start: int, end: int) -> Iterator[tuple[int, _T]]:
    first, stop = (bisect_left(log, tick, key=itemgetter(0)) for tick in (start, end))
    return ((tick - start, entry) for tick, entry in log[first:stop])


def excerpt_of(match: AnyMatch, player: int, start: int, end: int) -> Excerpt:
    keys = write_inputs(_between(match.logs[player], start, end), 0)
    cues = write_cues(_between(match.cues[player], start, end))
    return Excerpt(player=player, start=start, end=end, keys=str(keys), cues=cues)


def _allowance(a_second: int, burst: int) -> Allowance:
    return Allowance(a_second / TICKS_PER_SECOND, burst)


class RemoteLog:
    """The log of a player on another machine, from its arrival until the match has played it."""

    def __init__(self, match: AnyMatch, player: int) -> None:
        self._match, self._player, self._clock = match, player, match.clocks[player]
        self.length = 0
        """The ticks that have arrived."""
        self._keys: deque[TimedInput] = deque()
        self._cues: deque[TimedCue] = deque()
        self._key_rate, self._cue_rate = _allowance(*_KEYS), _allowance(*_CUES)
        self._drop_rate = _allowance(HARD_DROPS.a_second, HARD_DROPS.burst)
        self._chars = self._cue_words = 0

    @property
    def backlog(self) -> int:
        return self.length - self._clock.ticks

    def _foul(self, reason: Reason) -> FoulError:
        return FoulError(reason, self._player)

    def _read(self, excerpt: Excerpt) -> tuple[list[TimedInput], list[TimedCue]]:
        """Only what is new: after a broken link, some ticks come twice."""
        match, start, ticks = self._match, excerpt.start, excerpt.end - excerpt.start
        fits = start <= self.length and excerpt.end <= longest_round(match.level) + 1
        if not (fits and 0 < ticks <= EXCERPT_TICKS):
            raise self._foul(Reason.NONSENSE)
        if len(excerpt.keys) + len(excerpt.cues) > _EXCERPT_CHARS:
            raise self._foul(Reason.FLOOD)
        try:
            keys, cues = [*read_inputs(excerpt.keys)], [*read_cues(excerpt.cues)]
        except ValueError:
            raise self._foul(Reason.NONSENSE) from None
        asked = match.level, self._player, len(match.games), True
        times = [tick for tick, _ in (*keys, *cues)]
        is_in_order = keys == sorted(keys, key=itemgetter(0)) and min(times, default=0) >= 0
        if not is_in_order or max(times, default=0) >= ticks:
            raise self._foul(Reason.NONSENSE)
        if any(why_unfit(cue, *asked) for _, cue in cues):
            raise self._foul(Reason.NONSENSE)
        return (
            [(start + tick, one) for tick, one in keys if start + tick >= self.length],
            [(start + tick, one) for tick, one in cues if start + tick >= self.length],
        )

    def extend(self, excerpt: Excerpt) -> None:
        """Raises `FoulError`."""
        keys, cues = self._read(excerpt)
        if excerpt.end <= self.length:
            return
        self._chars += len(excerpt.keys) + len(excerpt.cues)
        self._cue_words += len(excerpt.cues.split())
        if not (
            self._chars < _LOG_CHARS
            and self._cue_words < limits.CUE_WORDS - 2  # Room for a last wait or quit.
            and all(self._key_rate.spend(1, tick) for tick, _ in keys)
            and all(self._drop_rate.spend(1, tick) for tick, one in keys if one == _DROP)
            and all(self._cue_rate.spend(1, tick) for tick, _ in cues)
        ):
            raise self._foul(Reason.FLOOD)
        self._keys += keys
        self._cues += cues
        self.length = excerpt.end

    def _awaits_attack(self, rival: int) -> bool:
        match = self._match
        assert isinstance(match, Match)
        if match.can_take(self._player, rival):
            return False
        if match.clocks[rival].is_done or match.clocks[rival].ticks >= self._clock.ticks:
            raise self._foul(Reason.NONSENSE)
        return True

    def advance(self) -> list[Event] | None:
        """One tick. None if it has not arrived, or takes an attack that is yet to be played."""
        match, player, tick = self._match, self._player, self._clock.ticks
        if tick == self.length:
            return None
        if self._clock.is_done:
            raise self._foul(Reason.PLAYED_ON)
        while self._cues and self._cues[0][0] == tick:
            cue = self._cues[0][1]
            if cue.word == TAKE and self._awaits_attack(cue.numbers[0]):
                return None
            match.cue(player, self._cues.popleft()[1])
        while self._keys and self._keys[0][0] == tick:
            match.logs[player].append(key := self._keys.popleft())
            match.act(player, *key[1])
        return match.tick_player(player)

    def cut(self) -> None:
        """Forgets what has not been played."""
        self._keys.clear()
        self._cues.clear()
        self.length = self._clock.ticks
