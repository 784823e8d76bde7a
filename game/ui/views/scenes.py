"""The scene that suits a match: wells on the grid, or a tower."""

from game.engine.match import Match
from game.replays.matches import AnyMatch
from game.ui.views.show import Audience, MatchShow
from game.ui.views.tower_scene import TowerScene

Scene = MatchShow | TowerScene


def scene_of(audience: Audience, match: AnyMatch, name: str, own: int) -> Scene:
    if isinstance(match, Match):
        return MatchShow(audience, match, name, own)
    return TowerScene(audience, match.games[own], own)
