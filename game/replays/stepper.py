"""Moving through a playback: to any tick, and by single frames and pieces."""

from bisect import bisect_left, bisect_right
from time import perf_counter

from game.engine.timing.events import Event
from game.replays.any_match import AnyPlayback


class Stepper:
    """A long way is gone a little at a time, by `work`."""

    def __init__(self, playback: AnyPlayback) -> None:
        self.playback = playback
        self.target: int | None = None
        """Where it is going, until it is there."""
        self.player = playback.recording.own
        """Whose pieces it counts."""
        self._placings: list[list[int]] = [[] for _ in playback.applied]
        self._pieces_seen = [0] * len(playback.applied)
        self._wanted = 0
        """It stops short of its target once it knows so many of those ticks."""

    @property
    def pieces(self) -> int:
        return self.playback.match.games[self.player].play.tally.pieces

    @property
    def _placed_at(self) -> list[int]:
        """The first tick that shows each piece placed, as far as the game has been seen."""
        return self._placings[self.player]

    @property
    def position(self) -> int:
        return self.playback.tick if self.target is None else self.target

    @property
    def start(self) -> int:
        """After the countdown."""
        return min(self.playback.recording.countdown, self.playback.length)

    def step(self) -> list[list[Event]]:
        playback, before = self.playback, self.playback.tick
        events = playback.step()
        if playback.tick > before or playback.finished:
            for player, seen in enumerate(self._pieces_seen):
                if (pieces := playback.match.games[player].play.tally.pieces) > seen:
                    self._pieces_seen[player] = pieces
                    self._placings[player].append(before + 1)
        return events

    def go_to(self, tick: int) -> None:
        self.target, self._wanted = max(0, min(tick, self.playback.length)), 0
        self.playback.start_towards(self.target)

    def by_frames(self, count: int) -> None:
        self.go_to(max(self.start, self.position + count))

    def to_next_piece(self) -> None:
        if self._wanted:
            self._wanted += 1
        elif (at := bisect_right(self._placed_at, self.position)) < len(self._placed_at):
            self.go_to(self._placed_at[at])
        else:
            self.go_to(self.playback.length)
            self._wanted = len(self._placed_at) + 1

    def to_previous_piece(self) -> None:
        at = bisect_left(self._placed_at, self.playback.tick if self._wanted else self.position)
        self.go_to(self._placed_at[at - 1] if at else self.start)

    def _has_arrived(self) -> bool:
        is_found = 0 < self._wanted <= len(self._placed_at)
        return is_found or self.playback.finished or self.playback.tick >= self.position

    def work(self, seconds: float) -> bool:
        """Gives whether it is there."""
        deadline = perf_counter() + seconds
        while not self._has_arrived():
            if perf_counter() > deadline:
                return False
            self.step()
        self.target, self._wanted = None, 0
        return True
