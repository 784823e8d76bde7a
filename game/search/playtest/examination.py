"""Judging a level or one stage, by letting testers play it until the verdict is plain."""

from collections.abc import Sequence
from math import ceil

from game.search.playtest import failures, reliefs
from game.search.playtest.findings import Cause, Finding, Judgement
from game.search.playtest.testers import AT_RANDOM, EXPERT, PRACTISED, UNSTEERED, Tester
from game.search.playtest.trial_runner import EARLY, LIMITS, TRIES, Steps, TrialRunner, best_of
from game.search.playtest.trials import Trial
from game.search.prover import ProofSearch

_WARM_UP = 30
"""A stage of fewer pieces may be easy on purpose."""
_UNSTEERED_PIECES, _SELF_CLEARING = 300, 0.75
"""A game plays itself if it lasts so long and clears such a share of its cells."""
_MARATHON = 4
"""Times the usual length of a game, for which the expert goes on towards a goal."""
_PROVER_STEPS = 150


class Examination(TrialRunner):
    def finding(self, people: Sequence[Tester]) -> Steps[Finding]:
        """`people` play beside the expert, who gets more tries since its failure condemns."""
        subject, played = self.subject, dict[Tester, list[Trial]]()
        for tester in (*people, EXPERT):
            tries = TRIES * (2 if tester is EXPERT and not subject.is_staged else 1)
            played[tester] = yield from self.games(
                subject.level, tester, self._length(tester), tries
            )
        found = None if subject.never_met else (yield from self._without_skill())
        found = found or (yield from self._with_skill(played))
        stage, best_games = subject.stage, [*map(best_of, played.values())]
        if (
            subject.is_staged
            and found.cause in (*reliefs.CLOCKS, Cause.NO_PROGRESS)
            and found.proof
        ):
            stage = found.proof.passed % len(subject.level.stages)
        if own := played.get(PRACTISED):
            found = found._replace(
                struggles=len(own) > 1 or failures.missed_in(own) >= failures.HURRIED
            )
        coping = [game.tester for game in best_games if self.copes(game)]
        return found._replace(
            best_games=best_games, coping=coping, alone=subject.stage, stage=stage
        )

    def _length(self, tester: Tester) -> int:
        if not self.subject.must_end or self.subject.obstacle:
            return ceil(self.pieces / 2)
        return self.pieces * (_MARATHON if tester is EXPERT and self.subject.is_scored else 1)

    def _needs_no_skill(self, game: Trial, tester: Tester) -> bool:
        subject = self.subject
        if not game.is_won or game.reason in LIMITS:
            clears_itself = game.share_cleared >= _SELF_CLEARING and game.pieces >= _WARM_UP
            gets_on = not subject.must_end or (subject.is_scored and bool(subject.progress(game)))
            return not game.is_lost and clears_itself and gets_on
        if subject.stage is None:
            return True
        is_unknown = subject.has_stack and subject.part.goals.is_about_board
        is_lesson = subject.is_puzzle or (tester is AT_RANDOM and game.pieces < _WARM_UP)
        return not (is_unknown or is_lesson)

    def _without_skill(self) -> Steps[Finding | None]:
        """Three games in a row must go well, or four of five."""
        level = self.subject.level
        hovers = any(part.rules.hovers for part in level.parts)
        for tester in (AT_RANDOM,) if hovers else (UNSTEERED, AT_RANDOM):
            good, bad = list[Trial](), 0
            while bad < 2 and len(good) < TRIES + bad:
                game = yield from self.game(level, tester, len(good) + bad, _UNSTEERED_PIECES)
                if self._needs_no_skill(game, tester):
                    good.append(game)
                else:
                    bad += 1
            if bad < 2:
                return Finding(Judgement.PLAYS_ITSELF, Cause.NO_SKILL, good[0])
        return None

    def _with_skill(self, played: dict[Tester, list[Trial]]) -> Steps[Finding]:
        subject, games = self.subject, [game for own in played.values() for game in own]
        best, won = best_of(played[EXPERT]), [game for game in games if game.is_won]
        if subject.obstacle and not won:
            return subject.obstacle._replace(proof=best)
        furthest = max(games, key=lambda game: (subject.progress(game), game is best))
        if not won and (found := failures.stalled(subject, furthest)):
            return (yield from self._proven(best)) or found
        # The others stop sooner, so that they are still playing says nothing of a marathon's end.
        if not (won or any(map(self.copes, played[EXPERT] if subject.must_end else games))):
            return (yield from self._trouble(played[EXPERT]))
        if PRACTISED in played and (found := (yield from self._for_experts(played[PRACTISED]))):
            return found
        is_under_way = subject.is_staged or (subject.suits_bot and subject.progress(best))
        if won or is_under_way or not subject.must_end:
            is_sure = subject.must_end and (bool(won) or subject.solution_wins())
            return Finding(Judgement.PLAYABLE, proof=[*won, best][0], is_certain=is_sure)
        return (yield from self._proven(best)) or Finding(Judgement.UNDECIDED, proof=best)

    def _for_experts(self, games: list[Trial]) -> Steps[Finding | None]:
        """By the practised player's games, where the expert copes."""
        best = best_of(games)
        if self.copes(best):
            return None
        if all(game.reason == "time" for game in games):
            return Finding(Judgement.FOR_EXPERTS, Cause.TIME, best)
        if self.subject.progress(best) > 1 / 2 and best.pieces >= EARLY:
            return None
        found = yield from failures.beaten_by_a_clock(self, games, PRACTISED)
        return found and found._replace(judgement=Judgement.FOR_EXPERTS)

    def _trouble(self, games: list[Trial]) -> Steps[Finding]:
        """By the expert's games, where nobody copes."""
        subject, best, found = self.subject, best_of(games), None
        if best.reason != "time":
            found = yield from failures.beaten_by_a_clock(self, games, EXPERT)
        if found and best.pieces < EARLY and subject.progress(best) < 3 / 4:
            return found
        if found and (stall := failures.stalled(subject, found.relieved)):
            found = stall._replace(proof=best, relieved=found.relieved)
        elif found:
            found = failures.beaten_late(subject, found, best) if subject.suits_bot else None
        elif best.reason in LIMITS:
            found = yield from failures.out_of_limit(self, best)
        else:
            found = failures.topped_out(subject, games)
        # The prover's keys are quicker than any hands, so its win does not excuse a time limit.
        if subject.solution_wins() or not (found and found.cause is Cause.TIME):
            found = (yield from self._proven(best)) or found
        if not found:
            return Finding(
                Judgement.PLAYABLE if subject.is_staged else Judgement.UNDECIDED, proof=best
            )
        is_guess = found.judgement is Judgement.CANNOT_BE_FINISHED and not found.is_certain
        is_open = is_guess and (subject.is_puzzle or subject.has_solution)
        return found._replace(judgement=Judgement.TOO_HARD) if is_open else found

    def _proven(self, best: Trial) -> Steps[Finding | None]:
        """By the stored solution, or where there is a queue by a short search."""
        subject, winnable = self.subject, Finding(Judgement.PLAYABLE, proof=best, is_certain=True)
        if subject.solution_wins():
            return winnable
        if subject.is_staged or subject.has_stack or not subject.part.queue:
            return None
        verdict = (yield from ProofSearch(subject.level).within(_PROVER_STEPS)).verdict
        if verdict.result == "impossible":
            return Finding(Judgement.CANNOT_BE_FINISHED, Cause.QUEUE, best, is_certain=True)
        return winnable if verdict.recording else None
