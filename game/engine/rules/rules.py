"""A level's rules, and what follows from them."""

from dataclasses import dataclass

from game.engine.board.palette import MATCH_COLORS
from game.engine.pieces.kicks import Turning
from game.engine.rules.attack_tables import ATTACKS, AttackTable
from game.engine.rules.clears import CLEARS, ClearRule
from game.engine.rules.gravity import GRAVITIES, Gravity
from game.engine.rules.score_tables import SCORINGS, ScoreTable
from game.engine.rules.tally import Tally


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
    hidden_rows: int = 0
    overflow: str = "keep"
    tray: int = 0
    flip: bool = False
    double_turn: bool = False
    half_kicks: bool = False
    hide_queue: bool = False
    fade: int = 0
    """Milliseconds for which a locked piece stays in view; 0 is for ever."""
    scoring: str | ScoreTable = "chain"
    attack: str | AttackTable = "chain"

    @property
    def score_table(self) -> ScoreTable | None:
        return SCORINGS[self.scoring] if isinstance(self.scoring, str) else self.scoring

    @property
    def attack_table(self) -> AttackTable | None:
        return ATTACKS[self.attack] if isinstance(self.attack, str) else self.attack

    @property
    def turning(self) -> Turning:
        return Turning(self.flip, self.half_kicks)

    @property
    def loses_overflow(self) -> bool:
        return self.overflow == "vanish"

    @property
    def pace(self) -> tuple[int | None, ...]:
        """All that decides the speed."""
        return self.start_level, self.max_level, self.rows_per_level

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
    def ignores_colors(self) -> bool:
        return self.clear_traits.ignores_colors and self.gravity_traits.ignores_colors

    @property
    def can_chain(self) -> bool:
        """Whether a lock on a settled board without walls can have a second phase."""
        gravity, clear = self.gravity_traits, self.clear_traits
        if not clear.takes_only_lines:
            return bool(gravity.movements) or not clear.takes_only_matches
        # Packed columns stay packed when a row is taken out of them.
        return not (gravity.keeps_rows or (gravity.packs_columns and self.falls_after_lock))

    def speed_after(self, tally: Tally) -> int:
        if not self.start_level or not self.rows_per_level:
            return self.start_level
        level = self.start_level + (tally.rows - tally.earlier_rows) // self.rows_per_level
        return level if self.max_level is None else min(level, self.max_level)
