"""How far a draft is from its brief, going only by its own moves."""

from collections import Counter
from collections.abc import Sequence

from game.engine.board.board import Board
from game.engine.rules.goals import Goal
from game.engine.rules.lock import Lock
from game.puzzles.briefs import Brief, Tier
from game.puzzles.drafting.draft import Draft
from game.puzzles.setting import PuzzleSetting
from game.search.ideas import Motif, firings_in

UNUSABLE = 1000
"""A draft with such a blemish makes no puzzle."""
_MISSING_SHAPE, _OFF_THE_AIM, _OFF_THE_MOTIF, _LEFT_OVER, _OFF_THE_SIZE = 45, 8, 5, 3, 2
_SPIRE = 3
"""Rows above the height that the cells would have if they lay level."""


def cells_wanted(setting: PuzzleSetting, brief: Brief) -> int:
    """On a board where like cells clear."""
    if setting.is_grainy:
        return setting.piece_size * 3 // 2
    return min((0, 2, 4)[brief.tier] + brief.pieces * 2, setting.grid.width * setting.highest // 3)


def chain_wanted(setting: PuzzleSetting, brief: Brief, extra: int = 0) -> int:
    """The phases of the last lock. `extra` lengthens a chain that is neither asked for nor ruled
    out."""
    for aim in setting.aims:
        if aim.traits.counts_phases:
            return min(aim.target, 1 + 2 * brief.pieces)
    is_long = setting.by_likeness and not setting.is_grainy
    if brief.motif is Motif.CHAIN:
        return ((2, 3, 4) if is_long else (2, 2, 3))[brief.tier]
    if not setting.rules.can_chain or brief.motif.value > Motif.SACRIFICE.value:
        return 1
    return (
        2 + (is_long and brief.tier is Tier.HARD) if brief.motif is Motif.SACRIFICE else 1 + extra
    )


def spire(board: Board) -> int:
    """The rows by which it is too high for a heap of its size."""
    grid = board.grid
    return max(0, grid.top(board.filled) - board.solid.bit_count() // grid.width - _SPIRE)


def made_special(board: Board, locks: Sequence[Lock]) -> str:
    """One that the last lock leaves, and that there has not been before."""
    earlier = [board, *(lock.chain.board for lock in locks[:-1])]
    seen = {special for one in earlier for special in one.specials}
    seen.update(filter(None, locks[-1].piece.specials))
    return next((one.name for one in locks[-1].chain.board.specials if one not in seen), "")


class Blemishes:
    def __init__(self, setting: PuzzleSetting, brief: Brief) -> None:
        self._setting, self._brief = setting, brief
        self._due = [setting.shapes[number] for number in brief.shapes]
        self._grain = max(1, setting.piece_size // 3) if setting.is_grainy else 1
        """So many cells count as one."""
        self._cells = cells_wanted(setting, brief)
        self._chain = chain_wanted(setting, brief)
        self._is_about_what_stays = any(aim.traits.misses for aim in setting.aims)
        self._should_empty = any(a.empties_board or a.traits.counts_emptying for a in setting.aims)
        self._keeps_one = any(aim.traits.measure for aim in setting.aims)

    def of(self, draft: Draft, locks: Sequence[Lock]) -> int:
        board, shapes = draft.board, [move.piece.form.shape for move in draft.moves]
        blemishes = self._of_the_board(draft, locks) + self._of_the_motif(locks)
        for number, aim in enumerate(self._setting.aims):
            blemishes += self._of_an_aim(number, aim, board, locks)
        if self._due:
            blemishes += _MISSING_SHAPE * (Counter(self._due) - Counter(shapes)).total()
        return blemishes

    def _of_the_board(self, draft: Draft, locks: Sequence[Lock]) -> int:
        setting, board, grain = self._setting, draft.board, self._grain
        if self._is_about_what_stays:
            return 0
        cells, last = board.filled.bit_count(), locks[-1].chain
        blemishes = _LEFT_OVER * max(0, last.board.filled.bit_count() - self._keeps_one) // grain
        # "Clear the board" is a plainer goal than a number of cells.
        blemishes += _OFF_THE_AIM * (self._should_empty and last.board.filled > 0)
        is_over_early = not all(lock.chain.board.filled for lock in locks[:-1])
        if is_over_early or not (last.clears or (self._keeps_one and last.reacted)):
            blemishes += UNUSABLE
        if setting.by_likeness:
            off = max(0, self._cells - cells, cells - 2 * self._cells)
            blemishes += _OFF_THE_SIZE * off // grain
            blemishes += _OFF_THE_SIZE * (spire(board) // grain) * (not setting.rules.hovers)
        if board.specials or setting.sprinkled:
            odd = [mask for one, mask in board.specials.items() if not self._is_dealt(one.name)]
            sprinkled = sum(bool(move.piece.specials) for move in draft.moves if setting.sprinkled)
            blemishes += max(0, sum(odd).bit_count() + sprinkled - 2 - 2 * setting.by_likeness)
        return blemishes

    def _is_dealt(self, name: str) -> bool:
        return any(cell.special and cell.special.name == name for cell in self._setting.cells)

    def _of_the_motif(self, locks: Sequence[Lock]) -> int:
        brief, reactions = self._brief, self._setting.rules.reactions
        motif, phases = brief.motif, [len(lock.chain.clears) for lock in locks]
        misses = 0
        if motif is Motif.CHAIN:
            misses = (
                2 * (max(phases) < 2)
                + (max(phases) < self._chain)
                + (max(phases) < self._chain - 1)
            )
        elif motif is Motif.COMBO:
            misses = phases.count(0)
        elif motif is Motif.SACRIFICE:
            misses = bool(phases[0])
        elif motif is Motif.ALL_AT_ONCE:
            misses = sum(map(bool, phases[:-1]))
        if motif.value > Motif.CHAIN.value:  # A chain would be more striking.
            misses += max(phases) > 1 + 2 * (self._setting.by_likeness and motif is Motif.SACRIFICE)
        if motif.value > Motif.COMBO.value:
            misses += all(phases) and len(phases) > 1
        if brief.reacts:
            fired = Counter(name for lock in locks for name in firings_in(lock, reactions))
            times = max(fired.values(), default=0)
            misses += 2 * (not times)
            if motif is Motif.TWICE:
                misses += times < 2
            elif motif.value > Motif.TWICE.value and not self._setting.rules.clear_traits.never:
                misses += times > 1
        return _OFF_THE_MOTIF * misses

    def _of_an_aim(self, number: int, aim: Goal, start: Board, locks: Sequence[Lock]) -> int:
        traits, last = aim.traits, locks[-1]
        if aim.empties_board:
            return 0
        if traits.to_clear or traits.misses:
            boards = [start, *(lock.chain.board for lock in locks)]
            *earlier, left = (aim.left_to_do(board).bit_count() for board in boards)
            few = max(0, 1 + (self._brief.tier is not Tier.EASY) - earlier[0])
            return _OFF_THE_AIM * (left + few) + UNUSABLE * bool(left or not all(earlier))
        if traits.measure and aim.special:
            return UNUSABLE * (not made_special(start, locks))
        if traits.measure:
            *earlier, now = (aim.reached(0, lock.chain.board) for lock in locks)
            return UNUSABLE * (now <= max([aim.reached(0, start), *earlier]))
        reached = aim.reached(last.tally.progress[number], last.chain.board)
        wanted = 1
        if not aim.lasts or traits.is_momentary:
            most = self._brief.pieces if "combo" in traits.reads else 1 + 2 * self._brief.pieces
            wanted = min(aim.target, most) if traits.join is max else aim.target
        off = (
            abs(wanted - reached)
            if traits.counts_phases or (aim.exact and not aim.lasts)
            else max(0, wanted - reached)
        )
        return 2 * _OFF_THE_AIM * min(off, 8) + UNUSABLE * (not reached)
