"""A puzzle's difficulty, in words."""

from bisect import bisect_right

from game.search.difficulty import Rating
from game.search.difficulty.players import PLAYERS
from game.text import numbers

GRADES = "Easy", "Fair", "Hard", "Very hard", "Fiendish"
GRADES_FROM = 0.5, 1.5, 3.0, 5.0
"""Of all but the first."""
LEGEND = "Difficulties are simulated."
"""For a screen that shows only labels."""
_RAREST_NAMED = 1_000_000


def grade(difficulty: float) -> str:
    return GRADES[bisect_right(GRADES_FROM, difficulty)]


def label(rating: Rating) -> str:
    return f"{grade(rating.difficulty)} {rating.difficulty}"


def line(rating: Rating) -> str:
    return f"Simulated difficulty: {rating.difficulty}, {grade(rating.difficulty).lower()}"


def on_its_scale(rating: Rating) -> str:
    """For a level that is seen alone, with no others to compare its figure with."""
    name = grade(rating.difficulty)
    return f"Simulated difficulty: {name.lower()}, {GRADES.index(name) + 1} of {len(GRADES)}"


def _how_often(chance: float) -> str:
    if chance > 0.6:
        return "nearly always" if chance > 0.9 else "most tries"
    tries = round(1 / chance)
    return "hardly ever" if tries > _RAREST_NAMED else f"one try in {numbers.number(tries, 9)}"


def explanation(rating: Rating) -> str:
    pairs = zip(PLAYERS, rating.chances, strict=True)
    parts = ", ".join(f"{player.name} {_how_often(chance)}" for player, chance in pairs)
    return f"How often simulated players win: {parts}."
