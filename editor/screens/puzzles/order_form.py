"""The settings of Make puzzles. The rare ones are folded away."""

import secrets
from functools import partial

from editor.model.pack.orders import CHAIN, MOST_PUZZLES, TILING, Order, OrderChoices
from game.formats import limits
from game.formats.model.level import WellDoc
from game.language import joined, tr, trc
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, labelled, segments

_LAST_SEED, _LONGEST_CHAIN = 999_999_999, 19
_BITS_OF_A_SEED = 16
_FITTED = tr(
    "Each puzzle's goal is fitted to what its pieces can do, and may get a second condition."
)


def _size(well: WellDoc) -> str:
    return joined(" × ", (str(well.width), str(well.height)))


class OrderForm:
    def __init__(self) -> None:
        # With one seed for all, a second visit would add the same puzzles to a pack again.
        self.order = Order(seed=secrets.randbits(_BITS_OF_A_SEED))
        self.choices: OrderChoices | None = None
        """They come from a worker."""
        self._is_unfolded = False

    def offer(self, choices: OrderChoices) -> None:
        self.choices = choices
        self._set("is_compact", choices.prefers_compact)

    def _set(self, name: str, value: object) -> None:
        order = self.order._replace(**{name: value})  # type: ignore[arg-type]
        if order.first > order.last:  # A pack grows, so the other end gives way.
            order = order._replace(first=getattr(order, name), last=getattr(order, name))
        self.order = order

    def next_seed(self) -> None:
        self._set("seed", (self.order.seed + 1) % (_LAST_SEED + 1))

    def _number(self, ui: Ui, column: Stack, label: str, name: str, least: int, most: int) -> None:
        place = labelled(ui.p, column.top(theme.CONTROL), label, theme.FIELD_S)
        value = getattr(self.order, name)
        shown = str(value) * (name == "seed")
        number_field(
            ui, place, name, label, value, partial(self._set, name), least, most, shown=shown
        )

    def _build_well(self, ui: Ui, column: Stack, choices: OrderChoices) -> None:
        if choices.compact and self.order.goal != TILING:
            column.top(theme.XXS)
            caption(ui.p, column.top(theme.CAPTION), tr("Well"))
            wells = {
                "compact": tr("Compact, {size}", size=_size(choices.compact)),
                "whole": tr("As it is, {size}", size=_size(choices.well)),
            }
            tips = {"compact": tr("Small boards are quicker to make, and to take in"), "whole": ""}

            def change(well: str) -> None:
                self._set("is_compact", well == "compact")

            chosen = "compact" if self.order.is_compact else "whole"
            segments(ui, column.top(theme.CONTROL), "well", wells, chosen, change, tips)

    def _build_rare(self, ui: Ui, column: Stack, choices: OrderChoices) -> None:
        order, is_unfolded = self.order, self._is_unfolded
        column.top(theme.XXS)
        fold = partial(setattr, self, "_is_unfolded", not is_unfolded)
        icon = "up" if is_unfolded else "down"
        button(ui, column.top(theme.COMPACT), "more", tr("More choices"), fold, icon)
        if not is_unfolded:
            goal = tr("Goal: {goal}", goal=choices.goals[order.goal])
            column.top(ui.p.paragraph(goal, column.rest, theme.TEXT, theme.SMALL))
            ui.p.paragraph(_FITTED, column.rest, size=theme.SMALL)
            return
        for key, text in choices.goals.items():
            do = partial(self._set, "goal", key)
            button(ui, column.top(theme.COMPACT), f"goal:{key}", text, do, chosen=key == order.goal)
        if order.goal == CHAIN:
            self._number(ui, column, tr("Chain to aim for"), "chain", 2, _LONGEST_CHAIN)
        self._number(ui, column, tr("Shuffle number"), "seed", 0, _LAST_SEED)

    def build(self, ui: Ui, box: Box) -> None:
        column = Stack(box, theme.SNUG)
        caption(ui.p, column.top(theme.CAPTION), tr("The pack"))
        self._number(ui, column, trc("how many", "Puzzles"), "levels", 1, MOST_PUZZLES)
        if self.order.levels > 1:
            self._number(ui, column, tr("Pieces in the first"), "first", 1, limits.PUZZLE_PIECES)
            self._number(ui, column, tr("Pieces in the last"), "last", 1, limits.PUZZLE_PIECES)
        else:
            self._number(ui, column, tr("Pieces"), "first", 1, limits.PUZZLE_PIECES)
        if self.choices:
            self._build_well(ui, column, self.choices)
            self._build_rare(ui, column, self.choices)
