"""Packs of puzzles, with their boards and the player's progress."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from time import perf_counter

from game.formats.building import to_level
from game.formats.documents import bundled_pack
from game.formats.model import bundled
from game.formats.model.level import PackDoc
from game.language import joined, tr, trc, whole
from game.render import theme
from game.search.difficulty import Rating
from game.session.medals import medal_case
from game.session.options import PlaceInPack, PlayOptions
from game.storage.folder import Opened
from game.storage.opponents import record_key
from game.text import difficulty
from game.text.goals import goal_text
from game.text.rules import gravity_name
from game.ui.screens.browse.daily import Today
from game.ui.screens.dialogs.share import Share
from game.ui.screens.hosting import host_command
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_button, page, progress_bar
from game.ui.views.medal_views import draw_medal_badge
from game.ui.views.rating_view import draw_rating
from game.ui.views.thumbnails import draw_level_card

_OWN_PACKS = 30
_WORK_A_FRAME, _DRAWING_A_FRAME = 0.006, 0.02
"""Seconds for reading packs and finding what is solved, and for pictures not drawn before."""


class PacksScreen(Screen):
    """It reads the packs, and finds what is solved, a little in each frame."""

    focus = "puzzles"
    _frames = 0
    """The first frame draws the text and the second the pictures. Then reading goes on."""

    def __init__(self, host: Host, only: PackDoc | None = None, has_order: bool = True) -> None:
        """Without `has_order` the levels have no numbers, and none leads to the next."""
        super().__init__(host)
        self._has_order = has_order
        first, *others = bundled.puzzle_packs()
        self._has_daily = not only
        self.packs = [only or bundled_pack(first)]
        # The newest. The library has them all, and says what is wrong with a damaged one.
        own = () if only else host.library.files(PackDoc)[:_OWN_PACKS]
        self._unread, self._unread_own = [] if only else others, list(own)
        self._own: list[int] = []
        """Which of the packs are the player's."""
        self._keys: dict[int, list[str]] = {}
        """Of each pack's levels, as far as they have been worked out."""
        self._wins: dict[int, list[bool]] = {}
        """For each of those keys. Asking the records for a thousand would take too long a frame."""
        self._drawn: set[tuple[int, int]] = set()
        self.pack = self.selected = 0
        self._seeks_pack = self._seeks_level = True
        """The first that is unsolved, until the player chooses."""

    def shown(self) -> None:
        self._has_progress = self.host.library.records.has_progress
        self._today = Today(self.host, self._show) if self._has_daily else None
        self._looked_up: dict[int, int] = {}
        self._work(self._look_up_a_level)

    def _show(self, pack: PackDoc) -> None:
        self.host.push(PacksScreen(self.host, pack, has_order=False))

    def update(self, seconds: float) -> None:
        self._frames += 1
        if self._frames > 2:
            self._work(lambda: self._look_up_a_level() or self._read_a_pack())

    def _work(self, step: Callable[[], bool]) -> None:
        deadline = perf_counter() + _WORK_A_FRAME
        while step():
            self.host.ui.animate()
            if perf_counter() > deadline:
                break
        self._seek_unsolved()

    def _look_up_a_level(self) -> bool:
        for index, pack in enumerate(self.packs if self._has_progress else ()):
            if (at := self._looked_up.get(index, 0)) < len(pack.levels):
                keys, wins = self._keys.setdefault(index, []), self._wins.setdefault(index, [])
                if at == len(keys):
                    keys.append(record_key(pack.levels[at]))
                wins[at : at + 1] = [self._is_won(keys[at])]
                self._looked_up[index] = at + 1
                return True
        return False

    def _read_a_pack(self) -> bool:
        if self._unread_own and (content := self.host.reader.get(self._unread_own[0])):
            del self._unread_own[0]
            if isinstance(content, Opened) and isinstance(content.document, PackDoc):
                self._own.append(len(self.packs))
                self.packs.append(content.document)
        elif self._unread:
            self.packs.append(bundled_pack(self._unread.pop(0)))
        else:
            return False
        return True

    @property
    def _order(self) -> list[int]:
        """The player's own come first."""
        return [*self._own, *(n for n in range(len(self.packs)) if n not in self._own)]

    def _solved(self, pack: int) -> list[bool]:
        return self._wins.get(pack, [])

    def _is_won(self, key: str) -> bool:
        return self.host.library.records.is_solved(key)

    def _done(self, pack: int) -> int:
        return sum(self._solved(pack))

    def _seek_unsolved(self) -> None:
        if self._seeks_pack:
            unfinished = (n for n in self._order if self._done(n) < len(self.packs[n].levels))
            self.pack = next(unfinished, 0)
        if self._seeks_level:
            solved = [*self._solved(self.pack), False]
            self.selected = solved.index(False) % len(self.packs[self.pack].levels)

    def _choose(self, pack: int) -> None:
        self.pack, self._seeks_pack, self._seeks_level = pack, False, True
        self._seek_unsolved()

    def _select(self, index: int) -> None:
        self.selected, self._seeks_pack, self._seeks_level = index, False, False

    def _play(self, pack: int, index: int) -> None:
        self.pack = pack
        self._select(index)
        levels, order = self.packs[pack].levels, self._order
        later = [(one, 0) for one in order[order.index(pack) + 1 :]]
        following = (pack, index + 1) if index + 1 < len(levels) else next(iter(later), None)
        keys = self._keys.get(pack, [])
        is_open = len(keys) < len(levels) or not all(map(self._is_won, keys))

        def is_finished_now() -> bool:
            rest = (record_key(level) for level in levels[len(keys) :])
            return is_open and all(map(self._is_won, chain(keys, rest)))

        following_level = partial(self._play, *following) if following else None
        name = self.packs[pack].name
        place = PlaceInPack(name, index + 1, len(levels), following_level, is_finished_now)
        place = place._replace(next_label=tr("Next pack")) if place.number == place.of else place
        options = PlayOptions(place=place if self._has_order else None)
        self.host.play(self.packs[pack].level_alone(index), options)

    def build(self, ui: Ui) -> None:
        p, pack, solved = ui.p, self.packs[self.pack], self._solved(self.pack)
        bar, body = page(ui, tr("Puzzles"))
        if self._today:
            self._today.build(ui, bar)
        side, main = body.cut_left(theme.SIDEBAR, theme.L)

        order = self._order

        def draw_pack(row: int, box: Box) -> None:
            one = self.packs[index := order[row]]
            done = self._done(index)
            column = Stack(box.inset(theme.ROOMY, theme.S), 0)
            tally, name = column.top(theme.TEXT_LINE).cut_right(80)
            p.text(one.name or tr("Untitled"), name, bold=True)
            p.text(
                joined(" / ", (whole(done), whole(len(one.levels)))),
                tally,
                theme.ACCENT if done else theme.MUTED,
                theme.SMALL,
                RIGHT,
            )
            bar, label = column.rest.cut_right(70, theme.S)
            kinds = p.derived(
                one, "gravities", lambda: {level.rules.gravity for level in one.levels}
            )
            if index in self._own:
                yours = trc("a pack", "Yours")
                mark, label = label.cut_left(p.width_of(yours, theme.FINE, True) + theme.S)
                p.text(yours, mark, theme.GOLD, theme.FINE, bold=True)
            p.text(
                gravity_name(min(kinds)) if len(kinds) == 1 else trc("gravities", "mixed"),
                label,
                theme.MUTED,
                theme.FINE,
            )
            progress_bar(p, bar.centred(bar.w, theme.XS), done / len(one.levels))

        ratings: list[Rating | None] = []

        def draw_level(index: int, box: Box) -> None:
            if (self.pack, index) not in self._drawn:
                ui.animate()
                if perf_counter() > new_until:
                    return
                self._drawn.add((self.pack, index))
            level = pack.levels[index]
            line, box = box.cut_bottom(theme.CAPTION + theme.S)
            title = joined(". ", (str(index + 1), level.name)) if self._has_order else level.name
            draw_level_card(p, level, box._replace(h=box.h + theme.S), title)
            ratings.append(self.host.ratings.of(level))
            draw_rating(p, ratings[-1], line._replace(h=theme.CAPTION))
            if any(solved[index : index + 1]):
                key = self._keys[self.pack][index]
                medal = medal_case(self.host.library, level, key).earned
                beside_title = box.cut_bottom(theme.TEXT_LINE + theme.S)[0]
                draw_medal_badge(p, beside_title, medal, is_won=True)

        def choose(row: int) -> None:
            self._choose(order[row])

        ItemList(
            "packs", len(order), order.index(self.pack), choose, draw_pack, 66, gap=theme.SNUG
        ).build(ui, side)
        column = Stack(main, theme.S)
        new_until = perf_counter() + _DRAWING_A_FRAME if self._frames > 1 else 0
        p.text(pack.description, column.top(theme.TEXT_LINE), theme.MUTED)
        go, about = column.bottom(theme.ITEM).cut_right(theme.BUTTON_L, theme.S)
        share, about = about.cut_right(theme.TALL, theme.S)
        together, about = about.cut_right(theme.TALL, theme.L)
        play, select = partial(self._play, self.pack), self._select
        ItemList(
            "puzzles",
            len(pack.levels),
            self.selected,
            select,
            draw_level,
            244,
            3,
            play,
            gap=theme.S,
        ).build(ui, column.rest)
        level = pack.levels[self.selected]
        goal, text = about.cut_top(theme.TEXT_LINE)
        if (rating := self.host.ratings.of(level)) or any(ratings):
            said = difficulty.line(rating) if rating else difficulty.LEGEND
            place, goal = goal.cut_right(p.width_of(said, theme.SMALL) + theme.XS, theme.M)
            p.text(said, place, theme.MUTED, theme.SMALL, RIGHT)
            tip = difficulty.explanation(rating) if rating else ""
            ui.add(Control("difficulty", place, tip=tip, focusable=False))
        p.text(p.derived(level, "goal", lambda: goal_text(to_level(level))), goal, theme.ACCENT)
        p.paragraph(level.description, text._replace(h=theme.lines(2)), size=theme.SMALL)
        button(
            ui,
            share.inset(0, theme.S),
            "share-this-level",
            tr("Share this level"),
            lambda: self.host.push(Share(self.host, pack.level_alone(self.selected))),
            "share",
            shortcut="Ctrl+E",
        )
        hosting = host_command(
            self.host, lambda: self.host.open_room(pack.level_alone(self.selected))
        )
        command_button(ui, together.inset(0, theme.S), hosting)
        button(
            ui,
            go.inset(0, theme.S),
            "play",
            tr("Play"),
            partial(play, self.selected),
            "play",
            primary=True,
        )
