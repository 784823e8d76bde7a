"""Two copies of the game share a data folder, are killed, and meet a full or read-only disk.
Whatever either called kept is there afterwards, once."""

import json
import sqlite3
from collections import Counter
from contextlib import closing, nullcontext
from random import Random

import pytest

from tests.support.boards import level_doc
from tests.support.disk import Killed, full_disk, killed_after, read_only_disk

ROWS_TO_WIN = 8
LEVEL = level_doc(
    ["####"], size=(4, 6), goal={"kind": "rows", "count": ROWS_TO_WIN}, start_level=0, clear_delay=0
)


class Copy:
    def __init__(self, window, home):
        from tests.support.user import User

        self.user, self.unsaved = User(window, home), set()
        self.name, self.pieces = "", 0


class World:
    """It knows only what the screens said, and reads the folder without the game's code."""

    def __init__(self, window, home, seed):
        self.window, self.home, self.rng = window, home, Random(seed)
        self.copies = [Copy(window, home) for _ in range(2)]
        self.disk = nullcontext
        self.kept, self.waiting, self.seen = Counter(), Counter(), Counter()

    def act(self, copy):
        user, choose = copy.user, self.rng.choice
        user.app.build()
        if user.screen_name == "Menu" and "resume" in user.app.ui.controls and choose((1, 1, 0)):
            user.click("resume")
            self.seen["resumed"] += 1
        elif user.screen_name == "Menu":
            self.seen["games"] += 1
            user.start(LEVEL.changed(name=f"Game {self.seen['games']}"))
        elif user.screen_name == "GridScreen":
            game = user.screen
            for _ in range(choose((1, 1, 2, ROWS_TO_WIN))):
                user.keys("Space")
                user.wait(0.05)
            copy.name, copy.pieces = game.doc.name, game.play.tally.pieces
            user.keys("Esc")
        elif user.screen_name == "Pause":
            user.click(choose(("leave", "later", "later")))
        elif user.screen_name == "NotSaved":
            self.seen["not saved"] += 1
            user.click(choose(("try-again", "try-again", "cancel", "give-up")))
        elif user.screen_name == "Result":
            if user.sees("not saved yet"):
                copy.unsaved.add(copy.name)
            else:
                self.kept[copy.name] = ROWS_TO_WIN
            user.click("leave")
        user.app.update(choose((0.01, 0.01, 2.5)), is_seen=user.screen_name != "GridScreen")

    def listen(self, copy):
        said, copy.user.app.ui.notices = copy.user.app.ui.notices, []
        reached = Counter({copy.name: copy.pieces})
        for text in (notice.text for notice in said if not notice.bad):
            if "score and replay are kept" in text or "kept, to be resumed" in text:
                self.kept |= reached
            if "kept, to be resumed" in text:
                self.waiting |= reached
            if "saved now" in text:
                self.seen["saved later"] += 1
                self.kept |= Counter(dict.fromkeys(copy.unsaved, ROWS_TO_WIN))

    def step(self):
        rng, which = self.rng, self.rng.randrange(2)
        if rng.random() < 0.15:
            self.disk = rng.choice((nullcontext, nullcontext, full_disk, read_only_disk))
        copy = self.copies[which]
        doom = killed_after(rng.randrange(9)) if rng.random() < 0.15 else nullcontext()
        try:
            with self.disk(), doom:
                self.act(copy)
        except Killed:
            self.seen["kills"] += 1
            self.copies[which] = Copy(self.window, self.home)
        self.listen(copy)

    def _rows(self, query):
        if not (self.home / "records.sqlite").exists():
            return []
        with closing(sqlite3.connect(self.home / "records.sqlite")) as db:
            has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchone()
            return db.execute(query).fetchall() if has_tables else []

    def check(self):
        records = self._rows("SELECT name, pieces, replay FROM records")
        waiting = [json.loads(path.read_bytes()) for path in self.home.glob("unfinished/*.json")]
        best = {name: (pieces, replay) for name, pieces, replay in records}
        left = {game["name"]: game["result"]["pieces"] for game in waiting}
        assert (len(best), len(left)) == (len(records), len(waiting)), "each game is there once"
        totals = dict(self._rows("SELECT name, value FROM totals"))
        assert totals.get("games", 0) == len(records)
        assert totals.get("pieces", 0) == sum(pieces for pieces, _ in best.values())
        for name, promised in self.kept.items():
            pieces, replay = best[name]
            game = json.loads((self.home / "replays" / replay).read_bytes())
            assert (game["name"], game["result"]["pieces"]) == (name, pieces) and pieces >= promised
        for name, promised in self.waiting.items():
            assert left.get(name, 0) >= promised or best[name][0] == ROWS_TO_WIN


def run(window, home, seed, steps):
    world = World(window, home, seed)
    for _ in range(steps):
        world.step()
        world.check()
    for copy in world.copies:
        copy.user.app.shut_down()
    world.check()
    return world


@pytest.mark.parametrize("seed", [1, 2])
def test_whatever_was_called_kept_is_there_once(window, home, seed):
    world = run(window, home, seed, 160)
    assert {"resumed", "not saved", "kills", "saved later"} <= world.seen.keys()
    assert world.kept and world.waiting
