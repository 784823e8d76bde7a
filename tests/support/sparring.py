"""What a bot does in a ticking game, alone or against another."""

from dataclasses import dataclass, field

from game.engine.inputs import Handling
from game.engine.match import Match
from game.engine.rules.attack import attack_by_phase
from game.engine.timing.events import EventKind
from game.engine.timing.ticks import TICKS_PER_SECOND
from tests.support.bots import Seat, play_in_real_time

MINUTE = 60 * TICKS_PER_SECOND
GARBAGE_AT_ONCE = 4


@dataclass
class Bout:
    match: Match
    locks: list = field(default_factory=list)
    lock_ticks: list = field(default_factory=list)

    @property
    def clears(self):
        return [lock for lock in self.locks if lock.chain.clears]

    @property
    def chains(self):
        return [len(lock.chain.clears) for lock in self.clears]

    @property
    def sent(self):
        """With what only cancelled garbage."""
        return sum(sum(attack_by_phase(lock, self.match.level.rules)) for lock in self.clears)

    def tick(self, seat):
        seat.tick()
        for event in self.match.tick()[0]:
            if event.what is EventKind.LOCK:
                self.locks.append(event.lock)
                self.lock_ticks.append(self.match.ticks)
        self.match.games[0].take_attack()


def spar(level, skill, seed, seconds, garbage_a_minute=0):
    bout = Bout(match := Match(level, seed))
    seat = Seat(match, skill)
    while not match.over and match.ticks < seconds * TICKS_PER_SECOND:
        bout.tick(seat)
        if garbage_a_minute and not match.ticks % (MINUTE * GARBAGE_AT_ONCE // garbage_a_minute):
            match.games[0].threaten(GARBAGE_AT_ONCE)
    return bout


def winner_of(level, skills, seed):
    match = Match(level, seed, [Handling()] * 2)
    play_in_real_time(match, skills, ticks=10 * MINUTE)
    return match.winner if match.over else None
