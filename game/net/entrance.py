"""Links that have yet to say who they are."""

from collections import deque
from collections.abc import Iterator

from game.net.links import Link, Listener
from game.net.messages import VERSION, Dismissal, FoulError, Hello, Reason, encoded, read_hello

_MOST_WAITING = 32
_PATIENCE = 10.0


def dismiss(link: Link, reason: Reason) -> None:
    link.send(encoded(Dismissal(reason=reason, version=VERSION)))
    link.close()


class Entrance:
    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self._waiting: deque[tuple[Link, float]] = deque()

    def arrivals(self, now: float) -> Iterator[tuple[Link, Hello]]:
        """Where too many wait in silence, the oldest make room, so they cannot block the door."""
        for _ in range(_MOST_WAITING):
            if not (link := self.listener.accept()):
                break
            self._waiting.append((link, now))
        for _ in range(len(self._waiting)):
            link, since = self._waiting.popleft()
            if (data := link.receive()) is not None:
                try:
                    hello = read_hello(data)
                except FoulError as foul:
                    dismiss(link, foul.reason)
                else:
                    yield link, hello
            elif link.failure or now > since + _PATIENCE or len(self._waiting) >= _MOST_WAITING:
                link.close()
            else:
                self._waiting.append((link, since))
