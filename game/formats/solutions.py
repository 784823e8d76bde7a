"""A level's stored solution. It counts only once it has been replayed."""

from game.engine.level import Level
from game.engine.playback import Playback, Recording
from game.formats.model.recording import HandlingDoc, Solution, length_of, read_inputs, write_inputs


def _outcome(level: Level, recording: Recording) -> object:
    game = Playback(level, recording).run().games[0]
    return game.end, game.board, game.score, game.play.tally.pieces, game.clock


def to_solution(level: Level, recording: Recording) -> Solution:
    """By the first rules where they give the same game, so that any release opens the level."""
    plain = recording.handlings[0]._replace(shift_cut=0, buffer=True)
    oldest = recording._replace(handlings=[plain], rules_version=1)
    if _outcome(level, oldest) == _outcome(level, recording):
        recording = oldest
    return Solution(
        rules_version=recording.rules_version,
        seed=recording.seed,
        countdown=recording.countdown,
        handling=HandlingDoc.of(recording.handlings[0]),
        inputs=write_inputs(recording.logs[0], recording.ticks),
    )


def recording_of(solution: Solution) -> Recording:
    log, ticks = list(read_inputs(solution.inputs)), length_of(solution.inputs)
    handlings, rules = [solution.handling.value], solution.rules_version
    return Recording(solution.seed, solution.countdown, handlings, [log], ticks, rules)


def why_unproven(level: Level, solution: Solution) -> str:
    """Empty if the solution proves the level."""
    if not level.mode_traits.is_provable:
        return "only a solo level can be proven"
    end = Playback(level, recording_of(solution)).run().games[0].end
    if not (end and end.won):
        return "replayed, it does not win"
    if level.depends_on_chance:
        return "the level's pieces, colours or garbage are random, and its seed is not fixed"
    return ""
