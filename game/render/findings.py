"""What the prover has found, in a designer's words."""

from bisect import bisect_right

from game.render import words
from game.search.survey import Findings

_GRADES = "Easy", "Fair", "Hard", "Very hard", "Fiendish"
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
