"""The editor's searches without worker processes, which take longer to start than to search."""

from itertools import islice

_STEPS_A_POLL = 20


class LocalJob:
    failure, progress = "", 0

    def __init__(self, work, seconds=None, processes=None):
        self.work, self.is_running, self._steps = work, True, work.steps()

    def poll(self):
        if not self.is_running:
            return False
        self.is_running = len([*islice(self._steps, _STEPS_A_POLL)]) == _STEPS_A_POLL
        return True

    def cancel(self):
        self.is_running = False


def search_locally(monkeypatch):
    for module in ("proof_state", "offer_dialogs"):
        monkeypatch.setattr(f"editor.screens.goal.{module}.Job", LocalJob)
