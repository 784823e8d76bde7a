"""High scores."""

from functools import cache, partial
from pathlib import Path

from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.model.replay import ReplayDoc
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError
from game.formats.sources import read_file
from game.library.scores import KEPT, Record, Table
from game.render import theme, words
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.lists import Items
from game.ui.painter import RIGHT, Painter
from game.ui.screen import Screen
from game.ui.screens.dialogs import refuse
from game.ui.screens.replay import ReplayScreen
from game.ui.ui import Ui
from game.ui.widgets import button, caption, empty_state, page

_WIDTHS = {"": 7, "Score": 25, "Height": 25, "Time": 18, "Clears": 15, "Chain": 13, "Day": 22}


def _facts(record: Record, by_time: bool) -> dict[str, str]:
    time = "-" if by_time and not record.won else words.clock(record.ticks)
    if record.height is not None:
        return {"Height": words.height(record.height), "Time": time, "Day": record.day}
    return {
        "Score": words.number(record.points, 9),
        "Time": time,
        "Clears": str(record.rows),
        "Chain": str(record.longest_chain),
        "Day": record.day,
    }


def best_text(table: Table | None) -> str:
    if not table or not table.records:
        return ""
    best = table.records[0]
    if table.by_time and best.won:
        return words.clock(best.ticks)
    if best.height is not None:
        return f"{words.height(best.height)} high"
    return words.counted(best.rows, "clear") if table.by_time else words.number(best.points, 9)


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

    rows = [_facts(record, table.by_time) for record in table.records]
    titles = ["", *rows[0]] if rows else []
    main = "Time" if table.by_time else next(iter(rows[0])) if rows else ""

    def cells(line: Box) -> list[tuple[str, Box]]:
        row, unit = Stack(line, 0), line.w / sum(_WIDTHS[title] for title in titles or [""])
        return [(title, row.left(_WIDTHS[title] * unit).cut_right(6)[1]) for title in titles]

    for title, cell in cells(heading):
        caption(p, cell, title, RIGHT)
    for rank, (record, facts, line) in enumerate(zip(table.records, rows, lines, strict=False), 1):
        if record == marked:
            p.rect(line, theme.ACCENT_DIM, 6)
        for title, cell in cells(line):
            color = theme.TEXT if title == main else theme.MUTED
            p.text(facts.get(title, "") if title else str(rank), cell, color, theme.SMALL, RIGHT)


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
