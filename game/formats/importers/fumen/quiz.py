"""A fumen's quiz: a comment such as `#Q=[O](T)SZ` that lists the pieces to play.

After a `;` comes what follows once they are played: another quiz, or an ordinary comment.
"""

import re
from typing import NamedTuple

_QUIZ = re.compile(
    r"\s*#Q=\s*\[\s*([IOTSZJL]?)\s*\]\s*\(\s*([IOTSZJL]?)\s*\)([IOTSZJL\s]*+)", re.IGNORECASE
)


class Quiz(NamedTuple):
    """An ordinary comment is a quiz without pieces."""

    held: str
    coming: str
    rest: str

    @classmethod
    def of(cls, comment: str) -> "Quiz":
        while found := _QUIZ.match(comment):
            held, coming = found[1].upper(), "".join((found[2] + found[3]).split()).upper()
            comment = comment[found.end() :].removeprefix(";")
            if held or coming:
                return cls(held, coming, comment)
        return cls("", "", comment)

    @property
    def queue(self) -> str:
        """The held piece comes first."""
        return self.held + self.coming

    @property
    def remark(self) -> str:
        """The comment without its quizzes."""
        quiz = self
        while quiz.queue:
            quiz = Quiz.of(quiz.rest)
        return quiz.rest

    def after(self, letter: str) -> "Quiz":
        """Once that piece has been played. One that is out of reach changes nothing."""
        held, coming, rest = self
        if letter == coming[:1]:
            coming = coming[1:]
        elif letter == held:
            held, coming = coming[:1], coming[1:]
        elif not held and letter == coming[1:2]:
            held, coming = coming[0], coming[2:]
        else:
            return self
        return Quiz(held, coming, rest) if held or coming else Quiz.of(rest)
