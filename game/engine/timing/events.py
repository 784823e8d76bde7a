"""What a ticking game reports, for picture and sound. No rule depends on it."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.rules.lock import Lock
from game.engine.rules.steps import Clear, Reacted


class EventKind(StrEnum):
    MOVE = "move"
    TURN = "turn"
    HOLD = "hold"
    HOLD_REFUSED = "hold-refused"
    LOCK = "lock"
    CLEAR = "clear"
    REACT = "react"
    GARBAGE = "garbage"
    ATTACK = "attack"
    PIECE_LOST = "piece-lost"
    LEVEL_UP = "level-up"
    STAGE_OVER = "stage-over"
    STAGE_BEGUN = "stage-begun"
    END = "end"


class Event(NamedTuple):
    what: EventKind
    lock: Lock | None = None
    """In a grid game, for the lock and each of its clears and reactions."""
    clear: Clear | None = None
    amount: int = 0
    """The rows that a locked piece was dropped, or the garbage that an attack sends."""
    reacted: Reacted | None = None
    attack: int = 0
    """All that a lock will send."""
