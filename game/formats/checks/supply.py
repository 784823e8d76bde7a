"""The most cells of each kind that can be there for a goal, in a level or in each of its stages."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.specials import PLAIN, Special
from game.engine.rules.goals import COLORED, INERT, Goal
from game.engine.rules.level import GarbagePlan, Level
from game.engine.rules.reactions.reaction import NEXT, SAME
from game.formats.checks.idle_reactions import Stock
from game.formats.checks.lookalikes import dealt_colors


class CellSupply(NamedTuple):
    """Each figure is an upper bound."""

    board: Board
    """The last that was laid."""
    parts: tuple[Level, ...] = ()
    """Those that have been played on it, and last the one in question."""
    colors: frozenset[str] = frozenset()
    """Those that may keep coming, as may the `specials`."""
    specials: frozenset[str] = frozenset()
    garbage_rows: float = 0
    """Of inert cells, without those of the board."""
    dug: int = 0
    """The rows of garbage that earlier stages asked for."""
    reacts: bool = False
    """Whether any reaction can have run."""
    idle: tuple[tuple[str, str], ...] = ()
    """The name of each reaction in force, and why it never runs, if so."""
    stage: int = 0

    @property
    def part(self) -> Level:
        return self.parts[-1]

    @property
    def is_carried(self) -> bool:
        return len(self.parts) > 1

    @property
    def has_garbage(self) -> bool:
        return any(part.garbage or part.mode_traits.has_opponent for part in self.parts)

    @property
    def inert_rows(self) -> float:
        """As they come. Cells that fall apart can lie in more."""
        on_board = self.board.grid.rows_used(self.board.inert)
        return inf if self._makes_inert else max(0, on_board + self.garbage_rows - self.dug)

    @property
    def _coming(self) -> list[Special]:
        """A later stage may give the board's specials other qualities."""
        names = {*self.specials, *(one.name for one in self.board.specials if self.is_carried)}
        return [one for part in self.parts for one in part.rules.specials if one.name in names]

    @property
    def _makes_inert(self) -> bool:
        return any(one.inert for one in self._coming)

    @property
    def has_anchors(self) -> bool:
        """Other than those of the board."""
        is_planned = any(part.garbage and part.garbage.anchored for part in self.parts)
        return is_planned or any(one.anchored for one in self._coming)

    @property
    def inert_cells(self) -> float:
        cells = self.board.inert.bit_count() + self.garbage_rows * self.board.grid.width
        return inf if self._makes_inert else max(0, cells - self.dug)

    @property
    def live_colors(self) -> set[str]:
        """Those that a cell which is not inert can have."""
        board = self.board
        dead = board.inert & ~board.lent_inert
        return {*self.colors, *(color for color, cells in board.colors.items() if cells & ~dead)}

    def of_color(self, goal: Goal) -> float:
        if goal.color == INERT:
            return self.inert_cells
        if goal.color in ("", COLORED, *self.colors):
            return inf
        return self.board.colors.get(goal.color, 0).bit_count()

    def of_special(self, goal: Goal) -> float:
        if goal.special in ("", PLAIN, *self.specials):
            return inf
        return self.board.cells_of((goal.special,)).bit_count()


def _garbage_rows(part: Level) -> float:
    plan = part.garbage or GarbagePlan()
    if part.mode_traits.has_opponent:
        return inf
    if plan.colored:
        return 0
    return plan.total or inf if plan.goes_on else min(plan.start, plan.total or plan.start)


def _with_part(before: CellSupply, part: Level, stock: Stock | None, is_fed: bool) -> CellSupply:
    """`is_fed` says that its garbage is not just the rest of the last stage's."""
    rules, plan, board = part.rules, part.garbage or GarbagePlan(), before.board
    idle = [(one, stock.why_idle(one, part)) for one in rules.reactions if stock]
    changes = [change for one, why in idle if not why for change in one.changes]
    colors = {*before.colors, *dealt_colors(part), *(change.color for change in changes)}
    colors |= {*rules.colors} if plan.colored or plan.anchored else set()
    colors |= {*board.colors} if SAME in colors else set()
    specials = {*before.specials, plan.special, *(change.special for change in changes)}
    specials |= {one.special for one in rules.sprinkle}
    specials |= {name for shape in part.dealt_shapes for name in shape.specials}
    specials |= {name for entry in part.queue or () for name in entry.specials}
    specials |= {one.next for one in rules.specials} if NEXT in specials else set()
    specials |= {one.name for one in board.specials} if SAME in specials else set()
    asked = (goal for one in before.parts[-1:] for goal in one.goals if goal.traits.counts_garbage)
    return CellSupply(
        board,
        (*before.parts, part),
        frozenset(colors - {"", SAME}),
        frozenset(specials - {"", SAME, NEXT}),
        before.garbage_rows + (_garbage_rows(part) if is_fed else 0),
        before.dug + max((goal.target for goal in asked), default=0),
        before.reacts or not all(why for _, why in idle),
        tuple((one.name, why) for one, why in idle),
    )


def supplies(level: Level) -> Iterator[CellSupply]:
    """One for each part. Of stages that repeat, it is that of the first round."""
    stock = Stock(level) if any(part.rules.reactions for part in level.parts) else None
    supply = CellSupply(level.parts[0].board)
    for number, part in enumerate(level.parts):
        if number and level.stages[number].own_board:
            supply = CellSupply(part.board)
        is_fed = not supply.parts or level.stages[number].own_garbage
        supply = _with_part(supply, part, stock, is_fed or part.garbage != supply.part.garbage)
        yield supply._replace(stage=number)
