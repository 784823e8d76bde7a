"""One notice at a time for a run of changes, so that no two disagree."""

from game.formats.model.rules import RulesDoc
from game.ui.toolkit.notices import Notice
from game.ui.toolkit.ui import Ui


class ChangeNotices:
    """What was told of a change gives way to news of a later one. It also goes when the rules
    change again or the change is undone, since it may then be untrue."""

    def __init__(self) -> None:
        self._state: object = None
        self._rules: RulesDoc | None = None
        self._seen: list[Notice] = []
        self._of_changes: list[Notice] = []

    def follow(self, ui: Ui, state: object, rules: RulesDoc, is_undone: bool = False) -> None:
        """Call it each time that the screen is built."""
        # A stroke on a reaction's picture changes these with every cell.
        rules = rules.changed(specials=(), sprinkle=(), reactions=())
        if self._state is not None and state is not self._state:
            fresh = [one for one in ui.notices if not (one.bad or one in self._seen)]
            if fresh or is_undone or rules != self._rules:
                ui.notices = [n for n in ui.notices if n in fresh or n not in self._of_changes]
                self._of_changes = fresh
        self._state, self._rules, self._seen = state, rules, list(ui.notices)
