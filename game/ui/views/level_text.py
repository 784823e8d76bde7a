"""What is written beside a game: the words of its designer, and its rules."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.play.progress import Progress
from game.engine.play.stages import StagedPlay
from game.language import shown
from game.render import theme
from game.text.rules import falling_text
from game.ui.toolkit.box import Stack
from game.ui.toolkit.painter import Painter


class Paragraph(NamedTuple):
    text: str
    color: str
    size: int
    tallest: int


def level_words(play: Progress, description: str) -> list[Paragraph]:
    """The designer's: those of the stage, or else of the level."""
    if isinstance(play, StagedPlay) and (text := play.stage.text):
        return [Paragraph(line, theme.TEXT, theme.BODY, 400) for line in shown(text).split("\n")]
    return [Paragraph(description, theme.TEXT, theme.SMALL, 230)]


def rule_words(play: Progress) -> list[Paragraph]:
    """A puzzle turns on them."""
    if not (text := falling_text(play.level.rules)):
        return []
    return [Paragraph(text, theme.mixed(theme.MUTED, theme.TEXT, 0.55), theme.SMALL, 180)]


def paragraphs_height(p: Painter, width: float, paragraphs: Iterable[Paragraph]) -> float:
    """That of their panel, if nothing is cut."""
    heights = [
        p.height_of(text, width - 2 * theme.ROOMY, size, int(tallest / theme.lines(1, size)))
        for text, _, size, tallest in paragraphs
        if text
    ]
    return sum(heights) + theme.S * (len(heights) - 1) + 2 * theme.ROOMY if heights else 0


def draw_paragraphs(p: Painter, column: Stack, paragraphs: Iterable[Paragraph]) -> None:
    """On one panel, as many as have room."""
    inside, placed = Stack(column.rest.inset(theme.ROOMY), theme.S), []
    for text, color, size, tallest in paragraphs:
        if text and (most := int(min(tallest, inside.rest.h) / theme.lines(1, size))) > 0:
            height = min(inside.rest.h, p.height_of(text, inside.rest.w, size, most))
            placed.append((text, inside.top(height), color, size))
    if placed:
        p.panel(column.top(placed[-1][1].bottom + theme.ROOMY - column.rest.y))
    for one in placed:
        p.paragraph(*one)
