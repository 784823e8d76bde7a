"""A pack of puzzles from a seed. Tries are numbered, and judged in that order whichever process
makes them and whenever, and every limit is one of work. So a seed gives one pack everywhere."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from game.engine.rules.level import Level
from game.formats import limits
from game.formats.building import to_level
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.problems import BadInputError
from game.puzzles.attempt import Puzzle, Rejection, attempt_puzzle, plainer_gravities, steps_for
from game.puzzles.puzzle_docs import puzzle_doc, template_of
from game.puzzles.seeded_random import SeededRandom
from game.search.prover.refusals import why_up_to_the_clock
from game.search.shared_work import SharedWork

_PATIENCE = 20
"""It gives up after the work of so many long searches, or puzzles, without a new puzzle."""
_LONGER_FOR_GRAVITY = 2
"""Once it has enough, it works up to so many times as long for those that need the gravity."""
_ADVICE = {
    Rejection.NO_WIN: "Try other shapes, a larger well or a smaller goal.",
    Rejection.TOO_MANY: "Try fewer pieces, or a goal that asks for more.",
    Rejection.SHORTER: "Try fewer pieces, or a goal that asks for more.",
    Rejection.TOO_SLOW: "Try fewer pieces, or a narrower well.",
    Rejection.TOO_FAST: "Try a lower speed.",
    Rejection.COPY: "Try more pieces, more shapes or a larger well.",
}
_WITH_SPECIALS = (
    "puzzles are made by playing backwards from a win, which specials and reactions do not allow;"
    " draw a board instead, and let Find a queue in the editor choose its pieces"
)
_WORSE_WITH_HOLD = Rejection.TOO_MANY, Rejection.SHORTER, Rejection.TOO_SLOW


class _Attempt(NamedTuple):
    number: int
    steps: int
    outcome: Puzzle | Rejection


def _why_hopeless(level: Level, pieces: int) -> str:
    if not 1 <= pieces <= limits.PUZZLE_PIECES:
        return f"a made puzzle has from 1 to {limits.PUZZLE_PIECES} pieces"
    if _has_specials_in_play(level):
        return _WITH_SPECIALS
    flaws = (goal.traits.flaw(goal, level.rules) for goal in level.goals)
    return next(filter(None, flaws), "") or why_up_to_the_clock(level)


def _has_specials_in_play(level: Level) -> bool:
    rules = level.rules
    on_shapes = any(shape.specials for shape in level.dealt_shapes)
    in_goals = any(goal.special for goal in level.goals)
    return bool(rules.reactions or rules.sprinkle or on_shapes or in_goals)


class PackGenerator(SharedWork):
    """Raises `BadInputError` at once for what can never work. If it `is_daily` it never gives up,
    and takes the first puzzles that it finds whose pieces drop straight in."""

    tasks = 10**7

    def __init__(
        self,
        source: ShapeSetDoc | LevelDoc,
        levels: int,
        pieces: int,
        seed: int,
        is_daily: bool = False,
    ) -> None:
        super().__init__()
        if isinstance(source, LevelDoc) and not source.mode_traits.has_grid:
            raise BadInputError(f"a {source.mode} has no grid to set puzzles on")
        if levels > limits.PACK_LEVELS:
            raise BadInputError(f"a pack holds at most {limits.PACK_LEVELS:,} levels")
        self._template = template_of(source)
        self.levels, self._pieces, self._seed = levels, pieces, seed
        if reason := _why_hopeless(self._level, pieces):
            raise BadInputError(reason)
        self._waiting: dict[int, _Attempt] = {}
        self._puzzles: dict[Hashable, Puzzle] = {}
        self._docs: dict[Hashable, LevelDoc] = {}
        self._rejections: Counter[Rejection] = Counter()
        """Since the last new puzzle."""
        self._tries = self._steps = self._idle_steps = self._enough_after = 0
        self._is_daily = is_daily
        self._wanted = levels if plainer_gravities(self._level) and not is_daily else 0
        """How many more puzzles that depend on the level's gravity it looks for."""

    def __reduce__(self) -> tuple[Any, ...]:
        return PackGenerator, (self._template, self.levels, self._pieces, self._seed)

    @cached_property
    def _level(self) -> Level:
        return to_level(self._template)

    def do(self, task: int) -> Iterator[_Attempt | None]:
        attempt = attempt_puzzle(self._level, self._pieces, SeededRandom(self._seed, task))
        steps = 1
        try:
            while True:
                yield next(attempt)
                steps += 1
        except StopIteration as end:
            yield _Attempt(task, steps, end.value)

    def take(self, finding: Any) -> None:
        self._waiting[finding.number] = finding
        while not self.is_settled and self._tries in self._waiting:
            _, steps, outcome = self._waiting.pop(self._tries)
            self._tries, self._steps = self._tries + 1, self._steps + steps
            self._idle_steps += steps
            if isinstance(outcome, Rejection) or outcome.canonical_form in self._puzzles:
                self._rejections[outcome if isinstance(outcome, Rejection) else Rejection.COPY] += 1
                continue
            if self._is_daily and outcome.has_a_tuck:
                continue
            self._puzzles[outcome.canonical_form] = outcome
            self._wanted -= outcome.needs_gravity
            self._idle_steps, self._rejections = 0, Counter()
            if len(self._puzzles) == self.levels:
                self._enough_after = self._steps

    @property
    def is_settled(self) -> bool:
        if self._enough_after:
            most = max(_LONGER_FOR_GRAVITY * self._enough_after, 10 * steps_for(self._pieces))
            return self._wanted <= 0 or self._steps > most
        usual = (self._steps - self._idle_steps) // max(1, len(self._puzzles))
        return not self._is_daily and self._idle_steps > _PATIENCE * max(
            steps_for(self._pieces), usual
        )

    @property
    def made(self) -> int:
        return min(self.levels, len(self._puzzles))

    @property
    def progress(self) -> float:
        return (self.made + min(self.made, self.levels - max(0, self._wanted))) / 2 / self.levels

    @property
    def obstacle(self) -> str:
        """The commonest reason for rejection since the last new puzzle, with advice."""
        rejections = self._rejections
        late = rejections - Counter({Rejection.NO_WIN: rejections[Rejection.NO_WIN]})
        worst = [rejection for rejection, _ in (late or rejections).most_common(1)]
        hold = " It helps to turn hold off in the rules." * self._level.rules.hold
        return "".join(
            f"{rejection.value}. {_ADVICE[rejection]}{hold * (rejection in _WORSE_WITH_HOLD)}"
            for rejection in worst
        )

    @property
    def shortfall(self) -> str:
        """Why it made too few."""
        if self.made == self.levels or not self._rejections:
            return ""
        made = f"Only {self.made} of {self.levels} puzzles were" if self.made else "No puzzle was"
        return f"{made} made in {self._tries:,} tries: {self.obstacle}"

    @property
    def puzzles(self) -> list[Puzzle]:
        """The easiest first."""
        best = sorted(self._puzzles.values(), key=lambda puzzle: not puzzle.needs_gravity)
        return sorted(best[: self.levels], key=lambda puzzle: puzzle.odds)

    def _doc_of(self, puzzle: Puzzle) -> LevelDoc:
        """Cached, since it is slow and the window asks for the pack after each new puzzle."""
        if puzzle.canonical_form not in self._docs:
            self._docs[puzzle.canonical_form] = puzzle_doc(self._template, puzzle)
        return self._docs[puzzle.canonical_form]

    @property
    def pack(self) -> PackDoc:
        template, numbered = self._template, enumerate(self.puzzles, 1)
        levels = tuple(
            self._doc_of(one).changed(name=f"Puzzle {number}") for number, one in numbered
        )
        name = f"{template.name} puzzles" if template.name else "Puzzles"
        pieces = f"{self._pieces} piece{'s' * (self._pieces > 1)}"
        about = f"Each needs {pieces}, and they get harder. Made from seed {self._seed}."
        return PackDoc(name=name, author=template.author, description=about, levels=levels)
