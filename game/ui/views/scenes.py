"""The scene that suits a match: wells on the grid, or towers."""

from collections.abc import Sequence

from game.engine.match import Match
from game.formats.model.look import LookDoc
from game.replays.any_match import AnyMatch
from game.ui.views.grid_scene import GridScene, SceneHost
from game.ui.views.tower_scene import TowerScene

Scene = GridScene | TowerScene


def scene_of(audience: SceneHost, match: AnyMatch, looks: Sequence[LookDoc], own: int) -> Scene:
    if isinstance(match, Match):
        return GridScene(audience, match, looks, own)
    return TowerScene(audience, match, looks, own)
