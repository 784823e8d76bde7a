"""Frames and the start with 100,000 records, against the same with ten.

Half of the records are of the level that is played. They come from the file of an earlier release,
so the first row is their import. The start is the best of seven.
"""

import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from game.formats.building import to_level
from game.formats.play.record_keys import play_key
from game.storage.folder import Library
from tests.benchmarks import starting
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import FRAME, frame, ms, user_at_the_menu
from tests.benchmarks.stopwatch import best_of
from tests.support.boards import level_doc
from tests.support.desktop import virtual_display
from tests.support.records import old_record, write_old_scores

MANY, LONGEST_FRAME = 100_000, 0.05
LEVEL = level_doc(["####"], size=(4, 4), goal={"kind": "rows", "count": 1}, start_level=0)


def stock(home: Path, count: int) -> None:
    """Half in tables of one, and half in the table of the level that is played."""
    write_old_scores(home, count // 2, 1)
    scores = json.loads((home / "scores.json").read_text())
    own = {"name": "Played", "records": [old_record(n) for n in range(count // 2)]}
    scores["tables"] = {play_key(to_level(LEVEL)): own} | scores["tables"]
    (home / "scores.json").write_text(json.dumps(scores))


def longest_frames(user, home: Path) -> dict[str, float]:
    def longest(*acts, until=lambda: True) -> float:
        times = [frame(user, act).whole for act in acts]
        while len(times) < len(acts) + 70 or not until():
            times.append(frame(user).whole)
            sleep(max(0, FRAME - times[-1]))
        return max(times)

    def each(do, *names):
        return [partial(do, name) for name in names]

    user.app.shut_down()
    user.__init__(user.window, home)
    frame(user)
    times = {"the import": longest(until=lambda: not user.app.library.awaits_import)}
    times["Scores, to the last level and page"] = longest(
        *each(
            user.click, "play", "scores", "page:more" * (home.name == "many") or "tables", "tables"
        ),
        partial(user.keys, "End"),
        *each(user.click, "show:friends", "show:history", "tables"),
        *each(user.keys, "End", "Esc"),
    )
    times["Modes and Puzzles"] = longest(
        partial(user.click, "modes"),
        partial(user.keys, "Esc"),
        partial(user.click, "puzzles"),
        partial(user.keys, "Esc"),
    )
    game = longest(partial(user.app.play, LEVEL), partial(user.keys, "Space"))
    result = longest(until=lambda: user.screen_name == "Result")
    times["a game and its result"] = max(
        game, result, longest(partial(user.click, "details", "show:best"))
    )
    return times


def report() -> list[Row]:
    with TemporaryDirectory() as folder:
        warm, few, many, at_once = (Path(folder, name) for name in ("warm", "few", "many", "once"))
        for home, count in ((warm, 10), (few, 10), (many, MANY), (at_once, MANY)):
            stock(home, count)
        began = perf_counter()
        Library(at_once, print).import_records()
        importing = perf_counter() - began
        with user_at_the_menu() as user:
            _, with_few, with_many = (longest_frames(user, home) for home in (warm, few, many))
        with virtual_display() as display:
            start = partial(starting.seconds, starting.OURS, display, starting.ROOT)
            small, large = best_of(7, *(partial(start, partial(str, one)) for one in (few, many)))
    rows = [
        Row(
            f"Longest frame with {MANY:,} records: {work}",
            ms(ours),
            f"{ms(with_few[work])} with ten",
            f"{ours / with_few[work]:.2f} times",
            ms(LONGEST_FRAME),
            ours <= LONGEST_FRAME,
        )
        for work, ours in with_many.items()
    ]
    start_times = f"{large:.2f} s", f"{small:.2f} s with ten", f"{large / small:.2f} times"
    return [
        *rows,
        Row(f"Start with {MANY:,} records", *start_times, "at most 1.05", large <= 1.05 * small),
        Row(f"Import of {MANY:,} records, once", f"{importing:.1f} s"),
    ]
