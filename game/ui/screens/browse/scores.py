"""Records: each level's best games and friends, the latest games, and lifetime totals."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from game.engine.ranking import BY_PIECES
from game.formats.documents import bundled_mode
from game.formats.model.replay import ReplayDoc
from game.jobs.task import in_worker, report
from game.language import tr, trc, trn
from game.render import theme
from game.replays.review import Review
from game.storage.opponents import is_of_battles, is_of_online_matches
from game.storage.records.entries import link_replay
from game.storage.records.record import Record, Table
from game.storage.replay_files import find_replay
from game.systems.keys import spelled
from game.text import numbers
from game.text.results import online_place_text, result_text
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.play.from_replay import race
from game.ui.screens.play.replay_screen import ReplayScreen
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, empty_state, page, segments
from game.ui.views.lifetime_totals import draw_lifetime
from game.ui.views.mode_progress import best_text
from game.ui.views.score_table import build_table, day_text

_TABS = {"best": tr("Your best"), "friends": tr("Friends"), "history": tr("History")}
_NOTHING_YET = {
    "best": ("cup", tr("No scores yet. Finish any game, and it will be here.")),
    "friends": (
        "flag",
        tr(
            "No friend's challenge yet. Finish a game and challenge a friend. Then paste their "
            "answer with Ctrl+V."
        ),
    ),
    "history": ("clock", tr("No games yet. Finish any game, and it will be here.")),
}
_IMPORTING = tr("Your records are being brought over from the last version. It takes a moment.")
_LIST_WIDTH, _BEST_HEIGHT, _TABLE_HEIGHT = 480, 88, 560


class ScoresScreen(Screen):
    focus = "tables"
    selected = 0
    tab = "best"

    def _show(self, tab: str) -> None:
        self.tab, self.selected = tab, 0

    def build(self, ui: Ui) -> None:
        p, library = ui.p, self.host.library
        bar, body = page(ui, tr("Scores"))
        segments(ui, bar.cut_right(_LIST_WIDTH)[0], "show", _TABS, self.tab, self._show)
        records, of_friends = library.records, self.tab == "friends"
        if library.awaits_import:
            ui.animate()
            empty_state(p, body, _IMPORTING)
        elif self.tab != "history" and (keys := records.keys(of_friends)):
            table_of = records.friends if of_friends else records.table
            self._build_tables(ui, body, keys, table_of)
        elif self.tab == "history" and (records.totals.pieces or records.history):
            self._build_history(ui, body, records.history)
        else:
            self._build_nothing_yet(ui, body)

    def _build_nothing_yet(self, ui: Ui, body: Box) -> None:
        icon, text = _NOTHING_YET[self.tab]
        below = empty_state(ui.p, body, spelled(text), icon)
        first = bundled_mode("levels")
        play, place = partial(self.host.play, first), below.centred(theme.SIDEBAR, theme.TALL)
        button(ui, place, "play", tr("Play {name}", name=first.name), play, "play", primary=True)

    def _build_best(self, ui: Ui, box: Box, table: Table) -> None:
        p = ui.p
        p.panel(box)
        row = Stack(box.inset(theme.M, theme.ROOMY), theme.ROOMY)
        cup = row.left(theme.TALL)
        p.icon("cup", cup.cx, cup.cy, theme.GOLD, theme.ICON_XL)
        if (best := table.best) and best.replay and not is_of_online_matches(best.key):
            place = row.right(theme.BUTTON_L).centred(theme.BUTTON_L, theme.BUTTON)
            tip, do = tr("Play the same pieces, beside this game"), partial(self._race, best)
            button(ui, place, "race-best", tr("Race it"), do, "flag", tip=tip, primary=True)
        name, figure = row.rest.cut_top(theme.TEXT_LINE)
        p.text(table.name, name, theme.MUTED)
        p.text(best_text(table), figure, theme.GOLD, theme.TITLE, bold=True)

    def _build_tables(
        self, ui: Ui, body: Box, keys: Sequence[str], table_of: Callable[[str], Table]
    ) -> None:
        p, count = ui.p, len(keys)

        def table_at(index: int) -> Table:
            return table_of("".join(keys[index : index + 1]))

        def draw(index: int, box: Box) -> None:
            figure = best_text(table := table_at(index))
            width = min(theme.BUTTON_L, p.width_of(figure) + theme.XS)
            best, name = box.inset(theme.M, 0).cut_right(width, theme.S)
            p.text(table.name, name)
            p.text(figure, best, theme.ACCENT, align=RIGHT)

        left, right = body.cut_left(_LIST_WIDTH, theme.M)
        select = partial(setattr, self, "selected")
        ItemList("tables", count, self.selected, select, draw, theme.TALL).build(ui, left)
        head, right = right.cut_top(_BEST_HEIGHT, theme.S)
        self._build_best(ui, head, table_at(self.selected))
        right = right._replace(h=min(right.h, _TABLE_HEIGHT))
        buttons, right = right.cut_right(2 * theme.CONTROL + theme.XS, theme.S)
        for rank, record, line in build_table(ui, table_at(self.selected), right):
            row = buttons._replace(y=line.y, h=line.h).centred(buttons.w, theme.CONTROL)
            watch, rival = row.columns(2, theme.XS)
            if record.replay:
                do = partial(self._watch, record)
                button(ui, watch, f"watch:{rank}", tr("Watch game {rank}", rank=rank), do, "play")
            if record.replay and not is_of_online_matches(record.key):
                do = partial(self._race, record)
                button(ui, rival, f"race:{rank}", tr("Race game {rank}", rank=rank), do, "flag")

    def _build_history(self, ui: Ui, body: Box, history: Sequence[Record]) -> None:
        p = ui.p
        if (totals := self.host.library.records.totals).pieces:
            panel, body = body.cut_left(theme.SIDEBAR, theme.L)
            # The first release kept no totals.
            draw_lifetime(p, panel, totals.changed(games=max(totals.games, len(history))))

        def draw(index: int, box: Box) -> None:
            for game in history[index : index + 1]:
                draw_game(game, Stack(box.inset(theme.M, 0), theme.M))

        def watch(index: int) -> None:
            for game in history[index : index + 1]:
                self._watch(game)

        def draw_game(game: Record, row: Stack) -> None:
            p.text(day_text(game.day), row.left(theme.BUTTON_S), theme.MUTED, theme.SMALL)
            length = numbers.clock(game.ticks, False)
            if game.pieces is not None:
                length = trn(
                    "{count} piece in {time}", "{count} pieces in {time}", game.pieces, time=length
                )
            p.text(length, row.right(theme.BUTTON_L), theme.MUTED, theme.SMALL, RIGHT)
            result = result_text(game.attempt, game.ranked_by)
            result = tr("Solved") if game.ranked_by == BY_PIECES and game.won else result
            if is_of_battles(game.key):
                result = trc("a battle", "Won") if game.won else trc("a battle", "Lost")
            result = online_place_text(game.place, game.players) if game.players else result
            result = tr("A draw") if game.is_draw else result
            ink = theme.ACCENT if game.is_a_win else theme.TEXT
            p.text(result, row.right(theme.BUTTON_M), ink, align=RIGHT)
            p.text(game.title, row.rest)

        select = partial(setattr, self, "selected")
        items = ItemList("tables", len(history), self.selected, select, draw, theme.BAR)
        items.open, items.tip = watch, tr("Double-click to watch it")
        items.build(ui, body)

    def _watch(self, record: Record) -> None:
        _with_replay_of(self.host, record, lambda doc: self.host.push(ReplayScreen(self.host, doc)))

    def _race(self, record: Record) -> None:
        _with_replay_of(self.host, record, lambda doc: race(self.host, Review(doc)))


def _with_replay_of(host: Host, record: Record, use: Callable[[ReplayDoc], object]) -> None:
    """Wherever it has been renamed to."""

    def show(found: tuple[str, ReplayDoc] | None) -> None:
        if not found:
            host.warn(tr("The replay of this game is no longer in your library."))
            return
        name, doc = found
        if name != record.replay:
            with suppress(OSError):  # It is then searched for again.
                link = partial(link_replay, game=record.game, replay=name)
                host.library.records.database.write(link)
        use(doc)

    if record.replay:
        folder = host.library.folder_for(ReplayDoc).absolute()
        task = in_worker(partial(find_replay, folder, record, report))
        await_task(host, tr("Reading the replay"), task, show)
    else:
        host.warn(tr("This game has no replay."))
