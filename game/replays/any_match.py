"""One way to start and replay a match, on the grid or in a tower."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, TypeAlias

from game.engine.inputs import Handling
from game.engine.match import Match
from game.engine.playback import Playback, Recording
from game.engine.rules.level import Level
from game.engine.timing.game import Game

if TYPE_CHECKING:  # The physics is slow to load, and most commands never need it.
    from game.physics.base_tower import BaseTower
    from game.physics.tower_match import TowerMatch, TowerPlayback

AnyGame: TypeAlias = "Game | BaseTower"  # not shown
AnyMatch: TypeAlias = "Match | TowerMatch"  # not shown
AnyPlayback: TypeAlias = "Playback | TowerPlayback"  # not shown


def match_of(level: Level, seed: int, handlings: Sequence[Handling], countdown: int) -> AnyMatch:
    if level.mode_traits.has_grid:
        return Match(level, seed, handlings, countdown)
    from game.physics.tower_match import TowerMatch

    return TowerMatch(level, seed, handlings, countdown)


def online_match_of(
    level: Level, seed: int, handlings: Sequence[Handling], countdown: int, own: Collection[int]
) -> AnyMatch:
    """`own` are the players who play on this computer."""
    if level.mode_traits.has_grid:
        return Match(level, seed, handlings, countdown, is_online=True)
    from game.physics.tower_match import TowerMatch

    return TowerMatch(level, seed, handlings, countdown, is_online=True, own=own)


def playback_of(level: Level, recording: Recording) -> AnyPlayback:
    if level.mode_traits.has_grid:
        return Playback(level, recording)
    from game.physics.tower_match import TowerPlayback

    return TowerPlayback(level, recording)
