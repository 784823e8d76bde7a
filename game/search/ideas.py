"""What a solution is about: the things in it that a player has to see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import combinations, count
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
from game.search.prover.solutions import following
from game.search.triggers import Trigger, Way, trigger_of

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


class Occasion(NamedTuple):
    """One place in a solution where its idea is needed."""

    moves: tuple[int, ...]
    """Counted from 0. There are several where it is about several pieces."""
    number: int
    """That of its piece in the order of dealing, from 1. A tray has no order, and gives 0."""
    portraits: tuple[Portrait, ...]
    """A player may not know the shapes by name."""
    amount: int = 0
    """Of a reaction: the specials that are set off, or the merges."""


class Idea(NamedTuple):
    motif: Motif
    shapes: tuple[str, ...] = ()
    """The names of those that its first occasion is about."""
    times: int = 0
    """The phases of a chain, the firings of a reaction, or the clears made at once."""
    reaction: str = ""
    occasions: tuple[Occasion, ...] = ()
    """There are none if it is about the whole solution."""
    trigger: Trigger | None = None

    @property
    def portraits(self) -> tuple[Portrait, ...]:
        return self.occasions[0].portraits if self.occasions else ()

    @property
    def needs_an_order(self) -> bool:
        return self.motif not in (Motif.CORE, Motif.EMBRACE, Motif.FLIP)

    def after(self, made: set[int]) -> "Idea | None":
        """What is left of it once those moves are made. It is told with its portraits."""
        left = tuple(one for one in self.occasions if not made.issuperset(one.moves))
        return self._replace(occasions=left) if left or not self.occasions else None


class _Turn(NamedTuple):
    before: Play
    lock: Lock
    way: int
    holds: bool
    move: int
    number: int
    """As an occasion's."""

    @property
    def piece(self) -> Piece:
        return self.lock.piece


def _portrait(piece: Piece) -> Portrait:
    return Portrait(piece.form.poses[0], piece.colors, piece.specials)


def _occasion(*turns: _Turn) -> Occasion:
    portraits = tuple(_portrait(turn.piece) for turn in turns)
    return Occasion(tuple(turn.move for turn in turns), turns[0].number, portraits)


def _about(motif: Motif, *turns: _Turn, times: int = 0) -> Idea:
    shapes = tuple(turn.piece.form.shape.name for turn in turns)
    return Idea(motif, shapes, times, occasions=(_occasion(*turns),))


def _turns(level: Level, moves: Sequence[Placement]) -> list[_Turn]:
    before, turns = play_of(level), list[_Turn]()
    numbers, held, is_from_hold = count(1), 0, False
    for after, line in following(before, moves):
        piece, state, corner, board = line.piece, line.state, line.corner, before.board
        spin = line.spin or 0
        lock = lock_piece(before.level, board, before.tally, piece, state, corner, False, spin)
        way = DROPPED if before.hovers else way_in(board, piece, state, corner)
        must_spin = spin and any("spins" in goal.traits.reads for goal in before.level.goals)
        number = held if is_from_hold else next(numbers)
        if before.rules.tray:
            number = 0
        elif line.hold:
            number, held = held if before.hand.held else next(numbers), number
        way = SPUN if must_spin else way
        turns.append(_Turn(before, lock, way, bool(line.hold), len(turns), number))
        has_held = line.hold or before.hand.held
        is_from_hold = bool(has_held and not after.hand.held and after.level is before.level)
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


def _set_off(turn: _Turn) -> Counter[Trigger]:
    """A special counts once, however many reactions it has."""
    rules, counts = turn.before.rules, Counter[Trigger]()
    for step in turn.lock.chain.reacted:
        cells: dict[Trigger, int] = {}
        for firing in step.firings:
            if firing.times and is_striking(reaction := rules.reactions[firing.reaction]):
                trigger = trigger_of(reaction, rules)
                if trigger.way in (Way.BLAST, Way.CLEAR):
                    own = firing.found & step.board.cells_of((trigger.name,))
                    cells[trigger] = cells.get(trigger, 0) | own
                else:
                    counts[trigger] += firing.times
        counts.update({trigger: own.bit_count() or 1 for trigger, own in cells.items()})
    for trigger in [one for one in counts if one.way is Way.BLAST]:
        # A bomb whose whole reach another has marked has no firing, but is seen to go off.
        gone = (one.cells & one.board.cells_of((trigger.name,)) for one in turn.lock.chain.phases)
        counts[trigger] = max(counts[trigger], sum(map(int.bit_count, gone)))
    return counts


def _reactions(turns: Sequence[_Turn]) -> Iterator[Idea]:
    fired = Counter(n for turn in turns for n in firings_in(turn.lock, turn.before.rules.reactions))
    for name, times in fired.most_common(1):
        counts = [_set_off(turn) for turn in turns]
        total = sum(counts, Counter[Trigger]())
        trigger = max(total, key=lambda one: (one.way is not Way.SEQUEL, total[one]))
        occasions = tuple(
            _occasion(turn)._replace(amount=own[trigger])
            for turn, own in zip(turns, counts, strict=True)
            if own[trigger]
        )
        motif = Motif.TWICE if times > 1 else Motif.REACTION
        yield Idea(motif, (), times, name, occasions, trigger)


def _hold(level: Level, moves: Sequence[Placement], turns: Sequence[_Turn]) -> Iterator[Idea]:
    first = next((turn for turn in turns if turn.holds), None)
    held = first and first.before.piece
    if first and held and level.rules.hold and not (level.rules.tray or level.stages):
        without = replace(level, rules=replace(level.rules, hold=False))
        if not following(play_of(without), moves, any_order=len(moves) <= _MOST_REORDERED):
            occasion = Occasion((first.move,), first.move + 1, (_portrait(held),))
            yield Idea(Motif.HOLD, (held.form.shape.name,), occasions=(occasion,))


def _sacrifice(level: Level, moves: Sequence[Placement], turns: Sequence[_Turn]) -> Iterator[Idea]:
    tree = OptionTree(level, {turn.lock.cells for turn in turns})
    for obvious, turn in zip(tree.obvious_moves(moves[:-1]), turns, strict=False):
        if obvious and obvious.clears and not turn.lock.chain.clears:
            yield _about(Motif.SACRIFICE, turn)


def _is_flipped(piece: Piece, state: int) -> bool:
    form = piece.form
    return form.masks[state] not in form.masks[: len(form.shape.poses)]


def _of_a_tiling(turns: Sequence[_Turn]) -> Iterator[Idea]:
    grid, area = turns[0].before.board.grid, sum(turn.lock.cells for turn in turns)
    for turn in turns:
        cells = turn.lock.cells
        is_off_the_rim = not cells & (grid.floor | grid.left_edge | grid.guard >> 1)
        if is_off_the_rim and not grid.around(cells) & ~area:
            yield _about(Motif.CORE, turn)
        if _is_flipped(turn.lock.piece, turn.lock.state):
            yield _about(Motif.FLIP, turn)
    for one, other in combinations(turns, 2):
        a, b = one.lock.cells, other.lock.cells
        beside, stacked = (a << 1 & b, a >> 1 & b), (a << grid.stride & b, a >> grid.stride & b)
        sides = sum(side.bit_count() for side in (*beside, *stacked))
        if (all(beside) or all(stacked)) and sides >= _SIDES_OF_AN_EMBRACE:
            yield _about(Motif.EMBRACE, one, other)


def _of_the_clears(turns: Sequence[_Turn]) -> Iterator[Idea]:
    if (phases := max(len(turn.lock.chain.clears) for turn in turns)) > 1:
        longest = (turn for turn in turns if len(turn.lock.chain.clears) == phases)
        yield from (_about(Motif.CHAIN, turn, times=phases) for turn in longest)
    *earlier, last = (sum(turn.lock.chain.clears) for turn in turns)
    if earlier and last and all(earlier):
        yield Idea(Motif.COMBO, times=len(turns))
    elif last > 1 and not any(earlier):
        yield _about(Motif.ALL_AT_ONCE, turns[-1], times=last)


def _of_the_ways_in(turns: Sequence[_Turn]) -> Iterator[Idea]:
    for turn in turns:
        before, chain = turn.before, turn.lock.chain
        if turn.way in (TUCKED, SPUN):
            yield _about(Motif.SPIN if turn.way == SPUN else Motif.TUCK, turn)
        is_by_fit = not (before.hovers or goes_by_likeness(before.rules))
        if is_by_fit and not chain.clears and holes(chain.board) > holes(before.board):
            yield _about(Motif.ROOF, turn)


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

    ideas: dict[Motif, Idea] = {}
    for idea in reversed(found):
        later = ideas[idea.motif].occasions if idea.motif in ideas else ()
        ideas[idea.motif] = idea._replace(occasions=idea.occasions + later)
    return sorted(ideas.values(), key=rank)
