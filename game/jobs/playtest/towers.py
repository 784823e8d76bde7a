"""A tower's playtest. It builds no tower, so it finds only what needs no judgement."""

from math import ceil, hypot
from statistics import fmean

from game.engine.inputs import Action, taps
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.engine.rules.speeds import ROW
from game.engine.timing.ticks import TICKS_PER_SECOND, pace_at
from game.physics.base_tower import CLEARANCE, TICKS_BETWEEN_PIECES
from game.physics.tower import FASTEST_FALL
from game.physics.tower_match import TowerMatch
from game.search.playtest.findings import Cause, Finding, Judgement
from game.search.playtest.goal_needs import pieces_given
from game.search.playtest.testers import EXPERT, PRACTISED, UNSTEERED, Tester
from game.search.playtest.trial_runner import Steps
from game.search.playtest.trials import Trial

_WINS, _LOSSES = 6, 7
"""Whichever comes first decides whether it plays itself."""
_MOST_PIECES = 40
_FEWEST_KEYS = 2
"""A piece that leaves no time for so many cannot be aimed."""
_TICKS_TO_AIM = EXPERT.reaction + _FEWEST_KEYS * EXPERT.key_gap
_TICKS_TO_COME = TICKS_BETWEEN_PIECES + CLEARANCE / FASTEST_FALL
_SECONDS_A_PIECE = (_TICKS_TO_AIM + _TICKS_TO_COME) / TICKS_PER_SECOND
_LUCKY_PIECES = 10
"""So few may all be tall ones."""
_LEEWAY = 3
"""A tower that stays up takes so many times the pieces of one that has each on end."""


def _unsteered(level: Level, seed: int) -> Steps[Trial]:
    match = TowerMatch(level, seed, [UNSTEERED.handling], 0)
    tower, waited = match.games[0], 0
    while not tower.end and tower.tally.pieces < _MOST_PIECES:
        waited = waited + 1 if tower.is_steered else 0
        if waited == UNSTEERED.reaction + UNSTEERED.thought:
            for one in taps(Action.DROP):
                match.apply(0, *one)
        if any(match.tick()):
            yield tower.tally.pieces
    end, reason = "stopped", ""
    if tower.end:
        end, reason = "won" if tower.end.won else "lost", tower.end.reason
    share = min(1, tower.best_height / tower.goal.target) if tower.goal.target else 0
    pieces, recording = tower.tally.pieces, Recording.of(match)
    return Trial(UNSTEERED.name, pieces, end, reason, recording, 0, share, level.rules.start_level)


def _is_too_fast_for(tester: Tester, level: Level) -> bool:
    rules = level.rules
    speed = min(FASTEST_FALL, pace_at(rules, rules.start_level).fall / ROW)
    pause = tester.reaction + tester.thought
    if rules.previews:
        pause = max(0, tester.reaction + tester.afterthought - TICKS_BETWEEN_PIECES)
    return speed * (pause + _FEWEST_KEYS * tester.key_gap) > CLEARANCE


def _short_limit(level: Level) -> Finding | None:
    tallest = max(hypot(*shape.size) for shape in level.dealt_shapes)
    needed = ceil(level.goals_in_play[0].target / tallest)
    never = Finding(Judgement.CANNOT_BE_FINISHED, is_certain=True, needed=needed)
    if needed > (pieces_given(level) or needed):
        return never._replace(cause=Cause.PIECES)
    ticks = (needed - 1) * _TICKS_TO_COME
    is_short = level.time_limit and ticks > level.time_limit * TICKS_PER_SECOND
    return never._replace(cause=Cause.TIME) if is_short else None


def _pieces_allowed(level: Level) -> int:
    """For an expert. 0 if there is no limit."""
    in_time = ceil((level.time_limit or 0) / _SECONDS_A_PIECE)
    return min(filter(None, (in_time, pieces_given(level))), default=0)


def _tight_limit(level: Level) -> Finding | None:
    """One that is too short even if every piece is stood on end."""
    shapes, allowed = level.dealt_shapes, _pieces_allowed(level)
    on_end = fmean([max(one.size) for one in shapes], [one.weight or 1 for one in shapes])
    pieces = level.goals_in_play[0].target / on_end
    if level.queue or not _LUCKY_PIECES < allowed < pieces:
        return None
    found = Finding(Judgement.CANNOT_BE_FINISHED, allowed=allowed)
    if allowed == pieces_given(level):
        return found._replace(cause=Cause.PIECES, needed=ceil(_LEEWAY * pieces))
    return found._replace(cause=Cause.TIME, needed=ceil(_LEEWAY * pieces * _SECONDS_A_PIECE))


def examined_tower(level: Level, seed: int) -> Steps[Finding]:
    good, bad = list[Trial](), list[Trial]()
    while len(bad) < _LOSSES:
        game = yield from _unsteered(level, seed + len(good) + len(bad))
        is_good = game.reason == "goal" if level.goals_in_play.can_be_met else game.end == "stopped"
        (good if is_good else bad).append(game)
        if len(good) == _WINS:
            tried = _WINS, _WINS + len(bad)
            return Finding(Judgement.PLAYS_ITSELF, Cause.NO_SKILL, good[0], unsteered=tried)
    game = bad[0]
    if _is_too_fast_for(EXPERT, level):
        return Finding(Judgement.TOO_FAST, Cause.FALLING, game)
    if found := _short_limit(level) or _tight_limit(level):
        return found._replace(proof=game)
    if _is_too_fast_for(PRACTISED, level):
        return Finding(Judgement.FOR_EXPERTS, Cause.FALLING, game)
    tried, allowed = (len(good), len(good) + _LOSSES), _pieces_allowed(level)
    return Finding(Judgement.UNDECIDED, proof=game, unsteered=tried, allowed=allowed)
