"""Attacks on their way from one well to another."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.render import theme
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.small_well import SmallWell
from game.ui.views.well_view import WellView

FLIGHT_TICKS, _BURST_TICKS = 26, 14
_TAIL, _TAIL_STEP = 14, 0.022
_LARGEST = 8
"""The rows from which an attack looks no larger."""
_ASIDE = 0.45
"""The size of an attack between others, which must not draw the eye."""


@dataclass(slots=True)
class _Missile:
    sender: WellView
    target: WellView
    amount: int
    start: tuple[float, float]
    """In cells of the sender's well."""
    age: int = 0

    @property
    def is_aside(self) -> bool:
        """From one small well to another."""
        return isinstance(self.sender, SmallWell) and isinstance(self.target, SmallWell)

    def place(self, share: float) -> tuple[float, float]:
        """On an arc to the foot of the target's left wall, where its garbage is counted."""
        start, well = self.sender.frame.box(*self.start), self.target.box
        end_x, end_y = well.x - theme.S, well.bottom - self.target.frame.cell
        lift = 2 * share * (1 - share) * max(0, (start.cy + end_y) / 2 - well.y)
        return start.cx + (end_x - start.cx) * share, start.cy + (end_y - start.cy) * share - lift


class Attacks:
    def __init__(self, wells: Sequence[WellView]) -> None:
        self._large = [well for well in wells if not isinstance(well, SmallWell)]
        self._missiles: list[_Missile] = []

    def launch(self, sender: WellView, target: WellView, amount: int) -> None:
        self._missiles.append(_Missile(sender, target, amount, sender.over_last_clear))

    def tick(self) -> list[WellView]:
        """Gives the wells that are struck now."""
        self._missiles = [one for one in self._missiles if one.age < FLIGHT_TICKS + _BURST_TICKS]
        for missile in self._missiles:
            missile.age += 1
        return [one.target for one in self._missiles if one.age == FLIGHT_TICKS]

    def draw(self, p: Painter, strengths: Strengths) -> None:
        for missile in self._missiles if strengths.attacks else ():
            game = missile.target.game
            in_a_row = game.board.grid.width if game.play.rules.drops_garbage else 1
            rows = min(missile.amount, _LARGEST * in_a_row) / in_a_row
            size = (theme.M + 2 * rows) * (0.5 + 0.5 * strengths.attacks)
            size *= _ASIDE if missile.is_aside else 1
            if strengths.calm:
                self._draw_path(p, missile, size, strengths.attacks)
            else:
                self._draw_flight(p, missile, size, strengths.attacks)

    def _is_clear(self, x: float, y: float, size: float) -> bool:
        """It passes behind the stacks and pieces that somebody steers by."""
        box = Box(x - size / 2, y - size / 2, size, size)
        return not any(well.has_cells_in(box) for well in self._large)

    def _draw_path(self, p: Painter, missile: _Missile, size: float, strength: float) -> None:
        """With reduced motion, all its way at once."""
        for step in range(_TAIL + 1):
            x, y = missile.place(step / _TAIL)
            side = size * (0.2 + 0.4 * step / _TAIL)
            if self._is_clear(x, y, side):
                p.chip(x, y, side, 0, theme.faded(theme.ERROR, 0.8 * strength))

    def _draw_flight(self, p: Painter, missile: _Missile, size: float, strength: float) -> None:
        flown = missile.age / FLIGHT_TICKS
        for step in range(_TAIL, -1, -1):
            if 0 <= (share := flown - step * _TAIL_STEP) <= 1:
                x, y = missile.place(share)
                fresh = 1 - step / (_TAIL + 1)
                side = size * (0.25 + 0.75 * fresh)
                if self._is_clear(x, y, side * 1.4):
                    color = theme.mixed(theme.ERROR, theme.GOLD, fresh**2) if step else theme.TEXT
                    p.chip(x, y, side, share * 12, theme.faded(color, fresh * (0.5 + strength / 2)))
        if flown > 1 and not missile.is_aside:
            spent = (missile.age - FLIGHT_TICKS) / _BURST_TICKS
            x, y = missile.place(1)
            radius = size * (0.6 + 1.6 * spent)
            ring, well = Box(x - radius, y - radius, 2 * radius, 2 * radius), missile.target.box
            with p.clipped(p.canvas._replace(w=well.x)):
                ink = theme.faded(theme.ERROR, (1 - spent) * strength)
                p.rect(ring, ink, theme.ROUND, theme.XS)
