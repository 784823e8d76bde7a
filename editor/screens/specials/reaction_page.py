"""One reaction: its two pictures, its sentence, its example and its settings."""

from collections.abc import Callable, Hashable
from functools import partial

from editor.model.drafts import reordered
from editor.model.edit_session import SpecialsView
from editor.model.specials.edits import (
    with_copied_reaction,
    with_reaction_named,
    with_reactions,
    with_rules,
)
from editor.model.specials.examples import Example, reaction_example
from editor.model.specials.loops import loop_with
from editor.model.specials.own_names import with_own_shout
from editor.model.specials.pictures import ALSO, Pictures
from editor.screens.parts.part import Workbench
from editor.screens.specials.example_view import draw_example
from editor.screens.specials.page import SpecialsPage
from editor.screens.specials.picture_side import PictureSide
from game.engine.rules.reactions.reaction import CLEAR, LOCK, REST, TURN
from game.formats import limits
from game.formats.checks.reactions import problems_of_reaction
from game.formats.model.fields import composed
from game.formats.model.level import LevelDoc
from game.formats.model.reactions import ReactionDoc
from game.formats.problems import quoted
from game.language import decimal, number_in, sentences, tr, trc
from game.render import theme
from game.text.reactions import can_act, sentence
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    caption,
    card,
    choice,
    command_button,
    labelled,
    problem_line,
    segments,
)
from game.ui.views.model_fields import Fields

WHEN = {
    CLEAR: tr("On a clear"),
    LOCK: tr("On landing"),
    REST: tr("At rest"),
    TURN: tr("After a piece"),
}
_WHEN_TIPS = {
    CLEAR: tr("Whenever a cell is about to clear"),
    LOCK: tr("Once as any piece lands, before anything falls. It acts all over the well."),
    REST: tr("Each time things have come to rest, again and again until nothing changes"),
    TURN: tr("Once for each piece, when its chain is over; or on a beat"),
}
_TURNS = {"none": tr("Only as drawn"), "mirror": tr("Also mirrored"), "all": tr("Every way")}
_BEATS = {"pieces": tr("Pieces"), "seconds": tr("Seconds")}
_ALSO = {
    "": tr("Nowhere"),
    "row": tr("In its rows"),
    "column": tr("In its columns"),
    "well": tr("In the well"),
}
_EVERY = trc("before a number of pieces or seconds", "Every")
MORE_FIELDS = "also", "points", "say"
_SIDE = 290


def title_of_reaction(name: str, index: int) -> str:
    return name or tr("Reaction {number}", number=index + 1)


def _for_ever_with(others: list[str]) -> str:
    if not others:
        return tr("It can go on for ever.")
    if others[1:]:
        return tr("It can go on for ever with {name} and others.", name=quoted(others[0]))
    return tr("It can go on for ever with {name}.", name=quoted(others[0]))


class ReactionPage(SpecialsPage):
    settings = "picture"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.before, self.after = (PictureSide(bench, one, self._repaint) for one in (True, False))

    @property
    def doc(self) -> ReactionDoc:
        return self.rules.reactions[self.index]

    def _store(self, doc: ReactionDoc) -> None:
        self.redefine(
            tr("Reaction"), lambda level, stage: with_reactions(level, stage, self.index, doc)
        )

    def _repaint(
        self, label: str, edit: Callable[[Pictures], object], gesture: Hashable | None = None
    ) -> None:
        def change(level: LevelDoc, stage: int | None) -> LevelDoc:
            edit(pictures := Pictures(self.doc, self.rules))
            doc, news = pictures.written()
            if news:
                self.host.tell(news)
            return with_reactions(level, stage, self.index, with_own_shout(doc))

        self.redefine(label, change, gesture)

    def _rename(self, text: str) -> None:
        name = composed(text).strip()
        self.change(
            tr("Rename the reaction"), partial(with_reaction_named, index=self.index, name=name)
        )

    def move(self, index: int, target: int) -> None:
        rules = self.rules.changed(reactions=reordered(self.rules.reactions, index, target))
        edit = partial(with_rules, rules=rules)
        self.change(tr("Move the reaction"), edit, then=(SpecialsView.REACTION, target))

    def _copy(self) -> None:
        edit = partial(with_copied_reaction, index=self.index)
        self.change(
            tr("Duplicate the reaction"), edit, then=(SpecialsView.REACTION, self.index + 1)
        )

    def _delete(self) -> None:
        index, left = self.index, len(self.rules.reactions) - 1
        then = (SpecialsView.REACTION, min(index, left - 1)) if left else (SpecialsView.SHELF, 0)
        edit = partial(with_reactions, index=index)
        if news := self.remove(tr("Delete the reaction"), edit, then, is_special=False):
            self.host.tell(sentences(tr("The reaction is deleted."), news))

    def _build_heading(self, ui: Ui, box: Box) -> None:
        doc, index, row = self.doc, self.index, Stack(box, theme.XS)
        place, most = row.left(theme.FIELD_L), limits.SHORT_NAME
        text_field(
            ui,
            place,
            "reaction-name",
            doc.name,
            self._rename,
            tr("Name"),
            longest=most,
            shortcut="F2",
            label=tr("Rename the reaction"),
        )
        earlier = partial(self.move, index, index - 1) if index else None
        is_last = index == len(self.rules.reactions) - 1
        later = None if is_last else partial(self.move, index, index + 1)
        commands = [
            Command("run-earlier", tr("Run it earlier"), earlier, "up"),
            Command("run-later", tr("Run it later"), later, "down"),
            Command("duplicate-reaction", tr("Duplicate"), self._copy, "copy"),
            Command("delete-reaction", tr("Delete"), self._delete, "bin"),
        ]
        tools = row.right(len(commands) * (theme.BAR + theme.XS))
        for_when = row.rest.inset(theme.M, 0)

        def set_when(when: str) -> None:
            self._repaint(tr("When it runs"), lambda pictures: pictures.set_when(when))

        segments(ui, for_when, "when", WHEN, doc.when, set_when, _WHEN_TIPS)
        for command, slot in zip(commands, tools.columns(len(commands), theme.XS), strict=True):
            command_button(ui, slot, command)

    def _build_beat(self, ui: Ui, column: Stack) -> None:
        doc, row = self.doc, Stack(column.top(theme.ROW), theme.XS)
        unit, count = row.right(124), row.right(108)
        ui.p.text(_EVERY, row.rest, theme.MUTED, theme.LABEL)

        def set_unit(unit: str) -> None:
            self._store(doc.changed(every=1, every_seconds=5.0 if unit == "seconds" else None))

        def set_seconds(text: str) -> None:
            seconds = number_in(text) or 0
            if 0.1 <= seconds <= limits.BEAT_SECONDS:
                self._store(self.doc.changed(every_seconds=seconds))
            else:
                text = tr(
                    "A beat is from {least} to {most} seconds.",
                    least=decimal(0.1),
                    most=limits.BEAT_SECONDS,
                )
                self.host.warn(text)

        if doc.every_seconds:
            text_field(ui, count, "every_seconds", decimal(doc.every_seconds), set_seconds)
        else:
            store = Fields(ui, doc, self._store).setter("every")
            number_field(ui, count, "every", _EVERY, doc.every, store, 1, limits.COUNT)
        tip = tr(
            "By seconds, it runs at the first landing after each such time, and cannot be proven"
        )
        choice(
            ui, unit, "beat", _BEATS, "seconds" if doc.every_seconds else "pieces", set_unit, tip
        )

    def _build_usual(self, ui: Ui, column: Stack, pictures: Pictures) -> None:
        def resize(axis: int, size: int) -> None:
            self._repaint(tr("Resize the picture"), lambda pictures: pictures.resize(axis, size))

        sides = ("width", tr("Width"), pictures.width), ("height", tr("Height"), pictures.height)
        for axis, (id, label, size) in enumerate(sides):
            place = labelled(ui.p, column.top(theme.ROW), label, theme.FIELD_L)
            change = partial(resize, axis)
            number_field(ui, place, f"picture-{id}", label, size, change, 1, limits.PICTURE)
        tip = tr("Whether the picture also counts when it is mirrored or turned")
        Fields(ui, self.doc, self._store).options(column, tr("Facing"), "turns", _TURNS, tip)
        if self.doc.when == TURN:
            self._build_beat(ui, column)

    def _build_also(self, ui: Ui, row: Box, pictures: Pictures) -> None:
        p, parts = ui.p, Stack(row, theme.S)
        # Translators: It stands before the picture of a cell, as "gets" does before its change.
        each = trc("reach of a reaction", "each")
        for words, side in ((each, self.before), (trc("reach of a reaction", "gets"), self.after)):
            p.text(words, parts.left(84), theme.MUTED, theme.LABEL, 1)
            slot, paint = parts.left(row.h), partial(lambda one: one.begin(ALSO)(ALSO), side)
            now = side.words_for(pictures, ALSO)
            tip = tr(
                "Now: {what}. Click to paint it with the brush of {picture}.",
                what=now,
                picture=side.title,
            )
            card(ui, slot, f"also:{side.id}", paint, chosen=True, tip=tip)
            side.draw_place(p, slot.inset(theme.XS), pictures, ALSO)

    def _build_more(self, ui: Ui, column: Stack, pictures: Pictures) -> None:
        p, doc = ui.p, self.doc

        def set_also(within: str) -> None:
            self._repaint(tr("Also"), lambda pictures: pictures.set_also(within))

        def write(text: str) -> None:
            self._store(self.doc.changed(say=composed(text).strip()))

        place = labelled(p, column.top(theme.ROW), tr("Also"), theme.FIELD_L)
        tip = tr("Reach beyond the picture, along whole rows or columns, or everywhere")
        choice(ui, place, "also", _ALSO, doc.also.in_ if doc.also else "", set_also, tip)
        if doc.also:
            self._build_also(ui, column.top(theme.BUTTON), pictures)
        place = labelled(p, column.top(theme.ROW), tr("Points"), theme.FIELD_L)
        store = Fields(ui, doc, self._store).setter("points")
        number_field(
            ui, place, "points", tr("Points"), doc.points, store, 0, limits.TABLE_VALUE, by=10
        )
        place = labelled(p, column.top(theme.ROW), tr("Says"), theme.FIELD_L)
        text_field(
            ui,
            place,
            "say",
            doc.say,
            write,
            trc("what a reaction says", "Nothing"),
            longest=limits.SHORT_NAME,
        )

    def _advice(self, pictures: Pictures, example: Example) -> tuple[str, bool]:
        """What is missing, and whether that is an error."""
        if problems := problems_of_reaction(self.doc, self.rules):
            return problems[0].sentence, problems[0].is_error
        if not pictures.changes:
            return tr("Paint in After what should happen."), False
        if not all(can_act(one, pictures.tests.get(at)) for at, one in pictures.changes.items()):
            text = tr("After changes a place that has no cell in Before, which does nothing.")
            return text, False
        rules, index = self.engine_rules, self.index
        if loop := self.host.ui.p.derived(rules, ("loop", index), lambda: loop_with(index, rules)):
            others = [title_of_reaction(rules.reactions[n].name, n) for n in loop if n != index]
            return sentences(_for_ever_with(others), tr("The game cuts that short.")), False
        if not pictures.tests.keys() - {ALSO}:
            return tr("Before is blank, so this happens everywhere."), False
        return "" if example.chain.steps else tr("In its example, nothing changes."), False

    def build(self, ui: Ui, box: Box) -> None:
        p, page, rules, doc = ui.p, Stack(box, theme.S), self.engine_rules, self.doc
        reaction = rules.reactions[self.index]
        pictures = p.derived(doc, "pictures", lambda: Pictures(doc, self.rules))
        example = p.kept(
            (reaction, rules.specials), lambda: reaction_example(reaction, rules.specials)
        )
        self._build_heading(ui, page.top(theme.CONTROL))
        words = page.bottom(theme.lines(2, theme.LABEL) + theme.ROOMY)
        side, main = page.rest.cut_right(_SIDE, theme.L)
        left, right = main.columns(2, theme.L)
        self.before.build_side(ui, left, pictures)
        self.after.build_side(ui, right, pictures)
        p.icon("right", main.cx, ui.controls["after"].box.cy, theme.ACCENT, theme.ICON_L)
        column = Stack(side, theme.XS)
        caption(p, column.top(theme.TEXT_LINE), tr("Example"), CENTRE)
        settings = Stack(column.bottom(5 * (theme.ROW + theme.XS) + theme.M), theme.XS)
        draw_example(ui, example, column.rest.cut_bottom(theme.XS)[1])
        in_use = tr("More (in use)") if doc.given_fields().intersection(MORE_FIELDS) else tr("More")
        pages, show = (
            {"picture": trc("of a reaction", "Picture"), "more": in_use},
            partial(setattr, self, "settings"),
        )
        segments(ui, settings.top(theme.COMPACT), "settings", pages, self.settings, show)
        (self._build_more if self.settings == "more" else self._build_usual)(ui, settings, pictures)
        text = sentence(reaction, rules)
        p.panel(words)
        ui.add(whole := Control("sentence", words, focusable=False))
        words, (advice, is_error) = words.inset(theme.ROOMY, 0), self._advice(pictures, example)
        if advice:
            place, words = words.cut_right(_SIDE + theme.XL, theme.M)
            problem_line(p, place, advice, is_error)
        lines = len(p.lines_of(text, words.w, theme.LABEL, 3))
        whole.tip, lines = text if lines > 2 else "", min(2, lines)
        p.paragraph(
            text, words.centred(words.w, theme.lines(lines, theme.LABEL)), theme.TEXT, theme.LABEL
        )
