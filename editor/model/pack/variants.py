"""Another puzzle like a given one, or an easier or a harder one. This is work for a worker."""

from collections.abc import Container, Hashable, Sequence
from enum import IntEnum
from typing import NamedTuple

from game.formats import limits
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError
from game.language import shown, tr, trn
from game.puzzles.briefs import Brief, tier_of
from game.puzzles.candidates import Puzzle, canonical_form
from game.puzzles.generator import variant_generator
from game.replays.stored_moves import stored_moves
from game.search.difficulty import finished, rating_of
from game.search.ideas import ideas_in
from game.text.puzzle_titles import title

_TRIES = 3


class Wish(IntEnum):
    EASIER = -1
    ALIKE = 0
    HARDER = 1


_NONE_FOUND = {
    Wish.EASIER: tr("No easier puzzle was found"),
    Wish.ALIKE: tr("No other puzzle like it was found"),
    Wish.HARDER: tr("No harder puzzle was found"),
}


class Owned(NamedTuple):
    """A puzzle that the designer has, as far as the generator must know it to make no copy."""

    canonical_form: Hashable


def owned(levels: Sequence[LevelDoc]) -> list[Owned]:
    puzzles = (one for one in levels if one.queue and one.mode_traits.has_grid and not one.stages)
    return [Owned(canonical_form(to_level(one))) for one in puzzles]


def _grants(wish: Wish, old: Puzzle, new: Puzzle) -> bool:
    """Of two that have the same figure, the longer is the harder."""
    before, after = ((one.rating.difficulty, one.brief.pieces) for one in (old, new))
    return not wish or (after > before) - (after < before) == wish


def variant(
    source: LevelDoc, like: Puzzle, wish: Wish, seed: int, others: Sequence[Owned]
) -> Puzzle:
    """The generator only aims at a difficulty, so one that misses the wish is passed over."""
    for again in range(_TRIES):
        made = variant_generator(source, like, int(wish), seed + again, others).run().puzzles
        if not made:
            break
        if _grants(wish, like, made[0]):
            return made[0]
    raise BadInputError(_NONE_FOUND[wish])


def with_name(puzzle: Puzzle, taken: Container[str]) -> Puzzle:
    """After its idea, and by a name that is not `taken`. A worker knows no language, so call
    this in the window."""
    return puzzle._replace(doc=puzzle.doc.changed(name=shown(title(puzzle.idea, taken))))


def _as_puzzle(doc: LevelDoc) -> Puzzle:
    level = to_level(doc)
    moves = stored_moves(level, doc.solution)
    if len(moves) > limits.PUZZLE_PIECES:
        raise BadInputError(
            trn(
                "A made puzzle has at most {count} piece",
                "A made puzzle has at most {count} pieces",
                limits.PUZZLE_PIECES,
            )
        )
    ideas = ideas_in(level, moves)
    if not (ideas and (rating := finished(rating_of(level, moves)))):
        raise BadInputError(tr("Its solution does not win, so prove it first"))
    tenths, reacts = round(10 * rating.difficulty), any(idea.reaction for idea in ideas)
    brief = Brief(len(moves), tier_of(tenths), tenths, ideas[0].motif, reacts=reacts)
    return Puzzle(doc, brief, ideas[0], rating, 1, False, 0, canonical_form(level))


def variant_of_level(doc: LevelDoc, wish: Wish, seed: int, pack: Sequence[LevelDoc]) -> Puzzle:
    """For any puzzle with a stored solution, whether it was made or drawn."""
    return variant(doc, _as_puzzle(doc), wish, seed, owned(pack))
