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
_PIECE, _NARROWEST = 76, 180
_MOST_LINES = 7


def _draw_pieces(p: Painter, idea: Idea, box: Box) -> None:
    pictures = p.derived(idea, "pieces", lambda: [pose_picture(*one) for one in idea.portraits])
    draw_gallery(p, pictures, box, theme.CELL_M)


def draw_idea_card(
    p: Painter, idea: Idea, moves_before: int | None, column: Stack, spare: Box
) -> None:
    """At the bottom of a narrow column or, if that is full, at the top of the `spare` box."""
    text = hint(idea, is_pictured=True)
    when = "" if moves_before is None else when_needed(moves_before)

    def heights(room: Box) -> tuple[float, float, float, float]:
        """Of the card and its three parts. The picture shrinks where room is short."""
        width = room.w - 2 * theme.ROOMY
        words = p.height_of(text, width, theme.SMALL, _MOST_LINES)
        last = p.height_of(when, width, theme.SMALL) * bool(when)
        bare = theme.CAPTION + words + last + theme.S + theme.ROOMY
        picture = max(theme.ROW, min(_PIECE, room.h - bare)) * bool(idea.portraits)
        return bare + picture, picture, words, last

    moves_aside = heights(column.rest)[0] > column.rest.h + theme.S and spare.w >= _NARROWEST
    whole, picture, words, last = heights(spare if moves_aside else column.rest)
    p.panel(card := spare.cut_top(whole)[0] if moves_aside else column.bottom(whole))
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
