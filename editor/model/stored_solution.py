"""Keeping a level's stored solution true while the level is edited."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.model.drafts import playable_level
from game.engine.rules.level import Level
from game.formats.model.level import LevelDoc
from game.formats.model.recording import Solution
from game.formats.play.record_keys import play_key
from game.formats.play.solutions import SolutionCheck

_QUICK_CHECK = 0.025
"""Seconds of the processor for replaying a solution within a frame."""


class KeyedSolution(NamedTuple):
    play_key: str
    solution: Solution


@dataclass
class SolutionTracker:
    set_aside: dict[str, Solution] = field(default_factory=dict)
    """Those that edits have broken, by the play key of the level that each solves."""
    _last: KeyedSolution | None = None
    _last_fault: str | None = ""
    was_slow: bool = False
    """Whether the last one needed a worker."""

    def fault_of(self, level: Level, key: str, solution: Solution) -> str | None:
        """Why it does not win: empty if it does, and None if a frame is too short to tell."""
        if self._last != (asked := KeyedSolution(key, solution)):
            self.record(asked, SolutionCheck(level, solution).work(_QUICK_CHECK), was_slow=False)
        return self._last_fault

    def record(self, checked: KeyedSolution, fault: str | None, was_slow: bool) -> None:
        self._last, self._last_fault, self.was_slow = checked, fault, was_slow

    def after_edit(
        self,
        draft: LevelDoc,
        old: Solution | None,
        old_key: Callable[[], str | None],
        in_gesture: bool,
    ) -> LevelDoc:
        """The `old` solution stays while it wins. Otherwise it is set aside, and comes back if a
        later edit changes the level back, or lets it win again."""
        is_carried = draft.solution and (in_gesture or draft.solution is old)
        if is_carried and old:
            key = play_key(level) if (level := playable_level(draft)) else None
            # One that is yet to be judged stays, and gets a warning later if it does not win.
            if key == old_key() or (level and key and not self.fault_of(level, key, old)):
                return draft
            if key := old_key():
                self.set_aside[key] = old
        if is_carried:
            # A gesture redraws on the level as it began, which may still have had a solution.
            draft = draft.changed(solution=None)
        if self.set_aside and not (draft.solution or in_gesture):
            return self._restored(draft, old_key())
        return draft

    def _restored(self, draft: LevelDoc, old_key: str | None) -> LevelDoc:
        level = playable_level(draft)
        if not level or (key := play_key(level)) == old_key:
            return draft
        if key not in self.set_aside:
            latest = next(reversed(self.set_aside))
            if self.fault_of(level, key, self.set_aside[latest]) != "":
                return draft
            key = latest
        return draft.changed(solution=self.set_aside.pop(key))
