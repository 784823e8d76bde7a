"""The link between a host and its own player, who is a guest like any other."""

from collections import deque


class InnerLink:
    failure, is_abused = "", False

    def __init__(self, peer: bytes, other_end: "InnerLink | None" = None) -> None:
        self.peer = peer
        self._inbox: deque[bytes] = deque()
        self.other_end: InnerLink = other_end or InnerLink(peer, self)

    def send(self, message: bytes) -> None:
        self.other_end._inbox.append(message)

    def receive(self) -> bytes | None:
        return self._inbox.popleft() if self._inbox else None

    def close(self) -> None:
        pass
