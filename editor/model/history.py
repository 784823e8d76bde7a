"""Undo and redo as an index into the states that a draft has had."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
P = TypeVar("P")


class Revision(NamedTuple, Generic[T, P]):
    label: str
    state: T
    before: P
    """Where the designer was, so that undo and redo can show what they change."""
    after: P


class History(Generic[T, P]):
    def __init__(self, state: T, place: P, saved: bool = True) -> None:
        self._changes = [Revision("", state, place, place)]
        self._index = 0
        self._gesture: Hashable | None = None
        self._saved = state if saved else None

    @property
    def state(self) -> T:
        return self._changes[self._index].state

    @property
    def unsaved(self) -> bool:
        return self.state is not self._saved

    @property
    def undo_label(self) -> str:
        return self._changes[self._index].label

    @property
    def redo_label(self) -> str:
        return self._changes[self._index + 1].label if self._index + 1 < len(self._changes) else ""

    def mark_saved(self) -> None:
        self._saved, self._gesture = self.state, None

    def mark_unsaved(self) -> None:
        self._saved = None

    def do(
        self, label: str, state: T, before: P, after: P, gesture: Hashable | None = None
    ) -> None:
        """Changes in a row that name the same `gesture` make one step."""
        if state == self.state:
            return
        if gesture is not None and gesture == self._gesture:
            before = self._changes[self._index].before
            self._index -= 1
        self._gesture = gesture
        del self._changes[self._index + 1 :]
        if state == self.state:  # The gesture came back to where it began.
            self._gesture = None
        else:
            self._changes.append(Revision(label, state, before, after))
            self._index += 1

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Changes within it leave no trace, and cost no step that could be redone."""
        before = self._changes.copy(), self._index, self._gesture
        try:
            yield
        finally:
            self._changes, self._index, self._gesture = before

    def undo(self) -> P:
        place = self._changes[self._index].before
        self._index, self._gesture = max(0, self._index - 1), None
        return place

    def redo(self) -> P:
        self._index, self._gesture = min(len(self._changes) - 1, self._index + 1), None
        return self._changes[self._index].after
