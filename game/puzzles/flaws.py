"""What each way of missing a brief costs. The figures only weigh one miss against another."""

from collections.abc import Sequence

from game.engine.board.board import Board
from game.puzzles.briefs import Brief, Tier
from game.puzzles.drafting.packing import MORTAR
from game.puzzles.setting import PuzzleSetting
from game.search.difficulty import Rating
from game.search.ideas import Idea, Motif

FEW_SOLUTIONS = 3
OFF_THE_TIER, NO_TRAP, UNCOUNTED, DOUBTFUL = 12, 6, 2, 20
IDEA_IS_OPTIONAL, IDEA_VARIES = 16, 5
_OFF_THE_MOTIF, _SECOND_TRICK, _BARE = 8, 3, 3
_ALL_MORTAR, _ALL_POLES = 12, 8
_TRICKS = Motif.SPIN, Motif.HOLD, Motif.TUCK, Motif.TWICE
_LONGEST_FORESEEN = 2
"""Where lines clear, nobody foresees more phases or firings unless they are told of them."""


def of_the_look(setting: PuzzleSetting, board: Board) -> int:
    if setting.is_tiling:
        return len(list(board.grid.regions(board.walls))) // 4
    cells, solid = board.filled, board.solid
    count = cells.bit_count()
    flaws = _BARE * (count <= setting.piece_size)
    if setting.by_likeness or not count:
        return flaws
    mortar = board.colors.get(MORTAR.color, 0) & ~board.inert
    poles = cells & ~(solid << 1 | solid >> 1)
    return flaws + (_ALL_MORTAR * mortar.bit_count() + _ALL_POLES * poles.bit_count()) // count


def of_the_ideas(setting: PuzzleSetting, brief: Brief, ideas: Sequence[Idea]) -> int:
    """One idea should stand out."""
    flaws = _OFF_THE_MOTIF * (ideas[0].motif is not brief.motif)
    for place, idea in enumerate(() if setting.by_likeness else ideas):
        flaws += _SECOND_TRICK * (place > 0 and idea.motif in _TRICKS)
        if idea.motif in (Motif.CHAIN, Motif.TWICE):
            flaws += _SECOND_TRICK * max(0, idea.times - _LONGEST_FORESEEN - (not place))
    return flaws


def of_the_difficulty(brief: Brief, rating: Rating, is_upper_bound: bool = False) -> int:
    """More solutions would make it easier, so an upper bound is forgiven a little."""
    off = round(10 * rating.difficulty) - brief.tenths
    slack = (1, 2, 3)[brief.tier] + 2 * (is_upper_bound and off > 0)
    return max(0, abs(off) - slack) * 3 // 2


def of_the_solutions(setting: PuzzleSetting, brief: Brief, solutions: int) -> int:
    doublings = ((solutions - 1) // FEW_SOLUTIONS).bit_length()
    flaws = (doublings + 2 * bool(doublings)) * (1 if setting.by_likeness else 2)
    return flaws + (solutions > 1 and brief.tier is not Tier.EASY)
