"""The map of a campaign, a chapter at a time."""

from functools import partial

from game.formats.building import to_level
from game.formats.model.level import PackDoc
from game.formats.model.look import LookDoc
from game.language import tr, trc, trn
from game.render import theme
from game.render.scenery.selection import backdrop_of
from game.session.campaign import CampaignProgress
from game.session.options import PlaceInPack, PlayOptions
from game.systems.keys import Key
from game.text.campaigns import chapter_name, level_name
from game.text.goals import goal_text
from game.ui.screens.campaign.chapter_end import ChapterEnd
from game.ui.screens.campaign.heading import build_heading
from game.ui.screens.campaign.own_level import MAKE_ONE, make_one_like
from game.ui.screens.campaign.trail import build_trail, in_view
from game.ui.screens.dialogs.questions import Answer, Question
from game.ui.screens.dialogs.share import Share
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Shortcut
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button
from game.ui.views.medal_views import draw_medal_line
from game.ui.views.scenery_view import draw_scenery

_LEVELS_AT_ONCE, _LEVELS_A_FRAME = 64, 20
"""Whose records are read. A thousand at once would hold up the window."""
_HEADING, _FOOT = 190, 112
_WIDEST = 1440
_MAKE_WIDTH = 240
_DIGITS = frozenset("123456789")
_STEPS = {"Left": -1, "Right": 1}  # not shown


class CampaignMap(Screen):
    focus = "play"

    def __init__(self, host: Host, pack: PackDoc, is_test: bool = False, start: int = 0) -> None:
        """A test opens on the level `start`."""
        super().__init__(host)
        self.pack, self._is_test = pack, is_test
        self.progress = CampaignProgress(host.library, pack, is_test)
        self.selected, self._follows_progress = start, not is_test
        """The selection is on the next level, until the player moves it."""
        self._read = 0
        self._played: tuple[int, int] | None = None
        """The level that was started last, and its medal then."""
        self._owed_ending: int | None = None
        self._read_on()

    @property
    def chapter(self) -> int:
        return self.pack.chapter_of(self.selected) or 0

    @property
    def look(self) -> LookDoc:
        return self.pack.look_around(self.selected)

    @property
    def _is_reading(self) -> bool:
        return self._read < len(self.pack.levels)

    def _read_on(self) -> None:
        count = _LEVELS_AT_ONCE if len(self.pack.levels) <= _LEVELS_AT_ONCE else _LEVELS_A_FRAME
        self.progress.read(self._read, count)
        self._read += count
        self.host.ui.animate()
        if self._follows_progress and (coming := self.progress.next_level) is not None:
            self.selected = coming

    def update(self, seconds: float) -> None:
        if self._is_reading:
            self._read_on()
        elif self._owed_ending is not None:
            self._show_ending(self._owed_ending)

    def shown(self) -> None:
        if self._played:
            index, before = self._played
            self.progress.read(index, 1)
            if self.progress.medals[index] and not before:
                self._played = None
                if (following := self.progress.next_after(index)) is None:
                    self._owed_ending = self.chapter
                else:
                    self.selected = following

    # Playing.

    def _show_ending(self, chapter: int) -> None:
        self._owed_ending = None
        self.host.push(ChapterEnd(self.host, self.progress, chapter, self._go_to_next))

    def _go_to_next(self) -> None:
        """The next chapter if it is open, and otherwise a level that helps to open it."""
        following = self.chapter + 1
        if following < len(self.pack.chapters) and not self.progress.missing(following):
            self._show_chapter(following)
        elif (coming := self.progress.next_level) is not None:
            self._select(coming)

    def _go_on_from(self, index: int) -> None:
        """After a win, or to skip the level."""
        if (following := self.progress.next_after(index)) is not None:
            self.play(following)
        elif self.progress.medals[index] or self._is_test:
            self._show_ending(self.chapter)
        else:
            self._go_to_next()

    def options_for(self, index: int) -> PlayOptions:
        """Of a game that is about to begin, whose result the map then follows."""
        self._select(index)
        self._played = index, self.progress.medals[index]
        span, name = self.progress.spans[self.chapter], chapter_name(self.pack, self.chapter)
        place = PlaceInPack(
            name, span.index(index) + 1, len(span), partial(self._go_on_from, index)
        )
        shut = [n for n in range(len(self.pack.chapters)) if self.progress.missing(n)]

        def news() -> str:
            self.progress.read(index, 1)
            opened = (chapter_name(self.pack, n) for n in shut if not self.progress.missing(n))
            return next((tr("A new chapter is open: {name}", name=name) for name in opened), "")

        place = place._replace(leave_label=tr("Back to the map"), news=news, is_in_campaign=True)
        if index == span[-1]:
            place = place._replace(next_label=tr("End the chapter"))
        return PlayOptions(is_test=self._is_test, place=place)

    def play(self, index: int) -> None:
        self.host.play(self.pack.level_alone(index), self.options_for(index))

    # Choosing.

    def _select(self, index: int) -> None:
        self.focus = "play"  # Enter then plays it, also after a click on a chapter.
        self.selected, self._follows_progress = max(0, min(index, len(self.pack.levels) - 1)), False

    def _choose(self, index: int) -> None:
        """A click on the chosen level plays it."""
        if index == self.selected and not self.progress.missing(self.chapter):
            self.play(index)
        else:
            self._select(index)

    def _show_chapter(self, chapter: int) -> None:
        span = self.progress.spans[max(0, min(chapter, len(self.pack.chapters) - 1))]
        self._select(next((n for n in span if not self.progress.medals[n]), span.start))

    def key_down(self, key: Key) -> bool:
        """From Play, the arrows walk along the path. Tab and Up reach the other buttons."""
        if key.chord in _DIGITS and int(key.chord) <= len(self.pack.chapters):
            self._show_chapter(int(key.chord) - 1)
            return True
        step = _STEPS.get(key.name.removeprefix("Pad ").removeprefix("Stick "), 0)
        if step and self.focus == "play":
            self._select(self.selected + step)
        return bool(step) and self.focus == "play"

    def _offer_more(self) -> None:
        host, pack, level = self.host, self.pack, self.pack.level_alone(self.selected)
        answers = [
            Answer("share", tr("Share it all"), lambda: host.push(Share(host, pack))),
            Answer("edit", tr("Edit it all"), partial(host.edit, pack)),
        ]
        if not self.progress.missing(self.chapter):
            answers.insert(
                0, Answer("level", tr("Share this level"), lambda: host.push(Share(host, level)))
            )
        text = tr(
            "All these chapters are one file, called a campaign, and you can make one too. "
            "The editor shows all of it, even the chapters that you have not reached."
        )
        host.push(Question(host, pack.name or tr("This campaign"), text, *answers))

    # Drawing.

    def _build_turners(self, ui: Ui, box: Box) -> None:
        """To the page or chapter on each side."""
        shown = in_view(self.progress.spans[self.chapter], self.selected)
        left, right = box.cut_left(theme.BUTTON)[0], box.cut_right(theme.BUTTON)[0]
        for side, index, id, label, icon in (
            (left, shown.start - 1, "earlier", trc("page of a map", "Earlier"), "left"),
            (right, shown.stop, "later", trc("page of a map", "Later"), "right"),
        ):
            if 0 <= index < len(self.pack.levels):
                is_shut = self.progress.missing(self.pack.chapter_of(index) or 0)
                place, do = side.centred(side.w, side.w), partial(self._select, index)
                button(ui, place, id, label, do, "lock" if is_shut else icon)

    def _build_shut(self, ui: Ui, words: Box, go: Box) -> None:
        title, line = words.rows(2)
        text = trn(
            "Win {count} more medal to open this chapter",
            "Win {count} more medals to open this chapter",
            self.progress.missing(self.chapter),
        )
        ui.p.text(text, title, size=theme.LARGE, bold=True)
        ui.p.text(tr("Any open level gives one, in any order."), line, theme.MUTED)
        do = partial(self._select, self.progress.next_level or 0)
        button(ui, go, "play", tr("Show me one"), do, primary=True)

    def _build_foot(self, ui: Ui, box: Box) -> None:
        index = self.selected
        p, level = ui.p, self.pack.levels[index]
        p.panel(box, theme.GROUND, theme.LARGE_RADIUS)
        row = Stack(box.inset(theme.L, theme.ROOMY), theme.M)
        go = row.right(theme.BUTTON_L).centred(theme.BUTTON_L, theme.ITEM)
        if self.progress.missing(self.chapter):
            self._build_shut(ui, row.rest, go)
            return
        button(ui, go, "play", tr("Play"), partial(self.play, self.selected), "play", primary=True)
        if self.progress.medals[self.selected]:
            make = partial(make_one_like, self.host, self.pack.level_alone(self.selected))
            place = row.right(_MAKE_WIDTH).centred(_MAKE_WIDTH, theme.BUTTON)
            button(ui, place, "make-a-level", MAKE_ONE, make, "brush")
        title, goal, medals = row.rest.rows(3)
        p.text(level_name(self.pack, index), title, size=theme.LARGE, bold=True)
        p.text(p.derived(level, "goal", lambda: goal_text(to_level(level))), goal, theme.ACCENT)
        draw_medal_line(p, medals, self.progress.case(index))

    def build(self, ui: Ui) -> None:
        p, pack = ui.p, self.pack
        first = pack.levels[self.progress.spans[self.chapter].start]
        usual = p.derived(first, "backdrop", lambda: backdrop_of(to_level(first), first.look))
        draw_scenery(p, self.host, self.look.backdrop or usual)
        page = Stack(p.canvas.centred(min(p.canvas.w, _WIDEST), p.canvas.h).inset(theme.M), theme.M)
        tools = build_heading(
            ui, page.top(_HEADING), self.progress, self.chapter, self._show_chapter
        )
        if self._is_test:
            p.text(tr("A test: no medals"), tools, theme.GOLD, theme.LABEL, RIGHT)
        else:
            button(ui, tools, "more", tr("Share or edit"), self._offer_more, shortcut="Ctrl+E")
        foot, path = page.bottom(_FOOT), page.rest.inset(theme.BUTTON + theme.S, 0)
        coming = None if self._is_reading else self.progress.next_level
        build_trail(ui, path, self.progress, self.selected, coming, self._choose)
        self._build_turners(ui, page.rest)
        self._build_foot(ui, foot)
        for key, label, step in (
            ("PageUp", tr("Chapter before"), -1),
            ("PageDown", tr("Next chapter"), 1),
        ):
            ui.shortcuts[key] = Shortcut(label, partial(self._show_chapter, self.chapter + step))
