"""Packs of puzzles, with their boards and the player's progress."""

from functools import cache, partial
from time import perf_counter

from game.formats import bundled
from game.formats.building import play_key, to_level
from game.formats.documents import read_json
from game.formats.level_doc import PackDoc
from game.library.folder import Opened
from game.render import theme, words
from game.render.explanations import gravity_name
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.lists import Items
from game.ui.painter import RIGHT
from game.ui.pictures import draw_level_card
from game.ui.screen import Screen
from game.ui.screens.share import Share
from game.ui.screens.starting import play_level
from game.ui.ui import Ui
from game.ui.widgets import button, page, progress_bar

_OWN_PACKS = 30
_FIRST_WORK, _WORK_A_FRAME = 0.02, 0.006
"""Seconds for working out which levels are solved."""


@cache
def bundled_packs() -> list[PackDoc]:
    docs = (read_json(bundled.text("packs", name)).document for name in bundled.names("packs"))
    return [doc for doc in docs if isinstance(doc, PackDoc)]


class Packs(Screen):
    focus = "Puzzles"

    def __init__(self, app: App, only: PackDoc | None = None) -> None:
        super().__init__(app)
        self.packs = [only] if only else [*bundled_packs()]
        # The newest. The library has them all, and says what is wrong with a damaged one.
        self._unread = [] if only else app.library.files(PackDoc)[:_OWN_PACKS]
        self._keys: dict[int, list[str]] = {}
        """Of each pack's levels, as far as they have been worked out."""
        self.shown()
        unfinished = (n for n, pack in enumerate(self.packs) if self._done(n) < len(pack.levels))
        self._choose(next(unfinished, 0))

    def shown(self) -> None:
        self._won = frozenset(self.app.library.scores.value.solved)
        self._work_out_keys(_FIRST_WORK)

    def _work_out_keys(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        for index, pack in enumerate(self.packs if self._won else ()):
            keys = self._keys.setdefault(index, [])
            while len(keys) < len(pack.levels):
                self.app.ui.animate()
                if perf_counter() > deadline:
                    return
                keys.append(play_key(to_level(pack.levels[len(keys)])))

    def update(self, seconds: float) -> None:
        while self._unread:
            self.app.ui.animate()
            if not (content := self.app.reader.get(self._unread[0])):
                break
            del self._unread[0]
            if isinstance(content, Opened) and isinstance(content.document, PackDoc):
                self.packs.append(content.document)
        self._work_out_keys(_WORK_A_FRAME)
        if self._seeks_unsolved:
            self._choose(self.pack)

    def _solved(self, pack: int) -> list[bool]:
        return [key in self._won for key in self._keys.get(pack, ())]

    def _done(self, pack: int) -> int:
        return sum(self._solved(pack))

    def _choose(self, pack: int) -> None:
        """At its first unsolved level, as soon as that is known."""
        solved, count = self._solved(pack), len(self.packs[pack].levels)
        self.pack, self.selected = pack, [*solved, False].index(False) % count
        self._seeks_unsolved = bool(self._won) and all(solved) and len(solved) < count

    def _select(self, index: int) -> None:
        self.selected, self._seeks_unsolved = index, False

    def _play(self, pack: int, index: int) -> None:
        self.pack = pack
        self._select(index)
        following = (pack, index + 1) if index + 1 < len(self.packs[pack].levels) else (pack + 1, 0)
        next_level = partial(self._play, *following) if following[0] < len(self.packs) else None
        play_level(self.app, self.packs[pack].levels[index], next_level=next_level)

    def build(self, ui: Ui) -> None:
        p, pack, solved = ui.p, self.packs[self.pack], self._solved(self.pack)
        _, body = page(ui, "Puzzles")
        side, main = body.cut_left(290, theme.L)

        def draw_pack(index: int, box: Box) -> None:
            one = self.packs[index]
            done = self._done(index)
            column = Stack(box.inset(12, 8), 0)
            tally, name = column.top(24).cut_right(80)
            p.text(one.name or "Untitled", name, bold=True)
            p.text(
                f"{done} / {len(one.levels)}",
                tally,
                theme.ACCENT if done else theme.MUTED,
                theme.SMALL,
                RIGHT,
            )
            bar, label = column.rest.cut_right(70, theme.S)
            kinds = p.derived(
                one, "gravities", lambda: {level.rules.gravity for level in one.levels}
            )
            p.text(
                gravity_name(min(kinds)) if len(kinds) == 1 else "mixed",
                label,
                theme.MUTED,
                theme.SMALL - 1,
            )
            progress_bar(p, bar.centred(bar.w, 5), done / len(one.levels))

        def draw_level(index: int, box: Box) -> None:
            level = pack.levels[index]
            draw_level_card(p, level, box, f"{index + 1}. {level.name}")
            if any(solved[index : index + 1]):
                badge = Box(box.right - 34, box.y + 8, 26, 26)
                p.rect(badge, theme.ACCENT, 13)
                p.icon("tick", badge.cx, badge.cy, theme.GROUND, 16)

        Items("Packs", len(self.packs), self.pack, self._choose, draw_pack, 66, gap=6).build(
            ui, side
        )
        column = Stack(main, theme.S)
        p.text(pack.description, column.top(26), theme.MUTED)
        go, about = column.bottom(64).cut_right(180, theme.S)
        share, about = about.cut_right(48, theme.L)
        play, select = partial(self._play, self.pack), self._select
        Items(
            "Puzzles", len(pack.levels), self.selected, select, draw_level, 244, 3, play, gap=10
        ).build(ui, column.rest)
        level = pack.levels[self.selected]
        goal, text = about.cut_top(24)
        p.text(p.derived(level, "goal", lambda: words.goal(to_level(level))), goal, theme.ACCENT)
        p.paragraph(level.description, text._replace(h=44), size=theme.SMALL)
        button(
            ui,
            share.inset(0, 8),
            "Share this level",
            lambda: self.app.push(Share(self.app, level)),
            "share",
            shortcut="Ctrl+E",
        )
        button(ui, go.inset(0, 8), "Play", partial(play, self.selected), "play", primary=True)
