"""The number of cores changes no result."""

import os
import signal
import time
from itertools import product
from pathlib import Path

import pytest

from editor.model.pack.proofs import PackProof
from game.formats.building import to_level
from game.formats.documents import read_data, write_json
from game.formats.sources import read_bundled
from game.jobs.job import Job
from game.jobs.playtests import Playtests
from game.jobs.pool import allowed_processes
from game.jobs.scheduler import Scheduler
from game.puzzles.generator import pack_generator
from game.search.playtest import game_steps
from game.search.prover.queue_trial import QueueTrial
from game.search.prover.solution_count import SolutionCounter
from game.search.shared_work import SHARES, SharedWork
from game.systems import capacity
from tests.support.boards import level_doc
from tests.support.desktop import wait_for
from tests.support.foreign import reading
from tests.support.outside_levels import pentomino_tiling

SQUARE = Path(__file__).parents[1] / "cases" / "faults" / "square-no-corners.txt"
TWO_ROWS = {"goal": {"kind": "rows", "count": 2}, "start_level": 0, "gravity": "row"}


@pytest.fixture(autouse=True)
def helpers_at_once(monkeypatch):
    monkeypatch.setattr(Playtests, "seconds_alone", 0)
    monkeypatch.setattr(SharedWork, "seconds_alone", 0)


def report(monkeypatch, cores):
    monkeypatch.setattr(capacity, "usable_cores", lambda: cores)


def dominoes(queue):
    return level_doc(["##", "#"], "X...", (4, 4), queue=queue, **TWO_ROWS)


def ended(job):
    wait_for(lambda: job.poll() and not job.is_running, "the job")
    assert not job.failure
    return job.work


def test_the_square_without_corners_is_counted_exactly_on_many_cores(monkeypatch):
    report(monkeypatch, 32)
    level = to_level(reading(SQUARE.read_text(), "tiling", "pentominoes").loaded.document)
    found = Scheduler(SolutionCounter(level, SHARES, listed=1)).finish(lambda: True).findings
    assert (found.solutions, found.complete) == (17_360, True)


def test_helpers_do_not_cut_short_a_count_of_tilings():
    level = to_level(read_data(pentomino_tiling(["." * 20] * 3)).document)
    found = ended(Job(SolutionCounter(level, SHARES, most=1, listed=1), processes=3)).findings
    assert (found.solutions, found.complete) == (8, True)


class Watched(Scheduler):
    """Its runner lets every helper start first, or short work would be over without them."""

    def finish(self, keep_going):
        self.poll()
        wait_for(lambda: self.poll() or None not in self._workers.values(), "the helpers")
        return super().finish(keep_going)


QUEUES = list(product((0, 1), repeat=6))
WORKS = {
    "count": (
        lambda: SolutionCounter(to_level(dominoes("AABBA")), SHARES),
        lambda work: work.findings[1:5],
    ),
    "pattern": (lambda: QueueTrial(to_level(dominoes("A")), QUEUES), lambda work: work.results),
    "pack": (
        lambda: PackProof([dominoes(queue) for queue in ("AAAB", "AB", "ABAA", "BBAAB")]),
        lambda work: {number: one.findings[1:5] for number, one in work.proofs.items()},
    ),
    "generate": (
        lambda: pack_generator(read_bundled("classic").document, 2, (2, 3), seed=3),
        lambda work: [write_json(puzzle.doc) for puzzle in work.puzzles],
    ),
    "playtest": (
        lambda: Playtests(game_steps, [to_level(level_doc("tetrominoes"))], range(6), 60),
        lambda work: [work.outcomes()[seed] for seed in range(6)],
    ),
}


@pytest.mark.parametrize(("make", "result"), WORKS.values(), ids=WORKS)
def test_three_processes_find_what_one_does(make, result):
    assert result(Watched(make(), 3).finish(lambda: True)) == result(make().run())


class BadHelpers(SharedWork):
    """Only the runner ever ends a task."""

    tasks = 6

    def __init__(self, dies):
        super().__init__()
        self.runner, self.dies, self.helpers = os.getpid(), dies, set()

    def do(self, task):
        if os.getpid() == self.runner:
            while not self.helpers:
                yield time.sleep(0.005)
            if self.dies:
                os.kill(self.helpers.pop(), signal.SIGTERM)
                self.helpers, self.dies = {None}, False
            return
        yield os.getpid()
        while True:
            yield time.sleep(0.005)

    def take(self, finding):
        self.helpers.add(finding)


@pytest.mark.parametrize("dies", [False, True])
def test_the_runner_waits_for_no_helper(dies):
    assert Scheduler(BadHelpers(dies), 2).finish(lambda: True).finished == set(range(6))


class SlowHelper(SharedWork):
    """The helper never ends a task, and never gives one back."""

    tasks = 8

    def __init__(self):
        super().__init__()
        self.runner, self.order = os.getpid(), []

    def do(self, task):
        if os.getpid() != self.runner:
            time.sleep(600)
        self.order.append(task)
        yield None


def test_a_helper_leaves_the_runner_tasks_of_its_own():
    assert Watched(SlowHelper(), 2).finish(lambda: True).order == [4, 5, 6, 7, 0, 1, 2, 3]


@pytest.mark.parametrize(
    ("cores", "running", "gibibytes", "processes"),
    [(1, 1, 16, 1), (2, 2, 16, 2), (8, 8, 16, 4), (32, 32, 64, 4), (32, 2, 16, 2), (8, 8, 1, 1)],
)
def test_there_are_as_many_processes_as_really_fit(
    monkeypatch, tmp_path, cores, running, gibibytes, processes
):
    report(monkeypatch, cores)
    monkeypatch.setattr(capacity, "_OWN_GROUPS", tmp_path / "none")
    monkeypatch.setattr(capacity, "_running_at_once", lambda threads, _: min(threads, running))
    monkeypatch.setattr("game.jobs.pool.real_memory", lambda: gibibytes << 30)
    memory = SolutionCounter.memory, SolutionCounter.helper_memory
    assert allowed_processes(SharedWork.most_processes, *memory) == processes


@pytest.mark.parametrize(
    ("own", "files"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 1000", "a/cpu.max": "1500 1000", "memory.max": "4096"}),
        (
            "2:cpu,cpuacct:/a\n1:memory:/a",
            {
                "cpu,cpuacct/a/cpu.cfs_quota_us": "-1",
                "cpu,cpuacct/a/cpu.cfs_period_us": "1000",
                "cpu,cpuacct/cpu.cfs_quota_us": "500",
                "cpu,cpuacct/cpu.cfs_period_us": "1000",
                "memory/a/memory.limit_in_bytes": "4096",
            },
        ),
    ],
)
def test_a_container_s_limits_count(monkeypatch, tmp_path, own, files):
    for name, text in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    report(monkeypatch, 32)
    monkeypatch.setattr(capacity, "_GROUPS", tmp_path)
    monkeypatch.setattr(capacity, "_OWN_GROUPS", tmp_path / "own")
    assert (capacity.real_cores(8), capacity.real_memory()) == (1, 4096)


def test_no_more_cores_are_measured_than_there_are():
    assert capacity._running_at_once(2 * os.cpu_count() + 4, 0) <= os.cpu_count() + 1
