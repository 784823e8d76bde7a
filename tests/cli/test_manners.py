"""The command line among other programs: files, pipes, logs and signals."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from tests.support.boards import SAMPLE
from tests.support.command import blockfall
from tests.support.desktop import COMMAND, wait_for
from tests.support.processes import is_running, workers_of


@pytest.fixture
def level(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(SAMPLE))
    return tmp_path / "a.json"


def test_a_source_is_not_replaced_by_a_lossy_form_under_any_name(level, tmp_path):
    before, link = level.read_bytes(), tmp_path / "link.txt"
    # On Windows a symbolic link takes a privilege.
    (link.hardlink_to if sys.platform == "win32" else link.symlink_to)(level)
    for target in (level, link):
        status, _, err = blockfall("convert", level, "--to", "fumen", "-o", target)
        assert (status, "it is the source" in err) == (1, True)
    with level.open() as given:
        command = [COMMAND, "convert", "-", "--to", "fumen", "-o", level]
        assert subprocess.run(command, stdin=given, capture_output=True).returncode == 1
    assert level.read_bytes() == before
    assert blockfall("convert", level, "--to", "json", "-o", level)[0] == 0


def test_a_folder_or_a_read_only_file_is_no_output(level, tmp_path):
    status, _, err = blockfall("convert", level, "--to", "code", "-o", f"{tmp_path}/newdir/")
    assert (status, "names a folder" in err, (tmp_path / "newdir").exists()) == (1, True, False)
    level.chmod(0o444)
    status, _, err = blockfall("convert", "pairs", "--to", "json", "-o", level)
    assert (status, "read-only" in err, json.loads(level.read_text())) == (1, True, SAMPLE)


def test_solve_names_an_endless_level_of_a_pack_and_goes_on():
    pack = json.dumps({"levels": [SAMPLE, {"name": "For ever"}, SAMPLE]})
    status, out, err = blockfall("solve", "-", "--json", given=pack)
    results = [json.loads(line)["result"] for line in out.splitlines()]
    assert (status, results, "For ever: error" in err) == (1, ["solved", "unknown", "solved"], True)


def test_a_closed_pipe_is_quiet_and_no_success(level):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [COMMAND, "solve", level, "nofile"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_log_gets_no_progress_bar():
    status, _, err = blockfall("playtest", "classic", "--games", 1, "--pieces", 5)
    assert (status, err) == (0, "")


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@on_linux
@pytest.mark.parametrize("delay", [0, 0.08])
def test_ctrl_c_as_the_workers_start_is_quiet(delay):
    command = [COMMAND, "playtest", "classic", "--pieces", "999999"]
    # A shell's background job inherits an ignored Ctrl+C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"stderr": subprocess.PIPE, "start_new_session": True, "preexec_fn": heed}
    with subprocess.Popen(command, **options) as process:
        try:
            wait_for(lambda: workers_of(process.pid), "a worker")
            time.sleep(delay)
            os.killpg(process.pid, signal.SIGINT)
            assert (process.communicate(timeout=40)[1], process.returncode) == (b"", 130)
        finally:
            process.kill()


@on_linux
def test_busy_workers_end_with_a_killed_parent(tmp_path):
    """The work here never ends and never looks at its line, so only the watch can end it."""
    (tmp_path / "busy.py").write_text(
        "import time\n"
        "from game.jobs.pool import Worker\n"
        "def spin(line):\n"
        "    print('busy', flush=True)\n"
        "    while True: pass\n"
        "if __name__ == '__main__':\n"
        "    worker = Worker(spin)\n"
        "    time.sleep(60)\n"
    )
    with subprocess.Popen([sys.executable, tmp_path / "busy.py"], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        [worker] = workers_of(parent.pid)
        parent.kill()
    try:
        wait_for(lambda: not is_running(worker), "the worker to end")
    finally:
        if is_running(worker):
            os.kill(worker, signal.SIGKILL)
