"""Timed inputs in about ten bits for a press and its release.

Each input is a series of yes-or-no questions, and an arithmetic coder spends on each answer what
its earlier answers make it worth. Stored codes depend on every question and number here.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from game.engine.inputs import Action, Input, TimedInput

_ACTIONS = [
    *map(Action, ("left", "right", "down", "up", "drop", "cw", "ccw", "half", "hold", "flip"))
]
_WHOLE, _TOP_BYTE = 0xFFFFFFFF, 24
_ODDS_BITS = 12
_LONGEST_NUMBER = 40


class Coder:
    """Writes if it is given nothing to read. Either way each question gives its answer."""

    def __init__(self, data: bytes | None = None) -> None:
        self._low, self._high = 0, _WHOLE
        self._counts: dict[Hashable, list[int]] = {}
        self._written = bytearray()
        self._unread: Iterator[int] | None = None if data is None else iter(data[4:])
        self._window = int.from_bytes((data or b"")[:4].ljust(4, b"\0"))

    @property
    def written(self) -> bytes:
        return bytes(self._written) + self._high.to_bytes(4)

    def bit(self, question: Hashable, answer: object) -> int:
        counts = self._counts.setdefault(question, [1, 1])
        odds = max(1, (counts[1] << _ODDS_BITS) // sum(counts))
        middle = self._low + ((self._high - self._low) * odds >> _ODDS_BITS)
        yes = bool(answer) if self._unread is None else self._window <= middle
        counts[yes] += 3
        self._low, self._high = (self._low, middle) if yes else (middle + 1, self._high)
        while (settled := self._low >> _TOP_BYTE) == self._high >> _TOP_BYTE:
            if self._unread is None:
                self._written.append(settled)
            else:
                self._window = (self._window << 8 | next(self._unread, 0)) & _WHOLE
            self._low, self._high = self._low << 8 & _WHOLE, (self._high << 8 | 0xFF) & _WHOLE
        return int(yes)

    def index(self, question: Hashable, answer: int, count: int) -> int:
        """One of so many."""
        return next(
            (n for n in range(count - 1) if self.bit((question, n), answer == n)), count - 1
        )

    def number(self, question: Hashable, answer: int) -> int:
        """Its length in bits, then its bits."""
        length = self.index(question, answer.bit_length(), _LONGEST_NUMBER)
        found = min(length, 1)
        for place in reversed(range(length - 1)):
            about = (question, length, "second") if found == 1 else "any"
            found = found << 1 | self.bit(about, answer >> place & 1)
        return found


def coded_inputs(coder: Coder, log: Sequence[TimedInput], count: int) -> Iterable[TimedInput]:
    """Writes `log`; or, if the coder reads, gives so many inputs."""
    held: list[Action] = []
    last, tick = Action.DROP, 0
    for number in range(count):
        when, (action, pressed) = log[number] if log else (tick, Input(last))
        is_let_go = not pressed and action in held
        if held and coder.bit(("lets go", min(len(held), 3)), is_let_go):  # not shown
            place = held.index(action) if is_let_go else 0
            action, pressed = held.pop(coder.index("which", place, len(held))), False
        else:
            pressed = bool(coder.bit("presses", pressed))
            action = last = _ACTIONS[coder.index(last, _ACTIONS.index(action), len(_ACTIONS))]
            held += [action] * (pressed and action not in held)
        tick += coder.number(("wait", pressed or action), when - tick)
        yield tick, Input(action, pressed)
