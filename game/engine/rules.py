"""A level's rules, and what follows from them."""

from dataclasses import dataclass

from game.engine.clears import CLEARS, ClearRule
from game.engine.gravity import GRAVITIES, Gravity
from game.engine.palette import MATCH_COLORS


@dataclass(frozen=True, slots=True)
class Rules:
    gravity: str = "piece"
    fall: str = "after-lock"
    entry: str = "drop"
    clear: str = "rows"
    match: int = 4
    diagonals: bool = False
    colors: tuple[str, ...] = MATCH_COLORS[:4]
    hold: bool = True
    half_turn: bool = False
    previews: int = 5
    deal: str = "bag"
    start_level: int = 1
    max_level: int | None = None
    rows_per_level: int = 10
    lock_delay: int = 500
    """In milliseconds, like `clear_delay`."""
    clear_delay: int = 250

    @property
    def gravity_traits(self) -> Gravity:
        return GRAVITIES[self.gravity]

    @property
    def clear_traits(self) -> ClearRule:
        return CLEARS[self.clear]

    @property
    def hovers(self) -> bool:
        """Whether pieces are set down from overhead, and not dropped."""
        return self.entry == "place"

    @property
    def falls_after_lock(self) -> bool:
        return self.fall == "after-lock"

    @property
    def matches_colors(self) -> bool:
        return CLEARS[self.clear].by_color

    @property
    def can_chain(self) -> bool:
        """Whether a lock on a settled board can have a second phase."""
        gravity = self.gravity_traits
        if self.matches_colors:
            return bool(gravity.stages)
        # Packed columns stay packed when a row is taken out of them.
        return not (gravity.keeps_rows or (gravity.packs_columns and self.falls_after_lock))

    def speed_level(self, rows: int) -> int:
        if not self.start_level or not self.rows_per_level:
            return self.start_level
        level = self.start_level + rows // self.rows_per_level
        return level if self.max_level is None else min(level, self.max_level)
