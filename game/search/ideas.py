"""What a solution is about: the things in it that a player has to see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from game.engine.board.specials import Special
from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Pose
from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock, lock_piece
from game.engine.rules.reactions.reaction import Reaction
from game.search.difficulty.glance import DROPPED, SPUN, TUCKED, goes_by_likeness, holes, way_in
from game.search.difficulty.options import OptionTree
from game.search.movegen.line_inputs import Placement
from game.search.prover.solutions import following, key_of

_LONG_CHAIN, _SIDES_OF_AN_EMBRACE = 4, 4
_MOST_REORDERED = 12
"""The orders of more moves are too many to try."""


class Motif(Enum):
    """The kinds of idea, the most striking first."""

    SPIN = auto()
    HOLD = auto()
    TUCK = auto()
    TWICE = auto()
    """A reaction is set off more than once."""
    CHAIN = auto()
    SACRIFICE = auto()
    """The obvious clear is passed up."""
    ROOF = auto()
    """A hole is covered on purpose."""
    REACTION = auto()
    ALL_AT_ONCE = auto()
    COMBO = auto()
    CORE = auto()
    """Of a tiling: one piece touches no edge."""
    EMBRACE = auto()
    """Of a tiling: two pieces lock into each other."""
    FLIP = auto()
    MATCH = auto()
    FIT = auto()


class Portrait(NamedTuple):
    """One dealt piece, without its well."""

    pose: Pose
    colors: tuple[str, ...]
    specials: tuple[Special | None, ...]


class Idea(NamedTuple):
    motif: Motif
    shapes: tuple[str, ...] = ()
    """The names of those that it is about."""
    times: int = 0
    """The phases of a chain, the firings of a reaction, or the clears made at once."""
    reaction: str = ""
    portraits: tuple[Portrait, ...] = ()
    """One for each of the `shapes`, since a player may not know them by name."""


def _about(motif: Motif, *pieces: Piece, times: int = 0) -> Idea:
    portraits = tuple(Portrait(one.form.poses[0], one.colors, one.specials) for one in pieces)
    return Idea(motif, tuple(one.form.shape.name for one in pieces), times, "", portraits)


class _Turn(NamedTuple):
    before: Play
    lock: Lock
    way: int
    holds: bool

    @property
    def piece(self) -> Piece:
        return self.lock.piece


def _turns(level: Level, moves: Sequence[Placement]) -> list[_Turn]:
    before, turns = play_of(level), []
    for after, line in following(before, moves):
        piece, state, corner, board = line.piece, line.state, line.corner, before.board
        spin = line.spin or 0
        lock = lock_piece(before.level, board, before.tally, piece, state, corner, False, spin)
        way = DROPPED if before.hovers else way_in(board, piece, state, corner)
        must_spin = spin and any("spins" in goal.traits.reads for goal in before.level.goals)
        turns.append(_Turn(before, lock, SPUN if must_spin else way, bool(line.hold)))
        before = after
    return turns


def is_striking(reaction: Reaction) -> bool:
    """As a blast is, and the trickling of sand is not."""
    return bool(reaction.say or (reaction.name and any(test.specials for test in reaction.tests)))


def firings_in(lock: Lock, reactions: Sequence[Reaction]) -> list[str]:
    """The names of the striking reactions, one for each time that a player sees one go off."""
    fired = (one for step in lock.chain.reacted for one in step.firings if one.times)
    own = (reactions[one.reaction] for one in fired)
    return [one.name or one.say for one in own if is_striking(one)]


def _reactions(turns: Sequence[_Turn]) -> Iterator[Idea]:
    fired = Counter(n for turn in turns for n in firings_in(turn.lock, turn.before.rules.reactions))
    for name, times in fired.most_common(1):
        yield Idea(Motif.TWICE if times > 1 else Motif.REACTION, times=times, reaction=name)


def _hold(level: Level, moves: Sequence[Placement], turns: Sequence[_Turn]) -> Iterator[Idea]:
    held = next((turn.before.piece for turn in turns if turn.holds), None)
    if held and level.rules.hold and not (level.rules.tray or level.stages):
        without = replace(level, rules=replace(level.rules, hold=False))
        if not following(play_of(without), moves, any_order=len(moves) <= _MOST_REORDERED):
            yield _about(Motif.HOLD, held)


def _sacrifice(level: Level, moves: Sequence[Placement], turns: Sequence[_Turn]) -> Iterator[Idea]:
    tree = OptionTree(level, {turn.lock.cells for turn in turns})
    here = tree.root
    for move, turn in zip(moves[:-1], turns, strict=False):
        options, key = tree.after(here), key_of([move])
        obvious = next((one for one in options if one.way == DROPPED and not one.holds), None)
        if obvious and obvious.clears and not turn.lock.chain.clears:
            yield _about(Motif.SACRIFICE, turn.piece)
            return
        if not (made := next((one for one in options if one.key == key), None)):
            return
        here = made


def _is_flipped(piece: Piece, state: int) -> bool:
    form = piece.form
    return form.masks[state] not in form.masks[: len(form.shape.poses)]


def _of_a_tiling(turns: Sequence[_Turn]) -> Iterator[Idea]:
    grid, area = turns[0].before.board.grid, sum(turn.lock.cells for turn in turns)
    for turn in turns:
        cells = turn.lock.cells
        is_off_the_rim = not cells & (grid.floor | grid.left_edge | grid.guard >> 1)
        if is_off_the_rim and not grid.around(cells) & ~area:
            yield _about(Motif.CORE, turn.piece)
        if _is_flipped(turn.lock.piece, turn.lock.state):
            yield _about(Motif.FLIP, turn.piece)
    for one, other in combinations(turns, 2):
        a, b = one.lock.cells, other.lock.cells
        beside, stacked = (a << 1 & b, a >> 1 & b), (a << grid.stride & b, a >> grid.stride & b)
        sides = sum(side.bit_count() for side in (*beside, *stacked))
        if (all(beside) or all(stacked)) and sides >= _SIDES_OF_AN_EMBRACE:
            yield _about(Motif.EMBRACE, one.piece, other.piece)


def _of_the_clears(turns: Sequence[_Turn]) -> Iterator[Idea]:
    longest = max(turns, key=lambda turn: len(turn.lock.chain.clears))
    if (phases := len(longest.lock.chain.clears)) > 1:
        yield _about(Motif.CHAIN, longest.piece, times=phases)
    *earlier, last = (sum(turn.lock.chain.clears) for turn in turns)
    if earlier and last and all(earlier):
        yield Idea(Motif.COMBO, times=len(turns))
    elif last > 1 and not any(earlier):
        yield _about(Motif.ALL_AT_ONCE, turns[-1].piece, times=last)


def _of_the_ways_in(turns: Sequence[_Turn]) -> Iterator[Idea]:
    for turn in turns:
        before, chain = turn.before, turn.lock.chain
        if turn.way in (TUCKED, SPUN):
            yield _about(Motif.SPIN if turn.way == SPUN else Motif.TUCK, turn.piece)
        is_by_fit = not (before.hovers or goes_by_likeness(before.rules))
        if is_by_fit and not chain.clears and holes(chain.board) > holes(before.board):
            yield _about(Motif.ROOF, turn.piece)


def ideas_in(level: Level, moves: Sequence[Placement]) -> list[Idea]:
    """One of each motif, the most striking first. There are none if the moves do not win."""
    if not (moves and (turns := _turns(level, moves))):
        return []
    rules = turns[0].before.rules
    found = [*_of_the_ways_in(turns), *_hold(level, moves, turns), *_reactions(turns)]
    if not rules.never_clears:
        found += [*_of_the_clears(turns), *_sacrifice(level, moves, turns)]
    elif rules.hovers:
        found += _of_a_tiling(turns)
    found.append(Idea(Motif.MATCH if goes_by_likeness(rules) else Motif.FIT))

    def rank(idea: Idea) -> float:
        if idea.motif is Motif.TWICE and rules.clear_traits.never:  # There it does all clearing.
            return Motif.ROOF.value
        if idea.motif is Motif.CHAIN and idea.times < _LONG_CHAIN and goes_by_likeness(rules):
            return Motif.SACRIFICE.value + 0.5
        return idea.motif.value

    return sorted({idea.motif: idea for idea in reversed(found)}.values(), key=rank)
