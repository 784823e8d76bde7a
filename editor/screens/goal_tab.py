"""The Goal tab: what wins, the queue, and the proof."""

from functools import partial
from typing import TYPE_CHECKING

from editor.screens.queue_editor import QueueEditor
from editor.screens.tab import Part
from game.engine.goals import GOALS
from game.formats import limits
from game.render.explanations import GOAL
from game.ui.box import Box, Stack
from game.ui.fields import number_field
from game.ui.rule_fields import ROW
from game.ui.ui import Ui
from game.ui.widgets import button, caption, labelled

if TYPE_CHECKING:
    from editor.screens.editor import Editor


class GoalTab(Part):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self.queue = QueueEditor(editor)

    def build(self, ui: Ui, box: Box) -> None:
        p, level = ui.p, self.level
        row = Stack(box, 32)
        column, proof = Stack(row.left(280), 6), row.right(300)
        caption(p, column.top(22), "Goal")
        for kind, traits in GOALS.items():
            do = partial(self.session.set_goal, kind) if level.mode_traits.takes(traits) else None
            button(ui, column.top(ROW), GOAL[kind].label, do, chosen=kind == level.goal.kind)
        if level.goal.traits.is_counted:

            def count(number: int) -> None:
                self.session.set_fields("Goal", goal=level.goal.changed(count=number))

            by = GOAL[level.goal.kind].step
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
                self.session.set_fields(
                    "Limits", limits=level.limits.changed(**{field: number or None})
                )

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
