"""The shelf of ready-made specials."""

from functools import cache, partial

from editor.model.edit_session import SpecialsView
from editor.model.specials.examples import Example, shelf_example
from editor.model.specials.shelf import shelf, taken_from_shelf
from editor.screens.specials.example_view import draw_example
from editor.screens.specials.page import SpecialsPage
from game.formats.model.level import LevelDoc
from game.language import sentences, tr
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import draw_special

_COLUMNS = 3


@cache
def _example(index: int) -> Example:
    return shelf_example(shelf()[index])


class ShelfPage(SpecialsPage):
    def _take(self, index: int) -> None:
        entry, news = shelf()[index], list[str]()

        def take(level: LevelDoc, stage: int | None) -> LevelDoc:
            taken = taken_from_shelf(level, stage, entry)
            news.append(taken.news)
            return taken.level

        then = SpecialsView.SPECIAL, len(self.rules.specials)
        if self.change(tr("Add {name}", name=entry.name), take, then=then):
            self.host.tell(sentences(news[0], tr("Press Try to see it.")))

    def _draw(self, ui: Ui, selected: int, index: int, box: Box) -> None:
        p, entry = ui.p, shelf()[index]
        picture, text = box.inset(theme.S).cut_left(box.h - 2 * theme.S, theme.ROOMY)
        is_pointed_at = index == selected if ui.by_keyboard else box.holds(*ui.mouse)
        draw_example(ui, _example(index), picture, plays=is_pointed_at and ui.on_top)
        column = Stack(text, theme.XXS)
        sign, title = column.top(theme.TITLE_LINE).cut_left(theme.TITLE_LINE, theme.SNUG)
        draw_special(p, entry.specials[0].value, sign)
        p.text(entry.name, title, bold=True)
        if any(one.name == entry.specials[0].name for one in self.rules.specials):
            p.icon("tick", title.right - theme.S, title.cy, theme.ACCENT, theme.ICON)
        p.paragraph(entry.line, column.rest, size=theme.SMALL)

    def build(self, ui: Ui, box: Box) -> None:
        line, rest = box.cut_top(theme.CONTROL, theme.S)
        text = tr("Click a special cell to add it to your level. Point at one to see what it does.")
        ui.p.text(text, line, theme.MUTED, theme.LABEL)
        rows = -(-len(shelf()) // _COLUMNS)
        height = min(150, (rest.h - theme.S * (rows - 1)) // rows)
        items = plain_list(ui, "shelf", len(shelf()), lambda *_: None, height, _COLUMNS)
        items.draw, items.gap = partial(self._draw, ui, items.selected), theme.S
        items.open, items.click_opens = self._take, True
        items.build(ui, rest)
