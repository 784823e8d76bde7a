"""Prove all, and what is known of each level of a pack."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from editor.model.pack.measures import PuzzleMeasure, measures_of
from editor.model.pack.proofs import PackProof, wants_proof
from game.formats.model.level import LevelDoc
from game.jobs.job import Job
from game.jobs.replay_tasks import which_are_proven
from game.jobs.task import Failure, in_worker
from game.language import capitalized, joined, sentences, tr, trn
from game.render import theme
from game.search.prover.solution_count import Findings
from game.text import difficulty
from game.ui.screens.dialogs.progress import await_task
from game.ui.screens.screen import Host
from game.ui.services.pending_task import Pending
from game.ui.toolkit.controls import Do


class Status(NamedTuple):
    text: str
    color: str
    icon: str = ""
    is_doubtful: bool = False


_NOT_PROVEN = Status(tr("Not proven"), theme.WARNING, "help", is_doubtful=True)
_IMPOSSIBLE = Status(tr("Impossible"), theme.ERROR, "error", is_doubtful=True)
_CHECKING = Status(tr("Checking…"), theme.MUTED)
_MEASURED_AT_ONCE = 2


def _about_a_win(found: Findings | None, measure: PuzzleMeasure | None) -> str:
    """Prove all counts further than a measure does."""
    counts = [(measure.is_counted, measure.solutions)] if measure else []
    counts += [(found.complete, found.solutions)] if found and found.shortest else []
    if not counts:
        return tr("Proven")
    is_counted, count = max(counts)
    text = trn("{count} solution", "{count} solutions", count)
    if not is_counted:
        text = trn("{count}+ solutions", "{count}+ solutions", count)
    return joined(" · ", (text, difficulty.label(measure.rating))) if measure else text


class PackProver:
    """`store` is given the levels that have gained a solution, by `id` of the old ones."""

    def __init__(self, host: Host, store: Callable[[dict[int, LevelDoc]], object]) -> None:
        self._host, self._store = host, store
        self.job: Job[PackProof] | None = None
        self._skipped = 0
        self._found: dict[int, tuple[LevelDoc, Findings]] = {}
        """By `id` of the level, which is kept alive so that its `id` is not used again."""
        self._proven: dict[int, tuple[LevelDoc, bool]] = {}
        """Whether its stored solution wins, where a worker has replayed that."""
        self._in_view: dict[int, LevelDoc] = {}
        self._checking: Pending[list[bool]] | None = None
        self._measures: dict[int, tuple[LevelDoc, PuzzleMeasure | None]] = {}
        self._unmeasured: dict[int, LevelDoc] = {}
        """Those that the last frame asked for, with the ones in view first."""
        self._measuring: Pending[list[PuzzleMeasure | None]] | None = None

    def _unchecked(self, levels: Iterable[LevelDoc]) -> list[LevelDoc]:
        return [one for one in levels if one.solution and id(one) not in self._proven]

    def _note(self, levels: Sequence[LevelDoc], proven: Iterable[bool]) -> None:
        self._proven |= {id(one): (one, wins) for one, wins in zip(levels, proven, strict=True)}

    def check(self, levels: Sequence[LevelDoc], then: Do) -> None:
        """Replays every stored solution that has not been."""
        if not (unchecked := self._unchecked(levels)):
            then()
            return

        def done(proven: list[bool]) -> None:
            self._note(unchecked, proven)
            then()

        task = in_worker(partial(which_are_proven, unchecked))
        await_task(self._host, tr("Checking the solutions"), task, done)

    def _check_those_in_view(self) -> None:
        def failed(error: Failure) -> None:
            self._note(levels, [False] * len(levels))

        if not self._checking and (levels := self._unchecked(self._in_view.values())):
            task = in_worker(partial(which_are_proven, levels))
            self._checking = Pending(self._host.ui, task, partial(self._note, levels), failed)
        self._in_view = {}
        if (checking := self._checking) and checking.poll():
            self._checking = None
            checking.deliver()

    def measure(self, level: LevelDoc) -> PuzzleMeasure | None:
        """None until a worker has found it, and for a level that has no winning solution."""
        if id(level) in self._measures:
            return self._measures[id(level)][1]
        if level.solution and wants_proof(level):
            self._unmeasured[id(level)] = level
            self._host.ui.animate()
        return None

    def note_measure(self, level: LevelDoc, measure: PuzzleMeasure | None) -> None:
        self._measures[id(level)] = level, measure

    def _measure_the_next(self) -> None:
        def note(measures: Sequence[PuzzleMeasure | None]) -> None:
            for level, measure in zip(levels, measures, strict=True):
                self.note_measure(level, measure)

        wanted = [one for key, one in self._unmeasured.items() if key not in self._measures]
        if not (self._measuring or self._checking) and (levels := wanted[:_MEASURED_AT_ONCE]):
            task = in_worker(partial(measures_of, levels))
            self._measuring = Pending(
                self._host.ui, task, note, lambda _: note([None] * len(levels))
            )
        self._unmeasured = {}
        if (measuring := self._measuring) and measuring.poll():
            self._measuring = None
            measuring.deliver()

    def close(self) -> None:
        # It leads back to the editor, and a cycle would keep a large pack that is `gc.freeze`d.
        self._store = lambda solved: None
        if self.job:
            self.job.cancel()
        for pending in (self._checking, self._measuring):
            if pending:
                pending.task.cancel()
        self._checking = self._measuring = None

    def start(self, levels: Sequence[LevelDoc]) -> None:
        if wanted := list({id(one): one for one in levels if wants_proof(one)}.values()):
            self.job = Job(PackProof(wanted))
            self._skipped = sum(not wants_proof(one) for one in levels)
        else:
            self._host.warn(tr("No level here has a list of pieces, so there is nothing to prove."))

    def keep_up(self) -> None:
        self._check_those_in_view()
        self._measure_the_next()
        if not (self.job and self.job.poll()):
            return
        work = self.job.work
        for number, found, _ in work.proofs.values():
            self._found[id(work.levels[number])] = work.levels[number], found
        self._host.ui.animate()
        if not self.job.is_running:
            self.stop()

    def stop(self) -> None:
        """The wins that it has found become the solutions of the levels that have none."""
        job, self.job = self.job, None
        if not job:
            return
        job.cancel()
        solved, levels = {}, job.work.levels
        for number, found, solution in job.work.proofs.values():
            if solution and not self._is_proven(old := levels[number]):
                solved[id(old)] = new = old.changed(solution=solution)
                self._found[id(new)] = new, found
                self._note([new], [True])
        if solved:
            self._store(solved)
        statuses = [self.status(solved.get(id(one), one)) for one in levels]
        proven = sum(not one.is_doubtful for one in statuses)
        impossible = statuses.count(_IMPOSSIBLE)
        news = sentences(
            trn(
                "Proven: {proven} of {count} level.",
                "Proven: {proven} of {count} levels.",
                len(levels),
                proven=proven,
            ),
            tr("Impossible: {number}.", number=impossible) if impossible else "",
            tr("With random pieces: {number}.", number=self._skipped) if self._skipped else "",
            capitalized(job.failure),
        )
        (self._host.tell if proven == len(levels) else self._host.warn)(news)

    def _is_proven(self, level: LevelDoc) -> bool:
        return id(level) in self._proven and self._proven[id(level)][1]

    def status(self, level: LevelDoc) -> Status:
        if self._unchecked([level]):
            self._in_view[id(level)] = level
            self._host.ui.animate()
            return _CHECKING
        found = self._found[id(level)][1] if id(level) in self._found else None
        is_new_win = found and found.shortest and not level.solution and self.job
        if is_new_win or self._is_proven(level):
            return Status(_about_a_win(found, self.measure(level)), theme.ACCENT, "tick")
        if found and found.verdict.result == "impossible":
            return _IMPOSSIBLE
        if found:
            cause = found.verdict.note or tr("it depends on chance")
            return _NOT_PROVEN._replace(text=tr("Unknown: {cause}", cause=cause))
        return _NOT_PROVEN if wants_proof(level) else Status("", theme.MUTED)
