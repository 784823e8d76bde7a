"""High scores."""

from functools import cache, partial
from pathlib import Path

from game.formats.building import play_key, to_level
from game.formats.documents import bundled_mode
from game.formats.problems import BadInputError
from game.formats.replay_doc import ReplayDoc
from game.formats.sources import read_file
from game.library.scores import KEPT, Record, Table
from game.render import theme, words
from game.ui.app import App
from game.ui.box import Box
from game.ui.lists import Items
from game.ui.painter import RIGHT, Painter
from game.ui.screen import Screen
from game.ui.screens.dialogs import refuse
from game.ui.screens.replay import ReplayScreen
from game.ui.ui import Ui
from game.ui.widgets import button, caption, empty_state, page

_COLUMNS = (
    ("", 0.07),
    ("Score", 0.25),
    ("Time", 0.18),
    ("Clears", 0.15),
    ("Chain", 0.13),
    ("Day", 0.22),
)


def best_text(table: Table | None) -> str:
    if not table or not table.records:
        return ""
    best = table.records[0]
    if not table.by_time:
        return words.number(best.points, 9)
    return words.clock(best.ticks) if best.won else words.counted(best.rows, "clear")


@cache
def _mode_key(name: str) -> str:
    return play_key(to_level(bundled_mode(name)))


def best_in_mode(app: App, name: str) -> str:
    tables = app.library.scores.value.tables
    best = best_text(tables.get(_mode_key(name))) if tables else ""
    return best and f"Best {best}"


def draw_table(p: Painter, table: Table, box: Box, marked: Record | None = None) -> None:
    p.rect(box, theme.PANEL, theme.RADIUS)
    heading, *lines = box.inset(theme.S).rows(KEPT + 1)

    def cells(line: Box) -> list[Box]:
        boxes, x = [], line.x
        for _, share in _COLUMNS:
            boxes.append(Box(x, line.y, line.w * share - 6, line.h))
            x += line.w * share
        return boxes

    for (title, _), cell in zip(_COLUMNS, cells(heading), strict=True):
        caption(p, cell, title, RIGHT)
    for rank, (record, line) in enumerate(zip(table.records, lines, strict=False), 1):
        if record == marked:
            p.rect(line, theme.ACCENT_DIM, 6)
        time = "-" if table.by_time and not record.won else words.clock(record.ticks)
        score = words.number(record.points, 9)
        values = (rank, score, time, record.rows, record.longest_chain, record.day)
        for index, (value, cell) in enumerate(zip(values, cells(line), strict=True)):
            color = theme.TEXT if index == 1 + table.by_time else theme.MUTED
            p.text(str(value), cell, color, theme.SMALL, RIGHT)


class ScoresScreen(Screen):
    focus = "Tables"
    selected = 0

    def build(self, ui: Ui) -> None:
        p = ui.p
        _, body = page(ui, "High scores")
        tables = list(self.app.library.scores.value.tables.values())
        if not tables:
            empty_state(p, body, "No scores yet. Finish any game, and it will be here.")
            return

        def draw(index: int, box: Box) -> None:
            best, name = box.inset(theme.M, 0).cut_right(110, theme.S)
            p.text(tables[index].name, name)
            p.text(best_text(tables[index]), best, theme.ACCENT, align=RIGHT)

        left, right = body.cut_left(520, theme.L)
        select = partial(setattr, self, "selected")
        Items("Tables", len(tables), self.selected, select, draw, 48).build(ui, left)
        table, right = tables[self.selected], right._replace(h=min(right.h, 520))
        draw_table(p, table, right.cut_right(44)[1])
        lines = right.cut_right(38)[0].inset(0, theme.S).rows(KEPT + 1)[1:]
        for rank, (record, line) in enumerate(zip(table.records, lines, strict=False), 1):
            if record.replay:
                button(
                    ui,
                    line.centred(36, 36),
                    f"Watch game {rank}",
                    partial(self._watch, record),
                    "play",
                )

    def _watch(self, record: Record) -> None:
        try:
            doc = read_file(
                self.app.library.folder_for(ReplayDoc) / Path(record.replay).name
            ).document
        except BadInputError as error:
            refuse(self.app, error)
            return
        if isinstance(doc, ReplayDoc):
            self.app.push(ReplayScreen(self.app, doc))
