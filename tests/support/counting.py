"""The prover's count against the plain search's."""

from game.engine.match import Match
from game.engine.play.stages import play_of
from game.search.prover import has_no_goal
from game.search.prover.solution_count import SolutionCounter
from tests.support.plain_search import solutions


def subject_for(level):
    """A level without a goal is searched only as a game in progress, for a hint."""
    return Match(level) if has_no_goal(level) else level


def counts_alike(level, shares=3):
    """Gives the number of solutions."""
    plain = solutions(play_of(level))
    found = SolutionCounter(subject_for(level), shares, watchable=False, listed=1).run().findings
    shortest = min(map(len, plain), default=None)
    ours = found.solutions, found.complete, found.shortest
    assert ours == (len(plain), True, shortest), (ours, len(plain), shortest)
    assert len(found.verdict.moves) == (shortest or 0)
    return len(plain)
