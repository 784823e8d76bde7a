"""All that is seen and heard of a tower or a race of towers, as it is played or watched."""

from collections.abc import Collection, Sequence
from math import ceil

from game.engine.timing.events import Event
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.look import NO_LOOK, LookDoc
from game.physics.base_tower import BaseTower
from game.physics.tower_match import TowerMatch
from game.render import theme
from game.render.scenery.selection import scenery_of
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter
from game.ui.views.backdrop import Backdrop
from game.ui.views.figures import Readings, limit_figures
from game.ui.views.grid_scene import SceneHost, strengths_for
from game.ui.views.hud import (
    ABOUT,
    GAP,
    NARROW_SIDE,
    NO_MARGINS,
    NOWHERE,
    SIDE,
    Columns,
    Layout,
    Margins,
    Panel,
    columns_around,
    draw_sides,
    draw_title,
)
from game.ui.views.player_cards import (
    CARD_GAP,
    PlayerCard,
    card_boxes,
    draw_status,
    least_width,
    status_of,
)
from game.ui.views.small_tower import TOWER_ASPECT, SmallTower, draw_small_towers, tower_progress
from game.ui.views.tower_view import TowerView, height_gauge
from game.ui.views.watching import next_to_watch, small_players

_WIDEST, _GOAL_WIDTH = 1232, 224
_STRETCH = 1.25
_SHARE_FOR_EACH, _LARGEST_SHARE = 0.15, 0.29
"""Of the width, for the small towers."""
_DIMMED = 0.42
"""No well lies between the pieces and the scenery."""


def _cards_in(box: Box, count: int) -> list[Box]:
    """At its right. They take what height is left, since a tower has use for it."""
    share = min(_LARGEST_SHARE, _SHARE_FOR_EACH * count)
    room = box.cut_right(max(least_width(count, box.h, TOWER_ASPECT), share * box.w))[0]
    cards = card_boxes(room, count, TOWER_ASPECT, theme.SIDEBAR_S)
    columns = sum(card.y == cards[0].y for card in cards)
    height = min(box.h, _STRETCH * (cards[-1].bottom - cards[0].y))
    whole = box.centred(box.w, height).cut_right(cards[columns - 1].right - room.x)[0]
    return whole.grid(columns, ceil(count / columns), CARD_GAP)[:count]


class TowerScene:
    best = 0.0
    """The height of a record, to be marked."""

    def __init__(
        self, audience: SceneHost, match: TowerMatch, looks: Sequence[LookDoc] = (), own: int = 0
    ) -> None:
        """`own` is the viewer's player."""
        self._audience, self._match, self._own = audience, match, own
        self.look = next(iter(looks), NO_LOOK)
        self.has_small_wells = len(match.games) > 1
        self.boxes: list[Box] = []
        """That of the large tower, once it is drawn."""
        self._show(own)

    def _show(self, large: int) -> None:
        match, self.large = self._match, large
        self.small = {n: SmallTower(match.games[n]) for n in small_players(match, self._own, large)}
        self.view = TowerView(self.tower, strengths_for(self._audience), self.has_small_wells)
        self._backdrop = Backdrop(scenery_of(match.level, self.look), self.view.level)

    def watch(self, player: int) -> None:
        """Makes that player's tower the large one."""
        if player in self.small:
            self._show(player)

    def watch_next(self, step: int = 1) -> None:
        self.watch(next_to_watch(self._match, self.large, step))

    @property
    def tower(self) -> BaseTower:
        """The large one."""
        return self._match.games[self.large]

    @property
    def ends_in_a_fall(self) -> bool:
        return bool(self.tower.end and self.tower.end.reason == "dropped")

    def _follow_settings(self) -> None:
        self.view.strengths = self._backdrop.strengths = strengths_for(self._audience)
        self.view.palette = self._backdrop.palette
        self.view.housing = self._backdrop.housing

    def tick(self, events: Sequence[Sequence[Event]], heard: Collection[int] = ()) -> None:
        """Once in each tick of the screen, with each player's events since the last. Only the
        large tower makes a sound, if its player is in `heard`."""
        view, audio = self.view, self._audience.audio
        self._follow_settings()
        view.tick(own := [*dict.fromkeys(events[self.large])])  # It may be catching up.
        self._backdrop.tick(view.level, False)
        for small in self.small.values():
            small.tick()
        if self.large in heard:
            audio.react(own)
            for sound in view.alarms:
                audio.play(sound, view.strengths.warnings)

    def draw(
        self, p: Painter, box: Box, panels: Sequence[Panel], margins: Margins = NO_MARGINS
    ) -> Layout:
        self.draw_behind(p)
        if self.small:
            return self._draw_race(p, box, panels)
        beside = max(ABOUT, SIDE + (margins.right and margins.right + GAP)) + GAP
        site = box.centred(min(box.w, _WIDEST), box.h).inset(beside, 0)
        return self._draw_large(p, site, columns_around(site, box, ABOUT, False, SIDE), panels)

    def _draw_large(
        self, p: Painter, site: Box, columns: Columns, panels: Sequence[Panel]
    ) -> Layout:
        tower, view, self.boxes = self.tower, self.view, [site]
        view.draw(p, site, p.canvas)
        if self.best and not tower.goal.target:
            view.draw_record(p, site, self.best)
        deadline = (tower.level.time_limit or 0) * TICKS_PER_SECOND
        figures = limit_figures(tower, tower.clock, deadline)
        shown = Readings([height_gauge(tower, tower.height)], figures)
        with p.side_by_side():
            return draw_sides(p, tower, columns, panels[self.large], shown)._replace(well=site)

    def _draw_race(self, p: Painter, box: Box, panels: Sequence[Panel]) -> Layout:
        match, large, count = self._match, self.large, len(self.small)
        box = box.centred(min(box.w, _WIDEST), box.h)
        under = box.cut_top(max(theme.ROW + theme.XS, theme.ITEM - box.y))[1]  # The pause button.
        cards = _cards_in(under, count)
        row = Stack(under._replace(w=cards[0].x - GAP - box.x), theme.ROOMY)
        about, pieces = (
            row.left(_GOAL_WIDTH),
            row.right(SIDE if match.level.rules.tray else NARROW_SIDE),
        )
        site = row.rest._replace(y=box.y, h=box.h)
        layout = self._draw_large(p, site, Columns(about, None, pieces, NOWHERE), panels)
        top = box.cut_top(theme.ROW)[0]
        draw_title(p, top._replace(w=about.w), panels[large].title)
        sky = site.cut_top(theme.ROW)[1].cut_top(2 * theme.TALL + theme.BAR)[0]
        draw_status(p, sky, status_of(match, large, panels[large].state), dims=False)
        shown = []
        for (player, small), place in zip(self.small.items(), cards, strict=True):
            panel = panels[player]
            card = PlayerCard(panel.title, tower_progress(small.tower), panel.wins)
            shown.append((small, place, card, status_of(match, player, panel.state)))
        draw_small_towers(p, shown)
        strip = top._replace(x=pieces.x, w=box.right - theme.BAR - pieces.x)
        return layout._replace(cards=dict(zip(self.small, cards, strict=True)), strip=strip)

    def draw_behind(self, p: Painter, dimmed: float = 0) -> None:
        """Before all else on the screen."""
        self._follow_settings()
        self._backdrop.draw(p, p.canvas, max(_DIMMED, dimmed))

    def draw_whole(self, p: Painter, box: Box) -> None:
        """The ended tower, over its own backdrop."""
        self.view.draw(p, box, p.canvas, is_whole=True)

    def draw_small(self, p: Painter, box: Box) -> None:
        """Beside another game."""
        self._follow_settings()
        with p.clipped(box):
            self.view.draw(p, box, box, is_whole=bool(self.tower.end))
