"""The level's backdrop, behind a well in the editor."""

from game.formats.model.look import BackdropName
from game.render import theme
from game.render.scenery.backdrops import SCENERIES
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.views.backdrop import Backdrop

_DIMMED = 0.25


def draw_scenery(host: Host, name: BackdropName | None, box: Box) -> Box:
    """Gives the room for the well."""
    if not name:
        return box
    p, backdrop, settings = host.ui.p, Backdrop(SCENERIES[name], 1), host.settings
    backdrop.strengths = settings.effects.strengths(settings.reduced_motion)
    with p.clipped(box):
        backdrop.draw(p, box, _DIMMED)
    # A thick rim rounds its corners.
    p.rim(box.inset(-theme.XS), theme.GROUND, theme.LARGE_RADIUS, theme.XS)
    return box.inset(theme.S)
