"""Giving one set of shapes to all the levels of a pack, after showing what that costs."""

from collections.abc import Callable, Sequence
from functools import partial

from editor.model.pack.edits import ShapeSwap, swap_shapes_in_all
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import ShapeSetDoc
from game.jobs.task import in_worker
from game.language import altered, joined, tr, trn, with_label
from game.render import theme
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.dialogs.questions import CANCEL, OK, Answer, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, empty_state, problem_line
from game.ui.views.thumbnails import draw_set


class SharedShapes(Dialog):
    focus = "use-them"

    def __init__(
        self,
        host: Host,
        levels: Sequence[LevelDoc],
        shapes: str | ShapeSetDoc,
        swaps: Sequence[ShapeSwap],
        done: Callable[[tuple[LevelDoc, ...]], object],
    ) -> None:
        super().__init__(host)
        self._levels, self._shapes, self._done = levels, shapes, done
        self._new_levels: list[LevelDoc] = []
        self._remarks: list[tuple[str, bool]] = []
        """Each with whether its level stays as it was."""
        self._changed = 0
        for number, (old, swap) in enumerate(zip(levels, swaps, strict=True), 1):
            self._new_levels.append(swap.level or old)
            self._changed += swap.level is not None
            name = altered(joined(". ", (str(number), old.name)), str.strip)
            if swap.obstacle:
                text = tr("{level} keeps its own shapes: {cause}", level=name, cause=swap.obstacle)
                self._remarks.append((text, True))
            elif swap.loss:
                self._remarks.append((with_label(name, swap.loss), False))

    def build(self, ui: Ui) -> None:
        p = ui.p
        column = Stack(
            dialog(ui, tr("Use these shapes in every level?"), theme.DIALOG_L, 520), theme.M
        )
        row, picture = column.bottom(theme.BUTTON), column.top(96)
        p.panel(picture)
        shapes = set_of(self._levels[0].changed(shapes=self._shapes))
        draw_set(p, shapes, picture.inset(theme.S), 30, theme.CELL_M)

        def draw(index: int, box: Box) -> None:
            problem_line(p, box.inset(theme.ROOMY, theme.XXS), *self._remarks[index])

        if self._remarks:
            plain_list(ui, "remarks", len(self._remarks), draw, theme.TALL).build(ui, column.rest)
        elif self._changed:
            empty_state(
                p, column.rest, tr("Every list of pieces and every solution stays as it is.")
            )
        else:
            empty_state(p, column.rest, tr("Every level has them already."))
        if self._changed:
            use = partial(self._done, tuple(self._new_levels))
            label = trn("Change {count} level", "Change {count} levels", self._changed)
            self.buttons(ui, row, Answer("use-them", label, use), CANCEL)
        else:
            self.buttons(ui, row, OK._replace(id="use-them"))


def offer_shapes_to_all(
    host: Host,
    levels: Sequence[LevelDoc],
    shapes: str | ShapeSetDoc,
    done: Callable[[tuple[LevelDoc, ...]], object],
) -> None:
    def show(swaps: list[ShapeSwap]) -> None:
        host.push(SharedShapes(host, levels, shapes, swaps, done))

    task = in_worker(partial(swap_shapes_in_all, levels, shapes))
    await_task(host, tr("Trying the shapes in every level"), task, show)
