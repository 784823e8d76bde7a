"""One attempt at making a puzzle, and the tests that it must pass."""

from collections.abc import Generator, Hashable
from dataclasses import replace
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.play.stages import play_of
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.formats.rows.outlines import lying_flat
from game.puzzles.near_wins import count_near_wins
from game.puzzles.piece_removal import is_under_cover
from game.puzzles.reverse_moves import ReverseMoves
from game.puzzles.seeded_random import SeededRandom
from game.search.movegen.line_inputs import Placement
from game.search.prover import LineSearch
from game.search.prover.solution_count import Findings, SolutionCounter
from game.search.prover.solutions import following, plays_through
from game.search.prover.spare_pieces import SparePieces

MOST_SOLUTIONS = 3
_PLAIN_GRAVITIES = ("row", "none")
_PLAIN_CASCADE = "piece"


class Rejection(Enum):
    """Why an attempt gave no puzzle, in the order of the tests."""

    NO_WIN = "no board was found on which these shapes reach the goal"
    TOO_MANY = f"the boards that were found have more than {MOST_SOLUTIONS} solutions"
    SHORTER = "the boards that were found can be won with fewer pieces"
    TOO_SLOW = "the boards that were found take too long to prove"
    TOO_FAST = "the wins that were found do not survive the level's speed"
    COPY = "the boards that were found are copies or mirror images of each other"


class Puzzle(NamedTuple):
    board: Board
    queue: tuple[tuple[str, tuple[str, ...]], ...]
    """Each shape's name, and the colours of its `?` cells."""
    recording: Recording
    solutions: int
    odds: Fraction
    difficulty: float
    needs_gravity: bool
    has_a_tuck: bool
    canonical_form: Hashable
    """The same for its copies and mirror images."""


def steps_for(pieces: int) -> int:
    """The most steps that one search may take."""
    return int(150 * 2 ** min(5, max(0, pieces - 4)))


def plainer_gravities(level: Level) -> list[str]:
    """The plainer gravities, under which a puzzle that needs its own cannot be won."""
    rules = level.rules
    if rules.clear_traits.never and rules.gravity_traits.spares_any:
        return []
    others = [gravity for gravity in _PLAIN_GRAVITIES if gravity != rules.gravity]
    return others if len(others) > 1 else [*others, _PLAIN_CASCADE]


def _canonical_form(level: Level) -> Hashable:
    board, grid = level.board, level.board.grid
    if not board.filled:
        return tuple(sorted(lying_flat(entry.shape.cells) for entry in level.queue or ()))
    if any(goal.traits.fills_well for goal in level.goals):
        return lying_flat(grid.points(grid.well & ~board.solid))
    points = grid.points(board.filled)
    if not level.rules.gravity_traits.movements:
        return lying_flat(points)
    images = points, [(-x, y) for x, y in points]
    return min(tuple(sorted((x - min(one)[0], y) for x, y in one)) for one in images)


def _count_solutions(level: Level, most: int) -> Generator[None, None, Findings | Rejection]:
    pieces = len(level.queue or ())
    counter = SolutionCounter(level, most=most, listed=most)
    counter.may_guess = False
    for _ in counter.within(steps_for(pieces)):
        yield None
        if counter.found > most or (counter.best and counter.best.length < pieces):
            break
    found = counter.findings
    if found.shortest and found.shortest < pieces:
        return Rejection.SHORTER
    if found.solutions > most:
        return Rejection.TOO_MANY
    if not found.complete:
        return Rejection.TOO_FAST if counter.doubts else Rejection.TOO_SLOW
    return found if found.solutions else Rejection.NO_WIN


def _has_a_tuck(level: Level, moves: list[Placement]) -> bool:
    pairs = zip(plays_through(level, moves), moves, strict=False)
    return not level.rules.hovers and any(
        is_under_cover(play.board, play.board.grid.mask(move.cells)) for play, move in pairs
    )


def _needs_gravity(level: Level, found: Findings) -> Generator[None, None, bool]:
    rules = (replace(level.rules, gravity=one) for one in plainer_gravities(level))
    plainer = [replace(level, rules=one) for one in rules]
    if any(following(play_of(other), moves) for other in plainer for moves in found.listed):
        return False
    for other in plainer:
        search = LineSearch(other)
        search.may_guess = False
        yield from search.within(steps_for(found.shortest or 0) // 10)
        if search.result == "solved":  # One that gives up has at least found no easy way.
            return False
    return bool(plainer)


def _built(
    level: Level, pieces: int, rng: SeededRandom
) -> Generator[None, None, tuple[Level, Findings] | Rejection]:
    reverse = ReverseMoves(level, rng)
    # Every solution of the last moves also solves the puzzle, so they are counted at each step.
    is_alike_throughout = not any(goal.lasts and goal.traits.count for goal in level.goals)
    endgame = reverse.end
    for number in range(1, pieces + 1):
        best, fewest, rejection = None, MOST_SOLUTIONS + 1, Rejection.NO_WIN
        for option in reverse.earlier(endgame):
            yield None
            if not (option := reverse.finished(option) if option and number == pieces else option):
                continue
            solutions = 1
            if (
                option.wins
                and count_near_wins(reverse.level_of(option), option.moves) >= fewest - 1
            ):
                rejection = Rejection.TOO_MANY
                continue
            if option.wins and (is_alike_throughout or number == pieces):
                found = yield from _count_solutions(reverse.level_of(option), fewest - 1)
                if found is Rejection.TOO_SLOW:
                    return found
                if isinstance(found, Rejection):
                    rejection = found
                    continue
                solutions = found.solutions
                if number == pieces:
                    return reverse.level_of(option), found
            best, fewest = option, solutions
            if fewest == 1:
                break
        if not best:
            break
        endgame = best
    return rejection


def attempt_puzzle(
    source: Level, pieces: int, rng: SeededRandom
) -> Generator[None, None, Puzzle | Rejection]:
    built = yield from _built(source, pieces, rng)
    if isinstance(built, Rejection):
        return built
    level, found = built
    spares = yield from SparePieces(level, found.verdict.moves, may_guess=False).within(
        steps_for(pieces)
    )
    if not spares.are_all_needed:
        return Rejection.SHORTER if spares.removable else Rejection.TOO_SLOW
    assert found.verdict.recording and found.odds and found.difficulty is not None
    return Puzzle(
        level.board,
        tuple((entry.shape.name, entry.colors) for entry in level.queue or ()),
        found.verdict.recording,
        found.solutions,
        found.odds,
        found.difficulty,
        (yield from _needs_gravity(level, found)),
        _has_a_tuck(level, found.verdict.moves),
        _canonical_form(level),
    )
