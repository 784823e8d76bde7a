"""A simulated difficulty, where puzzles are listed."""

from game.render import theme
from game.search.difficulty import Rating
from game.text.difficulty import GRADES, grade, label
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter


def draw_rating(p: Painter, rating: Rating | None, box: Box) -> None:
    """A pip for each grade, and its label, in the middle of the box."""
    if not rating:
        return
    text, pitch = label(rating), theme.SNUG + theme.WALL
    pips = len(GRADES) * pitch + theme.XS
    row = box.centred(min(box.w, pips + p.width_of(text, theme.FINE) + theme.XXS), box.h)
    lit = GRADES.index(grade(rating.difficulty))
    for number in range(len(GRADES)):
        pip = Box(row.x + number * pitch, row.cy - theme.SNUG / 2, theme.SNUG, theme.SNUG)
        p.rect(pip, theme.MUTED if number <= lit else theme.LINE, theme.ROUND)
    p.text(text, row.cut_left(pips)[1], theme.MUTED, theme.FINE)
