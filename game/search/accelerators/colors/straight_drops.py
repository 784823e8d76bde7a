"""The placements that need no soft drop, while the stack is out of the way.

Up there a piece moves as in an empty well, so its routes are worked out once.
"""

from functools import cache, lru_cache

from game.engine.pieces.placement import Form, Spot
from game.engine.rules.rules import Rules
from game.search.movegen.routes import Leg, routes_in_the_air


class _StraightDrops:
    def __init__(self, form: Form, rules: Rules, start: Spot) -> None:
        self._form, grid = form, form.grid
        self._spots, legs_to = routes_in_the_air(form, rules, start)
        self._legs_to = cache(legs_to)
        self._lowest_row = min(y for _, _, y in self._spots.values())
        self._columns = [0] * len(form.poses)
        """Every corner that each state can be dropped on to."""
        for state, x in self._spots:
            self._columns[state] |= grid.left_edge << x

    def pass_over(self, solid: int) -> bool:
        """Whether every route does. Only then are the `landings` right."""
        return solid.bit_length() <= self._lowest_row * self._form.grid.stride

    def route(self, solid: int, target: Spot) -> list[Leg] | None:
        state, x, y = target
        if not (self.pass_over(solid) and (spot := self._spots.get((state, x)))):
            return None
        return self._legs_to(spot) if self._form.landing_row(solid, *spot) == y else None

    def landings(self, shadow: int) -> list[int]:
        """For each state, the corners. `shadow` is the stack with its holes filled."""
        form, grid = self._form, self._form.grid
        found = []
        for state, columns in enumerate(self._columns):
            blocked = form.blocked_corners(shadow, state)
            found.append((blocked << grid.stride | grid.floor) & ~blocked & columns)
        return found


@lru_cache(maxsize=1024)
def _by_turns(form: Form, start: Spot, half: bool, double: bool, flip: bool) -> _StraightDrops:
    return _StraightDrops(form, Rules(half_turn=half, double_turn=double, flip=flip), start)


def straight_drops(form: Form, rules: Rules, start: Spot) -> _StraightDrops:
    """Only the turns matter up there, and hashing all the rules would take longer than the rest."""
    return _by_turns(form, start, rules.half_turn, rules.double_turn, rules.flip)
