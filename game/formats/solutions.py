"""A level's stored solution. It counts only once it has been replayed."""

from game.engine.level import Level
from game.engine.playback import Playback, Recording
from game.formats.recording import HandlingDoc, Solution, length_of, read_inputs, write_inputs


def to_solution(recording: Recording) -> Solution:
    return Solution(
        seed=recording.seed,
        countdown=recording.countdown,
        handling=HandlingDoc.of(recording.handlings[0]),
        inputs=write_inputs(recording.logs[0], recording.ticks),
    )


def recording_of(solution: Solution) -> Recording:
    log, ticks = list(read_inputs(solution.inputs)), length_of(solution.inputs)
    return Recording(solution.seed, solution.countdown, [solution.handling.value], [log], ticks)


def why_unproven(level: Level, solution: Solution) -> str:
    """Empty if the solution proves the level."""
    if level.mode != "solo":
        return "only a solo level can be proven"
    end = Playback(level, recording_of(solution)).run().games[0].end
    if not (end and end.won):
        return "replayed, it does not win"
    if level.depends_on_chance:
        return "the level's pieces or colours are random, and its seed is not fixed"
    return ""
