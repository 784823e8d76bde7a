"""The kinds of goal. Add a new one to `GOALS`.

Other code asks for a goal's traits, never for its name.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import Enum, auto
from operator import add, attrgetter, or_
from typing import Any, NamedTuple

from game.engine.board.board import Board
from game.engine.rules import scoring
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain, Clear
from game.engine.rules.tally import Amount, Tally
from game.engine.slots import slotted

INERT, COLORED = "inert", "colored"
"""What a goal may name in place of a colour."""
IN_GAME, IN_PHASE = "game", "phase"


class Flaw(Enum):
    """Why a goal can never be met. `game.formats.checks.goal_flaws` has the words for each."""

    NOTHING_CLEARS = auto()
    NO_MATCHES = auto()
    INERT_MATCH = auto()
    SMALLER_THAN_A_MATCH = auto()
    NO_SPINS = auto()
    STEADY_SPEED = auto()
    ABOVE_TOP_SPEED = auto()


class GoalDoubt(Enum):
    """Why a designer can hardly mean a goal. Its words are with those of `Flaw`."""

    NO_ANCHORS = auto()
    ABOVE_THE_WELL = auto()
    ON_A_WALL = auto()


@slotted
class LockFacts:
    """What a lock did, for goals to count."""

    rules: Rules
    cells: int
    chain: Chain
    is_spin: bool
    points: int
    tally: Tally
    """With this lock counted."""


class Goal(NamedTuple):
    """One condition. A field that its kind does not take is at its default."""

    kind: str = "endless"
    target: int = 0
    exact: bool = False
    within: str = ""
    """Empty for what is usual with its kind."""
    color: str = ""
    rows: int | None = None
    picture: int = 0
    places: tuple[int, ...] = ()
    """The outlines of its stage."""
    special: str = ""
    reaction: str = ""

    @property
    def traits(self) -> "GoalKind":
        return GOALS[self.kind]

    @property
    def lasts(self) -> bool:
        """Whether what it counts is kept from lock to lock."""
        return self.within == IN_GAME if self.within else not self.traits.is_momentary

    @property
    def is_about_all(self) -> bool:
        """Whether it takes every cell alike."""
        return not (self.color or self.special)

    @property
    def empties_board(self) -> bool:
        return self.traits.empties_board and self.is_about_all

    def chosen(self, board: Board) -> int:
        """The cells that it is about."""
        cells = board.cells_of((self.special,)) if self.special else -1
        if not self.color:
            return cells
        if self.color == INERT:
            return cells & board.inert
        if self.color != COLORED:
            cells &= board.colors.get(self.color, 0)
        return cells & ~board.inert

    def left_to_do(self, board: Board) -> int:
        """The cells that must still go, or the places that are still wrong."""
        traits = GOALS[self.kind]
        if traits.to_clear:
            return traits.to_clear(board) & self.chosen(board)
        return traits.misses(self, board) if traits.misses else 0

    def counted(self, before: Any, facts: LockFacts) -> Amount:
        """Its progress after a lock."""
        traits = GOALS[self.kind]
        rest = self._replace(places=self.places[before:]) if self.places else self
        amounts = traits.count(rest, facts) if traits.count else ()
        if not self.lasts:
            return frozenset([n for amount in amounts for n in traits.readings(amount)])
        total: Amount = before
        for amount in amounts:
            total = traits.join(total, amount) if total else amount
        return total

    def readings(self, progress: Any, board: Board) -> Collection[int]:
        """The numbers of which one must be its count."""
        traits = GOALS[self.kind]
        if traits.measure:
            return (traits.measure(self, board),)
        if not progress:
            return ()
        readings: Collection[int] = traits.readings(progress) if self.lasts else progress
        return readings

    def reached(self, progress: Amount, board: Board) -> int:
        readings = self.readings(progress, board)
        return self.target if self.exact and self.target in readings else max(readings, default=0)

    def is_met(self, progress: Amount, board: Board) -> bool:
        traits = GOALS[self.kind]
        if traits.count or traits.measure:
            reached = self.reached(progress, board)
            return reached == self.target if self.exact else reached >= self.target
        return traits.can_be_met and not self.left_to_do(board)

    def is_overshot(self, progress: Amount, board: Board) -> bool:
        """Whether it can never be met now."""
        only_grows = self.traits.count and self.lasts and self.traits.readings is not frozenset
        return bool(self.exact and only_grows and self.reached(progress, board) > self.target)


@slotted
class GoalKind:
    """One of the first four fields says when it is met; with none, it never is. The defaults
    of the promises claim nothing, so they are always right."""

    count: Callable[[Goal, LockFacts], Sequence[Amount]] | None = None
    """What a lock adds: one amount, or one for each phase."""
    measure: Callable[[Goal, Board], int] | None = None
    """What the board must show, at least the goal's count of."""
    to_clear: Callable[[Board], int] | None = None
    """The cells that must all go. A cell stays one of them until it is cleared."""
    misses: Callable[[Goal, Board], int] | None = None
    """The places that are not yet as they must be."""

    join: Callable[[Any, Any], Amount] = add
    readings: Callable[[Any], Collection[int]] = lambda amount: (amount,)
    is_momentary: bool = False
    """Unless the goal says otherwise, only the last lock counts."""
    scopes: tuple[str, ...] = ()
    """What `within` may be."""
    takes: tuple[str, ...] = ()
    """Which it reads of `color`, `special`, `reaction`, `rows` and `picture`."""
    is_open_ended: bool = False
    """Running out of pieces or time is a finish, not a loss."""
    follows_outlines: bool = False
    """Its count is not given, but is exactly that of its stage's outlines."""
    needs_opponent: bool = False
    needs_grid: bool = True
    flaw: Callable[[Goal, Rules], Flaw | None] = lambda goal, rules: None
    """Why it can never be met under these rules."""
    doubt: Callable[[Goal, Board], GoalDoubt | None] = lambda goal, board: None
    """Why a designer can hardly mean it, with this board."""

    # Promises, for the engine, the prover and the bot.
    needs_clear: bool = False
    """A lock that scores, clears, spins and sets off nothing adds nothing."""
    reads: tuple[str, ...] = Tally._fields
    """The totals that `count` depends on. With `score` it depends on the lock's points, and with
    `spins` on how the piece arrived."""
    fewest_clears: Callable[[int, Rules], int] = lambda missing, rules: 0
    """The fewest clears that can add so much. Too high a number would give false proofs."""
    is_colorblind: bool = False
    """Without a `color`, it asks nothing about colours, pieces or inert cells."""
    empties_board: bool = False
    counts_emptying: bool = False
    """Only a lock that empties the board adds to it."""
    fills_well: bool = False
    counts_garbage: bool = False
    counts_clears: bool = False
    """Its count is of clears; below, of the phases of one chain."""
    counts_phases: bool = False
    favours_chains: bool = False

    @property
    def is_counted(self) -> bool:
        return bool(self.count or self.measure) and not self.follows_outlines

    @property
    def can_be_met(self) -> bool:
        return bool(self.count) or self.is_about_board

    @property
    def is_about_board(self) -> bool:
        return bool(self.measure or self.to_clear or self.misses)


def _each_phase(
    amount: Callable[[Goal, Clear], Amount],
) -> Callable[[Goal, LockFacts], Sequence[Amount]]:
    return lambda goal, facts: [amount(goal, clear) for clear in facts.chain.phases]


def _clears(goal: Goal, facts: LockFacts) -> Sequence[int]:
    if not goal.color:
        return facts.chain.clears
    # What the rule would find among those cells alone.
    boards = (
        one.board.without(~(one.cells & goal.chosen(one.board))) for one in facts.chain.phases
    )
    return [facts.rules.clear_traits.find(board, facts.rules)[1] for board in boards]


def _garbage_rows(goal: Goal, clear: Clear) -> int:
    rows_used, inert = clear.board.grid.rows_used, clear.board.inert
    return rows_used(inert) - rows_used(inert & ~clear.cells)


def _set_off(goal: Goal, facts: LockFacts) -> Sequence[int]:
    reactions = facts.rules.reactions
    firings = (one for step in facts.chain.reacted for one in step.firings)
    return [sum(one.times for one in firings if reactions[one.reaction].name == goal.reaction)]


def _group_sizes(goal: Goal, clear: Clear) -> frozenset[int]:
    return frozenset(clear.group_sizes(goal.chosen(clear.board) & ~clear.board.inert))


def _spins(goal: Goal, facts: LockFacts) -> Sequence[int]:
    return [int(facts.is_spin and goal.rows in (None, (facts.chain.clears or [0])[0]))]


def _in_an_outline(goal: Goal, facts: LockFacts) -> Sequence[int]:
    """`places` are those still to come. A miss goes past the exact count, and so loses at once."""
    return [1 if facts.cells == place else goal.target + 1 for place in goal.places[:1]]


def _without_clears(goal: Goal, rules: Rules) -> Flaw | None:
    return Flaw.NOTHING_CLEARS if rules.never_clears else None


def _without_matches(goal: Goal, rules: Rules) -> Flaw | None:
    if not rules.clear_traits.by_color:
        return Flaw.NO_MATCHES
    return Flaw.INERT_MATCH if goal.color == INERT else None


def _group_flaw(goal: Goal, rules: Rules) -> Flaw | None:
    if rules.reactions and goal.color != INERT:
        return None
    too_small = goal.exact and goal.target < rules.match and rules.clear_traits.takes_only_matches
    return _without_matches(goal, rules) or (Flaw.SMALLER_THAN_A_MATCH if too_small else None)


def _spin_flaw(goal: Goal, rules: Rules) -> Flaw | None:
    if rules.hovers:
        return Flaw.NO_SPINS
    return _without_clears(goal, rules) if goal.rows else None


def _score_flaw(goal: Goal, rules: Rules) -> Flaw | None:
    table = rules.score_table
    scores_anyway = table and (any(table.spins + table.minis) or table.pays_for_drops)
    return None if scores_anyway else _without_clears(goal, rules)


def _speed_flaw(goal: Goal, rules: Rules) -> Flaw | None:
    if goal.target <= rules.start_level:
        return None
    if not (rules.start_level and any(rules.steps_of_speed)):
        return Flaw.STEADY_SPEED
    if goal.target > (rules.max_level or goal.target):
        return Flaw.ABOVE_TOP_SPEED
    rises_anyway = rules.pieces_per_level or rules.seconds_per_level
    return None if rises_anyway else _without_clears(goal, rules)


def _without_anchors(goal: Goal, board: Board) -> GoalDoubt | None:
    return None if goal.left_to_do(board) else GoalDoubt.NO_ANCHORS


def _above_the_well(goal: Goal, board: Board) -> GoalDoubt | None:
    return GoalDoubt.ABOVE_THE_WELL if goal.target > board.grid.height else None


def _on_a_wall(goal: Goal, board: Board) -> GoalDoubt | None:
    return GoalDoubt.ON_A_WALL if goal.picture & board.walls else None


_BLIND = GoalKind(is_colorblind=True, reads=())
_BY_CLEARS = GoalKind(needs_clear=True, reads=(), flaw=_without_clears)
_BY_PHASES = replace(_BY_CLEARS, scopes=(IN_GAME, IN_PHASE))
_TO_CLEAR = replace(_BLIND, takes=("color",), flaw=_without_clears)

GOALS = {
    "endless": replace(_BLIND, is_open_ended=True, needs_grid=False),
    "clear-board": replace(
        _TO_CLEAR, to_clear=attrgetter("filled"), takes=("color", "special"), empties_board=True
    ),
    "clear-anchored": replace(_TO_CLEAR, to_clear=attrgetter("anchored"), doubt=_without_anchors),
    "rows": replace(
        _BY_PHASES,
        count=_clears,
        takes=("color",),
        flaw=lambda goal, rules: (_without_matches if goal.color else _without_clears)(goal, rules),
        fewest_clears=lambda missing, rules: missing,
        is_colorblind=True,
        counts_clears=True,
    ),
    "score": replace(
        _BY_CLEARS,
        count=lambda goal, facts: (facts.points,),
        flaw=_score_flaw,
        reads=("score",),
        fewest_clears=lambda missing, rules: (
            0 if rules.score_table else scoring.clears_for(missing)
        ),
        is_colorblind=True,
        favours_chains=True,
    ),
    "chain": replace(
        _BY_CLEARS,
        count=lambda goal, facts: (len(facts.chain.clears),),
        join=max,
        is_momentary=True,
        scopes=(IN_GAME,),
        fewest_clears=lambda missing, rules: missing,
        is_colorblind=True,
        counts_phases=True,
        favours_chains=True,
    ),
    "height": replace(
        _BLIND,
        measure=lambda goal, board: board.grid.top(board.filled),
        needs_grid=False,
        doubt=_above_the_well,
    ),
    "outlast": replace(_BLIND, needs_opponent=True),
    "fill": replace(
        _BLIND, misses=lambda goal, board: board.grid.well & ~board.solid, fills_well=True
    ),
    "picture": replace(
        _BLIND,
        misses=lambda goal, board: board.filled ^ goal.picture,
        takes=("picture",),
        doubt=_on_a_wall,
    ),
    "outlines": replace(_BLIND, count=_in_an_outline, follows_outlines=True),
    "spins": replace(
        _BLIND, count=_spins, takes=("rows",), flaw=_spin_flaw, needs_clear=True, reads=("spins",)
    ),
    "combo": replace(
        _BLIND,
        count=lambda goal, facts: (facts.tally.combo,),
        join=max,
        is_momentary=True,
        scopes=(IN_GAME,),
        flaw=_without_clears,
        reads=("combo",),
    ),
    "all-clears": replace(
        _BY_CLEARS,
        count=lambda goal, facts: (int(facts.chain.is_all_clear),),
        counts_emptying=True,
        is_colorblind=True,
    ),
    "garbage": replace(_BY_PHASES, count=_each_phase(_garbage_rows), counts_garbage=True),
    "cells": replace(
        _BY_PHASES,
        count=_each_phase(lambda goal, one: (one.cells & goal.chosen(one.board)).bit_count()),
        takes=("color", "special"),
        is_colorblind=True,
    ),
    "colors": replace(
        _BY_PHASES,
        count=_each_phase(lambda goal, clear: frozenset(clear.matched)),
        join=or_,
        readings=lambda colors: (len(colors),),
    ),
    "group": replace(
        _BY_PHASES,
        count=_each_phase(_group_sizes),
        join=or_,
        readings=frozenset,
        is_momentary=True,
        takes=("color",),
        flaw=_group_flaw,
    ),
    "level": replace(
        _BLIND,
        count=lambda goal, facts: (facts.rules.speed_after(facts.tally),),
        join=max,
        flaw=_speed_flaw,
        reads=("rows", "earlier_rows"),
    ),
    "have": replace(
        _BLIND,
        measure=lambda goal, board: (board.filled & goal.chosen(board)).bit_count(),
        takes=("color", "special"),
    ),
    "set-off": GoalKind(count=_set_off, takes=("reaction",), needs_clear=True, reads=()),
}

TO_EMPTY, TO_FILL, TO_CHAIN = "clear-board", "fill", "chain"
"""The kinds that tools set where a level has no goal of its own."""
