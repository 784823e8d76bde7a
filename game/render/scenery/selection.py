"""The backdrop that a level gets, and how far a game has come."""

from collections.abc import Callable

from game.engine.play.stages import StagedPlay
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.engine.timing.game import Game
from game.formats.model.look import BackdropName, LookDoc
from game.render.scenery.backdrops import SCENERIES, Scenery

_USUAL_RULES, _USUAL_CELLS = Rules(), 4


def _has_odd_gravity(level: Level) -> bool:
    rules = level.rules
    closes_rows = rules.gravity_traits.keeps_rows and rules.gravity_traits.spares_connected
    return rules.gravity != _USUAL_RULES.gravity and not closes_rows


def _has_odd_shapes(level: Level) -> bool:
    sizes = {len(shape.colors) for shape in level.dealt_shapes}
    return bool(level.board.walls) or sizes != {_USUAL_CELLS}


_SUITS: dict[BackdropName, Callable[[Level], object]] = {
    "night": lambda level: not level.mode_traits.has_grid,
    "lagoon": lambda level: level.rules.matches_colors,
    "quilt": lambda level: level.rules.hovers,
    "cavern": lambda level: level.garbage or (level.board.inert and level.queue is None),
    "orbits": _has_odd_gravity,
    "peaks": _has_odd_shapes,
    "blueprint": lambda level: level.queue is not None,
    "horizon": lambda level: level.rules.score_table,
}
"""For a level whose look names no backdrop. The first that suits it is taken."""


def backdrop_of(level: Level, look: LookDoc) -> BackdropName:
    by_rules = (name for name, suits in _SUITS.items() if suits(level.parts[0]))
    return look.backdrop or next(by_rules, "skyline")


def scenery_of(level: Level, look: LookDoc) -> Scenery:
    return SCENERIES[backdrop_of(level, look)]


def level_shown(game: Game) -> int:
    """Stages count as levels, and so do clears where nothing speeds up."""
    pace = game.speed_level or 1 + game.rows // _USUAL_RULES.rows_per_level
    return pace + (game.play.passed if isinstance(game.play, StagedPlay) else 0)
