"""Proving that a level with a fixed queue can be won, or that it cannot."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.level import Level
from game.engine.match import Match
from game.engine.playback import Recording
from game.engine.relevance import colors_matter
from game.search.exploring import winning_lines
from game.search.performing import Placement, perform

TOO_FAST = "no win that was found survives the level's speed and clock"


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
    if level.queue is None:
        return "the prover needs a fixed queue; playtest an endless level instead"
    return ""


def prove(level: Level, keep_going: Callable[[], bool], *, watchable: bool = True) -> Verdict:
    """Searches until `keep_going` says no. `watchable` affects only the recording's pace."""
    if reason := why_unprovable(level):
        return Verdict("unknown", note=reason)
    if level.depends_on_chance and colors_matter(level.rules, level.goal.traits):
        return Verdict("unknown", note="its colours are random; fix them, or fix the seed")
    return prove_from(Match(level), keep_going, watchable=watchable)


def prove_from(match: Match, keep_going: Callable[[], bool], *, watchable: bool = True) -> Verdict:
    """Whether a solo game with a fixed queue can still be won, from a piece that can move."""
    level, too_fast = match.level, False
    for moves in winning_lines(match.games[0].play):
        if moves:
            if recording := perform(match, moves, watchable):
                return Verdict("solved", moves, recording)
            too_fast = True
        if not keep_going():
            break
    else:
        # An endless level with a time limit is also finished by waiting.
        if not too_fast and not (level.time_limit and level.goal.traits.is_open_ended):
            return Verdict("impossible")
        too_fast = True
    return Verdict("unknown", note=TOO_FAST if too_fast else "time ran out")
