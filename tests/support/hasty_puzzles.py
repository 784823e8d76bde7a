"""Making puzzles in this process, with little care for how good they are."""

from game.jobs.task import in_thread
from game.puzzles import selection


class OneTryAPoll:
    """A job in this process, so that a test decides when each puzzle comes."""

    failure = ""

    def __init__(self, work):
        self.work, self.is_running, self._tasks = work, True, iter(range(work.tasks))

    def poll(self):
        for _ in self.work.steps_of(next(self._tasks)):
            pass
        self.is_running = not self.work.is_settled
        return True

    def cancel(self):
        self.is_running = False


def make_in_haste(monkeypatch):
    monkeypatch.setattr(selection, "_FIRST_TOLERANCE", 1000)
    monkeypatch.setattr(selection, "_STEPS_A_PIECE", 5)
    monkeypatch.setattr("secrets.randbits", lambda bits: 5)
    monkeypatch.setattr("editor.model.pack.workshop.Job", OneTryAPoll)
    for module in ("editor.model.pack.workshop", "editor.screens.puzzles.pack_tools"):
        monkeypatch.setattr(f"{module}.in_worker", in_thread)
