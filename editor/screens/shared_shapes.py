"""Giving one set of shapes to all the levels of a pack, after showing what that costs."""

from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter

from editor.model.pack_edits import Refit, refitted
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.shape_lookup import set_of
from game.render import theme, words
from game.ui.screens.dialogs.questions import CANCEL, OK, Answer, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import Items
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, empty_state, problem_line, work_bar
from game.ui.views.pictures import draw_set

_SECONDS_A_FRAME = 0.02


class SharedShapes(Dialog):
    focus = "use-them"

    def __init__(
        self,
        host: Host,
        levels: Sequence[LevelDoc],
        shapes: str | ShapeSetDoc,
        done: Callable[[tuple[LevelDoc, ...]], object],
    ) -> None:
        super().__init__(host)
        self._levels, self._shapes, self._done = levels, shapes, done
        self._refits: list[Refit] = []
        self._remarks: list[tuple[str, bool]] = []
        """Each with whether its level stays as it was."""
        self._changed = self._selected = 0

    def update(self, seconds: float) -> None:
        """A few levels in each frame, since each solution is replayed."""
        until = perf_counter() + _SECONDS_A_FRAME
        while (index := len(self._refits)) < len(self._levels) and perf_counter() < until:
            old = self._levels[index]
            self._refits.append(refit := refitted(old, self._shapes))
            self._changed += refit.level is not old
            name = f"{index + 1}. {old.name}".strip()
            if refit.obstacle:
                self._remarks.append((f"{name} keeps its own shapes: {refit.obstacle}", True))
            elif refit.loss:
                self._remarks.append((f"{name}: {refit.loss}", False))
            self.host.ui.animate()

    def build(self, ui: Ui) -> None:
        p = ui.p
        column = Stack(dialog(ui, "Use these shapes in every level?", theme.DIALOG_L, 520), theme.M)
        row, picture = column.bottom(theme.BUTTON), column.top(96)
        p.rect(picture, theme.PANEL, theme.RADIUS)
        shapes = set_of(self._levels[0].changed(shapes=self._shapes))
        draw_set(p, shapes, picture.inset(theme.S), 30, theme.CELL_M)
        if len(self._refits) < len(self._levels):
            work_bar(ui, column.rest.inset(theme.XL), len(self._refits) / len(self._levels))
            self.buttons(ui, row, CANCEL)
            return

        def draw(index: int, box: Box) -> None:
            problem_line(p, box.inset(theme.ROOMY, theme.XXS), *self._remarks[index])

        if self._remarks:
            select, count = partial(setattr, self, "_selected"), len(self._remarks)
            Items("remarks", count, self._selected, select, draw, theme.TALL).build(ui, column.rest)
        elif self._changed:
            empty_state(p, column.rest, "Every queue and every solution stays as it is.")
        else:
            empty_state(p, column.rest, "Every level has them already.")
        if self._changed:
            use = partial(self._done, tuple(refit.level for refit in self._refits))
            label = f"Change {words.counted(self._changed, 'level')}"
            self.buttons(ui, row, Answer("use-them", label, use), CANCEL)
        else:
            self.buttons(ui, row, OK._replace(id="use-them"))
