"""A seeded user who presses, clicks, drags, pastes and resizes at random."""

from functools import partial
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from editor.screens.document_screen import DocumentScreen
from game.formats.documents import bundled_mode
from game.formats.fumen_levels import to_fumen
from game.formats.model import bundled
from game.formats.sources import read_bundled, read_file, write_code
from game.net import host
from game.render.card import card_png
from game.session import online_room, session
from game.systems.keys import Key
from game.ui.screens.dialogs.file_browser import FolderDialog
from game.ui.screens.play.from_replay import resume
from game.ui.toolkit.controls import Pointer
from game.ui.toolkit.ui import Ui
from tests.fuzz.foreign import TEXTS
from tests.support.boards import level_doc
from tests.support.humans import recorded
from tests.support.pads import FakePad
from tests.support.proofreading import words_in
from tests.support.user import User
from tests.support.window_party import WindowParty

_KEYS = [
    *("Left", "Right", "Up", "Down", "Space") * 4,
    *("Enter", "Tab", "Shift+Tab", "Shift+Right", "Shift+Down", "Delete", "Backspace", "Home"),
    *("End", "PageDown", "PageUp", "Shift", "Ctrl+A", "Ctrl+C", "Ctrl+X", "F1", *"ZXCARUH"),
]
_TEXTS = ["", " ", "7", "40", "80", "-3", "1e9", "9" * 30, "../x", "CON", "#f0a", "٣", "²"]
_TEXTS += ["Añil 形状 Фигура 🙂", "W" * 190, "I", "a\u202eb"]
_SIZES = [(960, 540), (1280, 720), (1920, 1080), (960, 1080), (1900, 540), (1001, 777), (50, 30)]
_LEAVING = ("back", "close", "quit", "cancel", "leave", "full_screen")
_FROM_MENU = ["editor", "library", "settings", "journey", "together versus", "together"]
_FROM_MENU += [f"play {one}" for one in ("custom", "puzzles", "tower", "scores", "modes", "sprint")]
_FROM_MENU += ["play welcome start"]
_STAY = 150
"""Events before the user starts again from the menu, so that every corner gets its turn."""


def _documents():
    awkward = ["###### #....# #.##.# ######", "#...# ..... #...#", "#" * 12]
    return [
        *(read_bundled(name).document for name in bundled.names("packs")[:2]),
        *(read_bundled(name).document.levels[-1] for name in bundled.names("packs")),
        *map(bundled_mode, bundled.names("modes")),
        level_doc(["#", "##"], "A..A", (4, 4), name="Tiny"),
        level_doc(awkward, " ".join(["AB.CD" * 8] * 60), (40, 80), name="巨大な井戸 " * 12),
        level_doc(awkward, mode="tower"),
        *(
            recorded(bundled_mode(name), "drop 99 left drop 99 " * 3, challenge=True, author="Zoë")
            for name in ("sprint", "endless-tower", "capsules", "heart") * 4
        ),
    ]


class Monkey:
    def __init__(self, window, folder, seed):
        self.window, self.folder, self.random = window, folder, Random(seed)
        self.documents = _documents()
        self.firsts, self.usual_size = {}, _SIZES[1]
        self.own_words = {*_TEXTS, *words_in(" ".join(_TEXTS) + " Tiny Unsaved Test file")}
        """Those that it has typed or pasted, which no language changes."""
        self._start()

    def _start(self):
        self.user = User(
            self.window, self.folder / "home", sees_all_tools=self.random.random() < 0.5
        )
        self._meet_app()

    def _meet_app(self):
        self.app, self.pad = self.user.app, FakePad()
        self.party = WindowParty(self.user, Path(mkdtemp(dir=self.folder)), delay=0.03)

    def _somewhere(self, box):
        share = self.random.random
        return Pointer(box.x + box.w * share(), box.y + box.h * share())

    def _control(self):
        controls = list(self.app.ui.controls.values())
        weights = [0.15 if c.id in _LEAVING else 1 + 5 * (c.box.h > 200) for c in controls]
        if not controls or self.random.random() < 0.03:
            return self.app.ui.p.canvas.inset(-50)
        return self.random.choices(controls, weights)[0].box

    def click(self):
        pointer = self._somewhere(self._control())
        pointer = pointer._replace(button=self.random.choice(["left"] * 8 + ["right", "middle"]))
        self.app.mouse_move(pointer)
        for _ in range(self.random.choice([1] * 7 + [2])):
            self.app.mouse_down(pointer)
            self.app.mouse_up(pointer)

    def drag(self):
        box = self._control()
        self.app.mouse_down(pointer := self._somewhere(box))
        for _ in range(3):
            self.app.mouse_move(pointer := self._somewhere(box.inset(-30)))
            if self.random.random() < 0.15:
                self.random.choice([self.key, self.shortcut, self.resize, self.wait])()
        self.app.mouse_up(pointer)

    def key(self):
        key = Key.named(self.random.choice([*_KEYS, "Esc"]))
        self.app.key_down(key)
        if self.random.random() < 0.1:
            self.user.wait(0.4)
        self.app.key_up(key)

    def shortcut(self):
        self.user.keys(self.random.choice([*self.app.ui.shortcuts, "Enter"]))

    def type(self):
        text = self.random.choice(_TEXTS)
        self.user.keys("Q")
        self.app.text(text)
        self.user.keys(*self.random.choice([["Enter"], []]))

    def scroll(self):
        self.app.mouse_move(self._somewhere(self._control()))
        self.app.scroll(self.random.choice([-9, -1, 0.2, 1, 4]))

    def paste(self):
        code = write_code(self.random.choice(self.documents))
        fumen = to_fumen(level_doc(board="XXXX..TTTX", queue="IO"))[0]
        foreign = [make(self.random) for make in self.random.sample([*TEXTS.values()], 3)]
        foreign += [room.invitation for room in self.party.rooms if hasattr(room, "invitation")]
        self.own_words |= words_in(" ".join(foreign))
        self.window.set_clipboard_text(
            self.random.choice([code, code, code[:-9], fumen, *foreign, *_TEXTS[:3]])
        )
        self.user.keys("Ctrl+V")

    def drop(self):
        path = self.folder / self.random.choice(["card.png", "song.mp3", "missing.json"])
        if path.stem != "missing":
            path.write_bytes(card_png(self.documents[3])[: self.random.choice([None, 99])])
        self.app.receive(path)

    def resize(self):
        self.app.size = self.random.choice(_SIZES)

    def wait(self):
        self.user.wait(self.random.choice([0.05, 0.3, 1.2]))

    def lose(self):
        """Few games would reach their result otherwise."""
        for _ in range(25 * hasattr(self.app.top, "run")):
            if hasattr(self.app.top, "run"):
                self.user.keys("Space")
                self.user.wait(0.3)

    def controller(self):
        pads, choice = self.window.pads, self.random.choice
        if self.random.random() < 0.15:
            choice([pads.on_connect, pads.on_connect, pads.on_disconnect])(self.pad)
        self.pad.tap(choice(["a", "b", "y", "start", "back", "rightshoulder"]))
        self.pad.send("on_dpad_motion", (choice([-1, 0, 0, 1]), choice([-1, 0, 0, 1])))
        self.pad.send("on_dpad_motion", (0, 0))

    def blur(self):
        self.app.lost_focus()

    def start_afresh(self):
        self.check_histories()
        for _ in range(2):  # A file that was dropped on a round opens only after it.
            for screen in self.app.screens[1:2]:
                screen.close()
            self.app.update(0)
        self.party.disperse()
        self.app.size = self.usual_size
        if (chance := self.random.random()) < 0.06:
            self.random.choice([self._make_unique, self._catch_up, self._come_back])()
        elif chance < 0.16:
            self.go_online()
        elif chance < 0.55:
            self.app.edit(self.random.choice(self.documents))
            self.user.keys(self.random.choice("12345"))
        else:
            self.user.click(*self.random.choice(_FROM_MENU).split())

    def go_online(self, chance_of_a_round=0.7):
        """As the host or as a guest, and mostly into a round."""
        party, random = self.party, self.random
        doc = bundled_mode(random.choice(bundled.names("modes")))
        if random.random() < 0.5:
            self.app.open_room(doc)
            party.window_hosts(None, *random.sample(_TEXTS, random.choice([1, 2])))
        else:
            party.open(doc, random.choice(_TEXTS))
            party.window_joins(random.choice(["join", "join", "watch"]))
            party.join()
        if random.random() < chance_of_a_round:
            party.begin()

    def others(self):
        """What those in a room without a window do."""
        party, choice = self.party, self.random.choice
        if party.own and party.own.farewell is None and hasattr(party.own, "invitation"):
            choice([list, list, partial(party.knock, invitation=party.own.invitation)])()
        for room in party.present:
            give_up = room.round.give_up if room.round else room.set_ready
            outage = partial(room.machine.go_down, 4)
            choice([*[room.set_ready] * 5, *[give_up] * 3, outage, room.close])()

    # Chance alone does not come to the next three.
    def _make_unique(self):
        rules = {"start_level": 0, "hold": False, "goal": {"kind": "clear-board"}}
        self.app.edit(level_doc(["##", "#"], "XX..", (4, 4), queue="AAA", **rules))
        self.user.keys("F6")
        self.user.waits_to_see("", "make-unique")
        self.user.click("make-unique")

    def _catch_up(self):
        long = level_doc(start_level=0)
        resume(self.app, recorded(long, "drop +left 60000 -left drop"))

    def _come_back(self):
        self.app.edit(self.random.choice(self.documents[:40]))
        self.user.enter("name", "Unsaved")
        self.user.crash()
        self._meet_app()
        self.user.is_offered_work()

    def act(self):
        acts = {
            self.click: 40, self.key: 24, self.drag: 10, self.shortcut: 9, self.wait: 5,
            self.type: 30 if self.app.ui.typing else 1, self.scroll: 3, self.controller: 2,
            self.resize: 0.7, self.paste: 0.7, self.drop: 0.1, self.blur: 0.3, self.lose: 2,
            self.others: 3 * bool(self.party.own),
        }  # fmt: skip
        self.app.build()
        self.random.choices(list(acts), list(acts.values()))[0]()
        self.app.update(1 / 60)
        if self.app.finished:
            self.app.shut_down()
            self._start()

    def note_first_documents(self, patch):
        begin = DocumentScreen.__init__

        def noting(editor, app, history, *rest):
            begin(editor, app, history, *rest)
            self.firsts[editor] = history.state

        patch.setattr(DocumentScreen, "__init__", noting)

    def check_histories(self):
        self.app.ui.finish_gestures()
        for editor, first in self.firsts.items():
            history = editor.history
            while history.redo_label:
                editor.redo()
            last = history.state
            while history.undo_label:
                editor.undo()
            assert history.state == first
            while history.redo_label:
                editor.redo()
            assert history.state == last
        self.firsts.clear()


def _fence_in(patch, folder, seed):
    """The file browser stays inside `folder`, and games are dealt from the seed."""
    enter, path_of, dealer = FolderDialog.enter, FolderDialog.path_of, Random(seed)
    patch.setenv("HOME", str(folder))
    patch.chdir(folder)
    patch.setattr(
        FolderDialog, "enter", lambda self, to: enter(self, to if folder in to.parents else folder)
    )

    def path_inside(dialog, typed):
        path = path_of(dialog, typed)
        return path if folder in path.parents else folder / (path.name or "outside")

    patch.setattr(FolderDialog, "path_of", path_inside)
    for module in (session, host, online_room):
        patch.setattr(module, "randbits", dealer.getrandbits)


def _watch_ids(patch):
    """Two controls with one id would share focus and clicks. An id is never a label."""
    add = Ui.add

    def checked(ui, control):
        assert control.id not in ui.controls, f"two controls are {control.id}"
        assert control.id == control.id.lower(), f"{control.id} looks like a label"
        add(ui, control)

    patch.setattr(Ui, "add", checked)


def rampage(window, folder, patch, seed, events, starts_online=False, proofreader=None):
    """Gives the names of the screens that it met."""
    _fence_in(patch, folder, seed)
    _watch_ids(patch)
    monkey, visited = Monkey(window, folder, seed), set()
    monkey.usual_size = _SIZES[0 if proofreader else 1]
    monkey.note_first_documents(patch)
    try:
        for count in range(events):
            if starts_online and not count:
                monkey.go_online(1)
            elif count % _STAY == 0:
                monkey.start_afresh()
            monkey.act()
            if proofreader:
                proofreader.users_words |= monkey.own_words
                proofreader.file_names |= {path.stem for path in folder.rglob("*")}
                proofreader.read(monkey.app)
            visited.add(monkey.user.screen_name)
        monkey.check_histories()
    finally:
        monkey.app.shut_down()
    own = ("settings.json", "ratings.json", "card.png")
    for path in folder.rglob("*"):
        if (
            path.suffix in (".json", ".png")
            and path.name not in own
            and "recovery" not in path.parts
        ):
            read_file(path)
    restarted = User(window, folder / "home")
    restarted.go("scores")
    assert restarted.app.ui.notices == []
    restarted.app.shut_down()
    return visited
