"""What the prover has found, in a designer's words."""

from bisect import bisect_right
from collections.abc import Collection

from game.engine.goals import Goal
from game.formats.problems import in_a_list
from game.render import words
from game.search.nearness import Miss
from game.search.survey import Findings

_GRADES = "Easy", "Fair", "Hard", "Very hard", "Fiendish"
_MOST_NAMED = 5
_GRADES_FROM = 2.5, 4.0, 5.5, 8.0


def grade(difficulty: float) -> str:
    return _GRADES[bisect_right(_GRADES_FROM, difficulty)]


def solutions(found: Findings) -> str:
    text = words.counted(found.solutions, "solution")
    return text if found.complete else f"At least {text}"


def shortest(found: Findings) -> str:
    pieces = words.counted(found.shortest or 0, "piece")
    return f"Shortest win: {pieces}" if found.is_shortest else f"Shortest win found: {pieces}"


def difficulty(found: Findings) -> str:
    """More solutions could only lower it."""
    figure = found.difficulty or 0
    if not found.complete:
        return f"Difficulty: {figure} at most"
    return f"Difficulty: {figure}, {grade(figure).lower()}"


def in_short(found: Findings) -> str:
    figure = found.difficulty or 0
    if not found.complete:
        return f"{found.solutions:,}+ solutions · up to {figure}"
    return f"{solutions(found)} · {grade(figure)} {figure}"


def luck(found: Findings) -> str:
    tries = words.number(round(found.odds or 1), 9)
    return f"A player who places pieces at random wins about one try in {tries}."


def spares(places: Collection[int]) -> str:
    numbers = [str(place + 1) for place in sorted(places)]
    if len(numbers) > _MOST_NAMED:
        return f"{len(numbers):,} of its pieces are never needed"
    if len(numbers) == 1:
        return f"Piece {numbers[0]} is never needed"
    return f"It can be won without piece {in_a_list(numbers, 'or')}"


def _unmet(goal: Goal, amount: int) -> str:
    if goal.target:
        wanted = "exactly " * goal.exact + words.number(goal.target)
        return f"reaches {words.number(amount)} of {wanted}"
    if goal.traits.to_clear:
        return f"leaves {words.counted(amount, 'cell')}"
    return (
        f"leaves {words.counted(amount, 'place')} {'empty' if goal.traits.fills_well else 'wrong'}"
    )


def miss(nearest: Miss, has_stages: bool) -> str:
    parts = [_unmet(goal, amount) for goal, amount in nearest.unmet]
    text = (
        in_a_list(parts, "and") if parts else f"lasts {words.counted(len(nearest.moves), 'piece')}"
    )
    return f"The nearest miss {text}{f' in stage {nearest.stage + 1}' * has_stages}."
