"""A finished game's inputs, in five bytes each."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from game.engine.inputs import Action, Input, TimedInput

_INPUTS = [Input(action, pressed) for action in Action for pressed in (True, False)]
_CODES = {one: code for code, one in enumerate(_INPUTS)}


class InputLog(Sequence[TimedInput]):
    """As a list, a long game would be a million objects to pickle and for the collector to scan."""

    def __init__(self, inputs: Iterable[TimedInput]) -> None:
        self._ticks, self._codes = array("I"), bytearray()
        for tick, one in inputs:
            self._ticks.append(tick)
            self._codes.append(_CODES[one])

    def __len__(self) -> int:
        return len(self._codes)

    def __iter__(self) -> Iterator[TimedInput]:
        return zip(self._ticks, map(_INPUTS.__getitem__, self._codes), strict=True)

    @overload
    def __getitem__(self, at: int) -> TimedInput: ...

    @overload
    def __getitem__(self, at: slice) -> list[TimedInput]: ...

    def __getitem__(self, at: int | slice) -> TimedInput | list[TimedInput]:
        if isinstance(at, int):
            return self._ticks[at], _INPUTS[self._codes[at]]
        return [*zip(self._ticks[at], map(_INPUTS.__getitem__, self._codes[at]), strict=True)]
