"""Bringing another set's shapes into the open document."""

from collections.abc import Callable
from functools import partial

from editor.model.drafts import Draft, is_blank, queued_pieces, shapes_in
from editor.model.edit_session import Tab
from editor.model.shapes.set_edits import news_of_specials, with_all, with_only
from editor.screens.parts.part import Part
from game.formats.model.kinds import Document
from game.formats.model.shape_set import ShapeSetDoc
from game.language import tr, trn
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.toolkit.controls import Command


def _has_drawn_nothing(tab: Part) -> bool:
    return all(map(is_blank, shapes_in(tab.session.draft).shapes))


def ways_to_take(tab: Part, offer: ShapeSetDoc, bundled: str = "") -> tuple[Answer, Answer]:
    """Adding, and replacing. `bundled` is the set's name, if it has one."""
    session = tab.session

    def take(label: str, change: Callable[[Draft], Draft], select: int) -> None:
        before = session.draft
        tab.bench.show_tab(Tab.SHAPES)
        tab.edit(label, change, select=select)
        if news := news_of_specials(before, session.draft):
            tab.host.tell(news)

    def replace() -> None:
        queued = queued_pieces(session.whole)
        take(tr("Replace the shapes"), partial(with_only, offer=offer, bundled=bundled), 0)
        if (lost := queued - queued_pieces(session.whole)) > 0:
            news = trn(
                "The list lost {count} piece that this set lacks. Ctrl+Z undoes it.",
                "The list lost {count} pieces that this set lacks. Ctrl+Z undoes it.",
                lost,
            )
            tab.host.warn(news)

    def add() -> None:
        count = len(shapes_in(session.draft).shapes)
        take(tr("Add shapes"), partial(with_all, offer=offer), count)

    return (
        Answer("add-to-my-set", tr("Add to my set"), replace if _has_drawn_nothing(tab) else add),
        Answer("replace-my-set", tr("Replace my set"), replace),
    )


def _take(tab: Part, offer: ShapeSetDoc) -> None:
    add, replace = ways_to_take(tab, offer)
    if replace.do and _has_drawn_nothing(tab):
        replace.do()
        return
    text = trn(
        "You have {count} shape here. The new ones can join it, or take its place.",
        "You have {count} shapes here. The new ones can join them, or take their place.",
        len(shapes_in(tab.session.draft).shapes),
    )
    tab.host.push(Question(tab.host, tr("Use these shapes?"), text, add, replace, CANCEL))


def use_of_shapes(tab: Part, doc: Document) -> Command | None:
    """For the preview of something pasted or dropped."""
    if not isinstance(doc, ShapeSetDoc):
        return None
    return Command("use", tr("Use these shapes"), partial(_take, tab, doc), "spark")
