"""What happens after a lock in a level with reactions: its passes, and the falls between them."""

from game.engine.board.board import Board
from game.engine.rules.clears import without_hidden
from game.engine.rules.reactions.passes import Pass
from game.engine.rules.reactions.patterns import EFFORT_OF_A_CELL
from game.engine.rules.reactions.reaction import LockTime
from game.engine.rules.reactions.reaction_set import PassPlan
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain, Clear, Fall, Reacted, Step
from game.engine.slots import from_fields

MOST_EFFORT = 3_000_000
"""For one lock, so that no reaction can hang the game. Stored games depend on how it is counted."""
_PASSES_BEFORE_A_LOOP = 4


def resolve_with_reactions(board: Board, rules: Rules, at_rest: bool, moment: LockTime) -> Chain:
    lock = _Passes(board, rules)
    program = lock.program
    has_changed = bool(program.at_lock.starters) and lock.run_pass(program.at_lock)
    lock.settle(falls=has_changed or (not at_rest and rules.fall == "after-lock"))
    if (plan := program.at_turn).has_beats:
        due = [one for one in plan.patterns if moment.is_due(one.reaction)]
        plan = PassPlan(plan.when, due, [one for one in due if not one.needs_marks])
    if plan.starters and lock.run_pass(plan):
        lock.settle(falls=True)
    fields = lock.board, lock.steps, lock.clears, lock.reacted, lock.is_restless
    return from_fields(Chain, (*fields, MOST_EFFORT - lock.effort))


class _Passes:
    __slots__ = (
        "_rests", "_rules", "board", "clears", "effort", "is_restless", "program", "reacted",
        "steps",
    )  # fmt: skip

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board, self._rules, grid = board, rules, board.grid
        self.program = rules.reactions.program(grid, rules.hidden_rows, rules.specials)
        self.steps: list[Step] = []
        self.clears: list[int] = []
        self.reacted: list[Reacted] = []
        self.is_restless = False
        self._rests, self.effort = grid.width * grid.height, MOST_EFFORT
        """What is left of its `rest` passes and its effort."""

    def settle(self, falls: bool) -> None:
        """Falls and `rest` passes. A loop is found by Brent's method, and then not worked out."""
        earlier, first_step, passes, longest = None, 0, 0, _PASSES_BEFORE_A_LOOP
        while True:
            self._fall(falls)
            if earlier and self.board == earlier:
                self._repeat(self.steps[first_step:], passes)
                earlier, longest = None, -1
            elif passes == longest:
                earlier, first_step, passes, longest = self.board, len(self.steps), 0, 2 * longest
            if not self._rests or self.effort <= 0:
                self.is_restless = True
                return
            self._rests, passes = self._rests - 1, passes + 1
            if not self._rest_pass():
                return
            falls = True

    def _fall(self, falls: bool) -> None:
        board, rules = self.board, self._rules
        while True:
            for movement in rules.gravity_traits.movements if falls else ():
                if slides := movement(board):
                    self.steps.append(from_fields(Fall, (board, slides)))
                    board = board.after(slides)
            if not (rules.overflow == "vanish" and (above := board.filled & ~board.grid.well)):
                self.board = board
                return
            board = board.without(above)
            falls = falls or rules.falls_after_lock  # They may have held others up.

    def _repeat(self, loop: list[Step], passes: int) -> None:
        """As often as it fits into the passes that are left. Only its cleared cells cost effort."""
        cells = sum(step.cells.bit_count() for step in loop if isinstance(step, Clear))
        while self._rests >= passes and self.effort > 0:
            self._rests -= passes
            self.effort -= EFFORT_OF_A_CELL * cells
            for step in loop:
                if isinstance(step, Clear):
                    self.clears.append(step.clears)
                    step = step._replace(phase=len(self.clears))
                elif isinstance(step, Reacted):
                    self.reacted.append(step)
                self.steps.append(step)

    def _rest_pass(self) -> bool:
        rules = self._rules
        seen = without_hidden(self.board, rules.hidden_rows) if rules.hidden_rows else self.board
        cells, count = rules.clear_traits.find(seen, rules)
        if count:
            return self.run_pass(self.program.at_rest, seen, cells & seen.filled, count)
        return bool(self.program.at_rest.starters) and self.run_pass(self.program.at_rest)

    def run_pass(
        self, plan: PassPlan, seen: Board | None = None, found: int = 0, count: int = 0
    ) -> bool:
        """Gives whether it cleared or altered a cell. The clear rule has `found` so many clears
        in the board as it is `seen`."""
        before, rules = self.board, self._rules
        one = Pass(before, self.program, found, self.effort)
        one.run(plan.patterns)
        self.effort, gone = one.effort, one.marked
        if one.firings:
            self.board = one.result()
            points = sum([rules.reactions[n].points * times for n, times, _, _ in one.firings])
            fields = before, self.board, plan.when, one.firings, one.altered, found & ~gone, points
            self.steps.append(step := from_fields(Reacted, fields))
            self.reacted.append(step)
        if gone:
            if seen and found & ~gone:
                count = sum(
                    1 for clear in rules.clear_traits.each(seen, found, rules) if clear & gone
                )
            self._clear(gone, count, found & gone, gone & ~one.by_rule)
        return bool(gone or one.altered)

    def _clear(self, cells: int, count: int, found: int, struck: int) -> None:
        board, grid = self.board, self.board.grid
        self.effort -= EFFORT_OF_A_CELL * cells.bit_count()
        self.clears.append(count or sum(1 for _ in grid.regions(cells)))
        cracked = 0
        if board.tough and self._rules.clear_traits.by_color:
            cracked = (
                board.tough & self.program.visible & grid.around(found & ~board.inert) & ~cells
            )
        self.steps.append(Clear(board, cells, self.clears[-1], len(self.clears), cracked, struck))
        if cracked:
            board = board._replace(tough=board.tough ^ cracked)
        self.board = board.without(cells)
