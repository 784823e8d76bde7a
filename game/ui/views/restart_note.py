"""Why a game has started again by itself."""

from game.language import tr
from game.render import theme
from game.replays.statistics import Waste
from game.text.results import waste_text
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter

_NARROWEST = 240


def draw_restart_note(p: Painter, well: Box, waste: Waste) -> None:
    """Between the countdown and the first pieces that will lie on the floor."""
    text, width = waste_text(waste), max(_NARROWEST, well.w - theme.M)
    height = theme.TITLE_LINE + p.height_of(text, width - theme.L, theme.SMALL, 3) + theme.L
    card = well.cut_bottom(well.h * 0.6)[0].centred(width, height)
    p.rect(card, theme.GROUND, theme.RADIUS)
    p.rect(card, theme.WARNING, theme.RADIUS, theme.OUTLINE)
    title, words = card.inset(theme.ROOMY).cut_top(theme.TITLE_LINE)
    p.text(tr("Restarted: a wasted key"), title, theme.WARNING, theme.BODY, CENTRE, True)
    p.paragraph(text, words, theme.TEXT, theme.SMALL, CENTRE)
