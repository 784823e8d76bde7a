"""A backdrop behind a screen that has no game."""

from game.formats.model.look import BackdropName
from game.render.scenery.backdrops import SCENERIES
from game.ui.toolkit.painter import Painter
from game.ui.views.backdrop import Backdrop
from game.ui.views.grid_scene import SceneHost, strengths_for


def draw_scenery(p: Painter, audience: SceneHost, name: BackdropName, dimmed: float = 0) -> None:
    """Before all else. It stands still, so that the screen can rest."""
    backdrop = p.kept(("scenery", name), lambda: Backdrop(SCENERIES[name], 1))
    backdrop.strengths = strengths_for(audience)
    backdrop.draw(p, p.canvas, dimmed)
