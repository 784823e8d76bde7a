"""A puzzle's idea, for its first hint and for its result. Both are worked out in a worker."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import NamedTuple

from game.engine.match import Match
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.jobs.task import Task, in_worker
from game.replays.stored_moves import stored_moves
from game.search.ideas import Idea, ideas_in
from game.search.movegen.line_inputs import Placement
from game.search.prover import ProofSearch
from game.search.prover.solutions import moves_in

SECONDS_FOR_A_HINT = 15
TURN = 0.005
"""Seconds of a frame for sending a large level to the worker."""


class Telling(NamedTuple):
    idea: Idea
    was_missed: bool = False
    """The player won without it."""
    moves: Sequence[Placement] = ()
    """For a hint: the solution whose idea it is."""


def _dealt_by(level: Level, seed: int) -> Level:
    return replace(level, seed=seed) if level.seed is None else level


def _telling(level: Level, moves: Sequence[Placement]) -> Telling | None:
    return next((Telling(idea, moves=moves) for idea in ideas_in(level, moves)), None)


def _for_a_hint(doc: LevelDoc, seed: int) -> Telling | None:
    level = to_level(doc)
    if stored := _telling(level, stored_moves(level, doc.solution)):
        return stored
    deadline, search = monotonic() + SECONDS_FOR_A_HINT, ProofSearch(Match(level, seed))
    return _telling(
        _dealt_by(level, seed), search.run(lambda: monotonic() < deadline).verdict.moves
    )


def _includes(own: Idea, meant: Idea) -> bool:
    def marks(idea: Idea) -> set[object]:
        return {(one.number, frozenset(one.portraits), one.amount) for one in idea.occasions}

    return (own.motif, own.times) == (meant.motif, meant.times) and marks(own) >= marks(meant)


def _for_a_win(doc: LevelDoc, win: Recording, hinted: Sequence[Placement]) -> Telling | None:
    level = to_level(doc)
    dealt = _dealt_by(level, win.seed)
    own = ideas_in(dealt, moves_in(level, win))
    meant = _telling(dealt, hinted) or _telling(level, stored_moves(level, doc.solution))
    if not meant:
        return next(map(Telling, own), None)
    return Telling(meant.idea, bool(own) and not any(_includes(one, meant.idea) for one in own))


class IdeaSearch:
    def __init__(self, task: Task[Telling | None]) -> None:
        self._task: Task[Telling | None] | None = task
        self.found: Telling | None = None
        self.poll()

    @classmethod
    def for_a_hint(cls, doc: LevelDoc, seed: int) -> "IdeaSearch":
        """That of the stored solution, or else of the prover's win."""
        return cls(in_worker(partial(_for_a_hint, doc, seed)))

    @classmethod
    def for_a_win(cls, doc: LevelDoc, win: Recording, hinted: Sequence[Placement]) -> "IdeaSearch":
        """That of the solution that was `hinted` or is stored, or else of this win."""
        return cls(in_worker(partial(_for_a_win, doc, win, hinted)))

    @property
    def is_thinking(self) -> bool:
        return self._task is not None

    def poll(self) -> None:
        if (task := self._task) and task.poll(TURN):
            self._task = None
            with suppress(OSError):  # The worker was killed, and the game goes on without.
                self.found = task.result()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
