"""Controls for a level's rules, shared by Custom and the editor."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

from game.formats import limits
from game.formats.model.level import RulesDoc
from game.render import theme
from game.render.explanations import CLEAR, ENTRY, FALL, GRAVITY, demonstration
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, choice, labelled, segments, toggle
from game.ui.views.chain_view import draw_loop

WELL_SIDES = (("width", "Width", limits.WELL_WIDTH), ("height", "Height", limits.WELL_HEIGHT))
TOWER_RULES = (
    "A tower has no grid, gravity kind or clears. Each piece is a real body, let go when it "
    "first touches. The third that falls off ends the game."
)


class RuleFields:
    """Each control's id is the name of its field."""

    def __init__(self, ui: Ui, rules: RulesDoc, change: Callable[[RulesDoc], object]) -> None:
        self._ui, self._rules, self._change = ui, rules, change

    def setter(self, field: str) -> Callable[[Any], object]:
        return lambda value: self._change(self._rules.changed(**{field: value}))

    def number(
        self,
        column: Stack,
        label: str,
        field: str,
        least: int,
        most: int,
        zero: str = "",
        by: int = 1,
        tip: str = "",
    ) -> None:
        value = getattr(self._rules, field)
        place = labelled(self._ui.p, column.top(theme.ROW), label)
        number_field(
            self._ui,
            place,
            field,
            label,
            value,
            self.setter(field),
            least,
            most,
            by=by,
            shown="" if value else zero,
            tip=tip,
        )

    def switch(self, column: Stack, label: str, field: str, tip: str = "") -> None:
        toggle(
            self._ui,
            column.top(theme.ROW),
            field,
            label,
            getattr(self._rules, field),
            self.setter(field),
            tip,
        )

    def options(
        self, column: Stack, label: str, field: str, options: dict[str, str], tip: str = ""
    ) -> None:
        place = labelled(self._ui.p, column.top(theme.ROW), label, theme.FIELD_L)
        choice(
            self._ui, place, field, options, getattr(self._rules, field), self.setter(field), tip
        )

    def gravity(self, column: Stack) -> None:
        ui, chosen = self._ui, self._rules.gravity
        slots = column.top(4 * theme.COMPACT + 3 * theme.XS).grid(
            2, ceil(len(GRAVITY) / 2), theme.XS
        )
        for (kind, (label, _)), slot in zip(GRAVITY.items(), slots, strict=False):
            do = partial(self.setter("gravity"), kind)
            button(ui, slot, f"gravity:{kind}", label, do, chosen=kind == chosen)
        panel = column.top(140)
        ui.p.rect(panel, theme.PANEL, theme.RADIUS)
        picture, text = panel.inset(theme.S).cut_left(124, theme.ROOMY)
        draw_loop(ui, demonstration(chosen), chosen, picture)
        ui.p.paragraph(
            GRAVITY[chosen].sentence, Box(text.x, text.y + 6, text.w, 110), theme.TEXT, theme.SMALL
        )
        self.options(column, "Things fall", "fall", FALL)
        self.options(
            column, "Pieces are", "entry", ENTRY, "Dropped from above, or placed anywhere they fit"
        )

    def clears(self, column: Stack) -> None:
        rules = self._rules
        labels = {kind: wording.label for kind, wording in CLEAR.items()}
        tips = {kind: wording.sentence for kind, wording in CLEAR.items()}
        segments(
            self._ui,
            column.top(theme.ROW),
            "clear",
            labels,
            rules.clear,
            self.setter("clear"),
            tips,
        )
        if rules.clear_traits.by_color:
            self.number(
                column, "Cells to match", "match", 1, limits.WELL_WIDTH * limits.WELL_HEIGHT
            )
        if rules.clear_traits.is_straight:
            self.switch(column, "Slanting runs count", "diagonals")
