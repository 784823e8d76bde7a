"""An endless supply of drafts for a brief. Each starts as a guess, and is improved by small changes
that the engine judges. So it works under any rules."""

from collections.abc import Generator, Iterator, Sequence
from operator import or_
from typing import NamedTuple

from game.engine.rules.lock import Lock
from game.puzzles.briefs import Brief, Tier
from game.puzzles.drafting.blemishes import UNUSABLE, Blemishes, cells_wanted
from game.puzzles.drafting.carving import Carver
from game.puzzles.drafting.draft import Draft, Effort, played, settled
from game.puzzles.drafting.mutations import Mutator
from game.puzzles.drafting.outlines import outline_draft
from game.puzzles.drafting.unclearing import Unclearer
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import PuzzleSetting

_STEPS_FROM_A_HEAP, _STEPS_FROM_A_DRAFT, _ATTEMPTS_FOR_A_HEAP = 40, 4, 6
_PROMISING = 35
_WARMTH = 4
"""A change that adds up to so many blemishes is sometimes kept, to get out of a rut."""


class ScoredDraft(NamedTuple):
    blemishes: int
    draft: Draft
    locks: Sequence[Lock] = ()


def _palette(setting: PuzzleSetting, brief: Brief, rng: SeededRandom) -> list[str]:
    """A few colours, with those that the goal and the due shapes have first."""
    if not setting.by_likeness:
        return [*setting.rules.colors]
    named = [aim.color for aim in setting.aims if aim.color.startswith("#")]
    due = [color for number in brief.shapes for color in setting.shapes[number].colors if color]
    dealt = rng.shuffled(dict.fromkeys(cell.color for cell in setting.cells))
    if not setting.rules.matches_colors:
        return dealt
    # A goal may count colours.
    counted = [aim.target for aim in setting.aims if aim.traits.join is or_ and aim.lasts]
    count = max(2 if setting.is_grainy else 3, len({*named, *due}), *counted)
    count += brief.tier is not Tier.EASY or setting.rules.clear_traits.never
    return list(dict.fromkeys(named + due + dealt))[:count]


class Drafter:
    def __init__(self, setting: PuzzleSetting, brief: Brief, rng: SeededRandom) -> None:
        self._setting, self._brief, self._rng = setting, brief, rng
        self._effort, self._blemishes = Effort(), Blemishes(setting, brief)
        self._attempts = self._successes = self._heaps = 0

    def sketches(self) -> Iterator[ScoredDraft | None]:
        """With None for each step of work."""
        while True:
            self._effort.add(20)
            if self._setting.is_tiling:
                draft = outline_draft(self._setting, self._brief, self._rng, self._effort)
                sketch = draft and ScoredDraft(0, draft)
            else:
                sketch = yield from self._attempt()
            yield from self._effort.steps()
            if sketch and sketch.blemishes < UNUSABLE:
                yield sketch

    def _judged(self, draft: Draft | None) -> ScoredDraft | None:
        if not (draft and (locks := played(self._setting, draft, self._effort))):
            return None
        self._effort.add(6)
        return ScoredDraft(self._blemishes.of(draft, locks), draft, locks)

    def _attempt(self) -> Generator[None, None, ScoredDraft | None]:
        setting, brief, rng, effort = self._setting, self._brief, self._rng, self._effort
        palette = _palette(setting, brief, rng)
        self._attempts += 1
        # Not all rules can be played backwards, so where that fails more heaps are tried.
        is_stuck = self._attempts > _ATTEMPTS_FOR_A_HEAP * (1 + self._heaps + 4 * self._successes)
        if setting.by_likeness and (is_stuck or setting.is_grainy):
            self._heaps += 1
            mutator = Mutator(setting, brief, palette, rng, effort)
            first = self._judged(mutator.heap(cells_wanted(setting, brief)))
            return first and (yield from self._improved(first, mutator, _STEPS_FROM_A_HEAP))
        maker = Unclearer if setting.by_likeness else Carver
        draft = maker(setting, brief, palette, rng, effort).draft()
        board = draft and settled(setting, draft.board, effort)
        first = self._judged(draft._replace(board=board)) if draft and board else None
        self._successes += bool(first and first.blemishes < _PROMISING)
        needs_more = brief.reacts or setting.wants_anchors or any(a.special for a in setting.aims)
        if not (first and needs_more):
            return first
        mutator = Mutator(setting, brief, palette, rng, effort)
        return (yield from self._improved(first, mutator, _STEPS_FROM_A_DRAFT))

    def _improved(
        self, now: ScoredDraft, mutator: Mutator, steps: int
    ) -> Generator[None, None, ScoredDraft]:
        """It goes on for so many steps after each gain."""
        best, left, rng = now, steps, self._rng
        while best.blemishes and left > 0:
            trial = self._judged(mutator.changed(now.draft, now.locks))
            allowance = rng.between(1, _WARMTH) * rng.chance(25)
            if trial and trial.blemishes <= now.blemishes + allowance:
                now = trial
                if now.blemishes < best.blemishes:
                    best, left = now, steps
            for _ in self._effort.steps():
                left -= 1
                yield None
        return best
