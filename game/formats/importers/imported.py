"""What an importer gives, and how it asks where a source can be read in several ways."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from game.language import tr

FORM, WIDTH = "form", "width"
"""The topics that the preview and the command line treat apart."""
BOARD, SHAPES, TILING, PACK = "board", "shapes", "tiling", "pack"
CLEARED = "cleared"
"""The answer that takes a field's full rows out before play, as solution-finder does."""


class UnreadableError(Exception):
    """Its text is a whole clause, which follows "it is a Puyo link, but"."""


class Imported(NamedTuple):
    data: dict[str, Any]
    """A document, as parsed JSON."""
    left_out: Sequence[str] = ()
    """Each goes on from "left out:"."""
    cautions: Sequence[str] = ()


class Wishes(NamedTuple):
    page: int = 1
    answers: Collection[str] = ()
    """Words that settle doubts. One that settles none is passed over."""
    may_guess: bool = False
    """Whether someone sees the result and can change it, so that the likeliest form is best."""
    name: str = ""
    """For a drawing or a picture: that of its file."""


class Doubt(NamedTuple):
    topic: str
    options: Mapping[str, str]
    """For each answer, its label."""
    chosen: str


class Doubts:
    """Answers an importer's questions, and keeps them so that the user can answer otherwise."""

    def __init__(self, wishes: Wishes) -> None:
        self.wishes = wishes
        self.met: list[Doubt] = []

    def pick(self, topic: str, options: Mapping[str, str], usual: str = "") -> str:
        """The answer that was wished, or else `usual`, or else the first option."""
        wished = (word for word in self.wishes.answers if word in options)
        chosen = next(wished, usual or next(iter(options)))
        self.met.append(Doubt(topic, options, chosen))
        return chosen

    def width(self, options: Sequence[int], usual: int) -> int:
        labels = {str(n): tr("{width} wide", width=n) for n in options}
        return int(self.pick(WIDTH, labels, str(usual)))


Sheet = Imported | Callable[[Doubts], Imported]
"""One page of a source."""
