"""What is written beside a game: its goal, and the words of its designer."""

from typing import NamedTuple

from game.engine.progress import Progress
from game.engine.stages import StagedPlay
from game.render import theme, words


class Paragraph(NamedTuple):
    text: str
    color: str
    size: int
    tallest: int


def level_words(play: Progress, description: str) -> list[Paragraph]:
    goal = Paragraph(words.goal(play.level, bool(play.whole.stages)), theme.ACCENT, theme.BODY, 170)
    about = Paragraph(description, theme.MUTED, theme.SMALL, 230)
    if not isinstance(play, StagedPlay):
        return [goal, about]
    stage = play.stage
    title = " · ".join(filter(None, (words.stage_title(play), stage.name)))
    lines = [Paragraph(line, theme.TEXT, theme.BODY, 400) for line in stage.text.split("\n")]
    return [
        Paragraph(title, theme.MUTED, theme.SMALL, 70),
        goal,
        *(lines if stage.text else [about]),
    ]
