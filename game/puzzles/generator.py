"""Packs of puzzles from a seed. Tries are numbered, and judged in that order whichever process
makes them and whenever, and every limit is one of work. So a seed gives one pack everywhere."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple, Protocol

from game.formats import limits
from game.formats.checks.goal_flaws import flaw_of
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.problems import BadInputError
from game.language import sentences, shown, tr, trn
from game.puzzles.briefs import Brief, briefs_for, motif_for, tier_of
from game.puzzles.candidates import Puzzle, Rejection
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.selection import best_puzzle
from game.puzzles.setting import PuzzleSetting
from game.puzzles.templates import Source
from game.search.difficulty import HARDEST
from game.search.ideas import Motif
from game.search.shared_work import LITTLE_MEMORY, SharedWork

_ROUNDS = 4
"""Tries for each puzzle. A later one is made only if the earlier gave none, or a copy."""
_LAG = 3
"""Briefs between two tries for one, so that it is known by then whether the second is needed."""
_MOST_FAILURES_IN_A_ROW = 3
_LONG = 6
"""Pieces. A harder puzzle gets no more than this, unless it has them already."""
_ADVICE = {
    Rejection.NO_WIN: tr("Try other shapes, a larger well or another goal."),
    Rejection.SHORTER: tr("Try fewer pieces, or a goal that asks for more."),
    Rejection.WRONG_WAY: tr("Try again, or start from another puzzle."),
    Rejection.COPY: tr("Try more pieces, more shapes or a larger well."),
}


class HasForm(Protocol):
    @property
    def canonical_form(self) -> Hashable: ...


class _Try(NamedTuple):
    number: int
    outcome: Puzzle | Rejection


def _setting_for(source: Source, pieces: int) -> PuzzleSetting:
    if isinstance(source, LevelDoc) and not source.mode_traits.has_grid:
        raise BadInputError(tr("a tower has no grid to set puzzles on"))
    if not 1 <= pieces <= limits.PUZZLE_PIECES:
        raise BadInputError(
            trn(
                "a made puzzle has from 1 to {count} piece",
                "a made puzzle has from 1 to {count} pieces",
                limits.PUZZLE_PIECES,
            )
        )
    setting = PuzzleSetting(source, pieces)
    for aim in setting.aims:
        if flaw := flaw_of(aim, setting.rules):
            raise BadInputError(flaw)
    return setting


class PuzzleGenerator(SharedWork):
    """A puzzle for each brief, and no copy of one of the `others`."""

    seconds_alone = 0.2
    memory = LITTLE_MEMORY

    def __init__(
        self, source: Source, briefs: Sequence[Brief], seed: int, others: Sequence[HasForm] = ()
    ) -> None:
        super().__init__()
        self._source, self.briefs, self.seed, self._others = source, briefs, seed, others
        self._setting = cache(partial(_setting_for, source))
        tries = product(range(_ROUNDS), range(len(briefs)))
        self._tries = sorted(tries, key=lambda one: one[1] + _LAG * one[0])
        """For each task: how many tries came before it, and the number of its brief."""
        self._waiting: dict[int, Puzzle | Rejection] = {}
        self._made: dict[int, Puzzle] = {}
        """By the number of the brief."""
        self._judged = self._failures = 0
        self._obstacle = Rejection.NO_WIN

    def __reduce__(self) -> tuple[Any, ...]:
        return PuzzleGenerator, (self._source, self.briefs, self.seed, self._others)

    @property
    def levels(self) -> int:
        return len(self.briefs)

    @property
    def tasks(self) -> int:
        return len(self._tries)

    def wants(self, task: int) -> bool:
        return task >= self._judged and self._tries[task][1] not in self._made

    @property
    def may_be_shared(self) -> bool:
        return self.levels > 1

    def do(self, task: int) -> Iterator[_Try | None]:
        again, number = self._tries[task]
        brief, taken = self.briefs[number], {one.canonical_form for one in self._others}
        setting = self._setting(brief.pieces)
        if again:  # It asks for less each time.
            motif = motif_for(setting, tier_of(0), brief.pieces, ())
            brief = brief._replace(motif=motif, shapes=brief.shapes[again - 1 :], reacts=False)
        rng = SeededRandom(self.seed, again * self.levels + number)
        yield _Try(task, (yield from best_puzzle(setting, brief, rng, taken)))

    def take(self, finding: Any) -> None:
        self._waiting[finding.number] = finding.outcome
        while not self.is_settled and (
            self._judged in self._waiting or not self.wants(self._judged)
        ):
            if self.wants(self._judged):
                self._judge(self._tries[self._judged][1], self._waiting.pop(self._judged))
            self._judged += 1

    def _judge(self, number: int, outcome: Puzzle | Rejection) -> None:
        forms = (one.canonical_form for one in self._made.values())
        if isinstance(outcome, Puzzle) and outcome.canonical_form not in forms:
            self._made[number], self._failures = outcome, 0
        else:
            self._obstacle = outcome if isinstance(outcome, Rejection) else Rejection.COPY
            self._failures += isinstance(outcome, Rejection) and not self._made

    @property
    def is_settled(self) -> bool:
        is_hopeless = self._failures >= _MOST_FAILURES_IN_A_ROW
        return self.made == self.levels or self._judged == self.tasks or is_hopeless

    @property
    def made(self) -> int:
        return len(self._made)

    @property
    def progress(self) -> float:
        return self.made / self.levels

    @property
    def shortfall(self) -> str:
        """Why it made too few."""
        if self.made == self.levels or not self.is_settled:
            return ""
        cause = self._obstacle.value
        said = tr("No puzzle was made: {cause}.", cause=cause)
        if self.made:
            said = tr(
                "Only {made} of {wanted} puzzles were made: {cause}.",
                made=self.made,
                wanted=self.levels,
                cause=cause,
            )
        return sentences(said, _ADVICE[self._obstacle])

    @property
    def puzzles(self) -> list[Puzzle]:
        return in_order([self._made[number] for number in sorted(self._made)])


def in_order(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """The shortest first, and among those the easiest."""
    return sorted(puzzles, key=lambda one: (one.brief.pieces, one.rating.difficulty))


def pack_generator(
    source: Source, levels: int, pieces: tuple[int, int], seed: int
) -> PuzzleGenerator:
    """For a pack that grows from the first number of pieces to the second. It raises
    `BadInputError` at once for what can never work."""
    if levels > limits.PACK_LEVELS:
        raise BadInputError(
            trn(
                "a pack holds at most {count} level",
                "a pack holds at most {count} levels",
                limits.PACK_LEVELS,
            )
        )
    if pieces[0] > pieces[1]:
        raise BadInputError(
            tr(
                "a pack grows, so give the smaller number first: {least}-{most}",
                least=pieces[1],
                most=pieces[0],
            )
        )
    _setting_for(source, pieces[0])
    briefs = briefs_for(_setting_for(source, pieces[1]), levels, pieces, seed)
    return PuzzleGenerator(source, briefs, seed)


def single_generator(
    source: Source, pieces: int, difficulty: float, seed: int, motif: Motif | None = None
) -> PuzzleGenerator:
    """For one puzzle of about that difficulty. Without a `motif`, the seed chooses one."""
    setting, tenths = _setting_for(source, pieces), round(10 * difficulty)
    used: list[Motif] = []
    for _ in range(1 + SeededRandom(seed, -1).below(len(Motif))):
        used.append(motif_for(setting, tier_of(tenths), pieces, used))
    brief = Brief(pieces, tier_of(tenths), tenths, motif or used[-1], (), setting.has_reactions)
    return PuzzleGenerator(source, [brief], seed)


def variant_generator(
    source: Source, like: Puzzle, step: int, seed: int, others: Sequence[HasForm]
) -> PuzzleGenerator:
    """For another puzzle with the same idea. A `step` of -1 asks for an easier one, and 1 for a
    harder. `others` are the puzzles that the designer has."""
    was, brief = round(10 * like.rating.difficulty), like.brief
    pieces, tenths, bounds = brief.pieces, was, {}
    if step < 0:
        pieces, tenths = max(1, pieces - (pieces > 2 or was < 3)), max(0, was // 2 - 1)
        bounds = {"most": max(0, was - 1 - was // 4)}
    elif step > 0:
        pieces, tenths, bounds = (
            pieces + (pieces < _LONG),
            was + 9,
            {"least": min(was + 3, 10 * HARDEST)},
        )
    due = brief.shapes[: pieces - 1]
    brief = Brief(pieces, tier_of(tenths), tenths, like.idea.motif, due, brief.reacts, **bounds)
    return PuzzleGenerator(source, [brief], seed, [like, *others])


def pack_doc(source: Source, levels: Sequence[LevelDoc]) -> PackDoc:
    """Its words become the designer's own, so the editor gets them in the window's language."""
    name = shown(tr("{name} puzzles", name=source.name) if source.name else tr("Puzzles"))
    about = shown(tr("Each has one idea, which its first hint tells. They get harder."))
    return PackDoc(name=name, author=source.author, description=about, levels=tuple(levels))
