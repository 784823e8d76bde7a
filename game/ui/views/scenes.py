"""A match of either kind on the screen: whole, or small beside another."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.engine.match import Match
from game.engine.timing.events import Event
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.render import theme
from game.replays.matches import AnyMatch
from game.text import phrases
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter
from game.ui.views.figures import limit_figures
from game.ui.views.hud import NOTHING_KEPT, NOWHERE, SIDE, Kept, Layout, draw_match, draw_sides
from game.ui.views.live_figures import LiveFigure
from game.ui.views.show import Audience, MatchShow, TowerShow

if TYPE_CHECKING:
    from game.physics.tower import Tower

_Live = Sequence[Sequence[LiveFigure]]
_WIDEST_SITE = 1232


class GridScene:
    def __init__(self, audience: Audience, match: Match, name: str) -> None:
        self.show = MatchShow(audience, match, name)

    @property
    def wells(self) -> list[Box]:
        return [view.box for view in self.show.wells]

    @property
    def ends_in_a_fall(self) -> bool:
        return any(view.is_collapsing for view in self.show.wells)

    def tick(self, events: Sequence[Sequence[Event]], heard: int) -> None:
        self.show.tick(events, heard)

    def draw(
        self, p: Painter, box: Box, names: Sequence[str], live: _Live, kept: Kept = NOTHING_KEPT
    ) -> Layout:
        self.show.draw_behind(p)
        layout = draw_match(p, self.show.wells, box, names, live, kept)
        self.show.draw_over(p)
        return layout

    def draw_small(self, p: Painter, box: Box) -> None:
        self.show.wells[0].fit(p, box)
        with p.clipped(box):
            self.show.wells[0].draw(p)


class TowerScene:
    best = 0.0
    """The height of a record, to be marked."""

    def __init__(self, audience: Audience, tower: "Tower", name: str) -> None:
        self.show, self.tower = TowerShow(audience, tower, name), tower
        self.wells = [NOWHERE]

    @property
    def ends_in_a_fall(self) -> bool:
        return bool(self.tower.end and self.tower.end.reason == "dropped")

    def tick(self, events: Sequence[Sequence[Event]], heard: int) -> None:
        self.show.tick(events[0], heard > 0)

    def draw(
        self, p: Painter, box: Box, names: Sequence[str], live: _Live, kept: Kept = NOTHING_KEPT
    ) -> Layout:
        tower, view = self.tower, self.show.view
        row = Stack(box.centred(min(box.w, _WIDEST_SITE), box.h), theme.M)
        about, left = row.left(max(theme.SIDEBAR_S, kept.left)), row.left(SIDE)
        aside = row.right(max(theme.XL, kept.right)).cut_top(theme.ITEM)[1]
        right = row.right(SIDE)
        self.wells = [row.rest]
        self.show.draw_behind(p)
        view.draw(p, row.rest)
        if self.best and not tower.goal.target:
            view.draw_record(p, row.rest, self.best)
        goal = f" / {phrases.number(tower.goal.target, 5)}" if tower.goal.target else ""
        deadline = (tower.level.time_limit or 0) * TICKS_PER_SECOND
        shown = [("Height at rest", phrases.height(tower.height) + goal)]
        shown += limit_figures(tower, tower.clock, deadline)
        return draw_sides(p, tower, shown, live[0], left, right)._replace(about=about, aside=aside)

    def draw_small(self, p: Painter, box: Box) -> None:
        self.show.view.draw(p, box)


Scene = GridScene | TowerScene


def scene_of(audience: Audience, match: AnyMatch, name: str) -> Scene:
    if isinstance(match, Match):
        return GridScene(audience, match, name)
    return TowerScene(audience, match.games[0], name)
