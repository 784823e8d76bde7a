"""The chapters of a campaign as a list: beside its levels, and to choose one from."""

from collections.abc import Callable
from functools import partial

from editor.model.pack.session import PackSession
from editor.screens.pack.chapter_commands import ChapterCommands
from editor.screens.parts.look_picker import PICTURE_SHAPE, draw_backdrop
from game.formats.model.level import PackDoc
from game.language import tr, trn
from game.render import theme
from game.text.campaigns import chapter_name, level_name
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control, Drag, Pointer
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import card, command_button, dialog

_ROW = 50
_MOST_TO_CHOOSE_FROM = 9
_EDGE_SCROLL = 0.25
"""Notches for each move of a level that is held past an end of the list."""


def _draw_chapter(p: Painter, pack: PackDoc, number: int, box: Box) -> None:
    chapter, inner = pack.chapters[number], box.inset(theme.SNUG)
    picture, words = inner.cut_left(inner.h * PICTURE_SHAPE, theme.S)
    draw_backdrop(p, chapter.look.over(pack.look).backdrop, picture)
    disc = picture.centred(theme.TITLE_LINE, theme.TITLE_LINE)
    p.rect(disc, theme.VEIL, theme.ROUND)
    p.text(str(number + 1), picture, size=theme.SMALL, align=CENTRE, bold=True, exact=True)
    name, count = words.rows(2)
    p.text(chapter_name(pack, number), name, size=theme.SMALL)
    p.text(trn("{count} level", "{count} levels", chapter.levels), count, theme.MUTED, theme.FINE)


class ChapterList:
    def __init__(self, session: PackSession, commands: ChapterCommands) -> None:
        self._session, self._commands = session, commands
        self._carried: Pointer | None = None
        """Where a level is being dragged to, while that is left of the cards."""
        self._drop: int | None = None

    def build(self, ui: Ui, box: Box) -> None:
        p, session, commands, column = ui.p, self._session, self._commands, Stack(box, theme.SNUG)
        pack, whole = session.pack, column.top(theme.BAR)
        card(ui, whole, "whole", partial(session.show_chapter, None), not session.shows_chapter)
        p.text(tr("The whole campaign"), whole.inset(theme.ROOMY, 0), size=theme.LABEL, icon="flag")
        split, new = column.bottom(theme.BAR), column.bottom(theme.BAR)
        chosen, draw = (
            session.chapter if session.shows_chapter else -1,
            partial(_draw_chapter, p, pack),
        )
        rows = ItemList("chapters", len(pack.chapters), chosen, session.show_chapter, draw, _ROW)
        rows.move = commands.move
        rows.build(ui, area := column.rest)
        command_button(ui, new, commands.new())
        command_button(ui, split, commands.split())
        self._drop = None
        if (at := self._carried) and area.holds(at.x, at.y):
            under = (
                n for n in range(rows.count) if rows.slot(n).inset(-theme.XXS).holds(at.x, at.y)
            )
            self._drop = next(under, None)
        if self._drop is not None:
            with p.clipped(area):
                p.rect(rows.slot(self._drop), theme.TEXT, theme.RADIUS, theme.OUTLINE)

    def take_drops(self, ui: Ui, cards: ItemList) -> None:
        """Lets a card of that list be dragged onto a chapter. The list has been built."""
        control, rows = ui.controls[cards.id], ui.controls["chapters"]
        own_press = control.press

        def press(pointer: Pointer) -> Drag | None:
            drag = own_press and own_press(pointer)
            return drag and Drag(
                partial(self._carry, drag, rows), partial(self._let_go, drag, cards)
            )

        control.press = press
        if at := self._carried:
            name = level_name(self._session.pack, self._session.selected)
            width = min(theme.SIDEBAR, ui.p.width_of(name, theme.SMALL, bold=True) + theme.L)
            tag = Box(at.x + theme.ROOMY, at.y + theme.S, width, theme.TITLE_LINE)
            ui.p.rect(tag, theme.ACCENT, theme.ROUND)
            ui.p.text(name, tag, theme.GROUND, theme.SMALL, CENTRE, bold=True)

    def _carry(self, among_cards: Drag, rows: Control, to: Pointer) -> None:
        self._carried = to if to.x < rows.box.right else None
        if not self._carried:
            among_cards.move(to)
        elif rows.scroll:
            rows.scroll(_EDGE_SCROLL * ((to.y < rows.box.y) - (to.y > rows.box.bottom)))

    def _let_go(self, among_cards: Drag, cards: ItemList) -> None:
        carried, self._carried = self._carried, None
        if carried:
            cards.move = None
        among_cards.release()
        if carried and self._drop not in (None, self._session.chapter):
            self._commands.move_into(self._drop or 0)


class ChapterChoice(Dialog):
    focus = "chapters"

    def __init__(self, host: Host, session: PackSession, use: Callable[[int], object]) -> None:
        super().__init__(host)
        self._session, self._use = session, use
        self._chosen = session.chapter

    def build(self, ui: Ui) -> None:
        pack, count = self._session.pack, len(self._session.pack.chapters)
        title = tr("Move {level} to which chapter?", level=level_name(pack, self._session.selected))
        height = 154 + min(count, _MOST_TO_CHOOSE_FROM) * (_ROW + theme.XS)
        row, body = dialog(ui, title, theme.DIALOG_S, height).cut_bottom(theme.BUTTON, theme.M)
        select, draw = partial(setattr, self, "_chosen"), partial(_draw_chapter, ui.p, pack)
        rows = ItemList("chapters", count, self._chosen, select, draw, _ROW)
        rows.open = lambda number: self.answer(partial(self._use, number))
        rows.build(ui, body)
        self.buttons(ui, row, Answer("move", tr("Move"), partial(self._use, self._chosen)), CANCEL)
