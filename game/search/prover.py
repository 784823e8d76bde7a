"""Proving that a level with a fixed queue can be won, or that it cannot."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.level import Level
from game.engine.match import Match
from game.engine.play import Play
from game.engine.playback import Recording
from game.engine.relevance import colors_matter
from game.search.drop_points import at_most, drops_matter, on_its_route
from game.search.exploring import winning_lines
from game.search.performing import Placement, perform

TOO_FAST = "no win that was found survives the level's speed and clock"
_OUT_OF_TIME = "time ran out"
_BY_DROPS = "a win would hang on the last few points for dropping"


class Verdict(NamedTuple):
    result: str
    """solved, impossible or unknown."""
    moves: list[Placement] = []  # noqa: RUF012 - never changed
    recording: Recording | None = None
    """Inputs that have won the real game."""
    note: str = ""


def why_unprovable(level: Level) -> str:
    if not level.mode_traits.is_provable:
        return f"the prover takes solo levels, and this is a {level.mode} level"
    if level.repeats:
        return "the stages repeat, so the game has no end to reach"
    if any(part.queue is None for part in level.parts):
        where = " in every stage" if level.stages else ""
        return f"the prover needs a fixed queue{where}; playtest an endless level instead"
    if any(part.garbage and part.garbage.every_seconds for part in level.parts):
        return "the prover knows no time, so it cannot follow garbage that comes by the clock"
    return ""


def prove(level: Level, keep_going: Callable[[], bool], *, watchable: bool = True) -> Verdict:
    """Searches until `keep_going` says no. `watchable` affects only the recording's pace."""
    if reason := why_unprovable(level):
        return Verdict("unknown", note=reason)
    if level.seed is None and any(part.garbage for part in level.parts):
        return Verdict("unknown", note="its garbage is random; fix the seed")
    if level.depends_on_chance and colors_matter(level):
        return Verdict("unknown", note="its colours are random; fix them, or fix the seed")
    return prove_from(Match(level), keep_going, watchable=watchable)


def prove_from(match: Match, keep_going: Callable[[], bool], *, watchable: bool = True) -> Verdict:
    """Whether a solo game with a fixed queue can still be won, from a piece that can move."""
    level, play, too_fast = match.level, match.games[0].play, False
    if reason := why_unprovable(level):
        return Verdict("unknown", note=reason)
    minds_drops = drops_matter(level)
    for moves in winning_lines(play, on_its_route if minds_drops else None):
        if moves:
            if recording := perform(match, moves, watchable):
                return Verdict("solved", moves, recording)
            too_fast = True
        if not keep_going():
            return Verdict("unknown", note=TOO_FAST if too_fast else _OUT_OF_TIME)
    if too_fast or _can_be_waited_out(level):
        return Verdict("unknown", note=TOO_FAST)
    return _with_most_drop_points(play, keep_going) if minds_drops else Verdict("impossible")


def _can_be_waited_out(level: Level) -> bool:
    """An endless level or stage with a time limit is also finished by waiting."""
    in_a_part = any(part.time_limit and part.aim.is_open_ended for part in level.parts)
    return in_a_part or bool(level.time_limit and level.is_open_ended)


def _with_most_drop_points(play: Play, keep_going: Callable[[], bool]) -> Verdict:
    """More points can only help, unless a score must be exact or ends a stage sooner."""
    scored = (
        goal for part in play.whole.parts for goal in part.aim if "score" in goal.traits.reads
    )
    if play.whole.stages or any(goal.exact for goal in scored):
        return Verdict("unknown", note=_BY_DROPS)
    for moves in winning_lines(play, at_most):
        if moves or not keep_going():
            return Verdict("unknown", note=_BY_DROPS if moves else _OUT_OF_TIME)
    return Verdict("impossible")
