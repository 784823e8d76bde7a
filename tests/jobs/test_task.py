import multiprocessing
import os
import signal
import time
from functools import partial
from multiprocessing import active_children
from threading import Event

import pytest

from game.formats.problems import BadInputError
from game.formats.sources import read_text
from game.jobs.pool import Worker
from game.jobs.task import Task, in_turns, in_worker, report, writing
from tests.support.desktop import wait_for


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(Task, "patience", 0)


def outcome(task):
    task.wait()
    return task.result()


def hang():
    report(float(os.getpid()))
    time.sleep(600)


def is_gone(pid):
    return all(child.pid != pid for child in multiprocessing.active_children())


def test_a_call_is_made_in_another_process_which_is_used_again():
    first, second = (outcome(in_worker(os.getpid)) for _ in range(2))
    assert os.getpid() != first == second


def send_pid(pipe):
    pipe.send(os.getpid())


def test_long_work_takes_an_idle_process_but_never_the_last():
    brief = [Worker(send_pid, is_brief=True) for _ in range(2)]
    first, second = (worker.receive(30) for worker in brief)
    for worker in brief:
        worker.release()
    long = [Worker(send_pid) for _ in range(2)]
    taken, started = (worker.receive(30) for worker in long)
    for worker in long:
        worker.cancel()
    assert taken == second and started not in (None, first, second)
    assert outcome(in_worker(os.getpid)) == first


def test_an_idle_process_that_was_killed_is_not_handed_out():
    os.kill(pid := outcome(in_worker(os.getpid)), signal.SIGTERM)
    wait_for(lambda: all(child.pid != pid for child in active_children()), "its end")
    assert outcome(in_worker(os.getpid)) != pid


def test_a_refusal_comes_back_whole_and_a_fault_with_its_traceback():
    with pytest.raises(BadInputError, match=r"well\.width"):
        outcome(in_worker(partial(read_text, '{"well": {"width": 99}}')))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        outcome(in_worker(partial(divmod, 1, 0)))
    with pytest.raises(OSError, match="not enough memory"):
        outcome(in_worker(partial(bytes, 2**60)))


def test_cancel_ends_the_process_and_writes_nothing():
    task = writing(hang, pytest.fail)
    pid = int(wait_for(lambda: task.share, "progress"))
    assert task.cancel()
    task.wait()
    wait_for(lambda: is_gone(pid), "the worker's end")


def test_a_worker_that_is_killed_is_reported_and_replaced():
    task = in_worker(hang)
    os.kill(int(wait_for(lambda: task.share, "progress")), signal.SIGTERM)
    with pytest.raises(OSError, match="stopped unexpectedly"):
        outcome(task)
    assert outcome(in_worker(partial(abs, -1))) == 1


def test_writing_that_has_begun_is_finished():
    begun, go_on = Event(), Event()
    task = writing(partial(abs, -1), lambda one: (begun.set(), go_on.wait(), one)[2])
    begun.wait()
    assert (task.can_be_cancelled, task.cancel()) == (False, False)
    go_on.set()
    assert outcome(task) == 1


def test_a_large_result_is_unpacked_only_in_its_turn():
    task = in_worker(partial(list, range(500_000)))
    wait_for(lambda: task._wants_turn, "the result")
    assert not task.is_done
    wait_for(lambda: task.poll(1), "its turns")
    assert task.result() == [*range(500_000)]


def test_work_in_turns_goes_on_only_while_it_is_waited_for():
    steps = []

    def endless():
        while True:
            steps.append(1)

    task = in_turns(endless)
    wait_for(lambda: task._wants_turn, "its first stop")
    before = len(steps)
    wait_for(lambda: task.poll(0.01) or len(steps) > before, "a turn")
    assert task.cancel()
    wait_for(lambda: task.is_done, "its end")
