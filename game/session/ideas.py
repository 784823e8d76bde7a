"""A puzzle's idea, for its first hint and for its result. Both are worked out in a worker."""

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
from game.search.prover import ProofSearch
from game.search.prover.solutions import moves_in
from game.session.hints import SECONDS_FOR_A_HINT

_TURN = 0.005
"""Seconds of a frame for sending a large level to the worker."""


class Telling(NamedTuple):
    idea: Idea
    was_missed: bool = False
    """The player won without it."""


def _dealt_by(level: Level, seed: int) -> Level:
    return replace(level, seed=seed) if level.seed is None else level


def _stored_idea(doc: LevelDoc, level: Level) -> Idea | None:
    return next(iter(ideas_in(level, stored_moves(level, doc.solution))), None)


def _for_a_hint(doc: LevelDoc, seed: int) -> Telling | None:
    if idea := _stored_idea(doc, level := to_level(doc)):
        return Telling(idea)
    deadline, search = monotonic() + SECONDS_FOR_A_HINT, ProofSearch(Match(level, seed))
    moves = search.run(lambda: monotonic() < deadline).verdict.moves
    return next(map(Telling, ideas_in(_dealt_by(level, seed), moves)), None)


def _for_a_win(doc: LevelDoc, win: Recording) -> Telling | None:
    level = to_level(doc)
    own = ideas_in(_dealt_by(level, win.seed), moves_in(level, win))
    if not (meant := _stored_idea(doc, level)):
        return next(map(Telling, own), None)
    alike = (Telling(idea) for idea in own if idea.motif is meant.motif)
    return next(alike, Telling(meant, was_missed=bool(own)))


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
    def for_a_win(cls, doc: LevelDoc, win: Recording) -> "IdeaSearch":
        """That of the stored solution, or else of this win."""
        return cls(in_worker(partial(_for_a_win, doc, win)))

    @property
    def is_thinking(self) -> bool:
        return self._task is not None

    def poll(self) -> None:
        if (task := self._task) and task.poll(_TURN):
            self._task = None
            with suppress(OSError):  # The worker was killed, and the game goes on without.
                self.found = task.result()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
