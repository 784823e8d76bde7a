"""A playtest's comparison of shapes in words, for the editor and the command line alike."""

from collections.abc import Callable

from game.engine.rules.level import Level
from game.language import decimal, percent, sentences, tr, trn
from game.search.playtest.fairness import (
    Fairness,
    Suggestion,
    TrialResults,
    can_be_reweighted,
    fairness_of,
    has_one_set,
    is_harsh_by_design,
)

NO_FIGURE = "–"
HARSH_BY_DESIGN = tr(
    "Harsh shapes are no fault here: a game lasts well, and they are what ends it."
)

COMPARISONS = {
    Fairness.GENTLER: tr("Gentler than tetrominoes"),
    Fairness.ALIKE: tr("About as hard as tetrominoes"),
    Fairness.HARSHER: tr("Harsher than tetrominoes"),
    Fairness.FAR_HARSHER: tr("Far harsher than tetrominoes"),
    Fairness.UNPLAYABLE: tr("Unplayable"),
    Fairness.UNCOMPARED: tr("Not compared with tetrominoes"),
}


def _pieces(count: int) -> str:
    return trn("{count} piece", "{count} pieces", count)


def _middle_game(results: TrialResults) -> str:
    game = results.middle_game
    if game.end == "stopped":
        return trn("{count}+ piece", "{count}+ pieces", game.pieces)
    return _pieces(game.pieces)


def _per_loss(results: TrialResults) -> str:
    pieces = results.pieces_per_loss
    return tr("no loss") if pieces is None else _pieces(round(pieces))


def _holes(results: TrialResults) -> str:
    holes = results.holes_per_piece
    return NO_FIGURE if holes is None else tr("{average} holes", average=decimal(holes, ".2f"))


def figures(own: TrialResults) -> dict[str, Callable[[TrialResults], str]]:
    """The rows of the report's table that apply to this level, by their labels."""
    return {
        tr("Games lost"): lambda results: tr(
            "{lost} of {games}", lost=results.lost, games=len(results.trials)
        ),
        tr("A typical game lasted"): _middle_game,
        tr("Played between losses"): _per_loss,
        **({tr("Holes left per piece"): _holes} if own.counts_holes else {}),
        tr("Well filled, on average"): lambda results: percent(results.fullness),
        tr("Placed cells cleared"): lambda results: percent(results.share_cleared),
    }


def harm_heading(own: TrialResults) -> str:
    return tr("Holes left per piece") if own.counts_holes else tr("Net cells added per piece")


def harm(own: TrialResults, each: float) -> str:
    return decimal(each, ".2f" if own.counts_holes else "+.1f")


def _times_as_long(longer: TrialResults, shorter: TrialResults) -> str:
    """By the pieces for each loss, which both have."""
    assert longer.pieces_per_loss is not None
    return decimal(longer.pieces_per_loss / (shorter.pieces_per_loss or 1), ".1f")


def _comparison(verdict: Fairness, own: TrialResults, yardstick: TrialResults) -> str:
    if verdict is Fairness.UNPLAYABLE:
        return tr(
            "It cleared {share} of its cells; {usual} with tetrominoes, "
            "under the same rules in the same well.",
            share=percent(own.share_cleared),
            usual=percent(yardstick.share_cleared),
        )
    if not yardstick.lost:
        return tr("It lost none with tetrominoes, under the same rules in the same well.")
    if verdict is Fairness.ALIKE or not own.lost:
        return tr(
            "It lost {lost} with tetrominoes, under the same rules in the same well.",
            lost=yardstick.lost,
        )
    if verdict is Fairness.GENTLER:
        return tr(
            "It survives {factor} times as long as with tetrominoes, "
            "under the same rules in the same well.",
            factor=_times_as_long(own, yardstick),
        )
    return tr(
        "With tetrominoes, under the same rules in the same well, "
        "it survives {factor} times as long.",
        factor=_times_as_long(yardstick, own),
    )


def reason(
    level: Level, verdict: Fairness, own: TrialResults, yardstick: TrialResults | None
) -> str:
    lost = trn(
        "The bot lost {lost} of {count} game.",
        "The bot lost {lost} of {count} games.",
        len(own.trials),
        lost=own.lost,
    )
    if not yardstick:
        return sentences(
            lost, tr("The level asks for its own pieces, so no others can stand in for them.")
        )
    by_color = any(part.rules.matches_colors for part in level.parts)
    colors = tr("The tetrominoes came in random colours.") if by_color else ""
    return sentences(lost, _comparison(verdict, own, yardstick), colors)


def advice(
    level: Level, own: TrialResults, yardstick: TrialResults | None, suggestion: Suggestion | None
) -> str:
    if suggestion:
        new = suggestion.results
        gain = tr("With the suggested weights the bot loses no game.")
        if new.lost:
            gain = tr(
                "With the suggested weights the bot survives {factor} times as long.",
                factor=_times_as_long(new, own),
            )
        fairness = fairness_of(new, yardstick)
        verdict = (
            tr("That is still harsher than tetrominoes.")
            if fairness.is_unfair
            else tr("That is fair.")
        )
        if fairness is Fairness.GENTLER:
            verdict = tr("That is gentler than tetrominoes.")
        return sentences(gain, verdict)
    if not fairness_of(own, yardstick).is_unfair:
        return tr("The weights need no change.") if can_be_reweighted(level) else ""
    if is_harsh_by_design(level, own):
        return HARSH_BY_DESIGN
    if not has_one_set(level):
        return tr("Stages have their own shapes or weights, so none are suggested.")
    return tr("No weights were found that help. Try a small shape among these, or a wider well.")
