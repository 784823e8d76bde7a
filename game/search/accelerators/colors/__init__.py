"""A faster copy of the colour rules, for bots. It holds all colours in one integer."""

from game.engine.rules.gate import STANDARD
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules

_KNOWN = STANDARD.where(
    Rules,
    clear=["groups", "runs"],
    gravity=["none", "row", "row-column", "block", "slab", "piece", "sticky", "mass"],
)


def can_paint(level: Level, stage: int) -> bool:
    """The gate of this folder. Other stages count too, since they hand on boards and pieces."""
    return _KNOWN.admits(level.parts[stage]) and STANDARD.admits(level)
