"""A puzzle's difficulty, in words."""

from bisect import bisect_right

from game.language import decimal, joined, listed, tr, trc
from game.search.difficulty import Rating
from game.search.difficulty.players import PLAYERS

GRADES = (
    trc("a puzzle's difficulty", "Easy"),
    trc("a puzzle's difficulty", "Fair"),
    trc("a puzzle's difficulty", "Hard"),
    trc("a puzzle's difficulty", "Very hard"),
    trc("a puzzle's difficulty", "Fiendish"),
)
GRADES_FROM = 0.5, 1.5, 3.0, 5.0
"""Of all but the first."""
LEGEND = tr("Difficulties are simulated.")
"""For a screen that shows only labels."""
_RAREST_NAMED = 1_000_000
_PLAYERS = {
    "newcomer": trc("simulated player", "newcomer"),
    "casual": trc("simulated player", "casual"),
    "practised": trc("simulated player", "practised"),
}


def grade(difficulty: float) -> str:
    return GRADES[bisect_right(GRADES_FROM, difficulty)]


def label(rating: Rating) -> str:
    return joined(" ", (grade(rating.difficulty), decimal(rating.difficulty, ".1f")))


def line(rating: Rating) -> str:
    figure, name = decimal(rating.difficulty, ".1f"), grade(rating.difficulty)
    return tr("Simulated difficulty: {figure}, {grade}", figure=figure, grade=name)


def on_its_scale(rating: Rating) -> str:
    """For a level that is seen alone, with no others to compare its figure with."""
    name = grade(rating.difficulty)
    return tr(
        "Simulated difficulty: {grade}, {number} of {total}",
        grade=name,
        number=GRADES.index(name) + 1,
        total=len(GRADES),
    )


def _how_often(player: str, chance: float) -> str:
    if chance > 0.9:
        return tr("{player} nearly always", player=player)
    if chance > 0.6:
        return tr("{player} most tries", player=player)
    if (tries := round(1 / chance)) > _RAREST_NAMED:
        return tr("{player} hardly ever", player=player)
    return tr("{player} one try in {tries}", player=player, tries=tries)


def explanation(rating: Rating) -> str:
    pairs = zip(PLAYERS, rating.chances, strict=True)
    parts = listed(_how_often(_PLAYERS[player.name], chance) for player, chance in pairs)
    return tr("How often simulated players win: {chances}.", chances=parts)
