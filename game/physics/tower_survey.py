"""A tower as a bot sees it: upright strips half a cell wide, and what rests on what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import cos, inf, sin
from typing import NamedTuple

from game.engine.board.board import Board
from game.physics.tower_world import Block

CONTACT = 0.15
"""A gap that closes as the bodies settle."""
_SURVEYED = 24
"""The latest blocks. Older ones are taken to be firm."""
_TILT = 0.06
_SAFE_MARGIN = 0.45


class Ledge(NamedTuple):
    top: float
    block: Block | None = None
    """None is the base."""
    is_tilted: bool = False


VOID = Ledge(-inf)
Supports = dict[int, Block | None]
"""By strip, from left to right."""


class Load(NamedTuple):
    mass: float
    x: float


def strips_of(x: float) -> tuple[int, int]:
    """Those of a cell whose left side is there."""
    return (first := round(2 * x)), first + 1


def margin(x: float, supports: Supports) -> float:
    """How far inside its outermost supports a weight acts."""
    return min(x - min(supports) / 2, (max(supports) + 1) / 2 - x)


def _shared(load: Load, supports: Supports) -> Iterator[tuple[Block | None, Load]]:
    """Between the nearest supports on either side, as on a lever."""
    middles = {(strip + 0.5) / 2: block for strip, block in supports.items()}
    left = max((x for x in middles if x <= load.x), default=min(middles))
    right = min((x for x in middles if x > load.x), default=max(middles))
    if middles[left] is middles[right]:
        yield middles[left], load
    else:
        share = (load.x - left) / (right - left)
        yield middles[left], Load(load.mass * (1 - share), left)
        yield middles[right], Load(load.mass * share, right)


class Survey:
    def __init__(self, base: Board, blocks: Iterable[Block]) -> None:
        self.skyline: dict[int, Ledge] = {}
        self._stack: list[tuple[Block, Load, Supports]] = []
        for x, y in sorted(base.grid.points(base.filled)):
            self.skyline |= dict.fromkeys(strips_of(x), Ledge(y + 1))
        for block in [*blocks][-_SURVEYED:]:
            self._add(block)

    def _add(self, block: Block) -> None:
        cells, angle, supports = block.middles, block.transform.angle, Supports()
        half = (abs(cos(angle)) + abs(sin(angle))) / 2
        for x, y in sorted(cells):
            for strip in strips_of(x - 0.5):
                below = self.skyline.get(strip, VOID)
                if below.block is not block and abs(y - half - below.top) < CONTACT:
                    supports[strip] = below.block
                if y + half > below.top:
                    self.skyline[strip] = Ledge(y + half, block, half > (1 + _TILT) / 2)
        if supports:
            weight = Load(len(cells), sum(x for x, _ in cells) / len(cells))
            self._stack.append((block, weight, supports))

    def strain(self, load: Load, supports: Supports) -> float:
        """How near the blocks are to tipping, in cells, with one more on top."""
        carried: dict[Block | None, list[Load]] = defaultdict(list)
        for below, share in _shared(load, supports):
            carried[below].append(share)
        strain = 0.0
        for block, weight, under in reversed(self._stack):
            loads = weight, *carried[block]
            mass = sum(one.mass for one in loads)
            whole = Load(mass, sum(one.mass * one.x for one in loads) / mass)
            strain += max(0, _SAFE_MARGIN - margin(whole.x, under))
            for below, share in _shared(whole, under):
                carried[below].append(share)
        return strain
