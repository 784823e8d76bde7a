"""Records: each level's best games and friends, the latest games, and lifetime totals."""

from functools import partial

from game.engine.ranking import BY_PIECES
from game.formats.model.replay import ReplayDoc
from game.formats.problems import BadInputError
from game.library.career import Career
from game.library.mode_progress import best_text
from game.library.mode_records import tables_to_show
from game.library.opponents import has_opponent
from game.library.results import replay_of
from game.library.scores import KEPT, Record, Scores, Table
from game.render import theme, words
from game.render.result_words import result_text
from game.replays.review import Review
from game.systems.keys import spelled
from game.ui.screens.dialogs.questions import refuse
from game.ui.screens.play.going_on import race
from game.ui.screens.play.replay import ReplayScreen
from game.ui.screens.screen import Screen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import Items
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, empty_state, page, segments
from game.ui.views.lifetime import draw_lifetime
from game.ui.views.score_table import among_friends, draw_table

_TABS = {"best": "Your best", "friends": "Friends", "history": "History"}
_NOTHING_YET = {
    "best": "No scores yet. Finish any game, and it will be here.",
    "friends": "No friend's result yet. Send a challenge from any result, and paste the answer "
    "with Ctrl+V.",
    "history": "No games yet. Finish any game, and it will be here.",
}
_LIST_WIDTH, _TABLE_HEIGHT = 480, 520


def _friends_tables(scores: Scores, career: Career) -> list[Table]:
    """The latest to arrive comes first."""
    own = {key: one.records[0] for key, one in scores.tables.items() if one.records}
    tables = reversed(career.friends.items())
    return [among_friends(table, own.get(key)) for key, table in tables if table.records]


class ScoresScreen(Screen):
    focus = "tables"
    selected = 0
    tab = "best"

    def _show(self, tab: str) -> None:
        self.tab, self.selected = tab, 0

    def build(self, ui: Ui) -> None:
        p, library = ui.p, self.host.library
        bar, body = page(ui, "Scores")
        segments(ui, bar.inset(0, theme.XS)._replace(w=420), "show", _TABS, self.tab, self._show)
        scores, career = library.scores.value, library.career.value
        tables = []
        if self.tab == "best":
            tables = p.derived(scores, "tables", lambda: tables_to_show(scores))
        elif self.tab == "friends":
            tables = p.derived(career, "friends", lambda: _friends_tables(scores, career))
        if tables:
            self._build_tables(ui, body, tables)
        elif self.tab == "history" and career.totals.pieces:
            self._build_history(ui, body, career)
        else:
            empty_state(p, body, spelled(_NOTHING_YET[self.tab]))

    def _build_tables(self, ui: Ui, body: Box, tables: list[Table]) -> None:
        p = ui.p

        def draw(index: int, box: Box) -> None:
            best, name = box.inset(theme.M, 0).cut_right(theme.BUTTON_M, theme.S)
            p.text(tables[index].name, name)
            p.text(best_text(tables[index]), best, theme.ACCENT, align=RIGHT)

        left, right = body.cut_left(_LIST_WIDTH, theme.L)
        select = partial(setattr, self, "selected")
        Items("tables", len(tables), self.selected, select, draw, theme.TALL).build(ui, left)
        table, right = tables[self.selected], right._replace(h=min(right.h, _TABLE_HEIGHT))
        buttons, right = right.cut_right(2 * theme.CONTROL + theme.XS, theme.S)
        draw_table(p, table, right)
        lines = buttons.inset(0, theme.S).rows(KEPT + 1)[1:]
        for rank, (record, line) in enumerate(zip(table.records, lines, strict=False), 1):
            watch, rival = line.centred(line.w, theme.CONTROL).columns(2, theme.XS)
            if record.replay:
                do = partial(self._watch, record)
                button(ui, watch, f"watch:{rank}", f"Watch game {rank}", do, "play")
                do = partial(self._race, record)
                button(ui, rival, f"race:{rank}", f"Race game {rank}", do, "flag")

    def _build_history(self, ui: Ui, body: Box, career: Career) -> None:
        p, history = ui.p, career.history
        totals, body = body.cut_left(theme.SIDEBAR, theme.L)
        draw_lifetime(p, totals, career.totals)

        def draw(index: int, box: Box) -> None:
            game, row = history[index], Stack(box.inset(theme.M, 0), theme.M)
            p.text(game.day, row.left(theme.BUTTON_S), theme.MUTED, theme.SMALL)
            pieces = words.counted(game.pieces or 0, "piece")
            length = f"{pieces} in {words.clock(game.ticks, False)}"
            p.text(length, row.right(theme.BUTTON_L), theme.MUTED, theme.SMALL, RIGHT)
            result = result_text(game.attempt, game.ranked_by)
            result = "Solved" if game.ranked_by == BY_PIECES and game.won else result
            result = ("Won" if game.won else "Lost") if has_opponent(game.key) else result
            ink = theme.ACCENT if game.won else theme.TEXT
            p.text(result, row.right(theme.BUTTON_M), ink, align=RIGHT)
            p.text(game.name, row.rest)

        select = partial(setattr, self, "selected")
        items = Items("tables", len(history), self.selected, select, draw, theme.BAR)
        items.open, items.tip = lambda at: self._watch(history[at]), "Double-click to watch it"
        items.build(ui, body)

    def _replay(self, record: Record) -> ReplayDoc | None:
        try:
            return replay_of(self.host.library, record)
        except BadInputError as error:
            refuse(self.host, error)
            return None

    def _watch(self, record: Record) -> None:
        if doc := self._replay(record):
            self.host.push(ReplayScreen(self.host, doc))

    def _race(self, record: Record) -> None:
        if doc := self._replay(record):
            race(self.host, Review(doc))
