"""Why a tester's games went badly, and how much that says about people."""

from math import ceil

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.search.playtest import goal_needs, reliefs
from game.search.playtest.fairness import HOPELESS
from game.search.playtest.findings import Cause, Finding, Judgement
from game.search.playtest.subject import PlaytestSubject
from game.search.playtest.testers import EXPERT, Tester
from game.search.playtest.trial_runner import EARLY, LIMITS, TRIES, Steps, TrialRunner, best_of
from game.search.playtest.trials import Trial

_AT_ONCE = 15
"""Pieces."""
_PUZZLE_PIECES, _PUZZLE_GOAL = 30, 10
"""With a smaller limit or goal, a level with a board is taken for a puzzle."""
HURRIED, _HELPLESS = 0.25, 0.75
"""Shares of the last pieces that missed their place."""
_FAR_SHORT, _FAR_SHORT_OF_A_SCORE, _FAR_SHORT_WITH_CHAINS = 3, 30, 1000
"""How many times what the expert manages a goal must ask, to be out of anyone's reach."""
_BROKEN_RULE = "failed", "too-many", "missed"
"""The reasons for a loss that better planning avoids."""


def missed_in(games: list[Trial]) -> float:
    return sum(game.missed for game in games) / len(games)


def stalled(subject: PlaytestSubject, game: Trial | None) -> Finding | None:
    """Where a game came no nearer to its goal, whatever then ended it is not the cause."""
    if not (game and (stall := game.stall)) or game.is_won:
        return None
    goal = subject.level.parts[game.passed % len(subject.level.parts)].goals[stall.condition]
    is_steady = goal_needs.is_steady(goal)
    if stall.is_dry and subject.has_stack:  # The stage before may leave what it needs.
        judgement = Judgement.UNDECIDED
    elif is_steady and stall.is_dry and not (subject.is_puzzle or subject.has_solution):
        judgement = Judgement.CANNOT_BE_FINISHED
    elif is_steady or goal_needs.is_digging(goal) or (stall.is_dry and stall.reached):
        judgement = Judgement.TOO_HARD
    else:
        judgement = Judgement.UNDECIDED
    return Finding(
        judgement, Cause.NO_PROGRESS, game, condition=stall.condition, most=stall.reached
    )


def beaten_by_a_clock(
    runner: TrialRunner, games: list[Trial], tester: Tester
) -> Steps[Finding | None]:
    """The clock without which the tester wins, or lasts far longer."""
    subject, best, longest = runner.subject, best_of(games), max(game.pieces for game in games)
    missed = missed_in(games)
    clocks = [
        cause
        for cause in reliefs.clocks_in(subject.level)
        if (missed >= HURRIED if cause is Cause.FALLING else not subject.is_staged)
    ]
    enough = ceil(longest * (3 if longest < EARLY else 1.25)) + 1
    # Where two clocks are each too fast, only taking off both helps.
    for causes in [[one] for one in clocks] + [clocks] * (len(clocks) > 1):
        level = reliefs.relieved_of(subject.level, *causes)
        for number in range(TRIES):
            game = yield from runner.game(level, tester, number, max(enough, EARLY))
            if game.is_won or game.pieces >= enough:
                return Finding(Judgement.TOO_FAST, causes[0], best, relieved=game)
    if Cause.FALLING in clocks and missed >= _HELPLESS and longest < EARLY:
        return Finding(Judgement.TOO_FAST, Cause.FALLING, best)
    return None


def beaten_late(subject: PlaytestSubject, found: Finding, best: Trial) -> Finding:
    """A clock that wins only after a while has not made the level too fast to begin."""
    if not (subject.is_steady and subject.progress(best) < 1 / 2):
        return found._replace(judgement=Judgement.TOO_HARD)
    is_by_speed = found.cause is Cause.FALLING
    return found._replace(judgement=Judgement.CANNOT_BE_FINISHED) if is_by_speed else found


def _asks_little(subject: PlaytestSubject) -> bool:
    goals = subject.part.goals
    return goals.can_be_met and max(goal.target for goal in goals) < _PUZZLE_GOAL


def _is_out_of_reach(subject: PlaytestSubject, cause: Cause, limit: int, needed: int) -> bool:
    rules = subject.part.rules
    has_trick = subject.part.board.solid or (subject.has_stack and _asks_little(subject))
    if cause is Cause.PIECES and has_trick and limit < _PUZZLE_PIECES:
        return False
    if subject.is_plain:
        return needed > limit * _FAR_SHORT
    times = _FAR_SHORT_WITH_CHAINS if rules.can_chain else _FAR_SHORT_OF_A_SCORE
    return needed > limit * times and not rules.matches_colors


def out_of_limit(runner: TrialRunner, best: Trial) -> Steps[Finding | None]:
    """The expert plays again without limits, to see how much it needs."""
    subject, cause = runner.subject, LIMITS[best.reason]

    def spent(game: Trial) -> float:
        return game.ticks / TICKS_PER_SECOND if cause is Cause.TIME else game.pieces

    limit = subject.part.time_limit if cause is Cause.TIME else subject.part.piece_limit
    if not (limit and spent(best) >= limit and subject.suits_bot):
        return None  # It was a stage's limit or the queue, or the bot is no judge of the goal.
    games = yield from runner.games(reliefs.without_limits(subject.level), EXPERT, runner.pieces)
    if found := stalled(subject, free := best_of(games)):
        return found._replace(proof=best, relieved=free)
    if not (progress := subject.progress(free)):
        found = topped_out(subject, games)
        return found and found._replace(proof=best)
    needed = max(limit + 1, ceil(spent(free) / progress))
    is_far = _is_out_of_reach(subject, cause, limit, needed)
    judgement = Judgement.CANNOT_BE_FINISHED if is_far else Judgement.TOO_HARD
    return Finding(judgement, cause, best, needed=needed)


def topped_out(subject: PlaytestSubject, games: list[Trial]) -> Finding | None:
    best, rules = best_of(games), subject.part.rules
    if subject.is_staged or not best.is_lost:
        return None
    found = Finding(Judgement.CANNOT_BE_FINISHED, Cause.STACK, best)
    if not (longest := max(game.pieces for game in games)) and not subject.has_stack:
        return found._replace(is_certain=not subject.level.depends_on_chance)
    if subject.is_puzzle or any(game.reason in _BROKEN_RULE for game in games):
        return None
    is_hopeless = all(game.share_cleared < HOPELESS for game in games)
    clears_by_rule = not rules.clear_traits.never
    if not subject.must_end:
        if longest < _AT_ONCE or (is_hopeless and clears_by_rule):
            return found._replace(judgement=Judgement.UNPLAYABLE)
        return Finding(Judgement.PLAYABLE, proof=best)
    if not subject.suits_bot:
        return None
    is_far = best.share * _FAR_SHORT < 1 and (subject.is_steady or is_hopeless)
    # Where the bot lasts a good while, a better player may last for ever.
    is_brief = is_hopeless or longest < 2 * EARLY
    has_trick = subject.has_board and _asks_little(subject)
    is_beyond_bot = has_trick or (rules.reactions and not clears_by_rule)
    is_sure = is_far and is_brief and not is_beyond_bot
    return found if is_sure else found._replace(judgement=Judgement.TOO_HARD)
