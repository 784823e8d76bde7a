"""A playtest's comparison of shapes in words, for the editor and the command line alike."""

from collections.abc import Callable

from game.engine.rules.level import Level
from game.search.playtest.fairness import (
    Fairness,
    Suggestion,
    TrialResults,
    can_be_reweighted,
    fairness_of,
    has_one_set,
    is_harsh_by_design,
)
from game.text.numbers import counted

NO_FIGURE = "–"
HARSH_BY_DESIGN = "Harsh shapes are no fault here: a game lasts well, and they are what ends it."

COMPARISONS = {
    Fairness.GENTLER: "Gentler than tetrominoes",
    Fairness.ALIKE: "About as hard as tetrominoes",
    Fairness.HARSHER: "Harsher than tetrominoes",
    Fairness.FAR_HARSHER: "Far harsher than tetrominoes",
    Fairness.UNPLAYABLE: "Unplayable",
    Fairness.UNCOMPARED: "Not compared with tetrominoes",
}


def _middle_game(results: TrialResults) -> str:
    game = results.middle_game
    return f"{game.pieces:,}+ pieces" if game.end == "stopped" else counted(game.pieces, "piece")


def _per_loss(results: TrialResults) -> str:
    pieces = results.pieces_per_loss
    return "no loss" if pieces is None else counted(round(pieces), "piece")


def _holes(results: TrialResults) -> str:
    holes = results.holes_per_piece
    return NO_FIGURE if holes is None else f"{holes:.2f} holes"


def figures(own: TrialResults) -> dict[str, Callable[[TrialResults], str]]:
    """The rows of the report's table that apply to this level, by their labels."""
    return {
        "Games lost": lambda results: f"{results.lost} of {len(results.trials)}",
        "A typical game lasted": _middle_game,
        "Played between losses": _per_loss,
        **({"Holes left per piece": _holes} if own.counts_holes else {}),
        "Well filled, on average": lambda results: f"{results.fullness:.0%}",
        "Placed cells cleared": lambda results: f"{results.share_cleared:.0%}",
    }


def harm_heading(own: TrialResults) -> str:
    return "Holes left per piece" if own.counts_holes else "Net cells added per piece"


def harm(own: TrialResults, each: float) -> str:
    return f"{each:.2f}" if own.counts_holes else f"{each:+.1f}"


def _times_as_long(longer: TrialResults, shorter: TrialResults) -> str:
    """By the pieces for each loss, which both have."""
    assert longer.pieces_per_loss is not None
    return f"{longer.pieces_per_loss / (shorter.pieces_per_loss or 1):.1f} times as long"


def reason(
    level: Level, verdict: Fairness, own: TrialResults, yardstick: TrialResults | None
) -> str:
    lost = f"The bot lost {own.lost} of {counted(len(own.trials), 'game')}"
    if not yardstick:
        return f"{lost}. The level asks for its own pieces, so no others can stand in for them."
    by_color = any(part.rules.matches_colors for part in level.parts)
    others = f"tetrominoes{' in random colours' * by_color}, under the same rules in the same well"
    if verdict is Fairness.UNPLAYABLE:
        cleared = f"{lost} and cleared {own.share_cleared:.0%} of its cells"
        return f"{cleared}; {yardstick.share_cleared:.0%} with {others}."
    if verdict is Fairness.ALIKE or not (own.lost and yardstick.lost):
        return f"{lost}, and {yardstick.lost or 'none'} with {others}."
    if verdict is Fairness.GENTLER:
        return f"{lost}. It survives {_times_as_long(own, yardstick)} as with {others}."
    return f"{lost}. With {others}, it survives {_times_as_long(yardstick, own)}."


def advice(
    level: Level, own: TrialResults, yardstick: TrialResults | None, suggestion: Suggestion | None
) -> str:
    if suggestion:
        new = suggestion.results
        gain = f"survives {_times_as_long(new, own)}" if new.lost else "loses no game"
        fairness = fairness_of(new, yardstick)
        verdict = (
            "That is still harsher than tetrominoes." if fairness.is_unfair else "That is fair."
        )
        if fairness is Fairness.GENTLER:
            verdict = "That is gentler than tetrominoes."
        return f"With the suggested weights the bot {gain}. {verdict}"
    if not fairness_of(own, yardstick).is_unfair:
        return "The weights need no change." if can_be_reweighted(level) else ""
    if is_harsh_by_design(level, own):
        return HARSH_BY_DESIGN
    if not has_one_set(level):
        return "Stages have their own shapes or weights, so none are suggested."
    return "No weights were found that help. Try a small shape among these, or a wider well."
