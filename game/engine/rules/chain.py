"""What happens after a lock: fall, clear, and again until nothing clears."""

from game.engine.board.board import Board
from game.engine.rules.clears import CLEARS, without_hidden
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.reaction_chain import resolve_with_reactions
from game.engine.rules.reactions.reaction import FIRST_LOCK, LockTime
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Chain, Clear, Fall, Step
from game.engine.slots import from_fields


def resolve(
    board: Board, rules: Rules, at_rest: bool = False, moment: LockTime = FIRST_LOCK
) -> Chain:
    """Run the after-lock loop. `at_rest` promises that the first fall would move nothing."""
    if rules.reactions:
        return resolve_with_reactions(board, rules, at_rest, moment)
    find_clears, hidden_rows = CLEARS[rules.clear].find, rules.hidden_rows
    steps: list[Step] = []
    clears: list[int] = []
    falls = not at_rest and rules.fall == "after-lock"
    while True:
        if falls:
            for movement in GRAVITIES[rules.gravity].movements:
                if slides := movement(board):
                    steps.append(from_fields(Fall, (board, slides)))
                    board = board.after(slides)
        if rules.overflow == "vanish" and (above := board.filled & ~board.grid.well):
            board = board.without(above)
            falls = falls or rules.falls_after_lock  # They may have held others up.
            continue
        seen = without_hidden(board, hidden_rows) if hidden_rows else board
        cells, count = find_clears(seen, rules)
        if not count:
            return from_fields(Chain, (board, steps, clears, (), False, 0))
        cells &= seen.filled
        clears.append(count)
        touched = 0
        if seen.tough and rules.matches_colors:
            touched = seen.tough & board.grid.around(cells & ~board.inert)
        steps.append(Clear(board, cells, count, len(clears), touched & ~cells))
        if touched:
            board = board._replace(tough=board.tough ^ touched)
        board = board.without(cells)
        falls = True
