"""The sounds of reactions. Each kind is heard only so often, so that sand hisses and does not
rattle."""

from collections.abc import Iterator, Sequence

from game.engine.rules.steps import Reacted
from game.render.alterations import cracked_by, marked_by

_TICKS_BETWEEN = {"blast": 9, "crack": 7, "change": 9, "grow": 12, "merge": 5, "hiss": 12}
_MOST_PASSES, _MOST_FIRINGS = 3, 8
"""Of one tick, and of one pass."""
_FULL_STRENGTH, _LEAST = 10, 0.55
"""The cells from which a sound is no louder, and its strength for one."""


def _sounds_of(step: Reacted, merges: bool) -> Iterator[tuple[str, int]]:
    """Each with the cells that make it."""
    before, after = step.board, step.after
    for firing in step.firings[:_MOST_FIRINGS]:
        altered = firing.changed & step.altered
        gone, made = altered & ~after.filled, altered & ~before.filled
        changed = altered & ~(gone | made)
        if merges and changed:
            yield "merge", changed
        elif marked := marked_by(firing, step):
            yield "blast", marked
        elif gone and changed:
            yield "merge", altered
        elif gone and made:
            yield "hiss", altered
        elif made:
            yield "grow", made
        elif gone or cracked_by(step) & changed:
            yield "crack", altered
        elif changed:
            yield "change", changed


class ReactionSounds:
    def __init__(self) -> None:
        self._due = dict.fromkeys(_TICKS_BETWEEN, 0)

    def of(self, passes: Sequence[Reacted], tick: int, merging: int = 0) -> dict[str, float]:
        """What to play now, and how strongly. `merging` cells are about to go into others."""
        sounds = {}
        for step in passes[-_MOST_PASSES:]:
            for name, cells in _sounds_of(step, bool(merging)):
                if tick >= self._due[name]:
                    self._due[name] = tick + _TICKS_BETWEEN[name]
                    share = min(1, cells.bit_count() / _FULL_STRENGTH)
                    sounds[name] = _LEAST + (1 - _LEAST) * share
        return sounds
