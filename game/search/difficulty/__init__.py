"""How hard a puzzle feels: how seldom simulated players of three strengths win it in one try."""

from collections.abc import Generator, Sequence
from math import log10, prod
from typing import NamedTuple, TypeVar, cast

from game.engine.rng import Rng
from game.engine.rules.level import Level
from game.search.difficulty.options import Option, OptionTree
from game.search.difficulty.players import PLAYERS, SimulatedPlayer, chances
from game.search.difficulty.surveys import survey as survey
from game.search.difficulty.surveys import within_a_survey as within_a_survey
from game.search.movegen.line_inputs import Placement
from game.search.prover.solution_count import LISTED, Findings
from game.search.prover.solutions import key_of

T = TypeVar("T")
Wins = Sequence[Sequence[Placement]]

HARDEST = 9
_LEAST_CHANCE = 1 / 10**HARDEST
_NEGLIGIBLE = 1 / 40
"""Of the chance found so far. A line that is less likely than this is not followed."""
_VISITS_A_PIECE, _MOST_VISITS, _TRIES, _LONGEST_TRY = 10, 100, 12, 300
_WORK_OF_TRIES = 12_000


class Rating(NamedTuple):
    chances: tuple[float, ...]
    """That each of the `PLAYERS` wins in one try."""

    @property
    def difficulty(self) -> float:
        """One try in ten wins at 1, and one in a hundred at 2."""
        return abs(round(log10(prod(self.chances)) / len(self.chances), 1))


_Rests = list[tuple[int, ...]]
"""For each known solution that is still open, the keys of the locks that it lacks."""


def _rests_after(option: Option, rests: _Rests) -> _Rests:
    key = option.key
    places = [(rest, rest.index(key)) for rest in rests if key in rest]
    return [rest[:at] + rest[at + 1 :] for rest, at in places]


class Rater:
    """`wins` are some of the level's solutions, or with `is_whole` all of them. The chance of
    playing one of them is worked out, and that of winning otherwise is found by trying."""

    def __init__(self, level: Level, wins: Wins, is_whole: bool) -> None:
        grid, self._is_whole = level.board.grid, is_whole
        self.tree = OptionTree(level, {grid.mask(move.cells) for win in wins for move in win})
        self._known = [tuple(key_of([move]) for move in win) for win in wins]
        self._known_chances: dict[tuple[SimulatedPlayer, Option], list[float]] = {}

    def _chances(self, player: SimulatedPlayer, here: Option) -> list[float]:
        if (key := (player, here)) not in self._known_chances:
            self._known_chances[key] = chances(player, self.tree, self.tree.after(here))
        return self._known_chances[key]

    def by_known_wins(self, player: SimulatedPlayer) -> Generator[None, None, float]:
        tree, total = self.tree, 0.0
        waiting, visits = [(1.0, tree.root, self._known)], 0
        most = min(_MOST_VISITS, _VISITS_A_PIECE * max(map(len, self._known), default=0))
        while waiting and visits < (most if total else 4 * most):
            chance, here, rests = waiting.pop()
            if chance < max(_LEAST_CHANCE, total * _NEGLIGIBLE):
                continue
            visits, options = visits + 1, tree.after(here)
            pairs = zip(self._chances(player, here), options, strict=True)
            keys = {key for rest in rests for key in rest}
            for share, option in sorted(pairs, key=lambda pair: pair[0]):
                if option.key in keys:
                    total += chance * share * option.wins
                    if not option.end:
                        waiting.append((chance * share, option, _rests_after(option, rests)))
            yield None
        return total

    def _by_other_wins(self, player: SimulatedPlayer) -> Generator[None, None, float]:
        tree, rng, wins, tries = self.tree, Rng(0), 0, 0
        most = tree.work + _WORK_OF_TRIES
        while tries < _TRIES and (not tries or tree.work < most):
            here, rests = tree.root, self._known
            for _ in range(_LONGEST_TRY):
                if not (options := tree.after(here)):
                    break
                draw = rng.below(1 << 30) / (1 << 30)
                shares = self._chances(player, here)
                for here, share in zip(options, shares, strict=True):  # noqa: B007
                    if (draw := draw - share) < 0:
                        break
                rests = _rests_after(here, rests)
                yield None
            wins, tries = wins + (here.wins and not rests), tries + 1
        return wins / tries

    def chance_of(self, player: SimulatedPlayer) -> Generator[None, None, float]:
        chance = yield from self.by_known_wins(player)
        if not self._is_whole:
            chance += yield from self._by_other_wins(player)
        return max(_LEAST_CHANCE, min(1, chance))

    def rating(self) -> Generator[None, None, Rating]:
        found = []
        for player in PLAYERS:
            found.append((yield from self.chance_of(player)))
        return Rating(tuple(found))


def rater_for(level: Level, found: Findings, stored: Sequence[Placement] = ()) -> Rater:
    """`stored` is a win that a count that was cut short may have missed."""
    is_whole = found.complete and len(found.listed) == found.solutions
    is_missed = stored and not is_whole and key_of(stored) not in map(key_of, found.listed)
    return Rater(level, [*found.listed, stored] if is_missed else found.listed, is_whole)


def rating_of(
    level: Level,
    stored: Sequence[Placement] = (),
    found: Findings | None = None,
    surveyed: Findings | None = None,
) -> Generator[None, None, Rating | None]:
    """It rests on the stored win and a survey, so that it is the same wherever it is shown. A
    count that has been `found` only saves work, and lends a win where those two have none.
    `surveyed` is what the survey finds, if that is known."""
    if found and found.complete and found.solutions <= 1:
        return (yield from rater_for(level, found).rating()) if found.listed else None
    if not surveyed:
        counter = survey(level)
        if counter.refusal:
            return None
        for _ in within_a_survey(counter):
            if found and found.complete and counter.found == found.solutions <= LISTED:
                break  # With every win known, trying finds no other.
            yield None
        surveyed = counter.findings
    if not (stored or surveyed.listed) and not (stored := found.verdict.moves if found else ()):
        return None
    return (yield from rater_for(level, surveyed, stored).rating())


def finished(steps: Generator[None, None, T]) -> T:
    """The result of work that could have been interrupted."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return cast(T, end.value)
