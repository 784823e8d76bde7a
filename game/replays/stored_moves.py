"""The moves of a level's stored solution, on which its idea and its difficulty rest."""

from game.engine.rules.level import Level
from game.formats.model.recording import Solution
from game.formats.play.solutions import recording_of, why_unproven
from game.search.movegen.line_inputs import Placement
from game.search.prover.solutions import moves_in


def stored_moves(level: Level, solution: Solution | None) -> list[Placement]:
    """There are none unless it proves the level."""
    if not solution or why_unproven(level, solution):
        return []
    return moves_in(level, recording_of(solution))
