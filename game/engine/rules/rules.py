"""A level's rules, and what follows from them."""

from dataclasses import dataclass
from typing import NamedTuple

from game.engine.board.grid import Point
from game.engine.board.palette import MATCH_COLORS
from game.engine.board.specials import Special
from game.engine.pieces.kicks import Turning
from game.engine.rules.attack_tables import ATTACKS, AttackTable
from game.engine.rules.clears import CLEARS, ClearRule
from game.engine.rules.gravity import GRAVITIES, Gravity
from game.engine.rules.reactions.reaction_set import NO_REACTIONS, ReactionSet
from game.engine.rules.score_tables import SCORINGS, ScoreTable
from game.engine.rules.speeds import SpeedRow
from game.engine.rules.tally import TICKS_PER_SECOND, Tally


class Sprinkle(NamedTuple):
    """One cell of some pieces is a special."""

    special: str
    every: int = 0
    """Pieces; or else `share` is the chance for each, in percent."""
    share: int = 0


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
    spin: str = "immobile"
    entry_at: Point | None = None
    """The column, and the row from the top."""
    speeds: tuple[SpeedRow, ...] = ()
    pieces_per_level: int = 0
    seconds_per_level: int = 0
    lock_reset: str = "move"
    drop_key: str = "lock"
    down_locks: bool = False
    memory: int = 4
    tries: int = 4
    opening_colors: int = 0
    opening_pieces: int = 2
    specials: tuple[Special, ...] = ()
    sprinkle: tuple[Sprinkle, ...] = ()
    reactions: ReactionSet = NO_REACTIONS

    @property
    def score_table(self) -> ScoreTable | None:
        return SCORINGS[self.scoring] if isinstance(self.scoring, str) else self.scoring

    @property
    def attack_table(self) -> AttackTable | None:
        return ATTACKS[self.attack] if isinstance(self.attack, str) else self.attack

    @property
    def turning(self) -> Turning:
        return Turning(self.flip, self.half_kicks, None if self.hovers else self.entry_at)

    @property
    def loses_overflow(self) -> bool:
        return self.overflow == "vanish"

    @property
    def pace(self) -> tuple[int | None, ...]:
        """All that decides the speed level."""
        return self.start_level, self.max_level, *self.steps_of_speed

    @property
    def steps_of_speed(self) -> tuple[int, int, int]:
        return self.rows_per_level, self.pieces_per_level, self.seconds_per_level

    @property
    def speeds_up(self) -> bool:
        return any(self.steps_of_speed) and self.start_level not in (0, self.max_level)

    @property
    def goes_by_clock(self) -> bool:
        """Whether what a lock does can depend on the time."""
        return bool(self.seconds_per_level) or self.reactions.go_by_clock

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
        """By its clear rule, or by reactions where they do all the clearing."""
        clear = CLEARS[self.clear]
        return clear.by_color or (clear.never and self.reactions.match_colors)

    @property
    def drops_garbage(self) -> bool:
        """Whether garbage falls as cells, and is counted in them. Otherwise it rises as rows."""
        clear = CLEARS[self.clear]
        return clear.by_color or (clear.never and bool(self.reactions))

    @property
    def never_clears(self) -> bool:
        """Whether every cell stays for good."""
        return CLEARS[self.clear].never and not self.reactions

    @property
    def ignores_colors(self) -> bool:
        """Of its clear rule and gravity. Its reactions may still read them."""
        return self.clear_traits.ignores_colors and self.gravity_traits.ignores_colors

    @property
    def can_chain(self) -> bool:
        """Whether a lock on a settled board without walls can have a second phase."""
        gravity, clear = self.gravity_traits, self.clear_traits
        if self.reactions:
            return True
        if not clear.takes_only_lines:
            return bool(gravity.movements) or not clear.takes_only_matches
        # Packed columns stay packed when a row is taken out of them.
        return not (gravity.keeps_rows or (gravity.packs_columns and self.falls_after_lock))

    def speed_after(self, tally: Tally) -> int:
        if not (level := self.start_level):
            return 0
        if self.rows_per_level:
            level += (tally.rows - tally.earlier_rows) // self.rows_per_level
        if self.pieces_per_level:
            level += (tally.pieces - tally.clock.speed_from.pieces) // self.pieces_per_level
        if self.seconds_per_level:
            ticks = tally.clock.ticks - tally.clock.speed_from.ticks
            level += ticks // (self.seconds_per_level * TICKS_PER_SECOND)
        return level if self.max_level is None else min(level, self.max_level)
