"""What is written beside a game: its goal, and the words of its designer."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.play.progress import Progress
from game.engine.play.stages import StagedPlay
from game.render import theme
from game.text.goals import goal_text, stage_fails_text, stage_number_of, stage_title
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
    goal = Paragraph(goal_text(play.level, bool(play.whole.stages)), theme.ACCENT, theme.BODY, 170)
    fails = Paragraph(
        stage_fails_text(play.whole, stage_number_of(play)), theme.WARNING, theme.SMALL, 130
    )
    about = Paragraph(description, theme.MUTED, theme.SMALL, 230)
    if not isinstance(play, StagedPlay):
        return [goal, fails, about]
    stage = play.stage
    title = " · ".join(filter(None, (stage_title(play), stage.name)))
    lines = [Paragraph(line, theme.TEXT, theme.BODY, 400) for line in stage.text.split("\n")]
    return [
        Paragraph(title, theme.MUTED, theme.SMALL, 70),
        goal,
        fails,
        *(lines if stage.text else [about]),
    ]


def rule_words(play: Progress) -> list[Paragraph]:
    """How things fall and clear, which is what a puzzle turns on. In a tiling nothing does."""
    rules = play.level.rules
    if rules.hovers and rules.never_clears:
        return []
    text = f"{clear_rule(rules)} {GRAVITY[rules.gravity].sentence}"
    return [Paragraph(text, theme.MUTED, theme.SMALL, 180)]


def draw_paragraphs(p: Painter, column: Stack, paragraphs: Iterable[Paragraph]) -> None:
    """As many as have room."""
    for text, color, size, tallest in paragraphs:
        if text and column.rest.h > 2 * size:
            room = column.rest._replace(h=min(tallest, column.rest.h))
            column.top(p.paragraph(text, room, color, size))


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
