"""The family whose backdrop a level gets, and how far a game has come."""

import re
from collections.abc import Callable
from functools import cache

from game.engine.play.stages import StagedPlay
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.families import families
from game.render.scenery.backdrops import SCENERIES, Scenery

_USUAL_RULES, _USUAL_CELLS = Rules(), 4


def _has_odd_gravity(level: Level) -> bool:
    rules = level.rules
    closes_rows = rules.gravity_traits.keeps_rows and rules.gravity_traits.spares_connected
    return rules.gravity != _USUAL_RULES.gravity and not closes_rows


def _has_odd_shapes(level: Level) -> bool:
    sizes = {len(shape.colors) for shape in level.dealt_shapes}
    return bool(level.board.walls) or sizes != {_USUAL_CELLS}


_SIGNS: dict[str, Callable[[Level], object]] = {
    "colours": lambda level: level.rules.matches_colors,
    "tabletop": lambda level: level.rules.hovers,
    "digging": lambda level: level.garbage or (level.board.inert and level.queue is None),
    "gravities": _has_odd_gravity,
    "ours": _has_odd_shapes,
    "drills": lambda level: level.queue is not None,
    "modern": lambda level: level.rules.score_table,
}
"""What marks a level as one of each family. The first that holds decides."""
_OTHERWISE = "originals"


@cache
def _bundled_rules(file: str) -> Rules:
    return to_level(bundled_mode(file)).rules


def family_of(level: Level, name: str) -> str:
    """A bundled mode is known by its name and rules."""
    file = re.sub(r"\s+", "-", name.lower().replace("'", ""))
    for id, family in families().items():
        if file in family.modes and _bundled_rules(file) == level.rules:
            return id
    return next((id for id, sign in _SIGNS.items() if sign(level.parts[0])), _OTHERWISE)


def scenery_of(level: Level, name: str) -> Scenery:
    return SCENERIES[families()[family_of(level, name)].backdrop]


def level_shown(game: Game) -> int:
    """Stages count as levels, and so do clears where nothing speeds up."""
    pace = game.speed_level or 1 + game.rows // _USUAL_RULES.rows_per_level
    return pace + (game.play.passed if isinstance(game.play, StagedPlay) else 0)
