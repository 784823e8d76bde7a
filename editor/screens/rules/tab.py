"""The Rules tab."""

from functools import partial
from math import ceil
from secrets import randbelow

from editor.model.drafts import spliced
from editor.screens.parts.colors import ColorMixer, swatch
from editor.screens.parts.headings import heading
from editor.screens.parts.part import Part
from editor.screens.parts.well_size import well_size_fields
from editor.screens.rules.entry_place import build_entry_place
from editor.screens.rules.first_shapes import FirstShapes
from editor.screens.rules.garbage import build_garbage
from editor.screens.rules.look import build_look
from editor.screens.rules.more_rules import MORE_RULES, build_more_rules, deals_colors
from editor.screens.rules.tables import build_table
from editor.screens.rules.timing import TIMING_RULES, build_timing
from game.engine.board.palette import MATCH_COLORS
from game.formats import limits
from game.formats.model.colors import distinct_color
from game.language import sentences, tr, trc, trn
from game.render import theme
from game.text.rules import CLEAR, MODE
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, labelled, segments, toggle
from game.ui.views.model_fields import Fields, has_been_used
from game.ui.views.rule_fields import TOWER_RULES, RuleFields

_RULES_OF_PAGE = {"more": MORE_RULES, "timing": TIMING_RULES, "entry": {"entry_at"}}
_PAGES = {
    "basics": tr("Basics"),
    "more": tr("More rules"),
    "timing": tr("Timing"),
    "entry": tr("Start place"),
    "garbage": tr("Garbage"),
    "scoring": tr("Scoring"),
    "attack": tr("Attack"),
    "look": tr("Look"),
}
_WORDS = {
    "author": (tr("Author"), trc("of a level's author", "Your name")),
    "description": (tr("Description"), tr("A line for the player")),
}
_SWATCHES_IN_A_ROW = 8
_USUAL_PAGES = "basics", "look"
_USUAL_RULES = "match", "start_level", "hold"
_MODE_TIPS = {
    "solo": tr("For one player. In a room, friends race on the same pieces."),
    "versus": tr("A battle against bots or friends: clears send garbage."),
    "tower": tr("Pieces tip and tumble, and the player builds high."),
}


def _rows_built(count: int) -> str:
    return trn("{count} row built", "{count} rows built", count)


def _title(ui: Ui, column: Stack, page: Box, text: str) -> None:
    if column.rest.y > page.y:
        heading(ui.p, column, text)
    else:
        caption(ui.p, column.top(theme.CAPTION), text)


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
        if self.is_calm:
            kept = (*_USUAL_PAGES, self.page)
            pages = {page: is_used for page, is_used in pages.items() if is_used or page in kept}
        for page, is_used in pages.items():
            slot, do = column.top(theme.BAR), partial(setattr, self, "page", page)
            button(ui, slot, f"page:{page}", _PAGES[page], do, chosen=page == self.page)
            if is_used:
                dot = slot.cut_right(theme.L)[0].centred(theme.SNUG, theme.SNUG)
                ui.p.rect(dot, theme.ACCENT, theme.ROUND)
        if self.session.stage:
            text = tr("What you change here holds for this stage only.")
            ui.p.paragraph(text, column.rest.inset(theme.XS, theme.S), size=theme.SMALL)
        usual = _USUAL_RULES if self.is_calm and self.page == "basics" else None
        fields = RuleFields(ui, self.level.rules, self.session.set_rules, usual)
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
            build_look(ui, self.session, body, self.host.audio.why_silent)
        else:
            build_table(ui, self.session, self.page, body)

    def _build_basics(self, ui: Ui, fields: RuleFields, box: Box) -> None:
        """While the tab is calm, the two main rules get a column and a large picture each."""
        p, level, is_calm = ui.p, self.level, self.is_calm
        first, second, third = (Stack(part, theme.SNUG) for part in box.columns(3, theme.L))
        if not self.session.stage:
            self._build_level(ui, first)
        rules_column = third
        if not level.mode_traits.has_grid:
            caption(p, second.top(theme.CAPTION), tr("A tower"))
            text = sentences(
                TOWER_RULES, tr("Draw the base on the Board tab, with walls as obstacles.")
            )
            p.paragraph(text, second.rest)
        else:
            caption(p, second.top(theme.CAPTION), tr("What falls"))
            fields.gravity(second, is_calm)
            clears, rules_column = (third, first) if is_calm else (second, third)
            _title(ui, clears, box, tr("What clears"))
            fields.clears(clears, is_calm)
        _title(ui, rules_column, box, tr("Pieces and speed"))
        self._build_pace(fields, rules_column)
        is_own = "colors" in level.rules.given_fields()
        if is_own or not is_calm or p.derived(level, "deals-colors", lambda: deals_colors(level)):
            column = max(first, second, key=lambda one: one.rest.h) if is_calm else first
            _title(ui, column, box, tr("Colours for random cells"))
            self._build_colors(ui, column)

    def _build_pace(self, fields: RuleFields, column: Stack) -> None:
        rules, has_grid = self.level.rules, self.level.mode_traits.has_grid
        fields.dealing(column)
        fields.handling(column)
        tip = tr("How fast pieces fall at first. With no fall, a piece waits until it is dropped.")
        fields.number(column, tr("Speed"), "start_level", 0, limits.LEVEL, tr("No fall"), tip=tip)
        fields.number(
            column, tr("Top speed"), "max_level", 0, limits.LEVEL, tr("No limit"), zero_is_none=True
        )
        never = (
            tr("See Timing") if rules.pieces_per_level or rules.seconds_per_level else tr("Never")
        )
        tip = tr("The speed rises by one each time so many are built")
        if has_grid:
            tip = tr("The speed rises by one each time so many are cleared")
        fields.number(
            column,
            tr("Speeds up after"),
            "rows_per_level",
            0,
            limits.COUNT,
            never,
            tip=tip,
            counted=CLEAR[rules.clear].clears.counted if has_grid else _rows_built,
        )
        if has_grid and not self.is_calm:
            fields.delays(column)

    def _build_level(self, ui: Ui, column: Stack) -> None:
        p, level = ui.p, self.level
        caption(p, column.top(theme.CAPTION), trc("over its author and description", "Level"))
        for field, (label, hint) in _WORDS.items():

            def write(text: str, field: str = field, label: str = label) -> None:
                self.edit(label, lambda draft: draft.changed(**{field: text.strip()}))

            place = column.top(theme.ROW)
            text_field(ui, place, field, getattr(level, field), write, hint, longest=400)
        place = column.top(theme.ROW)
        segments(ui, place, "mode", MODE, level.mode, self.session.set_mode, _MODE_TIPS)
        if self.is_calm:
            p.paragraph(_MODE_TIPS[level.mode], column.top(theme.lines(2)), size=theme.SMALL)
        else:  # It is on the Board tab too.
            well_size_fields(self, ui, column)

        def fix_seed(fixed: bool) -> None:
            self.session.set_fields(tr("Same pieces"), seed=randbelow(10_000) if fixed else None)

        label, tip = tr("The same pieces in every game"), tr("Nothing is left to chance")
        is_fixed = level.seed is not None
        if not self.is_calm or has_been_used(ui, "fixed-seed", is_fixed):
            toggle(ui, column.top(theme.ROW), "fixed-seed", label, is_fixed, fix_seed, tip)
        if is_fixed and not self.is_calm:
            fields = Fields(ui, level, partial(self.session.do, tr("Shuffle number")))
            tip = tr("Another number gives other pieces. Files call it the seed.")
            fields.number(column, tr("Shuffle number"), "seed", -(2**63), 2**64 - 1, tip=tip)

    def _set_colors(self, colors: tuple[str, ...]) -> None:
        self.session.set_rules(self.level.rules.with_palette(colors))

    def _build_colors(self, ui: Ui, column: Stack) -> None:
        colors = self.level.rules.palette

        def recount(count: int) -> None:
            more = [color for color in MATCH_COLORS if color not in colors]
            more += [distinct_color(n, colors) for n in range(count)]
            self._set_colors((*colors, *more)[:count])

        def recolor(index: int, color: str) -> None:
            self._set_colors(spliced(colors, index, 1, color))

        def mix(index: int) -> None:
            self.host.push(ColorMixer(self.host, colors[index], partial(recolor, index)))

        place = labelled(ui.p, column.top(theme.ROW), tr("How many"))
        tip = tr("A cell that is drawn with ? gets one of these, anew each time")
        count = len(colors)
        number_field(ui, place, "colours", tr("Colours"), count, recount, 1, limits.COLORS, tip=tip)
        rows = ceil(count / _SWATCHES_IN_A_ROW)
        slots = column.top(rows * theme.TOOL).grid(_SWATCHES_IN_A_ROW, rows)
        for index, (color, slot) in enumerate(zip(colors, slots, strict=False)):
            tip = tr("Change this colour")
            swatch(ui, slot, f"colour:{index + 1}", color, False, partial(mix, index), tip)
        if not isinstance(self.level.rules.colors, int):
            reset = partial(self._set_colors, MATCH_COLORS[: len(colors)])
            place = column.top(theme.ROW)
            button(ui, place, "use-the-usual-colours", tr("Use the usual colours"), reset)
