"""What followed the sandbox's last lock: a list to step through, and its marks on the well."""

from functools import partial

from editor.model.edit_session import SpecialsView
from editor.model.specials.sandbox import Sandbox, Stop
from editor.screens.specials.page import SpecialsPage
from editor.screens.specials.reaction_page import WHEN, title_of_reaction
from game.engine.rules.steps import Clear
from game.language import capitalized, joined, tr, trc, trn, whole
from game.render import theme
from game.render.outlines import matchable
from game.text.reactions import sentence
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_row, problem_line
from game.ui.views.cells import Frame
from game.ui.views.chain_view import draw_moment, step_seconds

_LOOK = 0.55
"""Seconds for which a match is shown while it plays."""
_FOUND, _CHANGED = theme.TEXT, theme.GOLD


class SandboxStory(SpecialsPage):
    sandbox: Sandbox
    _at = 0
    _since: float | None = None
    """When it came to this stop, if it is playing."""

    @property
    def at(self) -> int:
        return max(0, min(self._at, len(self.sandbox.stops) - 1))

    @property
    def is_over(self) -> bool:
        return self.at >= len(self.sandbox.stops) - 1

    def go_to(self, stop: int, plays: bool = False) -> None:
        self._at, self._since = stop, self.host.ui.time if plays else None

    def _play_or_pause(self) -> None:
        self.go_to(0 if self.is_over else self.at, plays=self._since is None)

    def _progress(self, ui: Ui) -> float:
        """Of the step that is shown. A stop is looked at first, and then its step is played."""
        stops = self.sandbox.stops
        if self.is_over or self._since is None:
            self._since = None
            return 0
        ui.animate()
        stop, step = stops[self.at], self.sandbox.chain.steps[stops[self.at].step]
        look = _LOOK if stop.firing else 0
        length = step_seconds(step) if stops[self.at + 1].step != stop.step else 0
        if (time := ui.time - self._since - look) >= length:
            self.go_to(self.at + 1, plays=True)
        return time / length if 0 < time < length else 0

    def draw_well(self, ui: Ui, frame: Frame) -> None:
        p, progress, (chain, rules) = (
            ui.p,
            self._progress(ui),
            (self.sandbox.chain, self.sandbox.rules),
        )
        stop = self.sandbox.stops[self.at] if self.sandbox.stops else Stop(0)
        grid = chain.board.grid
        draw_moment(p, chain, rules.gravity, frame, stop.step + progress, matchable(grid, rules))
        if progress or self.is_over:
            return
        if stop.firing:
            for x, y in grid.points(stop.firing.changed & grid.well):
                spot = frame.box(x, y)
                p.rect(spot, theme.faded(theme.WELL, 0.45))
                p.rect(spot.inset(spot.w * 0.32), _CHANGED, theme.ROUND)
            self._outline(p, frame, stop.firing.found & grid.well, _FOUND)
        elif isinstance(step := chain.steps[stop.step], Clear):
            self._outline(p, frame, step.cells & grid.well, _CHANGED)

    def _outline(self, p: Painter, frame: Frame, cells: int, color: str) -> None:
        for x, y in self.sandbox.chain.board.grid.points(cells):
            p.rect(frame.box(x, y), color, theme.WALL, theme.WALL if frame.cell > 14 else 1)

    def _words(self, stop: Stop) -> tuple[str, str]:
        chain = self.sandbox.chain
        if stop.step == len(chain.steps):
            return tr("The game stops it here") if chain.is_restless else trc(
                "the last step", "At rest"
            ), ""
        step, in_pass = chain.steps[stop.step], tr("pass {number}", number=stop.passes)
        if stop.firing:
            number, times = stop.firing.reaction, stop.firing.times
            reaction = self.sandbox.rules.reactions[number]
            name = title_of_reaction(reaction.name, number)
            name = joined(" \N{MULTIPLICATION SIGN} ", (name, whole(times))) if times > 1 else name
            return name, joined(" · ", (in_pass, WHEN[reaction.when]))
        if isinstance(step, Clear):
            count = step.cells.bit_count()
            return capitalized(trn("{count} cell clears", "{count} cells clear", count)), in_pass
        return tr("Things fall"), ""

    def _build_match(self, ui: Ui, column: Stack, stop: Stop) -> None:
        p, rules = ui.p, self.sandbox.rules
        if not stop.firing:
            return
        number, legend = stop.firing.reaction, Stack(column.top(theme.COMPACT), theme.XS)
        show = partial(self.open, SpecialsView.REACTION, number)
        button(
            ui,
            legend.right(80),
            "open-the-reaction",
            tr("Open"),
            show,
            tip=tr("Change this reaction"),
        )
        for label, color, border in (
            (trc("cells", "Matched"), _FOUND, theme.OUTLINE),
            (trc("cells", "Changed"), _CHANGED, 0),
        ):
            sign = legend.left(theme.M).centred(*[theme.M if border else 10] * 2)
            p.rect(sign, color, theme.WALL if border else theme.ROUND, border)
            p.text(label, legend.left(76), theme.MUTED, theme.SMALL)
        p.paragraph(sentence(rules.reactions[number], rules), column.rest, size=theme.FINE)

    def build(self, ui: Ui, box: Box) -> None:
        p, column, stops = ui.p, Stack(box, theme.SNUG), self.sandbox.stops
        caption(p, column.top(theme.CAPTION), tr("What happens"))
        if not stops:
            text = tr("Click in the well to drop a piece. What follows is then listed here.")
            p.paragraph(text, column.rest, size=theme.SMALL)
            return
        back = partial(self.go_to, self.at - 1) if self.at else None
        on = None if self.is_over else partial(self.go_to, self.at + 1)
        label, icon = (
            (trc("steps", "Run"), "play") if self._since is None else (tr("Pause"), "pause")
        )
        commands = [
            Command("step-back", trc("steps", "Back"), back, "left", ","),
            Command("play-or-pause", label, self._play_or_pause, icon, "P"),
            Command("step-on", trc("steps", "On"), on, "right", "."),
        ]
        command_row(ui, column.top(theme.CONTROL), commands, theme.XS)
        if self.sandbox.chain.is_restless:
            text = tr("These reactions never come to rest. The game cuts the chain short.")
            problem_line(p, column.top(theme.lines(2)), text, is_error=False)
        self._build_match(ui, Stack(column.bottom(124), theme.XS), stops[self.at])

        def draw(index: int, slot: Box) -> None:
            (what, when), line = self._words(stops[index]), slot.inset(theme.S, 0)
            ink = theme.TEXT if stops[index].firing else theme.MUTED
            p.text(
                what, line.cut_right(p.width_of(when, theme.FINE) + theme.S)[1], ink, theme.SMALL
            )
            p.text(when, line, theme.FAINT, theme.FINE, RIGHT)

        ItemList("stops", len(stops), self.at, self.go_to, draw, theme.COMPACT).build(
            ui, column.rest
        )
