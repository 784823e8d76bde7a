"""All that is seen and heard of a tower, as it is played or watched."""

from collections.abc import Collection, Sequence

from game.engine.timing.events import Event
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.look import NO_LOOK, LookDoc
from game.physics.base_tower import BaseTower
from game.render import theme
from game.render.scenery.selection import scenery_of
from game.text import numbers
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.backdrop import Backdrop
from game.ui.views.figures import Readings, limit_figures
from game.ui.views.gauges import Gauge
from game.ui.views.grid_scene import SceneHost, strengths_for
from game.ui.views.hud import (
    ABOUT,
    GAP,
    NO_MARGINS,
    SIDE,
    Layout,
    Margins,
    Panel,
    columns_around,
    draw_sides,
)
from game.ui.views.tower_view import TowerView

_WIDEST = 1232
_DIMMED = 0.42
"""No well lies between the pieces and the scenery."""


class TowerScene:
    best = 0.0
    """The height of a record, to be marked."""

    def __init__(
        self, audience: SceneHost, tower: BaseTower, looks: Sequence[LookDoc] = (), own: int = 0
    ) -> None:
        """It shows one tower, which is that of player `own`."""
        self._audience, self.tower, self._own = audience, tower, own
        self.look = next(iter(looks), NO_LOOK)
        self.view = TowerView(tower, strengths_for(audience))
        self._backdrop = Backdrop(scenery_of(tower.level, self.look), self.view.level)
        self.boxes: list[Box] = []
        """That of the tower, once it is drawn."""

    @property
    def ends_in_a_fall(self) -> bool:
        return bool(self.tower.end and self.tower.end.reason == "dropped")

    def _follow_settings(self) -> None:
        self.view.strengths = self._backdrop.strengths = strengths_for(self._audience)
        self.view.palette = self._backdrop.palette
        self.view.housing = self._backdrop.housing

    def tick(self, events: Sequence[Sequence[Event]], heard: Collection[int] = ()) -> None:
        view, audio = self.view, self._audience.audio
        self._follow_settings()
        view.tick(events[self._own])
        self._backdrop.tick(view.level, False)
        if self._own in heard:
            audio.react(events[self._own])
            for sound in view.alarms:
                audio.play(sound, view.strengths.warnings)

    def draw(
        self, p: Painter, box: Box, panels: Sequence[Panel], margins: Margins = NO_MARGINS
    ) -> Layout:
        tower, view = self.tower, self.view
        beside = max(ABOUT, SIDE + (margins.right and margins.right + GAP)) + GAP
        site = box.centred(min(box.w, _WIDEST), box.h).inset(beside, 0)
        self.boxes = [site]
        self.draw_behind(p)
        view.draw(p, site, p.canvas)
        if self.best and not tower.goal.target:
            view.draw_record(p, site, self.best)
        target, height = tower.goal.target, numbers.height(tower.height)
        value = f"{height} / {numbers.number(target, 5)}" if target else height
        share = min(1, tower.height / target) if target else 0
        progress = Gauge("Height", value, share, theme.ACCENT, bool(target))
        deadline = (tower.level.time_limit or 0) * TICKS_PER_SECOND
        shown = Readings([progress], limit_figures(tower, tower.clock, deadline))
        columns = columns_around(site, box, ABOUT, False, SIDE)
        with p.side_by_side():
            return draw_sides(p, tower, columns, panels[self._own], shown)._replace(well=site)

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
