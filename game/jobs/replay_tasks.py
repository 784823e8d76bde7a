"""Playing recordings through, away from the window."""

from collections.abc import Sequence

from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.recording import Solution
from game.formats.model.replay import ReplayDoc
from game.formats.play.solutions import SolutionCheck
from game.jobs.task import report
from game.render.clip import clip_gif
from game.replays.review import Review

_REPORT_EVERY = 0.1
"""Seconds."""


def reviewed(doc: ReplayDoc) -> Review:
    review = Review(doc)
    while not review.work(_REPORT_EVERY).is_done:
        report(review.share)
    review.too_fast  # noqa: B018 - it goes through every input, and is then remembered
    return review


def solution_fault(level: Level, solution: Solution, done: float = 0, part: float = 1) -> str:
    """Like `why_unproven`, and it reports progress from `done` to `done + part`."""
    check = SolutionCheck(level, solution)
    while (fault := check.work(_REPORT_EVERY)) is None:
        report(done + part * check.share)
    return fault


def which_are_proven(levels: Sequence[LevelDoc]) -> list[bool]:
    proven, part = [], 1 / max(1, len(levels))
    for number, doc in enumerate(levels):
        report(done := number * part)
        solution = doc.solution
        proven.append(bool(solution and not solution_fault(to_level(doc), solution, done, part)))
    return proven


def make_clip(
    level: Level, recording: Recording, start: int, end: int, names: Sequence[str], watched: int
) -> bytes:
    return clip_gif(level, recording, start, end, report, names, watched)
