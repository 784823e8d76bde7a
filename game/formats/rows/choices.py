"""Where a drawing can be read in two ways, and which way was taken."""

from collections.abc import Collection, Container, Mapping
from typing import NamedTuple


class RowsError(Exception):
    """Rows that no reading fits."""


class Setting(NamedTuple):
    """All that the reader knows of where a drawing stands."""

    legend: Container[str] = ()
    """A character with an entry is always a cell."""
    is_board: bool = False
    """A board may be blank, and rests on a floor. Anything else is a figure."""
    width: int = 0
    """Of the well, if there is one."""
    is_pasted: bool = False
    """A pasted drawing cannot have a legend."""


class Ambiguity(NamedTuple):
    topic: str
    options: Mapping[str, str]
    """For each answer, its label."""
    reason: str
    """Why a file that leaves it open is refused, and what to write."""


class Choice(NamedTuple):
    ambiguity: Ambiguity
    answer: str
    is_guess: bool


class Chooser:
    def __init__(self, answers: Collection[str] = (), habits: Collection[str] = ()) -> None:
        """`answers` are a person's. `habits` are those that the author's other drawings show."""
        self._answers, self._habits = answers, habits
        self.choices: list[Choice] = []
        self.shown: set[str] = set()
        """The answers that this drawing gives by itself."""

    def has_habit(self, answer: str) -> bool:
        return answer in self._habits

    def choose(self, ambiguity: Ambiguity, evident: str = "", likeliest: str = "") -> str:
        options = ambiguity.options
        habits = [word for word in options if word in self._habits]
        known = next((word for word in self._answers if word in options), evident)
        known = known or (habits[0] if len(habits) == 1 else "")
        if evident:
            self.shown.add(evident)
        answer = known or likeliest or next(iter(options))
        self.choices.append(Choice(ambiguity, answer, is_guess=not known))
        return answer
