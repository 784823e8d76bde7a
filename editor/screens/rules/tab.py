"""The Rules tab."""

from functools import partial
from secrets import randbelow

from editor.model.drafts import spliced
from editor.screens.parts.colors import ColorMixer, swatch
from editor.screens.parts.part import Part
from editor.screens.parts.well_size import well_size_fields
from game.engine.palette import MATCH_COLORS
from game.formats import limits
from game.formats.model.colors import distinct_color
from game.render import theme
from game.render.explanations import MODE
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, labelled, segments, toggle
from game.ui.views.rule_fields import TOWER_RULES, RuleFields


class RulesTab(Part):
    def build(self, ui: Ui, box: Box) -> None:
        p = ui.p
        fields = RuleFields(ui, self.level.rules, self.session.set_rules)
        first, second, third = (Stack(part, theme.SNUG) for part in box.columns(3, theme.XL))
        self._build_level(ui, first)
        caption(p, second.top(theme.CAPTION), "Gravity and clears")
        is_tower = not self.level.mode_traits.has_grid
        if is_tower:
            text = (
                f"{TOWER_RULES} Draw the base on the Board tab, or leave it empty for a plain one."
            )
            p.paragraph(text, second.rest)
        else:
            fields.gravity(second)
            fields.clears(second)
        caption(p, third.top(theme.CAPTION), "Dealing and speed")
        fields.options(third, "Deal", "deal", {"bag": "Shuffled bag", "random": "Independent"})
        fields.number(third, "Previews", "previews", 0, limits.PREVIEWS, "None")
        fields.switch(third, "Hold", "hold")
        fields.switch(third, "Half turns", "half_turn")
        tip = "At level 0 a piece waits until it is dropped"
        fields.number(third, "Start level", "start_level", 0, limits.LEVEL, "0, no fall", tip=tip)
        highest, place = (
            self.level.rules.max_level or 0,
            labelled(p, third.top(theme.ROW), "Highest level"),
        )
        change = fields.setter("max_level")
        number_field(
            ui,
            place,
            "max_level",
            "Highest level",
            highest,
            lambda n: change(n or None),
            0,
            limits.LEVEL,
            shown="" if highest else "No limit",
        )
        label = "Height a level" if is_tower else "Clears a level"
        fields.number(third, label, "rows_per_level", 0, limits.COUNT, "Never rises")
        if is_tower:
            return
        fields.number(third, "Lock delay, ms", "lock_delay", 0, limits.DELAY_MS, by=50)
        fields.number(third, "Clear delay, ms", "clear_delay", 0, limits.DELAY_MS, "Instant", by=50)

    def _build_level(self, ui: Ui, column: Stack) -> None:
        p, level = ui.p, self.level
        caption(p, column.top(theme.CAPTION), "Level")
        for field, hint in (("author", "Author"), ("description", "A line for the player")):

            def write(text: str, field: str = field) -> None:
                self.edit(field.capitalize(), lambda draft: draft.changed(**{field: text.strip()}))

            text_field(
                ui,
                column.top(theme.ROW),
                field,
                getattr(level, field),
                write,
                hint,
                longest=400,
            )
        segments(ui, column.top(theme.ROW), "mode", MODE, level.mode, self.session.set_mode)
        well_size_fields(self, ui, column)

        def fix_seed(fixed: bool) -> None:
            self.session.set_fields("Seed", seed=randbelow(10_000) if fixed else None)

        tip = "Every game then gets the same pieces and colours"
        toggle(
            ui,
            column.top(theme.ROW),
            "fixed-seed",
            "Fixed seed",
            level.seed is not None,
            fix_seed,
            tip,
        )
        if level.seed is not None:
            place = labelled(p, column.top(theme.ROW), "Seed")
            number_field(
                ui,
                place,
                "seed",
                "Seed",
                level.seed,
                lambda n: self.session.set_fields("Seed", seed=n),
                -(2**63),
                2**64 - 1,
            )
        self._build_colors(ui, column)

    def _set_colors(self, colors: tuple[str, ...]) -> None:
        self.session.set_rules(self.level.rules.with_palette(colors))

    def _build_colors(self, ui: Ui, column: Stack) -> None:
        colors = self.level.rules.palette
        caption(ui.p, column.top(theme.ROW), "Colours for ? cells")

        def recount(count: int) -> None:
            more = [color for color in MATCH_COLORS if color not in colors]
            more += [distinct_color(n, colors) for n in range(count)]
            self._set_colors((*colors, *more)[:count])

        def mix(index: int) -> None:
            self.host.push(
                ColorMixer(
                    self.host,
                    colors[index],
                    lambda new: self._set_colors(spliced(colors, index, 1, new)),
                )
            )

        place = labelled(ui.p, column.top(theme.ROW), "How many")
        number_field(ui, place, "colours", "Colours", len(colors), recount, 1, limits.COLORS)
        for index, (color, slot) in enumerate(zip(colors, column.top(76).grid(8, 2), strict=False)):
            swatch(
                ui,
                slot,
                f"colour:{index + 1}",
                color,
                False,
                partial(mix, index),
                "Change this colour",
            )
        if not isinstance(self.level.rules.colors, int):
            button(
                ui,
                column.top(theme.ROW),
                "use-the-usual-colours",
                "Use the usual colours",
                partial(self._set_colors, MATCH_COLORS[: len(colors)]),
            )
