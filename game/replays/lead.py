"""Who is ahead: the game that is being played, or one that was."""

from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from game.engine.ranking import BY_SURVIVAL, BY_TIME
from game.replays.review import Review
from game.replays.statistics import Statistics


class Lead(NamedTuple):
    amount: int
    """More than 0 if the player is ahead."""
    in_ticks: bool
    """Whether the amount is a time. If not, it is in `Moment.headway`."""


def _time_to(statistics: Statistics, headway: int) -> int | None:
    course = statistics.course
    at = bisect_left(course, headway, key=attrgetter("headway"))
    return course[at].clock if at < len(course) else None


def lead_over(other: Review, own: Statistics, clock: int) -> Lead:
    """In a race, the time between the two at the furthest point that both have passed; and at
    least the time since one of them went past it."""
    theirs, level = other.statistics, own.level
    if own.ranked_by == BY_SURVIVAL:
        return Lead(clock - other.playback.recording.ticks + other.doc.countdown, True)
    here, there = own.latest.headway, theirs.at(clock).headway
    if own.ranked_by != BY_TIME or level.mode_traits.has_opponent or not level.mode_traits.has_grid:
        return Lead(here - there, False)
    mine, others = _time_to(own, here) or 0, _time_to(theirs, here)
    if others is None:  # It has not come so far, and perhaps never will.
        return Lead(here - there, False)
    passed = _time_to(theirs, here + 1)
    return Lead(others - mine if passed is None else min(others - mine, passed - clock), True)
