"""A puzzle's idea: a sentence, and the pieces that it speaks of."""

from game.render import theme
from game.render.outlines import pose_picture
from game.search.ideas import Idea
from game.text.ideas import hint, when_needed
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.widgets import caption
from game.ui.views.cells import draw_gallery

STRIP_HEIGHT = theme.CAPTION + theme.lines(3) + 2 * theme.S
_PIECE, _FOR_THE_GOAL = 76, 110
_MOST_LINES = 7


def _draw_pieces(p: Painter, idea: Idea, box: Box) -> None:
    pictures = p.derived(idea, "pieces", lambda: [pose_picture(*one) for one in idea.portraits])
    draw_gallery(p, pictures, box, theme.CELL_M)


def draw_idea_card(p: Painter, idea: Idea, moves_before: int | None, column: Stack) -> None:
    """At the bottom of a narrow column. Where room is short, its picture shrinks."""
    text, width = hint(idea, is_pictured=True), column.rest.w - 2 * theme.ROOMY
    when = "" if moves_before is None else when_needed(moves_before)
    words, last = (p.height_of(one, width, theme.SMALL, _MOST_LINES) for one in (text, when))
    last *= bool(when)
    bare = theme.CAPTION + words + last + theme.S + theme.ROOMY
    picture = max(theme.ROW, min(_PIECE, column.rest.h - bare - _FOR_THE_GOAL)) * bool(
        idea.portraits
    )
    p.panel(card := column.bottom(bare + picture))
    inside = Stack(card.inset(theme.ROOMY, theme.S), 0)
    caption(p, inside.top(theme.CAPTION), "The idea")
    _draw_pieces(p, idea, inside.top(picture))
    p.paragraph(text, inside.top(words), theme.TEXT, theme.SMALL)
    p.paragraph(when, inside.top(last), theme.GOLD, theme.SMALL)


def draw_idea_strip(p: Painter, idea: Idea, title: str, box: Box) -> None:
    p.panel(box)
    words = box.inset(theme.ROOMY, theme.S)
    if idea.portraits:
        picture, words = words.cut_left(_PIECE * len(idea.portraits), theme.S)
        _draw_pieces(p, idea, picture)
    heading, words = words.cut_top(theme.CAPTION)
    caption(p, heading, title)
    p.paragraph(hint(idea, is_pictured=True), words, theme.TEXT, theme.SMALL)
