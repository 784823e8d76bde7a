"""Games played from input text."""

from game.engine.playback import Playback
from game.formats.model.recording import Solution
from game.formats.play.solutions import recording_of


def after_keys(level, inputs, seed=0):
    """The first player's game."""
    solution = Solution(inputs=inputs, rules_version=2, seed=seed)
    return Playback(level, recording_of(solution)).run().games[0]
