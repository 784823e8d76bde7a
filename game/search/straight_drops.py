"""The placements that take only turns, a slide and a hard drop, while the stack is out of the way.

Up there a piece moves as in an empty well, so its routes are worked out once.
"""

from functools import lru_cache
from typing import NamedTuple

from game.engine.inputs import Action
from game.engine.placement import Form, Piece, Spot
from game.engine.rules import Rules
from game.search.reach import placements
from game.search.routes import Leg, route


class StraightDrops(NamedTuple):
    form: Form
    legs: dict[tuple[int, int], list[Leg]]
    """By state and column."""
    columns: list[int]
    """Those of each state, as cells of the floor."""
    lowest_row: int
    """That any of the routes enters."""

    def clears(self, solid: int) -> bool:
        """Whether every route passes over the stack."""
        return solid.bit_length() <= self.lowest_row * self.form.grid.stride

    def route(self, solid: int, target: Spot) -> list[Leg] | None:
        state, x, y = target
        if self.clears(solid) and self.form.landing_row(solid, state, x, self.lowest_row) == y:
            return self.legs.get((state, x))
        return None

    def landings(self, shadow: int) -> list[int]:
        """For each state, the corners. `shadow` is the stack with its holes filled."""
        form, grid = self.form, self.form.grid
        found = []
        for state, columns in enumerate(self.columns):
            blocked = form.blocked_corners(shadow, state)
            resting = (blocked << grid.stride | grid.floor) & ~blocked
            found.append(resting & columns * grid.left_edge)
        return found


@lru_cache(maxsize=2048)
def straight_drops(form: Form, rules: Rules, start: Spot) -> StraightDrops:
    # With a colour for each cell, no state stands in for another.
    piece = Piece(form, tuple(map(str, range(len(form.shape.cells)))))
    legs, columns, lowest_row = {}, [0] * len(form.poses), start.y
    for spot in placements(piece, 0, rules, start):
        way = route(piece, 0, rules, start, spot)
        if all(leg.action is not Action.DOWN for leg in way):
            legs[spot.state, spot.x] = way
            columns[spot.state] |= 1 << spot.x
            lowest_row = min([lowest_row, *(leg.to.y for leg in way)])
    return StraightDrops(form, legs, columns, lowest_row)
