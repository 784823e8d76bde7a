"""A puzzle's idea, as its first hint."""

from collections.abc import Sequence

from game.language import all_of, capitalized, sentences, tr, trc, trn
from game.search.ideas import Idea, Motif, Occasion
from game.search.triggers import Trigger, Way

_MOST_LISTED = 3


def _of_a_motif(motif: Motif, piece: str, times: int) -> str:
    # Translators: In hints, {piece} is one of "this piece", "piece 3", "piece 3 (T)" and "piece T".
    return {
        Motif.SPIN: tr(
            "A spin: {piece} cannot drop into its place. Lower it close by, and turn it there.",
            piece=piece,
        ),
        Motif.HOLD: tr("The order matters: put {piece} in hold, and play it later.", piece=piece),
        Motif.TUCK: tr(
            "A tuck: lower {piece} beside an overhang, and slide it underneath.", piece=piece
        ),
        Motif.CHAIN: tr(
            "A chain of {number}: {piece} makes a clear, and each clear brings on the next.",
            number=times,
            piece=piece,
        ),
        Motif.SACRIFICE: tr(
            "A sacrifice: pass up an easy clear, and put {piece} elsewhere.", piece=piece
        ),
        Motif.ROOF: tr("Cover a hole on purpose, with {piece}.", piece=piece),
        Motif.ALL_AT_ONCE: tr(
            "All at once: nothing clears until {piece}, which clears {number} together.",
            piece=piece,
            number=times,
        ),
        Motif.COMBO: tr("Clear after clear: every piece clears something."),
        Motif.CORE: tr("{piece} lies in the middle, and touches no edge.", piece=piece),
        Motif.EMBRACE: tr("These two lock into each other."),
        Motif.FLIP: tr("{piece} goes in flipped, as its mirror image.", piece=piece),
        Motif.MATCH: tr("Like with like: lay each piece beside the cells that match it."),
        Motif.FIT: tr("There is no trick: each piece has a place where it fits."),
    }[motif]


def _of_a_reaction(trigger: Trigger, piece: str, amount: int) -> str:
    name = trigger.name
    match trigger.way:
        case Way.BLAST:
            return trn(
                "{piece} has to set off {count} “{name}” cell.",
                "{piece} has to set off {count} “{name}” cells.",
                amount, piece=piece, name=name,
            )  # fmt: skip
        case Way.CLEAR:
            return trn(
                "{piece} has to make a clear that reaches {count} “{name}” cell.",
                "{piece} has to make a clear that reaches {count} “{name}” cells.",
                amount, piece=piece, name=name,
            )  # fmt: skip
        case Way.MERGE:
            return trn(
                "{piece} has to bring about {count} merge.",
                "{piece} has to bring about {count} merges.",
                amount, piece=piece,
            )  # fmt: skip
        case Way.CALLOUT:
            return tr("{piece} has to set off “{name}”.", piece=piece, name=name)
    return tr("{piece} has to put “{name}” to work.", piece=piece, name=name)


def _of_the_later(idea: Idea, later: Sequence[Occasion]) -> str:
    if not (count := len(later)):
        return ""
    if idea.motif is Motif.EMBRACE:
        return trn(
            "The same goes for {count} more pair.", "The same goes for {count} more pairs.", count
        )
    numbers = sorted(one.number for one in later)
    if all(numbers) and count <= _MOST_LISTED:
        pieces = trn(
            "piece {numbers}", "pieces {numbers}", count, numbers=all_of(map(str, numbers))
        )
    else:
        pieces = trn("{count} more piece", "{count} more pieces", count)
    # Translators: {pieces} is "pieces 2 and 4" or "5 more pieces".
    if idea.trigger and idea.trigger.way in (Way.BLAST, Way.CLEAR, Way.MERGE):
        return trn(
            "{count} more follows, with {pieces}.",
            "{count} more follow, with {pieces}.",
            sum(one.amount for one in later),
            pieces=pieces,
        )
    return tr("The same goes for {pieces}.", pieces=pieces)


def _piece(number: int, shape: str, is_pictured: bool) -> str:
    """What a hint calls it. A piece from a tray has no number."""
    if number and (is_pictured or not shape):
        return trc("in a hint", "piece {number}", number=number)
    if number:
        return trc("in a hint", "piece {number} ({shape})", number=number, shape=shape)
    if is_pictured:
        return trc("in a hint", "this piece")
    if shape:
        return trc("in a hint", "piece “{shape}”", shape=shape)
    return trc("in a hint", "one piece")


def hint(idea: Idea, is_pictured: bool = False) -> str:
    """It also tells a player who has won what the puzzle was about. It `is_pictured` where its
    pieces are drawn beside it."""
    first, *later = idea.occasions or (Occasion((), 0, ()),)
    shape, other, *_ = *idea.shapes, "", ""
    piece = _piece(first.number, shape, is_pictured)
    if idea.trigger:
        said = _of_a_reaction(idea.trigger, piece, first.amount)
    elif idea.motif is Motif.EMBRACE and not is_pictured:
        said = tr("“{shape}” and “{other}” lock into each other.", shape=shape, other=other)
    else:
        said = _of_a_motif(idea.motif, piece, idea.times)
    return sentences(capitalized(said), _of_the_later(idea, later))


def when_needed(moves_before: int) -> str:
    if not moves_before:
        return tr("That is your next move.")
    return trn(
        "Place {count} other piece first.", "Place {count} other pieces first.", moves_before
    )
