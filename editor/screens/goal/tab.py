"""The Goal tab: what wins, the queue, and the proof."""

from functools import partial

from editor.screens.goal.proof_panel import ProofPanel
from editor.screens.goal.queue_editor import QueueEditor
from editor.screens.parts.part import Part, Workbench
from game.engine.goals import GOALS
from game.formats import limits
from game.render import theme
from game.render.explanations import GOAL
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, labelled


class GoalTab(Part):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.queue, self.proof = QueueEditor(bench), ProofPanel(bench)

    def build(self, ui: Ui, box: Box) -> None:
        p, level = ui.p, self.level
        row = Stack(box, theme.L)
        column, proof = Stack(row.left(theme.SIDEBAR), theme.SNUG), row.right(theme.SIDEBAR)
        caption(p, column.top(theme.CAPTION), "Goal")
        for kind, traits in GOALS.items():
            do = partial(self.session.set_goal, kind) if level.mode_traits.takes(traits) else None
            button(
                ui,
                column.top(theme.ROW),
                f"goal:{kind}",
                GOAL[kind].label,
                do,
                chosen=kind == level.goal.kind,
            )
        if level.goal.traits.is_counted:

            def count(number: int) -> None:
                self.session.set_fields("Goal", goal=level.goal.changed(count=number))

            by = GOAL[level.goal.kind].step
            number_field(
                ui,
                labelled(p, column.top(theme.ROW), "Count"),
                "count",
                "Count",
                level.goal.count or 1,
                count,
                1,
                limits.COUNT,
                by=by,
            )
        caption(p, column.top(theme.ROW), "Limits")
        for field, label in (("pieces", "Pieces"), ("seconds", "Seconds")):

            def limit(number: int, field: str = field) -> None:
                self.session.set_fields(
                    "Limits", limits=level.limits.changed(**{field: number or None})
                )

            value = getattr(level.limits, field) or 0
            place, by = labelled(p, column.top(theme.ROW), label), 10 if field == "seconds" else 1
            number_field(
                ui,
                place,
                field,
                label,
                value,
                limit,
                0,
                limits.COUNT,
                by=by,
                shown="" if value else "No limit",
            )
        self.queue.build(ui, row.rest)
        self.proof.build(ui, proof)
