"""Values that are kept for as long as each frame asks for them."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")
_BY_FLOW = object()
"""Kept in place of a value that rests on measured text, and so is kept for each flow."""


class FrameCache:
    def __init__(self) -> None:
        self.flow: Hashable = None
        """That by which text is being measured."""
        self._measurements = 0
        self._kept: dict[Hashable, Any] = {}
        self._kept_before: dict[Hashable, Any] = {}

    def next_frame(self) -> None:
        self._kept_before, self._kept = self._kept, {}

    def clear(self) -> None:
        self._kept, self._kept_before = {}, {}

    def note_measurement(self) -> None:
        """Whatever is being made now depends on the flow."""
        self._measurements += 1

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value that the last frame made for `key`, or a new one."""
        value = self._kept.get(key)
        if value is None:
            value = self._kept_before.get(key)
            if value is None:
                before, value = self._measurements, make()
                if self._measurements != before:
                    self._kept[key, self.flow], value = value, _BY_FLOW
            self._kept[key] = value
        if value is _BY_FLOW:
            self._measurements += 1
            own = key, self.flow
            value = self._kept.get(own, self._kept_before.get(own))
            self._kept[own] = value = make() if value is None else value
        return cast("T", value)

    def derived(self, source: object, key: Hashable, make: Callable[[], T]) -> T:
        """Like `kept`, for a value made from an immutable `source` that cannot be hashed."""
        return self.kept((id(source), key), lambda: (source, make()))[1]
