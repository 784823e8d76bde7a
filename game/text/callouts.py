"""The callouts of a lock, such as "Quad", "T-spin double" and "All clear"."""

from collections.abc import Callable
from textwrap import wrap
from typing import NamedTuple

from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Clear, Reacted
from game.language import (
    altered,
    joined,
    tr,
    trc,
    trn,
)
from game.text import numbers
from game.text.rules import CLEAR

QUAD = 4
LONG_CHAIN = 4
_MOST_SAYINGS, _LINE_OF_A_SAYING = 2, 20
_BY_ROWS = (
    trc("rows cleared at once", "Single"),
    trc("rows cleared at once", "Double"),
    trc("rows cleared at once", "Triple"),
    trc("rows cleared at once", "Quad"),
    trc("rows cleared at once", "Penta"),
)
_SPINS_BY_ROWS: tuple[Callable[[str], str], ...] = (
    # Translators: {spin} is such as "T-spin" or "Mini spin".
    lambda spin: tr("{spin} single", spin=spin),
    lambda spin: tr("{spin} double", spin=spin),
    lambda spin: tr("{spin} triple", spin=spin),
    lambda spin: tr("{spin} quad", spin=spin),
    lambda spin: tr("{spin} penta", spin=spin),
)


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
            return tr("Chain ×{count}", count=self.phase)
        if not 0 < self.lines <= len(_BY_ROWS):
            return joined(" ", filter(None, (self.spin, self.cleared)))
        return _SPINS_BY_ROWS[self.lines - 1](self.spin) if self.spin else _BY_ROWS[self.lines - 1]

    @property
    def headline(self) -> str:
        return tr("All clear") if self.is_all_clear else self.name

    @property
    def extras(self) -> str:
        streak = tr("Back to back ×{count}", count=self.back_to_back)
        named = {
            self.name: self.is_all_clear,
            streak if self.back_to_back > 1 else tr("Back to back"): self.back_to_back,
            tr("Combo {count}", count=self.combo): self.combo,
            tr("All-clear bonus"): self.pays_bonus,
        }
        return joined(" · ", (text for text, applies in named.items() if applies))

    @property
    def worth(self) -> str:
        what = self.cleared if self.phase > 1 else ""
        return joined("  ", filter(None, (what, _gain(self.points))))


def _gain(points: int) -> str:
    return joined("", ("+", numbers.number(points, 7))) if points else ""


def _spin_name(shape: str, is_mini: bool) -> str:
    if len(shape) != 1:
        return tr("Mini spin") if is_mini else trc("a callout", "Spin")
    return tr("Mini {shape}-spin", shape=shape) if is_mini else tr("{shape}-spin", shape=shape)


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
        spin = _spin_name(lock.piece.form.shape.name, lock.is_mini)
    if not clear:
        return Feat(spin=spin, is_mini=lock.is_mini) if spin and not lock.chain.clears else None
    tally, is_first = lock.tally, clear.phase == 1
    is_by_rule = _is_by_rule(clear, level.rules)
    cleared = (
        CLEAR[level.rules.clear].clears.counted(clear.clears)
        if is_by_rule
        else trn("{count} cell", "{count} cells", clear.cells.bit_count())
    )
    return Feat(
        clear.phase,
        clear.clears * (is_by_rule and not by_color),
        spin if is_first else "",
        tally.combo * (is_first and tally.combo > 1),
        max(0, tally.streak - 1) * (is_first and _rewards_streaks(level)),
        lock.chain.is_all_clear and clear.phase == len(lock.chain.clears),
        cleared,
        lock.points[clear.phase - 1],
        lock.is_mini,
    )


def _in_lines(words: str) -> str:
    return "\n".join(wrap(words, _LINE_OF_A_SAYING))  # not shown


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
        return joined("\n", (altered(words, _in_lines) for words in self.words)) or self.worth

    @property
    def worth(self) -> str:
        return _gain(self.points)
