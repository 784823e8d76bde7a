"""The places that can be told before a match is over, since nothing can change them."""

from game.engine.places import Standing
from game.engine.playback import LoggedMatch
from game.engine.ranking import BY_TIME, ranking
from game.engine.rules.lock import REACHED_GOAL


def _is_settled(match: LoggedMatch, own: Standing) -> bool:
    level, standings = match.level, match.standings
    playing = [one for one in standings if not one.end]
    if not level.has_attacks:
        is_timed = own.end == REACHED_GOAL and ranking(level) == BY_TIME
        return is_timed and all(one.attempt.ticks > own.attempt.ticks for one in playing)
    if not own.is_knocked_out or any(one.ticks <= own.ticks for one in playing):
        return False
    # Whoever was still in at the clock of a finish is placed by points instead.
    last = max(one.attempt.ticks for one in standings if one.end and one.ticks <= own.ticks)
    finishers = [*playing, *(one for one in standings if one.end == REACHED_GOAL)]
    return level.is_open_ended or all(one.attempt.ticks > last for one in finishers)


def settled_place(match: LoggedMatch, player: int) -> int:
    """From 1, or 0 while it is still open."""
    if not match.games[player].end:
        return 0
    own = match.standings[player]
    return match.places[player] if match.over or (own.end and _is_settled(match, own)) else 0
