"""What is written beside a game: the words of its designer, and its rules."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.play.progress import Progress
from game.engine.play.stages import StagedPlay
from game.render import theme
from game.text.goals import goal_text, stage_fails_text, stage_number_of
from game.text.rules import GRAVITY, clear_rule
from game.ui.toolkit.box import Stack
from game.ui.toolkit.painter import Painter

_MOST_LINES = 4


class Paragraph(NamedTuple):
    text: str
    color: str
    size: int
    tallest: int


def level_words(play: Progress, description: str) -> list[Paragraph]:
    """The designer's: those of the stage, or else of the level."""
    if isinstance(play, StagedPlay) and (text := play.stage.text):
        return [Paragraph(line, theme.TEXT, theme.BODY, 400) for line in text.split("\n")]
    return [Paragraph(description, theme.TEXT, theme.SMALL, 230)]


def rule_words(play: Progress) -> list[Paragraph]:
    """How things fall and clear, which is what a puzzle turns on. In a tiling nothing does."""
    rules = play.level.rules
    if rules.hovers and rules.never_clears:
        return []
    text = f"{clear_rule(rules)} {GRAVITY[rules.gravity].sentence}"
    return [Paragraph(text, theme.mixed(theme.MUTED, theme.TEXT, 0.55), theme.SMALL, 180)]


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


def told_of(p: Painter, play: Progress, description: str, width: float) -> list[Paragraph]:
    """What stands over the key on a dialog. Each is as tall as it needs at that width."""
    wanted = (
        (goal_text(play.level, bool(play.whole.stages)), theme.ACCENT),
        (stage_fails_text(play.whole, stage_number_of(play)), theme.WARNING),
        (description, theme.TEXT),
    )

    def fitted(text: str, color: str) -> Paragraph:
        lines = len(p.lines_of(text, width, theme.BODY, _MOST_LINES))
        return Paragraph(text, color, theme.BODY, theme.lines(lines, theme.BODY))

    return [fitted(text, color) for text, color in wanted if text]


def height_of(told: Iterable[Paragraph]) -> float:
    return sum(one.tallest + theme.S for one in told)


def draw_told(p: Painter, column: Stack, told: Iterable[Paragraph]) -> None:
    for text, color, size, height in told:
        p.paragraph(text, column.top(height), color, size)
