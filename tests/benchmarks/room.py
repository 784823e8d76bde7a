"""The real window as the host of eight players, beside the same window in a game alone.

The seven guests are `blockfall join --bot medium`, each with its bot's process and in a network
namespace of its own, all on this machine's cores. A bot plays in the window too. Each row is 20 s
of the window's own loop. Bytes are those on the wire, with all headers.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from game.formats.documents import bundled_mode
from game.jobs.task import Task
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import PATIENCE, ms, percentile, user_at_the_menu
from tests.support.lab.networks import Lab, is_in_a_lab, missing_reason
from tests.support.lab.players import Player

SECONDS, PLAYERS = 20, 8
MODES = {"duel": "A battle", "sprint": "A race", "tower": "A race of towers"}


def _wire():
    """The bytes that have come and gone."""
    line = next(one for one in Path("/proc/net/dev").read_text().splitlines() if "eth0" in one)
    counts = line.partition(":")[2].split()
    return int(counts[0]), int(counts[8])


def _run(window, is_done):
    """Gives each frame's start."""
    import pyglet

    starts, update = [], window.on_update

    def noting(seconds):
        starts.append(perf_counter())
        update(seconds)
        if is_done(starts):
            pyglet.app.exit()

    window.on_update = noting
    window.run()
    pyglet.clock.unschedule(window._beat)
    del window.on_update
    return starts


def _measured(window):
    wire, busy = _wire(), process_time()
    starts = _run(window, lambda starts: starts[-1] > starts[0] + SECONDS)
    gaps, seconds = [b - a for a, b in pairwise(starts)], starts[-1] - starts[0]
    came, went = ((after - before) / seconds for after, before in zip(_wire(), wire, strict=True))
    figures = len(gaps) / seconds, percentile(gaps, 0.99), (process_time() - busy) / len(gaps)
    return [*figures, came, went]


def _host(mode):
    from game.net.transport import IrohNetwork
    from game.ui.screens.online.launch import host_level

    assert is_in_a_lab()
    with user_at_the_menu() as user:
        app, doc, Task.patience = user.app, bundled_mode(mode), PATIENCE
        app.play(bundled_mode("tower" if mode == "tower" else "sprint"))
        alone = _measured(user.window)
        app.remove(app.screens[1])
        app.new_network = IrohNetwork
        host_level(app, doc, "", PLAYERS, "Host")
        _run(user.window, lambda _: hasattr(app.top, "visit"))
        room = app.top.room
        room._own_bot = "medium"
        print(room.invitation, flush=True)
        _run(user.window, lambda _: room.level)
        room.set_ready()
        _run(user.window, lambda _: room.round and room.round.match.games[0].clock > 60)
        together = _measured(user.window)
        match = room.round.match
        waited, playing = match.clocks[0].waited, sum(not game.end for game in match.games)
        print(json.dumps([alone, together, waited, playing]), flush=True)


def _frames(rate, gap, busy, *_):
    return f"{rate:.1f} a second, 99% within {ms(gap)}, {ms(busy)} of processor time each"


def _rows(mode):
    with Lab() as lab, TemporaryDirectory() as folder:
        window = lab.computer().python(__spec__.name, mode, stderr=None)
        invitation = window.stdout.readline().strip()
        for _ in range(PLAYERS - 1):
            Player(lab.computer(), folder, "join", invitation, bot="medium")
        alone, together, waited, playing = json.loads(window.stdout.readline())
        window.wait()
    work, (rate, _, busy, came, went) = f"{MODES[mode]} of {PLAYERS}", together
    result = f"{busy / alone[2]:.1f} times the time; {playing} still play; {waited} ticks waited"
    each = f"a guest gets {went / 7e3:.1f} and sends {came / 7e3:.1f}"
    return [
        Row(f"{work}: frames", _frames(*together), _frames(*alone), result, "60", rate > 59.5),
        Row(
            f"{work}: kB a second",
            f"The host sends {went / 1e3:.0f} and gets {came / 1e3:.0f}; {each}",
        ),
    ]


def report() -> list[Row]:
    if reason := missing_reason():
        return [Row("A room of eight", f"Left out: {reason}")]
    return [row for mode in MODES for row in _rows(mode)]


if __name__ == "__main__":
    _host(sys.argv[1])
