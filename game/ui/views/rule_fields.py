"""Controls for a level's rules, shared by Custom and the editor."""

from functools import partial
from math import ceil

from game.formats import limits
from game.formats.model.rules import RulesDoc
from game.render import theme
from game.render.gravity_demo import demonstration
from game.text.rules import CLEAR, DEAL, ENTRY, FALL, GRAVITY
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.widgets import button
from game.ui.views.chain_view import draw_loop
from game.ui.views.model_fields import Fields

WELL_SIDES = (("width", "Width", limits.WELL_WIDTH), ("height", "Height", limits.WELL_HEIGHT))
TOWER_RULES = (
    "A tower has no grid, gravity kind or clears. Each piece is a real body, let go when it "
    "first touches. Each that falls off costs a life."
)


class RuleFields(Fields[RulesDoc]):
    def handling(self, column: Stack) -> None:
        rules = self._model
        self.number(column, "Previews", "previews", 0, limits.PREVIEWS, "None")
        if not rules.tray:
            self.switch(column, "Hold", "hold")
        self.switch(column, "Half turns", "half_turn")

    def dealing(self, column: Stack) -> None:
        rules = self._model
        self.options(column, "Deal", "deal", DEAL)
        if rules.deal == "memory" or rules.given_fields() & {"memory", "tries"}:
            tip = "How many of the latest shapes the deal tries not to repeat"
            self.number(column, "Shapes to avoid", "memory", 1, limits.MEMORY, tip=tip)
            tip = "It draws up to so many times, and keeps the last shape drawn"
            self.number(column, "Tries", "tries", 1, limits.MEMORY, tip=tip)

    def delays(self, column: Stack) -> None:
        """Without those that the table of speeds gives from the first level on."""
        rules = self._model
        first = [row for row in rules.speeds if row.level <= max(1, rules.start_level)]
        if all(row.lock_delay is None for row in first):
            self.number(column, "Lock delay, ms", "lock_delay", 0, limits.DELAY_MS, by=50)
        if all(row.clear_delay is None for row in first):
            self.number(column, "Clear delay, ms", "clear_delay", 0, limits.DELAY_MS, "Instant", 50)

    def gravity(self, column: Stack) -> None:
        ui, chosen = self._ui, self._model.gravity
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
        ui, rules, row = self._ui, self._model, Stack(column.top(theme.ROW), theme.XS)
        # Buttons of one width would cut the longer names short.
        widths = {kind: ui.p.width_of(one.label, theme.SMALL) for kind, one in CLEAR.items()}
        spare = (row.rest.w + theme.XS - sum(widths.values())) / len(CLEAR) - theme.XS
        for kind, (label, tip, _) in CLEAR.items():
            slot, do = row.left(widths[kind] + spare), partial(self.setter("clear"), kind)
            button(ui, slot, f"clear:{kind}", label, do, chosen=kind == rules.clear, tip=tip)
        if rules.clear_traits.takes_only_matches:
            self.number(
                column, "Cells to match", "match", 1, limits.WELL_WIDTH * limits.WELL_HEIGHT
            )
        if rules.clear_traits.is_straight:
            self.switch(column, "Slanting runs count", "diagonals")
