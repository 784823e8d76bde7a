"""What a playtest finds out about a level or one of its stages."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.search.playtest.trials import Trial


class Judgement(StrEnum):
    """The gravest come first."""

    TOO_FAST = "too-fast"
    CANNOT_BE_FINISHED = "cannot-be-finished"
    PLAYS_ITSELF = "plays-itself"
    UNPLAYABLE = "unplayable"
    TOO_HARD = "too-hard-for-the-bot"
    FOR_EXPERTS = "for-experts"
    UNDECIDED = "undecided"
    PLAYABLE = "playable"

    @property
    def rank(self) -> int:
        return [*Judgement].index(self)

    @property
    def is_fault(self) -> bool:
        return self.rank <= Judgement.UNPLAYABLE.rank

    @property
    def wants_change(self) -> bool:
        return self.rank <= Judgement.TOO_HARD.rank


class Cause(StrEnum):
    FALLING = "falling"
    GARBAGE = "garbage"
    """That which comes by the clock; below, a reaction that does."""
    REACTION = "reaction"
    TIME = "time"
    PIECES = "pieces"
    RULES = "rules"
    """They can never meet the goal."""
    NO_PROGRESS = "no-progress"
    """The bots stop getting nearer to a condition of the goal."""
    QUEUE = "queue"
    """The prover has tried every way to play it."""
    NO_END = "no-end"
    """Of a stage that others follow."""
    STACK = "stack"
    NO_SKILL = "no-skill"


class Finding(NamedTuple):
    judgement: Judgement
    cause: Cause | None = None
    proof: Trial | None = None
    """The game that shows it."""
    is_certain: bool = False
    """Whether it follows from the rules, or from a win. If not, it is only how the bots did."""
    detail: str = ""
    """Why the rules never meet the goal."""
    condition: int = 0
    """The one that is never met, or that the bots get no nearer to."""
    most: int = 0
    """The highest count that it can have, or that they reached."""
    needed: int = 0
    """The pieces or seconds that the goal takes, where a limit is too short."""
    relieved: Trial | None = None
    """The best game without the cause."""
    best_games: Sequence[Trial] = ()
    """Of each simulated person that played, the slowest first."""
    coping: Sequence[str] = ()
    """The names of those who won or lasted."""
    struggles: bool = False
    """Whether the practised player needed several tries, or often missed its place."""
    practice: Sequence[Trial] = ()
    """More games of the practised player, where a change is being tried."""
    alone: int | None = None
    """The stage that was played by itself."""
    stage: int | None = None
    """Where the trouble is."""
    unsteered: tuple[int, int] = (0, 0)
    """Of a tower: the games that went well with only dropping pieces, and all that were tried."""
    allowed: int = 0
    """Of a tower: the pieces that its limits leave an expert."""


def weighed(whole: Finding, stages: Sequence[Finding]) -> list[Finding]:
    """The stages' findings. One that was won in a whole game can be won, however it went alone."""
    passed = max((game.passed + (game.reason == "goal") for game in whole.best_games), default=0)
    is_solved = whole.is_certain and whole.judgement is Judgement.PLAYABLE

    def is_overruled(number: int, one: Finding) -> bool:
        is_open = one.judgement in (Judgement.UNDECIDED, Judgement.CANNOT_BE_FINISHED)
        was_won = number < passed and one.judgement is not Judgement.PLAYS_ITSELF
        return (was_won and one.judgement is not Judgement.PLAYABLE) or (is_open and is_solved)

    return [
        Finding(Judgement.PLAYABLE, alone=number) if is_overruled(number, one) else one
        for number, one in enumerate(stages)
    ]


def deciding(whole: Finding, stages: Sequence[Finding]) -> Finding:
    """The first stage with a fault, since a player gets no further, or else the gravest finding."""
    if whole.judgement is Judgement.PLAYS_ITSELF:
        return whole
    blocking = (
        s for s in stages if s.judgement.is_fault and s.judgement is not Judgement.PLAYS_ITSELF
    )
    gravest = min([*stages, whole], key=lambda one: one.judgement.rank)
    return next(blocking, whole if gravest.judgement is Judgement.PLAYABLE else gravest)
