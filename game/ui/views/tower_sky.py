"""The sky behind a tower and the ground before it."""

from game.render import theme
from game.render.mesh import Inks
from game.render.scenery import outdoors
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.cells import Frame

_STARS_FROM, _CLOUDS_UNTIL = 12, 40
"""Heights in view."""
_HILLS_PACE, _CLOUDS_PACE, _STARS_PACE = 0.6, 0.5, 0.15
"""How fast each passes as the view climbs, beside the tower."""


def _dimmed(inks: Inks, strength: float) -> Inks:
    return Inks(*(theme.mixed(theme.WELL, ink, strength) for ink in inks))


def draw_sky(
    p: Painter, box: Box, cell: float, height: float, wind: float, strength: float
) -> None:
    """`height` is the rows that the view has climbed, and `wind` how far clouds have blown."""
    if not strength:
        p.rect(box, theme.WELL)
        return
    inks, side = _dimmed(outdoors.sky_at(round(height, 1)), strength), max(box.w, box.h)
    p.mesh(outdoors.air(), inks, box.x, box.bottom - side, side)

    def scatter(mesh: bytes, pace: float, blown: float) -> None:
        lowest = box.bottom + height * pace % outdoors.CLOUD_ROWS * cell
        for n in range(2 + int(box.h / cell / outdoors.CLOUD_ROWS)):
            p.mesh(mesh, inks, box.cx + blown * cell, lowest - n * outdoors.CLOUD_ROWS * cell, cell)

    if height > _STARS_FROM:
        scatter(outdoors.stars(), _STARS_PACE, 0)
    if height < _CLOUDS_UNTIL:
        scatter(outdoors.clouds(), _CLOUDS_PACE, wind)
    foot = box.bottom + (height * _HILLS_PACE - 2) * cell
    if foot - 5 * cell < box.bottom:
        p.mesh(outdoors.hills(), inks, box.cx, foot, cell)


def draw_ground(p: Painter, box: Box, frame: Frame, strength: float) -> None:
    if frame.floor < box.bottom:
        inks = _dimmed(outdoors.EARTH, 0.4 + 0.6 * strength)
        p.mesh(outdoors.ground(), inks, box.cx, frame.floor, frame.cell)
