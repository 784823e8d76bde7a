"""The tests that a draft must pass to become a puzzle, the cheapest first. Most of them add flaws,
and a few rule it out."""

from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from game.engine.match import Match
from game.engine.play.stages import play_of
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.documents import problems_of
from game.formats.model.level import LevelDoc
from game.formats.play.solutions import to_solution
from game.formats.rows.outlines import lying_flat
from game.language import tr
from game.puzzles.briefs import Brief, Tier
from game.puzzles.drafting.annealing import ScoredDraft
from game.puzzles.drafting.draft import Effort, cost_of
from game.puzzles.flaws import (
    DOUBTFUL,
    IDEA_IS_OPTIONAL,
    IDEA_VARIES,
    NO_TRAP,
    OFF_THE_TIER,
    UNCOUNTED,
    of_the_difficulty,
    of_the_ideas,
    of_the_look,
    of_the_solutions,
)
from game.puzzles.greedy_trial import CLUMSY_GAMES, GAMES, clumsy_wins, greedy_wins
from game.puzzles.puzzle_docs import puzzle_doc
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import PuzzleSetting
from game.search.difficulty import Rater, Rating, rater_for, survey, within_a_survey
from game.search.ideas import Idea, Motif, ideas_in
from game.search.movegen.line_inputs import Placement, inputs_for, placement_of
from game.search.prover import LineSearch
from game.search.prover.solution_count import Findings
from game.search.prover.solutions import following, key_of
from game.search.prover.spare_pieces import SparePieces, queued
from game.search.prover.successors import placements_in

_TELLING_CELLS = 6
"""The outline of a smaller board does not tell one puzzle from another."""
_STEPS_FOR_A_SHORTER_WIN, _WINS_COMPARED = 250, 6
_STEPS_FOR_SPARES = 100
_OPTIONS_A_PIECE = 30


class Rejection(Enum):
    """Why a draft gave no puzzle."""

    NO_WIN = tr("no board was found on which these shapes reach the goal")
    SHORTER = tr("the boards that were found can be won with fewer pieces")
    WRONG_WAY = tr("the boards that were found are not as easy, or as hard, as was asked")
    COPY = tr("the boards that were found are copies or mirror images of each other")


class Puzzle(NamedTuple):
    doc: LevelDoc
    """With its solution, and not yet named."""
    brief: Brief
    idea: Idea
    rating: Rating
    solutions: int
    is_counted: bool
    """Whether those are all."""
    flaws: int
    canonical_form: Hashable
    """The same for its copies and mirror images."""


Verdicts = Iterator[int | Puzzle | Rejection | None]
"""Its flaws so far after each test, None for each step of work, and at last the outcome."""


def canonical_form(level: Level) -> Hashable:
    board, grid = level.board, level.board.grid
    if any(goal.traits.fills_well for goal in level.goals):
        return lying_flat(grid.points(grid.well & ~board.solid))
    points = grid.points(board.filled)
    images = points, [(-x, y) for x, y in points]
    outline = min(tuple(sorted((x - min(one)[0], y) for x, y in one)) for one in images)
    queue = tuple(entry.shape.name for entry in level.queue or ())
    return outline if len(points) >= _TELLING_CELLS else (outline, queue)


class PuzzleCandidate:
    def __init__(
        self,
        setting: PuzzleSetting,
        brief: Brief,
        sketch: ScoredDraft,
        goals: GoalSet,
        rng: SeededRandom,
    ) -> None:
        self._setting, self._brief, self._sketch = setting, brief, sketch
        costs = sorted(cost_of(lock.chain) for lock in sketch.locks) or [0]
        self._effort, self._cost_of_an_option = Effort(), 3 + costs[0]
        board, moves = sketch.draft
        rules, queue = setting.rules, [queued(move.piece) for move in moves]
        if setting.is_tiling and rules.tray:
            rules = replace(rules, tray=len(queue))
            queue.sort(key=lambda entry: setting.shapes.index(entry.shape))
        elif brief.motif is Motif.HOLD and len(queue) > 1:
            # A piece comes a turn or two too soon, and must wait in hold.
            last = rng.between(1, len(queue) - 1)
            queue.insert(rng.between(max(0, last - 2), last - 1), queue.pop(last))
            rules = replace(rules, hold=True)
        self._level = replace(setting.level, board=board, rules=rules, queue=(*queue,), goals=goals)

    def _winning_moves(self) -> list[Placement]:
        """None, if the game would end sooner or the pieces cannot get there."""
        _, (_, moves), locks = self._sketch
        corners = [move.corner for move in moves]
        if locks:
            masks = (lock.piece.form.masks[lock.state] for lock in locks)
            corners = [
                a.cells.bit_length() - b.bit_length() for a, b in zip(locks, masks, strict=True)
            ]
        meant = [placement_of(m.piece, m.state, at) for m, at in zip(moves, corners, strict=True)]
        path = following(play_of(self._level), meant)
        return placements_in(path[-1][1]) if path else []

    def _off_the_tier(self, level: Level) -> Generator[None, None, int]:
        if self._brief.tier is Tier.FAIR or self._setting.is_grainy:
            return 0
        if self._brief.tier is Tier.EASY:
            wins = yield from greedy_wins(level, most_losses=3, most_wins=GAMES)
            if wins < GAMES - 2:
                return (GAMES - wins) * OFF_THE_TIER // 5
            return max(0, CLUMSY_GAMES * 2 // 3 - (yield from clumsy_wins(level)))
        return min(2 * OFF_THE_TIER, OFF_THE_TIER * (yield from greedy_wins(level, GAMES, 1)))

    def _spend(self, options: int) -> list[None]:
        """The steps that weighing so many moves takes."""
        self._effort.add(options * self._cost_of_an_option)
        return self._effort.steps()

    def _rated(self, rater: Rater) -> Generator[None, None, Rating]:
        steps, size, before = rater.rating(), self._setting.piece_size, 0
        try:
            while True:
                next(steps)
                yield from self._spend(3 + (rater.tree.work - before) // size)
                before = rater.tree.work
        except StopIteration as end:
            rating: Rating = end.value
            return rating

    def _flaws_of_other_wins(
        self, level: Level, idea: Idea, found: Findings
    ) -> Generator[None, None, int]:
        """Its name should be true however it is won."""
        flaws = 0
        for other in found.listed[:_WINS_COMPARED]:
            yield from self._spend(_OPTIONS_A_PIECE * len(other))
            alike = [one for one in ideas_in(level, other) if one.motif is idea.motif]
            if not alike:
                return IDEA_IS_OPTIONAL
            if (alike[0].shapes, alike[0].times) != (idea.shapes, idea.times):
                flaws = IDEA_VARIES
        return flaws

    def verdicts(self) -> Verdicts:
        flaws = self._sketch.blemishes + of_the_look(self._setting, self._level.board)
        yield flaws
        level, brief = self._level, self._brief
        if not (moves := self._winning_moves()):
            yield Rejection.NO_WIN
        ideas = ideas_in(level, moves)
        yield from self._spend(_OPTIONS_A_PIECE * brief.pieces)
        flaws += of_the_ideas(self._setting, brief, ideas)
        yield flaws
        likely = 0
        if not self._setting.by_likeness:  # There other solutions change the figure too much.
            estimate = yield from self._rated(Rater(level, [moves], is_whole=True))
            likely = of_the_difficulty(brief, estimate, is_upper_bound=True)
            yield flaws + likely
        flaws += yield from self._off_the_tier(level)
        yield flaws + likely
        yield from self._proven(moves, flaws)

    def _proven(self, moves: list[Placement], flaws: int) -> Verdicts:
        """From here on it is tested as a player would load it."""
        doc, pieces = puzzle_doc(self._setting.template, self._level), self._brief.pieces
        level = to_level(doc)
        yield None
        if doubts := {one.cause for one in problems_of(doc)} - self._setting.doubts:
            flaws += DOUBTFUL * len(doubts)
            yield flaws
        found, is_shortest = yield from _surveyed(level, pieces)
        if (found.shortest or pieces) < pieces:
            yield Rejection.SHORTER
        solutions = max(1, found.solutions)
        flaws += of_the_solutions(self._setting, self._brief, solutions)
        flaws += UNCOUNTED * (not found.complete)
        yield flaws
        rating = yield from self._rated(rater := rater_for(level, found, moves))
        if not self._brief.least <= round(10 * rating.difficulty) <= self._brief.most:
            yield Rejection.WRONG_WAY
        flaws += of_the_difficulty(self._brief, rating)
        flaws += NO_TRAP * (
            self._brief.tier is not Tier.EASY and not _has_a_trap(rater, found, moves)
        )
        yield flaws
        if not (ideas := ideas_in(level, moves)):
            yield Rejection.NO_WIN
        flaws += yield from self._flaws_of_other_wins(level, ideas[0], found)
        yield flaws
        if not is_shortest and (yield from _has_a_shorter_win(level, pieces)):
            yield Rejection.SHORTER
        spares = SparePieces(level, moves, may_guess=False)
        if (yield from spares.within(_STEPS_FOR_SPARES * found.complete)).removable:
            yield Rejection.SHORTER
        if not (recording := inputs_for(Match(level), moves, watchable=True)):
            yield Rejection.NO_WIN
            return
        doc, form = doc.changed(solution=to_solution(recording)), canonical_form(level)
        yield Puzzle(doc, self._brief, ideas[0], rating, solutions, found.complete, flaws, form)


def _surveyed(level: Level, pieces: int) -> Generator[None, None, tuple[Findings, bool]]:
    """With whether every win of fewer pieces has been looked for."""
    counter = survey(level)
    for _ in within_a_survey(counter):
        yield None
        if counter.best and counter.best.length < pieces:
            break
    return counter.findings, counter.has_searched(pieces)


def _has_a_trap(rater: Rater, found: Findings, moves: Sequence[Placement]) -> bool:
    """Whether, somewhere along the solution, the move that looks best is in no known win."""
    winning = {key_of([move]) for win in (*found.listed, moves) for move in win}
    return any(one and one.key not in winning for one in rater.tree.obvious_moves(moves))


def _has_a_shorter_win(level: Level, pieces: int) -> Generator[None, None, bool]:
    """For a level that is too large to search whole. This search also guesses."""
    search = LineSearch(replace(level, piece_limit=pieces - 1), watchable=False)
    yield from search.within(_STEPS_FOR_A_SHORTER_WIN)
    return search.result == "solved"
