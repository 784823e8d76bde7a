"""The callouts of a lock, such as "Quad", "T-spin double" and "All clear"."""

from textwrap import wrap
from typing import NamedTuple

from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Clear, Reacted
from game.text import numbers
from game.text.rules import CLEAR

QUAD = 4
LONG_CHAIN = 4
_MOST_SAYINGS, _LINE_OF_A_SAYING = 2, 20
_BY_ROWS = ("Single", "Double", "Triple", "Quad", "Penta")


class Feat(NamedTuple):
    """One phase of a lock, or a spin that clears nothing."""

    phase: int = 0
    lines: int = 0
    """Cleared at once. Groups of a colour do not count."""
    spin: str = ""
    combo: int = 0
    """From the second clearing lock in a row."""
    back_to_back: int = 0
    is_all_clear: bool = False
    cleared: str = ""
    points: int = 0
    is_mini: bool = False
    pays_bonus: bool = False
    """That of an earlier all-clear, which was held for it."""

    @property
    def grade(self) -> int:
        """From 0 for a plain clear to 3 for the rarest."""
        if self.is_all_clear or self.phase >= 2 * LONG_CHAIN - 1:
            return 3
        if (
            self.lines >= QUAD
            or self.phase >= LONG_CHAIN
            or (self.spin and self.phase and not self.is_mini)
        ):
            return 2
        return int(self.lines > 1 or self.phase > 1 or self.combo > 1 or bool(self.spin))

    @property
    def name(self) -> str:
        if self.phase > 1:
            return f"Chain ×{self.phase}"
        count = _BY_ROWS[self.lines - 1] if 0 < self.lines <= len(_BY_ROWS) else self.cleared
        return f"{self.spin} {count.lower()}".strip() if self.spin else count

    @property
    def headline(self) -> str:
        return "All clear" if self.is_all_clear else self.name

    @property
    def extras(self) -> str:
        named = {
            self.name: self.is_all_clear,
            "Back to back" + f" ×{self.back_to_back}" * (self.back_to_back > 1): self.back_to_back,
            f"Combo {self.combo}": self.combo,
            "All-clear bonus": self.pays_bonus,
        }
        return " · ".join(text for text, applies in named.items() if applies)

    @property
    def worth(self) -> str:
        what = f"{self.cleared}  " if self.phase > 1 else ""
        return f"{what}+{numbers.number(self.points, 7)}" if self.points else what.strip()


def _rewards_spins(level: Level) -> bool:
    tables = level.rules.score_table, level.rules.attack_table
    return "spins" in level.goals.reads or any(
        table and (table.spins or table.minis) for table in tables
    )


def _rewards_streaks(level: Level) -> bool:
    tables = level.rules.score_table, level.rules.attack_table
    return any(table and table.back_to_back for table in tables)


def _is_by_rule(clear: Clear, rules: Rules) -> bool:
    """Cells that only reactions clear are no rows or groups."""
    return clear.cells != clear.struck or bool(
        rules.clear_traits.find(clear.board, rules)[0] & clear.cells
    )


def feat_of(lock: Lock, clear: Clear | None, level: Level) -> Feat | None:
    """Without `clear`, of the lock itself."""
    by_color = level.rules.matches_colors
    spin = ""
    # A piece is often wedged by chance, so a spin must count or clear a line to be named.
    if lock.is_spin and (_rewards_spins(level) or (clear and not by_color)):
        name = lock.piece.form.shape.name
        spin = f"{name}-spin" if len(name) == 1 else "Spin"
        spin = f"Mini {spin if len(name) == 1 else 'spin'}" if lock.is_mini else spin
    if not clear:
        return Feat(spin=spin, is_mini=lock.is_mini) if spin and not lock.chain.clears else None
    tally, is_first = lock.tally, clear.phase == 1
    is_by_rule = _is_by_rule(clear, level.rules)
    cleared = (
        (clear.clears, CLEAR[level.rules.clear].noun)
        if is_by_rule
        else (clear.cells.bit_count(), "cell")
    )
    return Feat(
        clear.phase,
        clear.clears * (is_by_rule and not by_color),
        spin * is_first,
        tally.combo * (is_first and tally.combo > 1),
        max(0, tally.streak - 1) * (is_first and _rewards_streaks(level)),
        lock.chain.is_all_clear and clear.phase == len(lock.chain.clears),
        numbers.counted(*cleared),
        lock.points[clear.phase - 1],
        lock.is_mini,
    )


class Announcement(NamedTuple):
    """What reactions have said, and their points."""

    words: tuple[str, ...] = ()
    points: int = 0

    def after(self, step: Reacted, rules: Rules) -> "Announcement":
        """A pass that speaks takes the place of earlier words. Points add up."""
        said = (rules.reactions[one.reaction].say for one in step.firings if one.times)
        words = tuple(dict.fromkeys(filter(None, said)))[-_MOST_SAYINGS:]
        return Announcement(words or self.words, self.points + step.points)

    @property
    def headline(self) -> str:
        """In short lines."""
        lines = [line for words in self.words for line in wrap(words, _LINE_OF_A_SAYING)]
        return "\n".join(lines) or self.worth

    @property
    def worth(self) -> str:
        return f"+{numbers.number(self.points, 7)}" if self.points else ""
