"""The real window's frames and ticks during play, beside Arcade's own schedule.

Each setting runs for 10 seconds. Gaps are the 2nd to the 98th percentile. Xvfb has no vertical
blank, so vsync is tested only against a simulated display.
"""

from collections import Counter
from itertools import pairwise
from statistics import quantiles
from time import perf_counter

from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import user_at_the_menu

SECONDS = 10


def _played(user, run):
    """Each frame's start, and the ticks that it took."""
    import pyglet

    window, log = user.window, []
    user.play(start_level=0)
    match, update = user.screen.match, window.on_update

    def noting(seconds):
        start, ticks = perf_counter(), match.ticks
        update(seconds)
        log.append((start, match.ticks - ticks))
        if start > log[0][0] + SECONDS + 1:
            pyglet.app.exit()

    window.on_update = noting
    run()
    del window.on_update
    user.screen.close()
    return [frame for frame in log if frame[0] > log[0][0] + 1]


def _described(log):
    gaps = [1000 * (later[0] - frame[0]) for frame, later in pairwise(log)]
    low, *_, high = quantiles(gaps, n=50)
    doubles = sum(times for ticks, times in Counter(t for _, t in log).items() if ticks > 1)
    return f"{1000 * len(gaps) / sum(gaps):.1f} a second, {low:.1f} to {high:.1f} ms apart", doubles


def report() -> list[Row]:
    rows = []
    with user_at_the_menu() as user:
        import pyglet

        window = user.window
        for rate in (60, 120, 144):
            user.app.library.settings.set(frame_rate=rate)
            ours, doubles = _described(_played(user, window.run))
            pyglet.clock.unschedule(window._beat)
            window.set_update_rate(1 / rate)
            theirs, their_doubles = _described(_played(user, window.desktop.run))
            result = f"{doubles} double ticks, against {their_doubles}"
            rows.append(Row(f"Frames at {rate} Hz", ours, theirs, result, "none", not doubles))
    return rows
