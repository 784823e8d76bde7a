"""A puzzle's idea: a sentence, and the pieces that it speaks of."""

from game.render import theme
from game.render.outlines import pose_picture
from game.search.ideas import Idea
from game.text.ideas import hint, when_needed
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_gallery

STRIP_HEIGHT = theme.CAPTION + theme.lines(3) + 2 * theme.S
_PIECE = 76
_MOST_LINES = 7


def _draw_pieces(p: Painter, idea: Idea, box: Box) -> None:
    pictures = p.derived(idea, "pieces", lambda: [pose_picture(*one) for one in idea.portraits])
    draw_gallery(p, pictures, box, theme.CELL_M)


def draw_idea_card(p: Painter, idea: Idea, moves_before: int | None, column: Stack) -> None:
    """At the bottom of a narrow column."""
    text, picture = hint(idea, is_pictured=True), _PIECE * bool(idea.portraits)
    lines = p.lines_of(text, column.rest.w - 2 * theme.ROOMY, theme.SMALL, _MOST_LINES)
    card = column.bottom(theme.CAPTION + picture + theme.lines(len(lines)) + theme.S + theme.ROOMY)
    p.rect(card, theme.PANEL, theme.RADIUS)
    inside = Stack(card.inset(theme.ROOMY, theme.S), 0)
    caption(p, heading := inside.top(theme.CAPTION), "The idea")
    if moves_before is not None:
        p.text(when_needed(moves_before), heading, theme.GOLD, theme.FINE, RIGHT)
    _draw_pieces(p, idea, inside.top(picture))
    p.paragraph(text, inside.rest, theme.TEXT, theme.SMALL)


def draw_idea_strip(p: Painter, idea: Idea, title: str, box: Box) -> None:
    p.rect(box, theme.PANEL, theme.RADIUS)
    words = box.inset(theme.ROOMY, theme.S)
    if idea.portraits:
        picture, words = words.cut_left(_PIECE * len(idea.portraits), theme.S)
        _draw_pieces(p, idea, picture)
    heading, words = words.cut_top(theme.CAPTION)
    caption(p, heading, title)
    p.paragraph(hint(idea, is_pictured=True), words, theme.TEXT, theme.SMALL)
