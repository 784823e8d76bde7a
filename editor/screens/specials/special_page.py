"""One special: how it gets into the game, how it looks, and what it does."""

from collections.abc import Hashable
from functools import partial

from editor.model.drafts import spliced
from editor.model.edit_session import SpecialsView, Tab
from editor.model.specials.edits import specials_named, with_special_named
from editor.model.specials.examples import reaction_example
from editor.model.specials.notes import without_notes_naming
from editor.model.specials.shelf import put_back
from editor.screens.parts.part import Workbench
from editor.screens.specials.example_view import draw_example
from editor.screens.specials.page import SpecialsPage
from editor.screens.specials.symbol_picker import Symbol, SymbolPicker
from game.engine.board.specials import PLAIN
from game.formats import limits
from game.formats.model.fields import composed
from game.formats.model.level import LevelDoc
from game.formats.model.specials import SpecialDoc, SprinkleDoc
from game.formats.problems import quoted
from game.language import sentences, shown, tr, trc
from game.render import theme
from game.text.reactions import sentence, sprinkle_words, what_it_does
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_row, segments
from game.ui.views.cells import draw_special
from game.ui.views.model_fields import Fields

_SPRINKLES = {"none": trc("sprinkle", "No"), "every": tr("In turn"), "share": tr("By chance")}
_SPRINKLE_TIPS = {
    "none": tr("It comes only where you paint it"),
    "every": tr("One cell of every so many pieces"),
    "share": tr("One cell of a share of the pieces, at random"),
}
_EXAMPLE, _REACTION = 280, 112
_FIRST_SPRINKLES = {"every": {"every": 4}, "share": {"share": 25}}


class SpecialPage(SpecialsPage):
    asks_for_name = False
    """It has just been added, so typing begins in its name."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._symbols = SymbolPicker(lambda: self.special, self._set_symbol)

    @property
    def special(self) -> SpecialDoc:
        return self.rules.specials[self.index]

    def _store(self, special: SpecialDoc, gesture: Hashable | None = None) -> None:
        specials = spliced(self.rules.specials, self.index, 1, special)
        self.set_rules(tr("Special"), gesture, specials=specials)

    def _set_symbol(self, symbol: Symbol, gesture: Hashable | None) -> None:
        self._store(self.special.changed(symbol=symbol), gesture)

    def _rename(self, text: str) -> None:
        old, new = self.special.name, composed(text).strip()

        def rename(level: LevelDoc, _: int | None) -> LevelDoc:
            return without_notes_naming(with_special_named(level, old, new), old)

        if new not in (old, shown(old)):
            self.change(tr("Rename the special"), rename)

    def _remove(self) -> None:
        name, left = self.special.name, len(self.rules.specials) - 1
        then = (
            (SpecialsView.SPECIAL, min(self.index, left - 1)) if left else (SpecialsView.SHELF, 0)
        )
        news = self.remove(tr("Remove the special"), partial(put_back, name=name), then, True)
        text = tr("{name} is removed, and its cells are plain.", name=quoted(name))
        self.host.tell(sentences(text, news))

    def _sprinkle(self, how: str) -> None:
        name, old = self.special.name, self.rules.sprinkle
        if not any(one.special == name and getattr(one, how, None) for one in old):
            new = [SprinkleDoc(special=name, **_FIRST_SPRINKLES[how])] if how != "none" else []
            kept = (one for one in old if one.special != name)
            self.set_rules(trc("noun", "Sprinkle"), sprinkle=(*kept, *new))

    def _set_sprinkle(self, index: int, new: SprinkleDoc) -> None:
        self.set_rules(
            trc("noun", "Sprinkle"), sprinkle=spliced(self.rules.sprinkle, index, 1, new)
        )

    def _build_supply(self, ui: Ui, column: Stack) -> None:
        p, name = ui.p, self.special.name
        own = [(n, one) for n, one in enumerate(self.rules.sprinkle) if one.special == name]
        how = "none" if not own else "every" if own[0][1].every else "share"
        caption(p, column.top(theme.CAPTION), tr("Put it on the pieces"))
        row = column.top(theme.ROW)
        segments(ui, row, "sprinkle", _SPRINKLES, how, self._sprinkle, _SPRINKLE_TIPS)
        for index, sprinkle in own[:1]:
            fields = Fields(ui, sprinkle, partial(self._set_sprinkle, index))
            if how == "every":
                fields.number(column, tr("One piece in"), "every", 1, limits.COUNT)
            else:
                fields.number(column, trc("of the pieces", "Share, %"), "share", 1, 100, by=5)
        if len(own) > 1:  # Only a file can say so.
            more = sentences(*(sprinkle_words(one.value, self.engine_rules) for _, one in own[1:]))
            p.note(tr("Also: {sentences}", sentences=more), column.top(theme.lines(2)), theme.MUTED)
        column.top(theme.XS)
        caption(p, column.top(theme.CAPTION), tr("Or paint it"))
        paint = partial(self.bench.paint_special, name)
        commands = [
            Command("paint-on-board", tr("On the board"), partial(paint, Tab.BOARD), "brush"),
            Command("paint-on-shapes", tr("On shapes"), partial(paint, Tab.SHAPES), "brush"),
        ]
        command_row(ui, column.top(theme.CONTROL), commands, theme.XS)

    def _build_qualities(self, ui: Ui, column: Stack) -> None:
        special = self.special
        column.top(theme.XS)
        caption(ui.p, column.top(theme.CAPTION), tr("While a cell is this special"))
        fields = Fields(ui, special.changed(next=special.next or PLAIN), self._store)
        fields.switch(
            column, tr("Matches no colour"), "inert", tr("Like grey garbage. Files call it inert.")
        )
        fields.switch(
            column, tr("Never falls"), "anchored", tr("Like a pinned cell. Files call it anchored.")
        )
        options = {one.name: one.name for one in self.rules.specials}
        options.setdefault(special.next or PLAIN, special.next)
        options[PLAIN] = tr("a plain cell")
        tip = tr("What a reaction's Age brush turns it into")
        fields.options(column, tr("Ages into"), "next", options, tip)

    def _build_reactions(self, ui: Ui, column: Stack) -> None:
        p, name, rules = ui.p, self.special.name, self.engine_rules
        own = [n for n, doc in enumerate(self.rules.reactions) if name in specials_named(doc)]
        caption(p, column.top(theme.CAPTION), tr("What it does"))
        add, is_first = partial(self.add_reaction, name), not own
        label = tr("Draw what it does") if is_first else tr("Add a reaction")
        if is_first:
            text = tr("Nothing yet. A reaction is two small pictures, before and after.")
            p.paragraph(text, column.top(theme.lines(2)), size=theme.SMALL)
        row = column.top(theme.CONTROL) if is_first else column.bottom(theme.CONTROL)
        button(ui, row, "add-its-reaction", label, add, "plus", chosen=is_first)
        if is_first:
            return

        def draw(index: int, box: Box) -> None:
            reaction = rules.reactions[own[index]]
            title, text = box.inset(theme.ROOMY, theme.XS).cut_top(theme.TEXT_LINE)
            p.icon("right", title.right - theme.XS, title.cy, theme.ACCENT, theme.ICON_S)
            p.text(reaction.name or tr("Reaction"), title.cut_right(theme.L)[1], size=theme.SMALL)
            p.paragraph(sentence(reaction, rules), text, size=theme.FINE)

        items = plain_list(ui, "its-reactions", len(own), draw, _REACTION)
        items.open, items.click_opens = (
            lambda index: self.open(SpecialsView.REACTION, own[index]),
            True,
        )
        chosen = rules.reactions[own[max(0, items.selected)]]
        example = p.derived(rules, chosen, lambda: reaction_example(chosen, rules.specials))
        picture = column.top(
            min(_EXAMPLE, column.rest.h - min(2, len(own)) * (_REACTION + theme.S))
        )
        draw_example(ui, example, picture)
        items.build(ui, column.rest)

    def _build_heading(self, ui: Ui, box: Box) -> None:
        special, row = self.special, Stack(box, theme.S)
        draw_special(ui.p, special.value, row.left(box.h))
        if self.asks_for_name:
            ui.screen.memory.pop("special-name", None)
        text_field(
            ui,
            row.left(theme.FIELD_L),
            "special-name",
            special.name,
            self._rename,
            longest=limits.SHORT_NAME,
            shortcut="F2",
            label=tr("Rename the special"),
            start_typing=self.asks_for_name,
        )
        self.asks_for_name = False
        place = row.right(theme.BUTTON_S)
        button(
            ui,
            place,
            "remove-special",
            tr("Remove"),
            self._remove,
            "bin",
            tip=tr("With its reactions"),
        )

        def write(text: str) -> None:
            self._store(self.special.changed(note=text.strip()))

        hint = tr("A note for the player, if you like")
        if any(special.name in specials_named(doc) for doc in self.rules.reactions):
            hint = tr(
                "The player reads: {note}", note=what_it_does(special.value, self.engine_rules)
            )
        text_field(ui, row.rest, "note", special.note, write, hint, longest=limits.NOTE)

    def build(self, ui: Ui, box: Box) -> None:
        heading, body = box.cut_top(theme.BAR, theme.M)
        self._build_heading(ui, heading)
        panels = body.columns(3, theme.S)
        for panel in panels:
            ui.p.panel(panel)
        first, second, third = (Stack(part.inset(theme.ROOMY), theme.S) for part in panels)
        self._build_supply(ui, first)
        self._build_qualities(ui, first)
        caption(ui.p, second.top(theme.CAPTION), tr("Symbol"))
        self._symbols.build(ui, second.rest._replace(h=min(second.rest.h, 400)))
        self._build_reactions(ui, third)
