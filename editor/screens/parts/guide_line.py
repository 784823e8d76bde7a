"""The line over a tab that says what to do next."""

from functools import partial

from editor.model.drafts import Draft
from editor.model.edit_session import Tab
from editor.model.guidance import Headway, NextStep, next_step
from editor.screens.parts.bar_actions import room_for
from editor.screens.parts.part import Part, Workbench
from game.formats.model.level import LevelDoc
from game.language import tr
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button

_NEXT = {Tab.BOARD: tr("Next: the board"), Tab.GOAL: tr("Next: the goal")}


class GuideLine(Part):
    def __init__(self, bench: Workbench, is_copy: bool, whereabouts: str) -> None:
        """`whereabouts` is empty unless the level belongs to a pack."""
        super().__init__(bench)
        self._copy: Draft | None = self.session.whole if is_copy else None
        self._whereabouts = whereabouts
        self._headways: dict[str | None, Headway] = {}
        """By play key, so that a new name keeps a win and a new board does not."""

    @property
    def _key(self) -> str | None:
        """Shapes alone count as tried from the first time on."""
        return self.session.play_key() if isinstance(self.session.whole, LevelDoc) else ""

    def note(self, headway: Headway) -> None:
        """Of the design as it is now."""
        if self._headways.get(key := self._key) is not Headway.WON:
            self._headways[key] = headway

    @property
    def is_untouched_copy(self) -> bool:
        return self.session.whole is self._copy

    @property
    def step(self) -> NextStep:
        session, headway = self.session, Headway.UNTRIED
        # Checking the whole level is too slow for each cell of a stroke.
        if self._headways and not self.host.ui.drag:
            headway = self._headways.get(self._key, headway)
        if self.is_untouched_copy and headway is not Headway.WON:
            headway = Headway.UNTOUCHED_COPY
        return next_step(session, headway, bool(self._whereabouts))

    def build(self, ui: Ui, box: Box) -> None:
        p, step = ui.p, self.step
        p.panel(box)
        sign, line = box.inset(theme.XS).cut_left(theme.COMPACT, theme.XS)
        icon = "tick" if step.is_ready_to_share else "spark"
        p.icon(icon, sign.cx, sign.cy, theme.ACCENT, theme.ICON)
        if step.tab:
            place, line = line.cut_right(max(theme.BUTTON_L, room_for(p, _NEXT[step.tab])), theme.S)
            show = partial(self.bench.show_tab, step.tab)
            button(ui, place, "next-step", _NEXT[step.tab], show, "right", chosen=True)
        if self._whereabouts:
            spare = max(0, line.w - p.width_of(step.text) - theme.L)
            place, line = line.cut_right(spare, theme.S)
            p.text(self._whereabouts, place.inset(theme.S, 0), theme.MUTED, theme.SMALL, RIGHT)
        p.text(step.text, line)
