"""The Rules tab."""

from functools import partial
from secrets import randbelow

from editor.model.drafts import spliced
from editor.screens.parts.colors import ColorMixer, swatch
from editor.screens.parts.part import Part
from editor.screens.parts.well_size import well_size_fields
from editor.screens.rules.entry_place import build_entry_place
from editor.screens.rules.first_shapes import FirstShapes
from editor.screens.rules.garbage import build_garbage
from editor.screens.rules.look import build_look
from editor.screens.rules.more_rules import MORE_RULES, build_more_rules
from editor.screens.rules.tables import build_table
from editor.screens.rules.timing import TIMING_RULES, build_timing
from game.engine.board.palette import MATCH_COLORS
from game.formats import limits
from game.formats.model.colors import distinct_color
from game.render import theme
from game.text.rules import MODE
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, labelled, segments, toggle
from game.ui.views.model_fields import Fields
from game.ui.views.rule_fields import TOWER_RULES, RuleFields

_RULES_OF_PAGE = {"more": MORE_RULES, "timing": TIMING_RULES, "entry": {"entry_at"}}
_PAGES = {
    "basics": "Basics",
    "more": "More rules",
    "timing": "Timing",
    "entry": "Entry",
    "garbage": "Garbage",
    "scoring": "Scoring",
    "attack": "Attack",
    "look": "Look",
}


class RulesTab(Part):
    """The rarer rules are folded away on pages, and a dot marks those that are in use."""

    page = "basics"

    def reveal(self, part: str, field: str) -> str:
        """Turns to the page of a field, and gives the id of its control."""
        pages = (page for page, rules in _RULES_OF_PAGE.items() if field in rules)
        self.page = part if part in _PAGES else next(pages, "basics")
        return f"clear:{self.level.rules.clear}" if field == "clear" else field

    def _pages(self) -> dict[str, bool]:
        """The pages that apply to the level, and whether anything is set on each."""
        level, mode = self.level, self.level.mode_traits
        used = level.rules.given_fields()
        pages = {"basics": False}
        pages |= {page: not used.isdisjoint(rules) for page, rules in _RULES_OF_PAGE.items()}
        pages["more"] |= FirstShapes(self.bench).is_used
        if not (pages["entry"] or (mode.has_grid and level.rules.entry == "drop")):
            del pages["entry"]
        if mode.has_grid or level.garbage.value:
            pages |= {"garbage": bool(level.garbage.given_fields()), "scoring": "scoring" in used}
        if mode.has_opponent or (mode.has_grid and "attack" in used):
            pages["attack"] = "attack" in used
        return pages | {"look": bool(level.look.given_fields())}

    def build(self, ui: Ui, box: Box) -> None:
        side, body = box.cut_left(theme.BUTTON_M, theme.L)
        column, pages = Stack(side, theme.XS), self._pages()
        self.page = self.page if self.page in pages else "basics"
        for page, is_used in pages.items():
            slot, do = column.top(theme.BAR), partial(setattr, self, "page", page)
            button(ui, slot, f"page:{page}", _PAGES[page], do, chosen=page == self.page)
            if is_used:
                dot = slot.cut_right(theme.L)[0].centred(theme.SNUG, theme.SNUG)
                ui.p.rect(dot, theme.ACCENT, theme.ROUND)
        if self.session.stage:
            text = "What you change here holds for this stage only."
            ui.p.paragraph(text, column.rest.inset(theme.XS, theme.S), size=theme.SMALL)
        fields = RuleFields(ui, self.level.rules, self.session.set_rules)
        if self.page == "basics":
            self._build_basics(ui, fields, body)
        elif self.page == "more":
            FirstShapes(self.bench).build(ui, build_more_rules(ui, self.level, fields, body))
        elif self.page == "timing":
            build_timing(ui, self.level, fields, body)
        elif self.page == "entry":
            build_entry_place(ui, self.session, body)
        elif self.page == "garbage":
            build_garbage(ui, self.session, body)
        elif self.page == "look":
            build_look(ui, self.session, body)
        else:
            build_table(ui, self.session, self.page, body)

    def _build_basics(self, ui: Ui, fields: RuleFields, box: Box) -> None:
        p = ui.p
        first, second, third = (Stack(part, theme.SNUG) for part in box.columns(3, theme.L))
        if not self.session.stage:
            self._build_level(ui, first)
        self._build_colors(ui, first)
        caption(p, second.top(theme.CAPTION), "Gravity and clears")
        is_tower = not self.level.mode_traits.has_grid
        if is_tower:
            text = f"{TOWER_RULES} Draw the base on the Board tab, with walls as obstacles."
            p.paragraph(text, second.rest)
        else:
            fields.gravity(second)
            fields.clears(second)
        caption(p, third.top(theme.CAPTION), "Dealing and speed")
        fields.dealing(third)
        fields.handling(third)
        tip = "How fast pieces fall at first. With no fall, a piece waits until it is dropped."
        fields.number(third, "Speed", "start_level", 0, limits.LEVEL, "No fall", tip=tip)
        fields.number(
            third, "Top speed", "max_level", 0, limits.LEVEL, "No limit", zero_is_none=True
        )
        label = "Height to speed up" if is_tower else "Clears to speed up"
        rules = self.level.rules
        never = "See Timing" if rules.pieces_per_level or rules.seconds_per_level else "Never rises"
        fields.number(third, label, "rows_per_level", 0, limits.COUNT, never)
        if not is_tower:
            fields.delays(third)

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
        is_fixed = level.seed is not None
        toggle(ui, column.top(theme.ROW), "fixed-seed", "Fixed seed", is_fixed, fix_seed, tip)
        if is_fixed:
            fields = Fields(ui, level, partial(self.session.do, "Seed"))
            fields.number(column, "Seed", "seed", -(2**63), 2**64 - 1)

    def _set_colors(self, colors: tuple[str, ...]) -> None:
        self.session.set_rules(self.level.rules.with_palette(colors))

    def _build_colors(self, ui: Ui, column: Stack) -> None:
        colors = self.level.rules.palette
        caption(ui.p, column.top(theme.ROW), "Colours for ? cells")

        def recount(count: int) -> None:
            more = [color for color in MATCH_COLORS if color not in colors]
            more += [distinct_color(n, colors) for n in range(count)]
            self._set_colors((*colors, *more)[:count])

        def recolor(index: int, color: str) -> None:
            self._set_colors(spliced(colors, index, 1, color))

        def mix(index: int) -> None:
            self.host.push(ColorMixer(self.host, colors[index], partial(recolor, index)))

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
            reset = partial(self._set_colors, MATCH_COLORS[: len(colors)])
            button(
                ui, column.top(theme.ROW), "use-the-usual-colours", "Use the usual colours", reset
            )
