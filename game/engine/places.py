"""Who comes where in a match, and when an online one is decided for a player."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.ranking import BY_SCORE, BY_SURVIVAL, Attempt, rank, ranking
from game.engine.rules.level import Level
from game.engine.rules.lock import REACHED_GOAL, End
from game.engine.timing.ticks import TICKS_PER_SECOND

OUTLASTED, BEATEN = End(True, "outlasted"), End(False, "beaten")
STOPPED, LEFT = End(False, "stopped"), End(False, "left")
ENDLESS_RACE = 180 * TICKS_PER_SECOND
"""How long a race for points lasts if its level has no end."""
LAST_CALL = 60 * TICKS_PER_SECOND
"""Once a racer has finished, the others have as long again, and at least this."""
_LONGEST, _LONGEST_FOR_TOWERS = 1800 * TICKS_PER_SECOND, 600 * TICKS_PER_SECOND


class Standing(NamedTuple):
    attempt: Attempt
    end: End | None
    ticks: int
    """Of the match, until the game ended or until now. The attempt's leave out any waiting."""

    @property
    def is_knocked_out(self) -> bool:
        """Time runs out for all alike, however long each has waited."""
        return bool(self.end and not self.end.won and self.end.reason != "time")


def longest_round(level: Level) -> int:
    """The ticks after which an online match stops, so that its replay can be stored."""
    return _LONGEST if level.mode_traits.has_grid else _LONGEST_FOR_TOWERS


def is_endless(level: Level) -> bool:
    return level.is_open_ended and not (level.time_limit or level.piece_limit or level.queue)


def _finish_of(standings: Sequence[Standing]) -> int | None:
    """The clock at which the goal was first reached."""
    return min((one.attempt.ticks for one in standings if one.end == REACHED_GOAL), default=None)


def _battle_key(one: Standing, finish: int | None) -> tuple[float, ...]:
    attempt = one.attempt
    if one.end == REACHED_GOAL:
        return 0, attempt.ticks, -attempt.score
    if one.end == OUTLASTED:
        return (1,)
    saw_the_finish = finish is not None and attempt.ticks >= finish and one.end != LEFT
    if saw_the_finish or not one.is_knocked_out:
        return 2, not attempt.won, -attempt.score
    return 3, -one.ticks, -attempt.score


def _race_key(one: Standing, level: Level) -> tuple[float, ...]:
    """Where there is no goal, lasting to the end is no merit beside the figure played for."""
    attempt = one.attempt._replace(won=one.attempt.won and not level.is_open_ended)
    return one.end == LEFT, *rank(ranking(level), attempt)


def places_of(level: Level, standings: Sequence[Standing]) -> list[int]:
    """Each player's, from 1. Players who did equally well share one."""
    finish = _finish_of(standings)
    keys = [
        _battle_key(one, finish) if level.has_attacks else _race_key(one, level)
        for one in standings
    ]
    return [1 + sum(other < key for other in keys) for key in keys]


def last_clock(level: Level, standings: Sequence[Standing]) -> int | None:
    """The clock at which those who still play must stop, if there is one yet."""
    if (finish := _finish_of(standings)) is not None:
        return finish if level.has_attacks else finish + max(finish, LAST_CALL)
    is_for_points = not level.has_attacks and ranking(level) != BY_SURVIVAL
    return ENDLESS_RACE if is_for_points and is_endless(level) else None


def is_decided_for(level: Level, standings: Sequence[Standing], player: int) -> bool:
    """Whether that player has nothing more to play for, as far as these standings show."""
    own, others = standings[player], [*standings[:player], *standings[player + 1 :]]
    last = last_clock(level, standings)
    if own.ticks >= longest_round(level) or (last is not None and own.attempt.ticks >= last):
        return True
    if level.has_attacks:
        return all(one.is_knocked_out and one.ticks <= own.ticks for one in others)
    only_grows = is_endless(level) and ranking(level) in (BY_SCORE, BY_SURVIVAL)
    return only_grows and all(
        one.end and _race_key(own, level) < _race_key(one, level) for one in others
    )


def final_ends(level: Level, standings: Sequence[Standing], places: Sequence[int]) -> list[End]:
    """Each played on until the news came, so a game's own end may not say how it stands."""
    ends, has_finisher = [], _finish_of(standings) is not None
    for one, place in zip(standings, places, strict=True):
        assert one.end
        wins = place == 1 and places.count(1) == 1
        if wins and (one.end == STOPPED or (level.has_attacks and one.is_knocked_out)):
            ends.append(OUTLASTED)
        elif place > 1 and has_finisher:
            is_overtaken = one.end == STOPPED or (level.has_attacks and one.end.won)
            ends.append(BEATEN if is_overtaken else one.end)
        else:
            ends.append(one.end)
    return ends
