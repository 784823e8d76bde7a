"""Prove all, and what is known of each level of a pack."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from editor.model.pack_proofs import PackProof, is_proven, wants_proof
from game.formats.model.level import LevelDoc
from game.jobs.job import Job
from game.render import findings, theme, words
from game.search.survey import Findings
from game.ui.screens.screen import Host


class Status(NamedTuple):
    text: str
    color: str
    icon: str = ""
    is_doubtful: bool = False


_NOT_PROVEN = Status("Not proven", theme.WARNING, "help", is_doubtful=True)
_IMPOSSIBLE = Status("Impossible", theme.ERROR, "error", is_doubtful=True)


class PackProving:
    """`store` is given the levels that have gained a solution, by the identity of the old ones."""

    def __init__(self, host: Host, store: Callable[[dict[int, LevelDoc]], object]) -> None:
        self._host, self._store = host, store
        self.job: Job[PackProof] | None = None
        self._taken = self._skipped = 0
        self._found: dict[int, tuple[LevelDoc, Findings]] = {}
        """By identity. The level is kept, so that no other can come to have it."""
        self._proven: dict[int, tuple[LevelDoc, bool]] = {}

    def start(self, levels: Sequence[LevelDoc]) -> None:
        if wanted := list({id(one): one for one in levels if wants_proof(one)}.values()):
            self.job, self._taken = Job(PackProof(wanted)), 0
            self._skipped = sum(not wants_proof(one) for one in levels)
        else:
            self._host.warn("No level here has a fixed queue, so there is nothing to prove.")

    def keep_up(self) -> None:
        if not (self.job and self.job.poll()):
            return
        work = self.job.work
        for number, found, _ in work.standings[self._taken :]:
            self._found[id(work.levels[number])] = work.levels[number], found
        self._taken = len(work.standings)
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
        for number, found, solution in job.work.standings:
            if solution and not self._is_proven(old := levels[number]):
                solved[id(old)] = new = old.changed(solution=solution)
                self._found[id(new)] = new, found
        if solved:
            self._store(solved)
        statuses = [self.status(solved.get(id(one), one)) for one in levels]
        proven = sum(not one.is_doubtful for one in statuses)
        impossible = statuses.count(_IMPOSSIBLE)
        news = f"Proven: {proven} of {words.counted(len(levels), 'level')}."
        news += f" Impossible: {impossible}." * bool(impossible)
        news += f" Without a queue: {self._skipped}." * bool(self._skipped)
        news += f" {job.failure.capitalize()}"
        (self._host.tell if proven == len(levels) else self._host.warn)(news.strip())

    def _is_proven(self, level: LevelDoc) -> bool:
        if id(level) not in self._proven:
            self._proven[id(level)] = level, is_proven(level)
        return self._proven[id(level)][1]

    def status(self, level: LevelDoc) -> Status:
        found = self._found[id(level)][1] if id(level) in self._found else None
        if found and found.difficulty is not None and not level.solution and self.job:
            return Status(findings.in_short(found), theme.ACCENT, "tick")
        if self._is_proven(level):
            return Status(
                findings.in_short(found) if found and found.shortest else "Proven",
                theme.ACCENT,
                "tick",
            )
        if found and found.verdict.result == "impossible":
            return _IMPOSSIBLE
        if found:
            return _NOT_PROVEN._replace(text=f"Unknown: {found.verdict.note or 'fix its seed'}")
        return _NOT_PROVEN if wants_proof(level) else Status("", theme.MUTED)
