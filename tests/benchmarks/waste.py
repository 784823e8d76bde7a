"""Processor time while nothing happens, and workers that outlive the game.

Idle time is that of the real program and its workers, muted, over 10 seconds that begin 5 seconds
after the last input.
"""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from game.formats.documents import write_json
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import ms, user_at_the_menu
from tests.support.boards import SAMPLE, level_doc
from tests.support.desktop import COMMAND, Program, virtual_display, wait_for
from tests.support.processes import is_running, workers_of

IDLE_SHARE, WORKERS_GONE = 0.05, 2.0
SETTLING, IDLE_SECONDS = 5, 10


def processor_seconds(pid: int) -> float:
    total = 0
    for one in (pid, *workers_of(pid)):
        total += sum(map(int, Path(f"/proc/{one}/stat").read_text().rsplit(")")[-1].split()[11:13]))
    return total / os.sysconf("SC_CLK_TCK")


def busy_share(program: Program) -> float:
    sleep(SETTLING)
    before = processor_seconds(program.process.pid)
    sleep(IDLE_SECONDS)
    return (processor_seconds(program.process.pid) - before) / IDLE_SECONDS


def idle_rows(boxes) -> list[Row]:
    with virtual_display() as display, TemporaryDirectory() as home:
        Path(home, "levels").mkdir()
        for number in range(1000):
            Path(home, f"levels/{number}.json").write_text(json.dumps(SAMPLE))
        with Program(display, home, "--mute", BLOCKFALL_HOME=home) as program:
            program.keys("Escape")  # Past the welcome.
            playing, shares = busy_share(program), {}
            program.click(boxes["editor"])
            shares["the editor"] = busy_share(program)
            program.keys("3")
            shares["the editor's Rules tab"] = busy_share(program)
            program.keys("Escape")
            program.click(boxes["library"])
            shares["a library of 1,000 levels"] = busy_share(program)
            program.keys("Escape")
            program.xdotool("windowunmap", program.id)
            shares["a minimised menu"] = busy_share(program)
    baseline = f"{playing:.0%} for the menu with its bot"
    return [
        Row(
            f"Idle in {place}",
            f"{share:.1%} of a core",
            baseline,
            f"{share / playing:.2f} times",
            f"under {IDLE_SHARE:.0%}",
            share < IDLE_SHARE,
        )
        for place, share in shares.items()
    ]


def worker_row() -> Row:
    level = level_doc("pentominoes", size=(40, 80), clear="groups", match=40)
    command = [COMMAND, "playtest", "-", "--fairness"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        process.stdin.write(write_json(level).encode())
        process.stdin.close()
        wait_for(lambda: workers_of(process.pid), "a worker")
        sleep(3)
        workers = workers_of(process.pid)
        process.kill()
    start = monotonic()
    wait_for(lambda: not any(map(is_running, workers)), "the workers")
    seconds = monotonic() - start
    return Row(
        f"Until {len(workers)} workers of a killed playtest on 40 by 80 are gone",
        ms(seconds),
        target=f"{WORKERS_GONE:g} s",
        met=bool(workers) and seconds <= WORKERS_GONE,
    )


def report() -> list[Row]:
    with user_at_the_menu() as user:
        boxes = {name: user.box(name) for name in ("editor", "library")}
        user.app.shut_down()
    return [*idle_rows(boxes), worker_row()]
