"""One machine's view of a round. Its own players play at once, the others as their logs come."""

from collections.abc import Container, Iterator

from game.engine.cues import QUIT, RESUME, STOP, TAKE, WAIT, Cue
from game.engine.match import Match
from game.engine.places import is_decided_for
from game.engine.rules.level import Level
from game.engine.timing.events import Event
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.replay import PlayerDoc
from game.net.links import Network
from game.net.logs import RemoteLog, excerpt_of
from game.net.messages import Echo, Excerpt, FoulError, Reason, RoundEnd, RoundStart
from game.net.signatures import is_signed_by, signed_data
from game.net.timing import COUNTDOWN, EXCERPT_TICKS, LEAD
from game.replays.any_match import online_match_of

_LONGEST_FRAME = 15
"""In ticks. The player could not see a longer one pass, so it is logged as waiting."""
_BEHIND_THE_HOST = 30
_CAUGHT_UP = LEAD - TICKS_PER_SECOND // 2
_GET_READY = TICKS_PER_SECOND
"""Ticks between the end of a wait that was at least as long and the game going on."""
_SETTLING = 8 * TICKS_PER_SECOND
"""For a tower that is still falling at the end."""
_EVEN_BACKLOG, _LONG_BACKLOG, _MOST_STEPS = 9, 30, 120
"""A few ticks in hand let another's game move evenly between messages."""


class _OwnLog:
    def __init__(self) -> None:
        self.sent = self.echoed = 0
        self.played_by = [0]
        """For each length that the log has had."""
        self.waiting_since = self.ready_at = 0
        self.gives_up = False
        self.unseen: list[Event] = []
        """The events from before a frame that was too long."""


class RoundPlay:
    def __init__(self, start: RoundStart, level: Level, network: Network, now: float) -> None:
        self.start, self._network = start, network
        entrants, key = start.entrants, network.key.hex()
        self._own = {n: _OwnLog() for n, one in enumerate(entrants) if one.key == key}
        handlings = [one.handling for one in entrants]
        self.match = online_match_of(level, start.seed, handlings, COUNTDOWN, [*self._own])
        others = (n for n in range(len(entrants)) if n not in self._own)
        self._others = {player: RemoteLog(self.match, player) for player in others}
        self._began, self.tick = now, 0
        self.last_tick: int | None = None
        """If the host has called the round off."""
        self._end: RoundEnd | None = None
        self.is_finished = self.is_broken_off = False
        self.signatures = [""] * len(entrants)
        self._ticks_since_end = 0

    @property
    def is_on(self) -> bool:
        return not (self.is_finished or self.is_broken_off)

    @property
    def is_settling(self) -> bool:
        return self.is_finished and self._ticks_since_end < _SETTLING

    @property
    def own_players(self) -> list[int]:
        return [*self._own]

    def ticks_until_ready(self, player: int) -> int:
        """While an own player waits only to find their keys again. Otherwise it is 0."""
        return max(0, self._own[player].ready_at - self.match.clocks[player].ticks)

    def give_up(self, player: int) -> None:
        self._own[player].gives_up = True

    def player_doc(self, player: int) -> PlayerDoc:
        entrant = self.start.entrants[player]
        doc = PlayerDoc.of(self.match, player, entrant.name)
        return doc.changed(key=entrant.key, signature=self.signatures[player])

    # To and from the host.

    @property
    def received(self) -> tuple[int, ...]:
        """The ticks of each log."""
        own, others = self._own, self._others
        return tuple(
            own[n].echoed if n in own else others[n].length for n in range(len(self.match.games))
        )

    def send_again(self) -> None:
        """On a new link."""
        for log in self._own.values():
            log.sent = log.echoed

    @property
    def has_unsent(self) -> bool:
        return any(log.sent < self.match.clocks[n].ticks for n, log in self._own.items())

    def unsent(self) -> tuple[Excerpt, ...]:
        excerpts = []
        for player, log in self._own.items():
            clock, start = self.match.clocks[player], log.sent
            log.sent = min(clock.ticks, start + EXCERPT_TICKS)
            if log.sent > start:
                excerpt = excerpt_of(self.match, player, start, log.sent)
                if clock.is_done and log.sent == clock.ticks:
                    excerpt = excerpt.model_copy(update={"signature": self._signed(player)})
                excerpts.append(excerpt)
        return tuple(excerpts)

    def _signed(self, player: int) -> str:
        data = signed_data(self.match.level, self.match.seed, player, self.player_doc(player))
        self.signatures[player] = self._network.sign(data).hex()
        return self.signatures[player]

    def hear(self, echo: Echo, now: float) -> None:
        """Raises `FoulError`, as do `hear_end`, `ticks` and `hurry`."""
        self.last_tick = echo.last_tick
        late_by = echo.tick - (now - self._began) * TICKS_PER_SECOND
        if late_by > _BEHIND_THE_HOST:
            self._began -= late_by / TICKS_PER_SECOND
        for excerpt in echo.excerpts:
            if excerpt.player in self._others:
                self._others[excerpt.player].extend(excerpt)
            else:
                self._hear_own(excerpt)

    def _hear_own(self, excerpt: Excerpt) -> None:
        player, start, end = excerpt.player, excerpt.start, excerpt.end
        if not (log := self._own.get(player)) or not start <= log.echoed:
            raise FoulError(Reason.NONSENSE)
        is_played = start < end <= min(start + EXCERPT_TICKS, self.match.clocks[player].ticks)
        if not is_played or excerpt != excerpt_of(self.match, player, start, end):
            raise FoulError(Reason.FORGERY)
        log.echoed = max(end, log.echoed)

    def hear_end(self, end: RoundEnd, members: Container[int]) -> None:
        """Only the log of a player who has been dropped from the room may lack its signature."""
        entrants = self.start.entrants
        if len(end.signatures) != len(entrants):
            raise FoulError(Reason.NONSENSE)
        signed = zip(entrants, end.signatures, strict=True)
        if self.is_on and any(one.member in members and not mark for one, mark in signed):
            raise FoulError(Reason.FORGERY)
        self._end = end

    def _conclude(self, end: RoundEnd) -> None:
        match = self.match
        if not match.over or [*end.places] != match.places:
            raise FoulError(Reason.NONSENSE)
        for player, signature in enumerate(end.signatures):
            doc = self.player_doc(player).changed(signature=signature)
            asked = match.level, match.seed, player, doc, self._network.is_signed
            if signature and not is_signed_by(*asked):
                raise FoulError(Reason.FORGERY)
        self.signatures, self.is_finished = [*end.signatures], True

    def break_off(self) -> None:
        """One more tick takes in the last keys, and another the quit of a player who gave up."""
        if self.is_on:
            for player, log in self._own.items():
                self._tick_own(player)
                if log.gives_up:
                    self.match.cue(player, Cue(QUIT))
                    self._tick_own(player)
            self.is_broken_off = True

    # Time.

    def ticks(self, now: float) -> Iterator[list[list[Event]]]:
        """Plays those that are due, and gives each player's events after each."""
        due = round((now - self._began) * TICKS_PER_SECOND) - self.tick
        if due > _LONGEST_FRAME:
            self._stand_still(due - 1)
            due = 1
        for _ in range(due):
            events: list[list[Event]] = [[] for _ in self.match.games]
            if self.is_on:
                self._play_tick(events)
            elif self.is_settling:
                self._ticks_since_end += 1
                self.match.tick()
            self.tick += 1
            yield events

    def _stand_still(self, ticks: int) -> None:
        """The first tick is played, since keys may have been pressed in it."""
        self.tick += ticks
        for player in self._own if self.is_on else ():
            for _ in range(ticks):
                if self.match.clocks[player].is_done:
                    break
                self._own[player].unseen += self._tick_own(player)
                self._steer(player, stands_still=True)

    def _play_tick(self, events: list[list[Event]]) -> None:
        for player, own_log in self._own.items():
            events[player], own_log.unseen = own_log.unseen + self._tick_own(player), []
        has_moved = False
        for player, log in self._others.items():
            backlog = log.backlog
            steps = 1 + (backlog > _EVEN_BACKLOG) + max(0, backlog - _LONG_BACKLOG)
            for _ in range(min(steps, _MOST_STEPS)):
                if (own := log.advance()) is None:
                    break
                events[player] += own
                has_moved = True
        for player in self._own:
            self._steer(player, stands_still=False)
        if self._end and (self.match.over or not has_moved):
            self._conclude(self._end)

    def hurry(self) -> None:
        """Plays all that has come, when the host has gone on to something else."""
        while self.is_on and self._end:
            self._play_tick([[] for _ in self.match.games])

    def _tick_own(self, player: int) -> list[Event]:
        events, clock = self.match.tick_player(player), self.match.clocks[player]
        if len(played_by := self._own[player].played_by) == clock.ticks:
            played_by.append(clock.played)
        return events

    def _steer(self, player: int, stands_still: bool) -> None:
        """Logs the cues of the coming tick."""
        match, log, clock = self.match, self._own[player], self.match.clocks[player]
        if clock.is_done:
            return
        is_called_off = self.last_tick is not None and clock.ticks >= self.last_tick
        if log.gives_up:
            match.cue(player, Cue(QUIT))
        elif is_called_off or is_decided_for(match.level, match.standings, player):
            match.cue(player, Cue(STOP))
        self._wait_or_resume(player, stands_still)
        if isinstance(match, Match) and match.is_battle and not match.games[player].end:
            for rival in range(len(match.games)):
                while match.can_take(player, rival):
                    match.cue(player, Cue(TAKE, (rival,)))
            if match.games[match.targets[player]].end:
                match.aim(player, match.next_target(player))

    def _wait_or_resume(self, player: int, stands_still: bool) -> None:
        log, clock = self._own[player], self.match.clocks[player]
        lead = clock.played - log.played_by[log.echoed]
        if not clock.is_waiting:
            if stands_still or lead >= LEAD:
                log.waiting_since, log.ready_at = clock.ticks, 0
                self.match.cue(player, Cue(WAIT))
        elif stands_still or lead > _CAUGHT_UP:
            log.ready_at = 0
        else:
            was_long = clock.ticks - log.waiting_since >= _GET_READY
            log.ready_at = log.ready_at or clock.ticks + _GET_READY * was_long
            if clock.ticks >= log.ready_at:
                self.match.cue(player, Cue(RESUME))
