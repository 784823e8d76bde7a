"""The Goal tab: what wins, the queue, and the proof."""

from functools import partial
from typing import TYPE_CHECKING

from editor.screens.queue_editor import QueueEditor
from editor.screens.tab import Part
from game.formats import limits
from game.formats.level_doc import COUNTED_GOALS
from game.ui.box import Box, Stack
from game.ui.fields import number_field
from game.ui.rule_fields import ROW
from game.ui.ui import Ui
from game.ui.widgets import button, caption, labelled

if TYPE_CHECKING:
    from editor.screens.editor import Editor

_GOALS = {  # The label, and the count to start from.
    "endless": ("Keep going", None),
    "clear-board": ("Clear the board", None),
    "clear-anchored": ("Clear the anchored cells", None),
    "rows": ("Make clears", 4),
    "score": ("Reach a score", 1000),
    "chain": ("Make a chain", 2),
    "height": ("Build to a height", 10),
    "outlast": ("Outlast an opponent", None),
}


_TOWER_GOALS = ("endless", "height")


class GoalTab(Part):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self.queue = QueueEditor(editor)

    def _choose(self, kind: str) -> None:
        if kind != self.level.goal.kind:
            self.session.do("Goal", self.session.goals.with_kind(self.level, kind, _GOALS[kind][1]))

    def build(self, ui: Ui, box: Box) -> None:
        p, level = ui.p, self.level
        row = Stack(box, 32)
        column, proof = Stack(row.left(280), 6), row.right(300)
        caption(p, column.top(22), "Goal")
        for kind, (label, _) in _GOALS.items():
            button(
                ui,
                column.top(ROW),
                label,
                partial(self._choose, kind)
                if level.mode != "tower" or kind in _TOWER_GOALS
                else None,
                chosen=kind == level.goal.kind,
            )
        if level.goal.kind in COUNTED_GOALS:

            def count(number: int) -> None:
                self.set_field("Goal", goal=level.goal.changed(count=number))

            by = 10 if level.goal.kind == "score" else 1
            number_field(
                ui,
                labelled(p, column.top(ROW), "Count"),
                "Count",
                level.goal.count or 1,
                count,
                1,
                limits.COUNT,
                by=by,
            )
        caption(p, column.top(34), "Limits")
        for field in ("pieces", "seconds"):

            def limit(number: int, field: str = field) -> None:
                self.set_field("Limits", limits=level.limits.changed(**{field: number or None}))

            label, value = field.capitalize(), getattr(level.limits, field) or 0
            place, by = labelled(p, column.top(ROW), label), 10 if field == "seconds" else 1
            number_field(
                ui,
                place,
                label,
                value,
                limit,
                0,
                limits.COUNT,
                by=by,
                shown="" if value else "No limit",
            )
        self.queue.build(ui, row.rest)
        self.editor.proof.build(ui, proof)
