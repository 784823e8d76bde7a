"""The line over a tab that says what to do next."""

from functools import partial

from editor.model.drafts import Draft
from editor.model.guidance import NextStep, Standing, next_step
from editor.screens.parts.part import Part, Workbench
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button


class GuideLine(Part):
    def __init__(self, bench: Workbench, is_copy: bool, is_in_pack: bool) -> None:
        super().__init__(bench)
        self._copy: Draft | None = self.session.whole if is_copy else None
        self._is_in_pack = is_in_pack
        self._standings: dict[str | None, Standing] = {}
        """By play key, so that a new name keeps a win and a new board does not."""

    def note(self, standing: Standing) -> None:
        """Of the design as it is now."""
        if self._standings.get(key := self.session.play_key()) is not Standing.WON:
            self._standings[key] = standing

    @property
    def is_untouched_copy(self) -> bool:
        return self.session.whole is self._copy

    @property
    def step(self) -> NextStep:
        session, standing = self.session, Standing.UNTRIED
        # Checking the whole level is too slow for each cell of a stroke.
        if self._standings and not self.host.ui.drag:
            standing = self._standings.get(session.play_key(), standing)
        if self.is_untouched_copy and standing is not Standing.WON:
            standing = Standing.UNTOUCHED_COPY
        return next_step(session, standing, self._is_in_pack)

    def build(self, ui: Ui, box: Box) -> None:
        p, step = ui.p, self.step
        p.panel(box)
        sign, line = box.inset(theme.XS).cut_left(theme.COMPACT, theme.XS)
        icon = "tick" if step.is_ready_to_share else "spark"
        p.icon(icon, sign.cx, sign.cy, theme.ACCENT, theme.ICON)
        if step.tab:
            place, line = line.cut_right(theme.BUTTON_L, theme.S)
            show = partial(self.bench.show_tab, step.tab)
            button(ui, place, "next-step", f"Next: the {step.tab}", show, "right", chosen=True)
        p.text(step.text, line)
