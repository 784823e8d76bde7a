"""High scores."""

from functools import partial
from pathlib import Path

from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.formats.sources import read_file
from game.library.mode_records import earlier_table_of, is_solved, table_of_mode, tables_to_show
from game.library.scores import KEPT, Record, Table
from game.render import theme, words
from game.ui.screens.dialogs.questions import refuse
from game.ui.screens.play.replay import ReplayScreen
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box
from game.ui.toolkit.lists import Items
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, empty_state, page
from game.ui.views.score_table import draw_table


def best_text(table: Table | None) -> str:
    if not table or not table.records:
        return ""
    best = table.records[0]
    if table.by_survival or (table.by_time and best.won):
        return words.clock(best.ticks)
    if best.height is not None:
        return f"{words.height(best.height)} high"
    return words.counted(best.rows, "clear") if table.by_time else words.number(best.points, 9)


def best_in_mode(host: Host, name: str) -> str:
    scores = host.library.scores.value
    if not (scores.tables or scores.solved):
        return ""
    if best := best_text(table_of_mode(scores, name)):
        return f"Best {best}"
    if earlier := best_text(earlier_table_of(scores, name)):
        return f"Earlier rules: {earlier}"
    return "Solved" if is_solved(scores, name) else ""


class ScoresScreen(Screen):
    focus = "tables"
    selected = 0

    def build(self, ui: Ui) -> None:
        p = ui.p
        _, body = page(ui, "High scores")
        scores = self.host.library.scores.value
        tables = p.derived(scores, "tables", lambda: tables_to_show(scores))
        if not tables:
            empty_state(p, body, "No scores yet. Finish any game, and it will be here.")
            return

        def draw(index: int, box: Box) -> None:
            best, name = box.inset(theme.M, 0).cut_right(theme.BUTTON_S, theme.S)
            p.text(tables[index].name, name)
            p.text(best_text(tables[index]), best, theme.ACCENT, align=RIGHT)

        left, right = body.cut_left(520, theme.L)
        select = partial(setattr, self, "selected")
        Items("tables", len(tables), self.selected, select, draw, theme.TALL).build(ui, left)
        table, right = tables[self.selected], right._replace(h=min(right.h, 520))
        draw_table(p, table, right.cut_right(theme.BUTTON)[1])
        lines = right.cut_right(theme.TOOL)[0].inset(0, theme.S).rows(KEPT + 1)[1:]
        for rank, (record, line) in enumerate(zip(table.records, lines, strict=False), 1):
            if record.replay:
                button(
                    ui,
                    line.centred(theme.CONTROL, theme.CONTROL),
                    f"watch:{rank}",
                    f"Watch game {rank}",
                    partial(self._watch, record),
                    "play",
                )

    def _watch(self, record: Record) -> None:
        try:
            doc = read_file(
                self.host.library.folder_for(ReplayDoc) / Path(record.replay).name
            ).document
        except BadInputError as error:
            refuse(self.host, error)
            return
        if isinstance(doc, ReplayDoc):
            self.host.push(ReplayScreen(self.host, doc))
