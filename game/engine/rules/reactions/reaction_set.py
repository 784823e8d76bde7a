"""All the reactions of a level, and their patterns for each kind of pass."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.board.grid import Grid
from game.engine.board.specials import Special, by_name
from game.engine.rules.reactions.patterns import Pattern
from game.engine.rules.reactions.reaction import CLEAR, LOCK, REST, TURN, Reaction


class PassPlan(NamedTuple):
    """The patterns that run in one kind of pass."""

    when: str
    patterns: list[Pattern]
    starters: list[Pattern]
    """Those that can match while nothing is marked."""
    has_beats: bool = False
    """Whether some of them are not due at every lock."""


class Program(NamedTuple):
    visible: int
    """The places that reactions see and change."""
    named: dict[str, Special]
    at_lock: PassPlan
    at_rest: PassPlan
    at_turn: PassPlan


class ReactionSet(tuple[Reaction, ...]):
    """In order. What follows from them is worked out once, since every lock asks for it."""

    def __init__(self, reactions: Iterable[Reaction] = ()) -> None:
        self.match_colors = any(one.compares_colors for one in self)
        self.go_by_clock = any(one.every_ticks for one in self)
        self._hash = super().__hash__()
        self._last: tuple[tuple[object, ...], Program] | None = None

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, tuple[object]]:
        return ReactionSet, (tuple(self),)

    def program(self, grid: Grid, hidden_rows: int, specials: tuple[Special, ...]) -> Program:
        setting = grid, hidden_rows, specials
        if not (last := self._last) or last[0] != setting:
            last = self._last = setting, self._compiled(grid, hidden_rows, specials)
        return last[1]

    def _compiled(self, grid: Grid, hidden_rows: int, specials: tuple[Special, ...]) -> Program:
        rows, named = max(0, grid.height - hidden_rows), by_name(specials)
        patterns = [Pattern(one, number, grid, rows) for number, one in enumerate(self)]

        def plan(when: str) -> PassPlan:
            own = [one for one in patterns if one.reaction.when in (when, CLEAR)]
            has_beats = any(one.reaction.every > 1 or one.reaction.every_ticks for one in own)
            return PassPlan(when, own, [one for one in own if not one.needs_marks], has_beats)

        return Program(grid.below(rows), named, plan(LOCK), plan(REST), plan(TURN))


NO_REACTIONS = ReactionSet()
