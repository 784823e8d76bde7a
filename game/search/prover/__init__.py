"""Proving that a level with a fixed queue can be won, or that it cannot."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from game.engine.match import Match
from game.engine.play.play import Play
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.language import tr
from game.search.movegen.drop_points import at_most, drops_matter, on_its_route
from game.search.movegen.line_inputs import Placement, inputs_for
from game.search.prover.refusals import NO_GOAL as NO_GOAL
from game.search.prover.refusals import has_no_goal as has_no_goal
from game.search.prover.refusals import why_undecidable, why_unsearchable, why_up_to_the_clock
from game.search.prover.refusals import why_unprovable as why_unprovable
from game.search.prover.round import Findings, Lines, Round
from game.search.prover.rounds import rounds_for
from game.search.prover.solutions import key_of_line
from game.search.prover.successors import Line, MoveGenerator, Search, placements_in
from game.search.shared_work import LITTLE_MEMORY, SharedWork

TOO_FAST = tr("no win that was found survives the level's speed and clock")
OUT_OF_TIME = tr("time ran out")
_BY_DROPS = tr("a win would hang on the last few points for dropping")
_STEPS_BEFORE_GUESSING = 60
_STEPS_FOR_EACH_GUESS = 3
_LEAST_ADVANCE = 0.01
_REPLAYING = 300
"""The work of playing one move by keys."""


class Verdict(NamedTuple):
    result: str
    """solved, impossible or unknown."""
    moves: list[Placement] = []  # noqa: RUF012 - never changed
    recording: Recording | None = None
    """Inputs that have won the real game."""
    note: str = ""


def is_timed(level: Level) -> bool:
    return any(
        part.time_limit or (part.rules.start_level and not part.rules.hovers)
        for part in (level, *level.parts)
    )


class Win(NamedTuple):
    key: int
    """Of its solution."""
    length: int
    moves: list[Placement] | None = None
    recording: Recording | None = None
    doubt: str = ""
    """Why it may be no win in the real game."""


class _Share(NamedTuple):
    """A part of one round's first moves."""

    round: int
    number: int
    of: int


class _Advance(NamedTuple):
    task: int
    progress: float


def _guesses(start: Play, movegen: MoveGenerator) -> Search:
    # It loads the bot, which short searches never need.
    from game.search.prover.win_beam import guesses

    yield from guesses(start, movegen)


class ProofSearch(SharedWork):
    """The search for one win: of a level, or of a game in progress from a piece that can move.
    Each round is split into `shares` tasks. `watchable` affects only the recording's pace."""

    short_first = False
    helper_memory = LITTLE_MEMORY
    may_guess = True
    """Guesses use the bot's weights. The generator and surveys turn them off, and the batch's
    shortcuts with them, so that tuning changes neither a seed's puzzles nor a difficulty."""

    def __init__(self, subject: Level | Match, shares: int = 1, watchable: bool = True) -> None:
        super().__init__()
        self.level = level = subject if isinstance(subject, Level) else subject.level
        self._subject, self.shares, self._watchable = subject, shares, watchable
        if isinstance(subject, Level):
            self.refusal = why_unprovable(level) or why_undecidable(level)
        else:  # A hint is no proof. Without a goal, it shows how to last to the end.
            self.refusal = why_unsearchable(level)
        self.best: Win | None = None
        self.doubts: dict[int, str] = {}
        """By the key of the solution."""
        self._given: set[int] = set()
        self._steps = self._real_rounds = 0
        self._guesses: Search | None = None
        self._round: Round | None = None
        self._advances: dict[int, float] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._subject, self.shares, self._watchable)

    @cached_property
    def match(self) -> Match:
        return Match(self._subject) if isinstance(self._subject, Level) else self._subject

    @cached_property
    def _movegen(self) -> MoveGenerator:
        return MoveGenerator(self.level, on_its_route if drops_matter(self.level) else None)

    @cached_property
    def rounds(self) -> list[Round]:
        if self.refusal or self.match.games[0].play.end:
            return []
        start = self.match.games[0].play.lean_copy()
        rounds = list(rounds_for(start, self._movegen, self.short_first))
        self._real_rounds = len(rounds)
        if drops_matter(self.level):
            rounds += rounds_for(start, MoveGenerator(self.level, at_most), False)
        return rounds

    @cached_property
    def plan(self) -> list[_Share]:
        """One for each task."""
        split = enumerate(min(self.shares, one.most_shares) for one in self.rounds)
        return [
            _Share(number, share, shares) for number, shares in split for share in range(shares)
        ]

    @property
    def tasks(self) -> int:
        return len(self.plan)

    @property
    def progress(self) -> float:
        """Each round counts by its size, which a quick attempt does not have."""
        done = whole = 0.0
        for task, (number, _, shares) in enumerate(self.plan):
            one = self.rounds[number]
            size = (1 if one.is_partial else one.lines) / shares
            done += size * (1 if task in self.finished else self._advances.get(task, 0))
            whole += size
        return done / whole if whole else 0

    def do(self, task: int) -> Iterator[Any]:
        number, share, shares = self.plan[task]
        one = self.rounds[number]
        if self._round and self._round is not one:
            self._round.rest()
        self._round = one
        if self.may_guess and not task and not self.rounds[-1].is_quick:
            self._guesses = _guesses(one.start, self._movegen)
        one.progress = told = 0.0
        one.needs_one_win = self.may_guess and not self.short_first
        one.takes_shortcuts = self.may_guess
        lines = one.wins(share, shares, self.memory)
        for line in lines if one.is_partial else self._with_guesses(lines):
            if not line:
                if one.progress >= told + _LEAST_ADVANCE:
                    yield _Advance(task, told := one.progress)
                yield None
            elif isinstance(line, Lines):
                yield from self._each_of(line, one)
            elif (key := key_of_line(line)) not in self._given:
                yield self._checked(line, key, one, number >= self._real_rounds)

    def _each_of(self, lines: Lines, found_by: Round) -> Iterator[Any]:
        for number, key in enumerate(lines.keys):
            if key not in self._given:
                yield self._checked(lines.line_of(number), key, found_by, False)
                yield from self._movegen.meter.pauses()

    def _with_guesses(self, lines: Findings) -> Findings:
        for line in lines:
            yield line
            self._steps += not line
            is_due = (
                self._steps > _STEPS_BEFORE_GUESSING and not self._steps % _STEPS_FOR_EACH_GUESS
            )
            if is_due and self._guesses and not (line or self._given):
                yield next(self._guesses)

    def _checked(self, line: Line, key: int, found_by: Round, has_most_points: bool) -> Win:
        moves = placements_in(found_by.in_order(line))
        self._movegen.meter.work += _REPLAYING * len(moves)
        if not (recording := inputs_for(self.match, moves, self._watchable)):
            return Win(key, len(moves), doubt=_BY_DROPS if has_most_points else TOO_FAST)
        self._given.add(key)
        return Win(key, len(moves), moves, recording)

    def take(self, finding: Any) -> None:
        if isinstance(finding, _Advance):
            earlier = self._advances.get(finding.task, 0)
            self._advances[finding.task] = max(earlier, finding.progress)
        elif finding.doubt:
            self.doubts.setdefault(finding.key, finding.doubt)
        elif finding.recording and (not self.best or finding.length < self.best.length):
            self.best = finding

    @property
    def is_settled(self) -> bool:
        return self.best is not None

    @property
    def doubt(self) -> str:
        """Why there may be wins that a whole search does not find."""
        if by_the_clock := why_up_to_the_clock(self.level):  # Only a hint gets this far.
            return by_the_clock
        if self.doubts:
            return min(self.doubts.values(), key=lambda doubt: doubt != TOO_FAST)
        if _can_be_waited_out(self.level):
            return TOO_FAST
        return _BY_DROPS if _can_have_too_many_points(self.level) else ""

    def has_searched(self, fewer_than: float = float("inf")) -> bool:
        """Whether every win of fewer pieces has been looked for."""
        unfinished = (share for task, share in enumerate(self.plan) if task not in self.finished)
        rounds = (self.rounds[share.round] for share in unfinished)
        return all(one.is_partial or one.fewest >= fewer_than for one in rounds)

    @property
    def verdict(self) -> Verdict:
        if self.best and self.best.moves:
            return Verdict("solved", self.best.moves, self.best.recording)
        is_whole = self.has_searched()
        note = self.refusal or (self.doubt if is_whole or self.doubts else OUT_OF_TIME)
        return Verdict("unknown", note=note) if note else Verdict("impossible")


class LineSearch(ProofSearch):
    """In one process. Without a clock, keys can play whatever the search can, so it makes no
    recording."""

    line: Line | None = None
    least = 0
    """Wins of fewer pieces are passed over."""

    def _each_of(self, lines: Lines, found_by: Round) -> Iterator[Any]:
        return super()._each_of(lines, found_by) if lines.length >= self.least else iter(())

    def _checked(self, line: Line, key: int, found_by: Round, has_most_points: bool) -> Win:
        if len(line.steps()) < self.least:
            return Win(key, 0)
        if has_most_points or is_timed(self.level):
            return super()._checked(line, key, found_by, has_most_points)
        self.line = found_by.in_order(line)
        return Win(key, len(line.steps()))

    @property
    def is_settled(self) -> bool:
        return bool(self.best or self.line)

    @property
    def result(self) -> str:
        return "solved" if self.line else self.verdict.result


def prove(level: Level, keep_going: Callable[[], bool], *, watchable: bool = True) -> Verdict:
    """Searches in this process, until `keep_going` says no."""
    return ProofSearch(level, watchable=watchable).run(keep_going).verdict


def _can_be_waited_out(level: Level) -> bool:
    """An endless level or stage with a time limit is also finished by waiting."""
    in_a_part = any(part.time_limit and part.goals.is_open_ended for part in level.parts)
    return in_a_part or bool(level.time_limit and level.is_open_ended)


def _can_have_too_many_points(level: Level) -> bool:
    """More points for dropping can only help, unless a score must be exact, ends a stage or
    loses."""
    scored = (goal for part in level.parts for goal in part.goals if "score" in goal.traits.reads)
    can_hurt = level.stages or "score" in level.fails.reads or any(goal.exact for goal in scored)
    return drops_matter(level) and bool(can_hurt)
