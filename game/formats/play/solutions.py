"""A level's stored solution. It counts only once it has been replayed."""

from math import inf
from time import thread_time

from game.engine.playback import Playback, Recording
from game.engine.rules.level import Level
from game.formats.codecs.input_text import length_of, log_of, write_inputs
from game.formats.model.recording import HandlingDoc, Solution
from game.language import tr

_STEPS_A_LOOK = 16


def to_solution(recording: Recording) -> Solution:
    return Solution(
        rules_version=recording.rules_version,
        seed=recording.seed,
        countdown=recording.countdown,
        handling=HandlingDoc.of(recording.handlings[0]),
        inputs=write_inputs(recording.logs[0], recording.ticks),
    )


def recording_of(solution: Solution) -> Recording:
    log, ticks = log_of(solution.inputs), length_of(solution.inputs)
    handlings, rules = [solution.handling.value], solution.rules_version
    return Recording(solution.seed, solution.countdown, handlings, [log], ticks, rules)


class SolutionCheck:
    """`why_unproven`, a little at a time."""

    def __init__(self, level: Level, solution: Solution) -> None:
        self._level = level
        is_provable = level.mode_traits.is_provable
        self._playback = Playback(level, recording_of(solution)) if is_provable else None

    @property
    def share(self) -> float:
        return self._playback.share if self._playback else 1

    def work(self, seconds: float) -> str | None:
        """None if so much of the processor's time was not enough."""
        if not (playback := self._playback):
            return tr("only a solo level can be proven")
        if all(part.goals.is_open_ended and not part.fails for part in self._level.parts):
            return tr("the level has no goal")
        deadline, steps = thread_time() + seconds, 0
        while not playback.finished:
            steps += 1
            # Reading this clock takes as long as a tick in which nothing happens.
            if (any(playback.hurry()) or not steps % _STEPS_A_LOOK) and thread_time() > deadline:
                return None
        end = playback.match.games[0].end
        if not (end and end.won):
            return tr("replayed, it does not win")
        if self._level.depends_on_chance:
            return tr(
                "the level's pieces, colours or garbage are random, and its seed is not fixed"
            )
        return ""


def why_unproven(level: Level, solution: Solution) -> str:
    """Empty if the solution proves the level."""
    return SolutionCheck(level, solution).work(inf) or ""
