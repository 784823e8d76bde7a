"""The modes. Other code asks for a mode's traits, never for its name."""

from typing import NamedTuple

from game.engine.rules.goals import Goal, GoalKind


class Mode(NamedTuple):
    players: int = 1
    has_grid: bool = True
    """Without one, pieces are rigid bodies: no gravity kind, clears, walls or bot."""
    usual_goal: Goal = Goal()

    @property
    def has_opponent(self) -> bool:
        return self.players > 1

    @property
    def is_provable(self) -> bool:
        """Whether one player's inputs decide a game."""
        return self.has_grid and not self.has_opponent

    def takes(self, goal: GoalKind) -> bool:
        return self.has_grid or not goal.needs_grid


MODES = {
    "solo": Mode(),
    "versus": Mode(players=2, usual_goal=Goal("outlast")),
    "tower": Mode(has_grid=False, usual_goal=Goal("height", 15)),
}
MODE_WITH_OPPONENT = next(name for name, mode in MODES.items() if mode.has_opponent)
