"""The simulated players, and how likely each is to choose a move.

Only sums, products and quotients are used, so the chances are the same on every machine.
"""

from collections.abc import Sequence
from itertools import product
from math import fsum
from typing import NamedTuple

from game.search.difficulty.glance import DECISIVE, SPUN, TUCKED
from game.search.difficulty.options import Option, OptionTree

_BREADTH = 3
"""How many of the most obvious moves a player follows in their head."""
_DOUBT = 20
"""A move that looks so much worse than another is chosen a sixteenth as often."""
_TOLD_TO_SPIN = 0.7
_WHIMS, _WHIMS_A_TRY = 0.05, 0.3
"""The share of moves that are made just to see what happens. Without them, a puzzle of two pieces
could count as harder than trying every move in turn. A long one has fewer."""


class SimulatedPlayer(NamedTuple):
    name: str
    foresight: int
    """How many further pieces they place in their head."""
    looks_ahead: float
    """At each piece, the chance that they do so. Likewise, that they think of each trick."""
    sees_tucks: float
    sees_spins: float
    sees_hold: float


PLAYERS = (
    SimulatedPlayer("newcomer", 0, 0, sees_tucks=0.15, sees_spins=0.03, sees_hold=0.15),
    SimulatedPlayer("casual", 1, 0.4, sees_tucks=0.4, sees_spins=0.1, sees_hold=0.4),
    SimulatedPlayer("practised", 2, 0.7, sees_tucks=0.8, sees_spins=0.45, sees_hold=0.75),
)


def _sees(player: SimulatedPlayer, tree: OptionTree) -> tuple[float, float, float]:
    """The chance for each way in. A goal that asks for spins reminds anyone of them."""
    least = _TOLD_TO_SPIN * tree.asks_for_spins
    return 1, max(least, player.sees_tucks), max(least, player.sees_spins)


def _foreseen(
    player: SimulatedPlayer, tree: OptionTree, options: Sequence[Option], depth: int
) -> dict[Option, int]:
    """What the best sequel is worth, for the few moves that are followed."""
    sees = _sees(player, tree)
    obvious = [one for one in options if sees[one.way] > 0.5 and not one.end]
    sequels = {}
    for one in obvious[:_BREADTH] if depth else ():
        onward = [after for after in tree.after(one) if sees[after.way] > 0.5]
        further = _foreseen(player, tree, onward, depth - 1)
        worths = (after.appeal + further.get(after, 0) for after in onward)
        sequels[one] = max(worths, default=-DECISIVE)
    usual = sum(sequels.values()) // max(1, len(sequels))
    return {one: worth - usual for one, worth in sequels.items()}


def _weight(shortfall: int) -> float:
    """It falls off slowly, since a player who keeps failing tries odd moves in the end."""
    root = _DOUBT / (_DOUBT + shortfall)
    return root * root * root * root


def _choice(
    options: Sequence[Option], sequels: dict[Option, int], way: int, holds: bool, whims: float
) -> dict[int, float]:
    """The chance of each move that is seen, by its number."""
    worths = {
        number: one.appeal + sequels.get(one, 0)
        for number, one in enumerate(options)
        if one.way <= way and one.holds <= holds
    }
    best = max(worths.values(), default=0)
    weights = {number: _weight(best - worth) for number, worth in worths.items()}
    total, whims = fsum(weights.values()), whims * (best < 2 * DECISIVE)
    return {n: (1 - whims) * weight / total + whims / len(weights) for n, weight in weights.items()}


def chances(player: SimulatedPlayer, tree: OptionTree, options: Sequence[Option]) -> list[float]:
    """That the player makes each of these moves."""
    foreseen = _foreseen(player, tree, options, min(player.foresight, tree.most_foresight))
    by_thought = (dict[Option, int](), 1 - player.looks_ahead), (foreseen, player.looks_ahead)
    _, tucks, spins = _sees(player, tree)
    by_way = (0, 1 - tucks), (TUCKED, tucks - spins), (SPUN, spins)
    by_hold = (False, 1 - player.sees_hold), (True, player.sees_hold)
    found, usual_whims = [0.0] * len(options), min(_WHIMS, _WHIMS_A_TRY / tree.pieces)
    hardest = max((one.way for one in options), default=0)
    any_holds = any(one.holds for one in options)
    known: dict[tuple[bool, int, bool], dict[int, float]] = {}
    for (sequels, a), (way, b), (holds, c) in product(by_thought, by_way, by_hold):
        if not (share := a * b * c):
            continue
        if (view := (bool(sequels), min(way, hardest), holds and any_holds)) not in known:
            known[view] = _choice(options, sequels, way, holds, usual_whims)
        for number, chance in known[view].items():
            found[number] += share * chance
    return found
