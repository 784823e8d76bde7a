"""Whether the stored solution wins. One that is long is replayed in a worker."""

from functools import partial

from editor.model.edit_session import Tab
from editor.model.stored_solution import KeyedSolution
from editor.screens.parts.part import Part
from game.jobs.replay_tasks import solution_fault
from game.jobs.task import Failure, in_worker
from game.language import tr
from game.render import theme
from game.storage.files import explain
from game.ui.services.pending_task import Pending
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button


class SolutionBadge(Part):
    _pending: Pending[str] | None = None
    _asked: KeyedSolution | None = None

    def keep_up(self) -> None:
        if (wanted := self.session.unchecked_solution()) != self._asked:
            self._start(wanted)
        if (pending := self._pending) and pending.poll():
            self._pending = None
            pending.deliver()

    def _start(self, wanted: KeyedSolution | None) -> None:
        def failed(error: Failure) -> None:
            self.host.warn(tr("The solution could not be checked: {cause}.", cause=explain(error)))

        self.cancel()
        self._asked = wanted
        if wanted:
            task = in_worker(partial(solution_fault, self.session.engine_level(), wanted.solution))
            done = partial(self.session.record_check, wanted)
            self._pending = Pending(self.host.ui, task, done, failed)

    def cancel(self) -> None:
        if self._pending:
            self._pending.task.cancel()
        self._pending = None

    def build_beside(self, ui: Ui, footer: Box) -> Box:
        """Gives what is left of the footer."""
        if self.session.proof_fault() == "":
            badge, footer = footer.cut_right(theme.BUTTON_S, theme.S)
            show, tip = partial(self.bench.show_tab, Tab.GOAL), tr("This level can be won")
            button(ui, badge, "proven", tr("Proven"), show, "tick", chosen=True, tip=tip)
        elif self._pending and self._pending.is_noticed:
            room, footer = footer.cut_right(theme.DIALOG_S, theme.S)
            label, bar = room.cut_left(theme.BUTTON_L, theme.S)
            ui.p.text(tr("Checking the solution"), label, theme.MUTED, theme.SMALL)
            self._pending.build(ui, bar, self.cancel)
        elif self._asked and not self._pending and self.session.unchecked_solution():
            badge, footer = footer.cut_right(theme.BUTTON_L, theme.S)
            check = partial(self._start, self._asked)
            button(ui, badge, "check-the-solution", tr("Check the solution"), check, "tick")
        return footer
