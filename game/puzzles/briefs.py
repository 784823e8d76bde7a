"""What each puzzle of a pack should be like, so that the pack teaches first and then tests."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from game.engine.pieces.shapes import Shape
from game.engine.rules.reactions.reaction import MARK
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import PuzzleSetting
from game.search.difficulty import HARDEST
from game.search.ideas import Motif


class Tier(IntEnum):
    """The thirds of a pack."""

    EASY = 0
    """The obvious moves win."""
    FAIR = 1
    HARD = 2
    """The obvious moves lose."""


class Brief(NamedTuple):
    pieces: int
    tier: Tier
    tenths: int
    """The difficulty to aim for."""
    motif: Motif
    shapes: tuple[int, ...] = ()
    """Those that its queue must have, by their numbers among the shapes that are dealt."""
    reacts: bool = False
    """Whether it should use one of the level's reactions, whatever its motif."""
    least: int = 0
    """The tenths that it must reach, where the designer asked for a harder one."""
    most: int = 10 * HARDEST


TENTHS = {Tier.EASY: (0, 3), Tier.FAIR: (7, 17), Tier.HARD: (22, 34)}
_M = Motif
_BY_FIT = {
    Tier.EASY: (_M.ALL_AT_ONCE, _M.REACTION, _M.CHAIN, _M.COMBO),
    Tier.FAIR: (_M.TWICE, _M.TUCK, _M.HOLD, _M.SPIN, _M.CHAIN, _M.ROOF),
    Tier.HARD: (_M.SACRIFICE, _M.CHAIN, _M.TWICE, _M.SPIN, _M.HOLD, _M.TUCK),
}
_BY_LIKENESS = {
    Tier.EASY: (_M.MATCH, _M.REACTION, _M.CHAIN, _M.COMBO, _M.TWICE),
    Tier.FAIR: (_M.CHAIN, _M.TWICE, _M.HOLD, _M.SACRIFICE),
    Tier.HARD: (_M.SACRIFICE, _M.CHAIN, _M.HOLD, _M.TWICE),
}
_OF_TILINGS = {
    Tier.EASY: (_M.FIT, _M.FLIP, _M.EMBRACE),
    Tier.FAIR: (_M.EMBRACE, _M.FLIP),
    Tier.HARD: (_M.CORE, _M.FLIP, _M.EMBRACE),
}
_PIECES_AROUND_A_CORE = 5


def _is_chiral(shape: Shape) -> bool:
    return all(set(pose.cells) != set(shape.mirrored_poses[0].cells) for pose in shape.poses)


def _is_possible(motif: Motif, setting: PuzzleSetting, pieces: int) -> bool:
    rules = setting.rules
    turns = any(len(shape.poses) > 1 and shape.turn == "rotate" for shape in setting.shapes)
    has_cover = not (rules.hovers or rules.gravity_traits.packs_columns)
    changes = (change.kind for one in rules.reactions for change in one.changes)
    clears = not rules.clear_traits.never or MARK in changes
    by_reactions = rules.clear_traits.never and setting.has_reactions
    may_wait = clears and not setting.wants_a_combo
    return {
        _M.SPIN: has_cover and turns,
        _M.TUCK: has_cover and pieces > 1,
        _M.ROOF: has_cover and pieces > 1 and may_wait,
        _M.HOLD: setting.may_hold and pieces > 1,
        _M.TWICE: setting.has_reactions,
        _M.REACTION: setting.has_reactions and not by_reactions,
        _M.MATCH: not by_reactions,
        _M.CHAIN: rules.can_chain and clears,
        _M.SACRIFICE: pieces > 1 and may_wait,
        _M.COMBO: 1 < pieces < 5 and clears and not by_reactions,
        _M.ALL_AT_ONCE: may_wait,
        _M.FLIP: rules.flip and any(map(_is_chiral, setting.shapes)),
        _M.CORE: pieces >= _PIECES_AROUND_A_CORE,
        _M.EMBRACE: pieces > 1,
    }.get(motif, True)


def motif_for(
    setting: PuzzleSetting, tier: Tier, pieces: int, used: Sequence[Motif], turn: int = 0
) -> Motif:
    """Of those that suit the tier, one that has been `used` least. The `turn` decides which."""
    if setting.wants_spins:
        return _M.SPIN
    table = _OF_TILINGS if setting.is_tiling else _BY_LIKENESS if setting.by_likeness else _BY_FIT
    possible = [one for one in table[tier] if _is_possible(one, setting, pieces)]
    turn %= len(possible) or 1
    possible = possible[turn:] + possible[:turn]
    if tier is not Tier.HARD:  # A level's reactions are its point, so they are shown first.
        possible.sort(key=lambda motif: motif not in (_M.REACTION, _M.TWICE))
    return min(possible or [_M.MATCH if setting.by_likeness else _M.FIT], key=used.count)


def tier_of(tenths: int) -> Tier:
    return min(Tier, key=lambda tier: min(abs(tenths - end) for end in TENTHS[tier]))


def _shapes_due(setting: PuzzleSetting, places: int, rng: SeededRandom) -> list[int]:
    """Half of each shape's fair share. Where that is too many for the places, a sample."""
    weights = [shape.weight for shape in setting.shapes]
    due = [
        (copy, number)
        for number, weight in rng.shuffled(enumerate(weights))
        for copy in range(-(-places * weight // (2 * sum(weights))))
    ]
    most = places if len(weights) <= places else places // 3
    return [number for _, number in sorted(due, key=lambda one: one[0])[:most]]


def briefs_for(
    setting: PuzzleSetting, levels: int, pieces: tuple[int, int], seed: int
) -> list[Brief]:
    first, last = pieces
    lengths = [first + (last - first + 1) * number // levels for number in range(levels)]
    if levels <= last - first:
        lengths = [first + (last - first) * n // max(1, levels - 1) for n in range(levels)]
    third = -(-levels // 3) if levels > 2 else levels - 1
    tiers = [Tier.EASY] * third + [Tier.FAIR] * (levels - 2 * third) + [Tier.HARD] * third
    due = _shapes_due(setting, sum(lengths), rng := SeededRandom(seed, -1))
    briefs, turns = list[Brief](), [rng.below(60) for _ in Tier]
    for number, (length, tier) in enumerate(zip(lengths, tiers, strict=True)):
        low, high = TENTHS[tier]
        place, count = number - tiers.index(tier), tiers.count(tier)
        tenths = low + (high - low) * place // (count - 1) if count > 1 else (low + high) // 2
        used = [one.motif for one in briefs for _ in range(3 if one.tier is tier else 1)]
        motif = motif_for(setting, tier, length, used, turns[tier])
        start, end = (len(due) * sum(lengths[:n]) // sum(lengths) for n in (number, number + 1))
        # A new idea is first shown by itself, and later joined to the reactions.
        is_joined = tier is Tier.HARD and not place % 2
        reacts = motif in (_M.REACTION, _M.TWICE) or (is_joined and setting.has_reactions)
        briefs.append(Brief(length, tier, tenths, motif, tuple(due[start:end]), reacts))
    return briefs
