"""One try at making a puzzle, and the tests that it must pass."""

from collections.abc import Generator, Hashable, Iterable
from dataclasses import replace
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import Point
from game.engine.play.stages import play_of
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.puzzles.dice import Dice
from game.puzzles.near_wins import looseness
from game.puzzles.piece_removal import is_under_cover
from game.puzzles.reverse_moves import ReverseMoves
from game.search.movegen.line_inputs import Placement
from game.search.prover import LineFinding
from game.search.prover.solution_count import Findings, Survey
from game.search.prover.solutions import following, plays_through
from game.search.prover.spare_pieces import Spares

MOST_SOLUTIONS = 3
_PLAIN_GRAVITIES = ("row", "none")
_PLAIN_CASCADE = "piece"


class Failure(Enum):
    """In the order in which a try meets them."""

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
    outline: Hashable
    """The same for its copies and mirror images."""


def steps_for(pieces: int) -> int:
    """The most that one search may take."""
    return int(150 * 2 ** min(5, max(0, pieces - 4)))


def rivals_of(level: Level) -> list[str]:
    """The plainer gravities, under which a puzzle that needs its own cannot be won."""
    rules = level.rules
    if rules.clear_traits.never and rules.gravity_traits.spares_any:
        return []
    others = [gravity for gravity in _PLAIN_GRAVITIES if gravity != rules.gravity]
    return others if len(others) > 1 else [*others, _PLAIN_CASCADE]


def under(level: Level, gravity: str) -> Level:
    return replace(level, rules=replace(level.rules, gravity=gravity))


def _turned_any_way(points: Iterable[Point]) -> tuple[Point, ...]:
    cells, images = list(points), []
    for number in range(8):
        cells = [(-y, x) if number != 4 else (-x, y) for x, y in cells]
        left, low = min(x for x, _ in cells), min(y for _, y in cells)
        images.append(tuple(sorted((x - left, y - low) for x, y in cells)))
    return min(images)


def outline_of(level: Level) -> Hashable:
    board, grid = level.board, level.board.grid
    if not board.filled:
        return tuple(sorted(_turned_any_way(entry.shape.cells) for entry in level.queue or ()))
    if any(goal.traits.fills_well for goal in level.aim):
        return _turned_any_way(grid.points(grid.well & ~board.solid))
    points = grid.points(board.filled)
    if not level.rules.gravity_traits.stages:
        return _turned_any_way(points)
    images = points, [(-x, y) for x, y in points]
    return min(tuple(sorted((x - min(one)[0], y) for x, y in one)) for one in images)


def _judged(level: Level, most: int = MOST_SOLUTIONS) -> Generator[None, None, Findings | Failure]:
    pieces = len(level.queue or ())
    survey = Survey(level, most=most, listed=most)
    survey.may_guess = False
    for _ in survey.within(steps_for(pieces)):
        yield None
        if survey.found > most or (survey.best and survey.best.length < pieces):
            break
    found = survey.findings
    if found.shortest and found.shortest < pieces:
        return Failure.SHORTER
    if found.solutions > most:
        return Failure.TOO_MANY
    if not found.complete:
        return Failure.TOO_FAST if survey.doubts else Failure.TOO_SLOW
    return found if found.solutions else Failure.NO_WIN


def _has_a_tuck(level: Level, moves: list[Placement]) -> bool:
    pairs = zip(plays_through(level, moves), moves, strict=False)
    return not level.rules.hovers and any(
        is_under_cover(play.board, play.board.grid.mask(move.cells)) for play, move in pairs
    )


def _needs_gravity(level: Level, found: Findings) -> Generator[None, None, bool]:
    rivals = [under(level, gravity) for gravity in rivals_of(level)]
    if any(following(play_of(rival), moves) for rival in rivals for moves in found.listed):
        return False
    for rival in rivals:
        search = LineFinding(rival)
        search.may_guess = False
        yield from search.within(steps_for(found.shortest or 0) // 10)
        if search.result == "solved":  # One that gives up has at least found no easy way.
            return False
    return bool(rivals)


def _built(
    level: Level, pieces: int, dice: Dice
) -> Generator[None, None, tuple[Level, Findings] | Failure]:
    unplayer = ReverseMoves(level, dice)
    # Each solution of its last moves would be one of the whole, so a loose ending is dropped.
    is_alike_throughout = not any(goal.lasts and goal.traits.count for goal in level.aim)
    ending = unplayer.end
    for number in range(1, pieces + 1):
        best, fewest, failure = None, MOST_SOLUTIONS + 1, Failure.NO_WIN
        for option in unplayer.earlier(ending):
            yield None
            if not (option := unplayer.finished(option) if option and number == pieces else option):
                continue
            solutions = 1
            if option.wins and looseness(unplayer.level_of(option), option.moves) >= fewest - 1:
                failure = Failure.TOO_MANY
                continue
            if option.wins and (is_alike_throughout or number == pieces):
                found = yield from _judged(unplayer.level_of(option), fewest - 1)
                if found is Failure.TOO_SLOW:
                    return found
                if isinstance(found, Failure):
                    failure = found
                    continue
                solutions = found.solutions
                if number == pieces:
                    return unplayer.level_of(option), found
            best, fewest = option, solutions
            if fewest == 1:
                break
        if not best:
            break
        ending = best
    return failure


def tried(source: Level, pieces: int, dice: Dice) -> Generator[None, None, Puzzle | Failure]:
    built = yield from _built(source, pieces, dice)
    if isinstance(built, Failure):
        return built
    level, found = built
    spares = yield from Spares(level, found.verdict.moves, may_guess=False).within(
        steps_for(pieces)
    )
    if not spares.are_all_needed:
        return Failure.SHORTER if spares.removable else Failure.TOO_SLOW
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
        outline_of(level),
    )
