"""The longest frame while something large comes into the window, or goes out of it.

The collector's passes and the threads that carry documents count, as they hold a frame up too.
"""

import json
import wave
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

from game.formats.sources import write_code
from game.jobs.task import Task
from game.ui.screens.play.from_replay import resume
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import FRAME, frame, ms, show, user_at_the_menu
from tests.formats.oversize import own_shapes
from tests.support import heavy
from tests.support.player import win_by_proof
from tests.support.stage import Listener

LONGEST = 0.1
PATIENCE = Task.patience


class Watcher:
    def __init__(self, user):
        self.user, self.rows = user, []

    def _frame(self, act):
        user, app = self.user, self.user.app
        start, used = perf_counter(), process_time()
        act()
        user.window.on_update(FRAME)
        app.build()
        used = process_time() - used
        user.window.renderer.draw(app.ui.p.batches, *app.size)
        show(user.window)
        seconds = perf_counter() - start
        sleep(max(0, FRAME - seconds))
        return seconds, used

    def _is_busy(self):
        return self.user.screen.holds_input or "work-bar" in self.user.app.ui.controls

    def follow(self, work, *acts, until=lambda: True, frames=20):
        """Each act, and the frames until the window has been at rest for a while."""
        times, start = [], perf_counter()
        for act in acts:
            times.append(self._frame(act))
            rest = 0
            while rest < frames:
                times.append(self._frame(lambda: None))
                is_done = not self._is_busy() and (act is not acts[-1] or until())
                rest = rest + 1 if is_done else 0
                assert perf_counter() - start < 300, work
        longest, used = map(max, zip(*times, strict=True))
        result = f"{longest / LONGEST:.2f} times; {ms(used)} of the processor before drawing"
        self.rows.append(Row(work, ms(longest), "0.1 s", result, "no longer", longest <= LONGEST))

    def paste(self, text):
        self.user.window.set_clipboard_text(text)
        return self.keys("Ctrl+V")

    def keys(self, *chords):
        return partial(self.user.keys, *chords)

    def click(self, id):
        """The picture is that of the last frame, so finding the control builds none."""
        return lambda: self.user.app.ui.controls[id].activate()

    def save_in(self, path):
        return lambda: self.user.screen.choose(path)

    def is_on(self, name):
        return lambda: self.user.screen_name == name

    def to_the_menu(self):
        self.user.app.remove(self.user.app.screens[1])
        self.user.app.build()


def pack_flows(w, folder, name, data):
    user, follow = w.user, w.follow
    path = folder / f"{name}.json"
    path.write_text(json.dumps(data))
    follow(
        f"Paste {name}", w.paste(write_code(heavy.document(data))), until=w.is_on("ImportPreview")
    )
    w.to_the_menu()
    follow("Drop it as a file", partial(user.app.receive, path), until=w.is_on("ImportPreview"))
    follow("Keep it", w.click("keep"), until=lambda: user.screen._kept)
    follow("Play it", w.click("play"), w.keys("End"), w.keys("Esc"))
    follow("Drop it again", partial(user.app.receive, path), until=w.is_on("ImportPreview"))
    follow("Edit it", w.click("edit"), w.keys("End"), until=w.is_on("PackEditor"))
    saved = folder / f"{name} again.json"
    follow("Save it", w.keys("Ctrl+Shift+S"), w.save_in(saved), until=saved.exists)
    follow("Open Share", w.keys("Ctrl+E"), w.click("more-ways"), until=w.is_on("Share"))
    follow("Share its code", w.keys("Ctrl+C"), until=lambda: not user.screen._pending)
    for button, suffix in (("save-a-card", "png"), ("save-a-file", "json")):
        target = folder / f"{name} shared.{suffix}"
        follow(f"Share it as {suffix}", w.click(button), w.save_in(target), until=target.exists)
    follow("Open it in the editor", w.keys("Esc"), w.keys("Ctrl+O"), w.save_in(path))
    w.to_the_menu()
    follow(
        "Open it from the library", w.click("library"), w.keys("F5"), until=w.is_on("PacksScreen")
    )
    follow("Duplicate it", w.keys("Esc"), w.keys("Ctrl+D"), frames=120)
    rename = w.keys("F2"), partial(user.app.text, "Other"), w.keys("Enter")
    follow("Rename it", *rename, frames=120)
    w.to_the_menu()


def link_flows(w):
    w.follow("Paste 1,000 links", w.paste(heavy.links(1000)), until=w.is_on("ImportPreview"))
    settle = partial(w.user.screen._settle, "form")
    turn = partial(w.user.screen._turn_to, 2)
    w.follow("Turn their pages", partial(settle, "board"), turn, partial(settle, "pack"))
    w.to_the_menu()


def replay_flows(w):
    user, follow = w.user, w.follow
    codes = {name: heavy.slow_case(name) for name in ("freeze-challenge", "one-tick-challenge")}
    marathon = heavy.document(heavy.marathon(3, challenge=True))
    codes["a challenge of three hours"] = write_code(marathon)
    for name, code in codes.items():
        follow(f"Paste {name}", w.paste(code), until=w.is_on("ChallengeOffer"))
        follow("Watch it, and seek", w.click("watch"), lambda: user.screen.seek(10**7), frames=120)
        follow("Race it", w.keys("Esc"), w.click("race"), frames=120)
        w.to_the_menu()
    follow("Resume three hours", partial(resume, user.app, marathon), until=w.is_on("GridScreen"))
    w.to_the_menu()
    follow(
        "Paste long-solution, then Edit", w.paste(heavy.slow_case("long-solution")), w.click("edit")
    )
    w.to_the_menu()


def shape_flows(w):
    data = own_shapes(1000)
    w.follow("Paste 1,000 shapes of 12 by 12", w.paste(json.dumps(data["shapes"])))
    w.follow("Keep them", w.click("keep"))
    w.follow("Play them", w.click("play"))
    w.to_the_menu()
    w.follow("Paste them as a level", w.paste(json.dumps(data)))
    w.follow("Edit it", w.click("edit"))
    w.to_the_menu()
    w.follow("Pick them in Custom", w.click("play"), w.click("custom"), w.keys("Home"), frames=60)
    w.to_the_menu()


def music_flow(w, folder):
    with wave.open(str(path := folder / "long.wav"), "wb") as file:
        file.setparams((2, 2, 44_100, 0, "NONE", ""))
        file.writeframes(bytes(190 << 20))
    w.user.app.audio.speaker = speaker = Listener()
    add = partial(w.user.app.receive, path), w.click("add")
    w.follow("Add 190 MiB of music", *add, until=lambda: len(speaker.music) > 1)


def report() -> list[Row]:
    with user_at_the_menu() as user, TemporaryDirectory() as name:
        Task.patience, w, folder = PATIENCE, Watcher(user), Path(name)
        frame(user)  # The first one loads the fonts.
        w.follow("The menu alone, for comparison", lambda: None, frames=120)
        w.follow("Paste one puzzle", w.paste(json.dumps(heavy.puzzle_pack(1)["levels"][0])))
        w.to_the_menu()
        pack_flows(w, folder, "1,000 puzzles", heavy.puzzle_pack(1000))
        pack_flows(w, folder, "1,000 ornate levels", heavy.ornate_pack(1000))
        user.app.play(heavy.document(heavy.puzzle_pack(1)).levels[0])
        win_by_proof(user)  # With any progress, the list looks for it in every level.
        w.to_the_menu()
        w.follow("List those packs", w.click("play"), w.click("puzzles"), frames=300)
        w.to_the_menu()
        link_flows(w)
        replay_flows(w)
        shape_flows(w)
        music_flow(w, folder)
        return w.rows
