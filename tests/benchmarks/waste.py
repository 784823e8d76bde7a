"""Processor time while nothing happens, the longest frame beside large files, and workers
that outlive the game."""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from game.formats import bundled
from game.formats.documents import read_data, write_json
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import FRAME, frame, ms, user_at_the_menu
from tests.support.boards import SAMPLE, level_doc
from tests.support.desktop import COMMAND, Program, virtual_display, wait_for
from tests.support.processes import is_running, workers_of
from tests.support.records import solve

IDLE_SHARE, LONGEST_FRAME, WORKERS_GONE = 0.05, 0.1, 2.0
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


def longest_frame(user, act, is_done) -> float:
    times = [frame(user, act).whole]
    while not is_done() or len(times) < 10:
        assert len(times) < 3600, "what it waits for never came"
        times.append(frame(user).whole)
        sleep(max(0, FRAME - times[-1]))
    return max(times)


def stock(user) -> float:
    """Gives the seconds that reading the pack takes in one go."""
    root, levels = user.app.library.root, [SAMPLE | {"seed": n} for n in range(1000)]
    solve(user.app.library, "any")
    (root / "packs").mkdir()
    (root / "packs/big.json").write_text(write_json(read_data({"levels": levels}).document))
    start = monotonic()
    read_data(json.loads((root / "packs/big.json").read_text()))
    return monotonic() - start


def frame_rows(user) -> list[Row]:
    pack = stock(user)
    user.restart()
    frame(user)

    def shows(text):
        return lambda: text in user.app.ui.p.texts

    def opened(act, is_done):
        return longest_frame(user, act, is_done)

    times = {}
    times["Open Puzzles beside a pack of 1,000 levels"] = opened(
        lambda: user.click("puzzles"), lambda: len(user.screen.packs) > len(bundled.names("packs"))
    )
    user.restart()
    frame(user)
    times["Open the Library with that pack"] = opened(
        lambda: user.click("library"), shows("A pack of 1,000 levels")
    )
    times["Play that pack"] = opened(lambda: user.keys("Enter"), shows("0 / 1000"))
    return [
        Row(
            f"Longest frame: {work[0].lower()}{work[1:]}",
            ms(ours),
            f"{ms(pack)} to read the pack at once",
            f"{ours / pack:.2f} times",
            ms(LONGEST_FRAME),
            ours <= LONGEST_FRAME,
        )
        for work, ours in times.items()
    ]


def worker_row() -> Row:
    level = level_doc("pentominoes", size=(40, 80), clear="groups", match=40)
    with subprocess.Popen([COMMAND, "playtest", "-"], stdin=subprocess.PIPE) as process:
        process.stdin.write(write_json(level).encode())
        process.stdin.close()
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
        frames = frame_rows(user)
        user.app.shut_down()
    return [*idle_rows(boxes), *frames, worker_row()]
