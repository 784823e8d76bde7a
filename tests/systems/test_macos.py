"""Events as pyglet 2.1 sends them on a Mac: see `pyglet_view.py` and `pyglet_textview.py`."""

import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest

from game.systems.clipboard import ClipboardError
from game.systems.keys import spelled
from tests.support.clipboard import clipboard_of
from tests.support.pyglet_source import pyglets

KEY_DOWN, KEY_UP, FLAGS_CHANGED, WHEEL = 10, 11, 12, 22


class TextView:
    """Stands for pyglet's NSTextView, and for its input context."""

    empty_string = marked = ""

    def hasMarkedText(self):
        return int(bool(self.marked))

    def inputContext(self):
        return SimpleNamespace(discardMarkedText=lambda: None)

    def setString_(self, text):
        self.marked = text


class Cocoa:
    """Stands for `pyglet.app.cocoa`, and for the person at the keyboard."""

    def __init__(self, window):
        from pyglet.window import key

        self.window, self.symbols = window, key
        self.answers, self.event, self.held = {}, None, 0
        self.text_view = TextView()
        self.application = SimpleNamespace(
            currentEvent=lambda: self.event, delegate=lambda: None, setDelegate_=lambda _: None
        )
        delegate = SimpleNamespace(method=lambda _: lambda f: self.answers.update({f.__name__: f}))
        self.module = SimpleNamespace(
            _AppDelegate_Implementation=SimpleNamespace(_AppDelegate=delegate),
            NSApplication=SimpleNamespace(sharedApplication=lambda: self.application),
            cocoapy=SimpleNamespace(cfstring_to_string=str),
        )

    def _send(self, name, kind, code, symbol):
        self.event = SimpleNamespace(type=lambda: kind, keyCode=lambda: code)
        self.window.dispatch_event(name, symbol, self.held)

    def modifier(self, name, is_down):
        mask = getattr(self.symbols, f"MOD_{name}")
        self.held = self.held | mask if is_down else self.held & ~mask
        event = "on_key_press" if is_down else "on_key_release"
        self._send(event, FLAGS_CHANGED, None, getattr(self.symbols, f"L{name}"))

    def _key(self, place, sign):
        """pyglet's own tables give the code of a place, and the symbol if there is one."""
        # Its package can be imported only on a Mac.
        tables = run_path(Path(self.symbols.__file__).parents[1] / "libs/darwin/quartzkey.py")
        code = tables[f"QZ_{place}"]
        return code, tables["keymap"].get(code) or tables["charmap"].get((sign or place).upper())

    def down(self, place, sign=None):
        if len(sign or place) == 1 and not self.held & self.symbols.MOD_COMMAND:
            self.window.dispatch_event("on_text", sign or place)
        self._send("on_key_press", KEY_DOWN, *self._key(place, sign))

    def up(self, place, sign=None):
        if not self.held & self.symbols.MOD_COMMAND:
            self._send("on_key_release", KEY_UP, *self._key(place, sign))

    def tap(self, *places, sign=None):
        for place in places:
            self.down(place, sign)
            self.up(place, sign)

    def compose(self, place, marked="", committed=""):
        """A key that an input method takes, through pyglet's own `keyDown_`."""
        code, symbol = self._key(place, None)

        def interpret(events):
            self.text_view.marked = marked
            if committed:
                self.window.dispatch_event("on_text", committed)

        press = SimpleNamespace(
            keyDown_=lambda _: self._send("on_key_press", KEY_DOWN, code, symbol)
        )
        view = SimpleNamespace(
            interpretKeyEvents_=interpret,
            performKeyEquivalent_=lambda _: False,
            nextResponder=lambda: press,
        )
        source = pyglets("window/cocoa/pyglet_textview.py", "keyDown_")
        source["NSArray"] = SimpleNamespace(arrayWithObject_=lambda event: [event])
        source["keyDown_"](view, SimpleNamespace(keyCode=lambda: code))
        self.window.on_draw()

    def command(self, place, sign=None):
        self.modifier("COMMAND", True)
        self.tap(place, sign=sign)
        self.modifier("COMMAND", False)

    def scroll(self, box, amounts, is_trackpad=True):
        """`amounts` are the system's `deltaY`, which is positive towards the top of a page."""
        view = pyglets("window/cocoa/pyglet_view.py", "getMouseDelta", "scrollWheel_")
        view["getMousePosition"] = lambda *_: (box.cx, 720 - box.cy)
        for amount in amounts:
            self.event = SimpleNamespace(
                type=lambda: WHEEL,
                hasPreciseScrollingDeltas=lambda: is_trackpad,
                deltaX=float,
                deltaY=partial(float, amount),
            )
            view["scrollWheel_"](SimpleNamespace(_window=self.window), self.event)


class Pasteboard:
    """Stands for `pyglet.libs.darwin`, and for each of Cocoa's classes that reads a file's URL."""

    AutoReleasePool, NSPasteboardURLReadingFileURLsOnlyKey = nullcontext, "files only"

    def __init__(self):
        self.text, self.files, self.is_writable = "", [], True
        self.cocoapy = SimpleNamespace(ObjCClass=lambda name: self)
        self.generalPasteboard = lambda: self
        self.numberWithBool_ = self.arrayWithObject_ = lambda value: value
        self.dictionaryWithObject_forKey_ = lambda value, key: {key: value}

    def readObjectsForClasses_options_(self, classes, options):
        assert options == {"files only": True}
        urls = [SimpleNamespace(fileSystemRepresentation=path.__bytes__) for path in self.files]
        return SimpleNamespace(count=urls.__len__, objectAtIndex_=urls.__getitem__)

    def write(self, window, text):
        self.text = text if self.is_writable else self.text


@pytest.fixture
def pasteboard(window, monkeypatch):
    board = Pasteboard()
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", board)
    monkeypatch.setattr("pyglet.window.Window.set_clipboard_text", board.write)
    monkeypatch.setattr(window, "get_clipboard_text", lambda: board.text)
    return board


@pytest.fixture
def mac(window, on_desktop, monkeypatch):
    from game.systems.macos import MacOS

    cocoa = Cocoa(window)
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", cocoa.module)
    view = SimpleNamespace(_textview=cocoa.text_view)
    monkeypatch.setattr(window, "_nsview", view, raising=False)
    cocoa.user = on_desktop(MacOS(window))
    return cocoa


def shapes(mac):
    return mac.user.screen.history.state.shapes


def cells(mac):
    return "".join(shapes(mac)[0].rows).count("#")


def draw_three_strokes(mac):
    mac.user.click("editor")
    for column in (3, 4, 5):
        mac.user.draw((column, 3))


@pytest.mark.parametrize("sign", ["z", "я"])
def test_one_cmd_z_undoes_one_step(mac, sign):
    draw_three_strokes(mac)
    mac.modifier("COMMAND", True)
    mac.tap("z", sign=sign)
    mac.user.wait(2)
    assert cells(mac) == 2
    mac.tap("z", sign=sign)
    mac.modifier("COMMAND", False)
    mac.user.wait(2)
    assert (cells(mac), mac.user.app.devices.keys_down) == (1, {})


def test_a_key_let_go_under_cmd_does_not_stay_down(mac):
    mac.user.play(start_level=0)
    mac.down("LEFT")
    assert mac.user.app.devices.keys_down
    mac.modifier("COMMAND", True)
    mac.up("LEFT")
    mac.modifier("COMMAND", False)
    assert mac.user.app.devices.keys_down == {}


def test_the_first_character_after_f2_or_cmd_s_is_kept(mac, home):
    draw_three_strokes(mac)
    mac.down("F2")
    mac.tap("b", "a")
    mac.tap("SEMICOLON", sign="ö")
    mac.up("F2")
    mac.tap("RETURN")
    assert shapes(mac)[0].name == "baö"
    mac.command("s")
    mac.tap("s", "e", "t", "RETURN")
    assert (home / "shapes/set.json").exists()


def rename(mac):
    mac.user.click("editor")
    mac.tap("F2")
    mac.window.on_draw()
    mac.tap("a", "b")


def test_the_keys_of_a_composition_do_not_edit_or_close_the_field(mac):
    rename(mac)
    for place, marked in (("i", "い"), ("BACKSPACE", ""), ("i", "い"), ("ESCAPE", "")):
        mac.compose(place, marked)
    for place, marked in (("k", "k"), ("i", "き"), ("LEFT", "き"), ("SPACE", "木")):
        mac.compose(place, marked)
    mac.compose("RETURN", committed="木")
    mac.tap("c", "RETURN")
    assert (shapes(mac)[0].name, mac.user.app.ui.typing) == ("ab木c", None)


def test_enter_works_after_a_composition_that_ended_without_a_press(mac):
    rename(mac)
    mac.compose("i", "い")
    mac.text_view.marked = ""  # A click on a candidate.
    mac.window.dispatch_event("on_text", "胃")
    mac.window.on_draw()
    mac.tap("BACKSPACE")
    mac.compose("i", "いい")
    mac.compose("BACKSPACE", "い")
    mac.text_view.marked = ""  # The key repeats.
    mac.up("BACKSPACE")
    mac.tap("RETURN")
    assert (shapes(mac)[0].name, mac.user.app.ui.typing) == ("ab", None)


def test_keys_play_while_an_input_method_is_on_and_leave_nothing_for_a_field(mac):
    mac.compose("q", "q")
    assert mac.user.app.devices.keys_down
    rename(mac)
    mac.tap("RETURN")
    assert (shapes(mac)[0].name, mac.text_view.marked) == ("ab", "")


def test_every_key_has_its_place_whatever_it_types(mac):
    places = {"COMMA": ",", "PERIOD": ".", "SLASH": "/", "SEMICOLON": ";", "QUOTE": "'"}
    places |= {"LEFTBRACKET": "[", "RIGHTBRACKET": "]", "BACKSLASH": "\\", "BACKQUOTE": "`"}
    places |= {"MINUS": "-", "EQUALS": "="}
    places |= {char: char.upper() for char in "abcdefghijklmnopqrstuvwxyz0123456789"}
    mac.user.play(start_level=0)
    for place, position in places.items():
        mac.down(place, "ж")
        assert list(mac.user.app.devices.keys_down) == [(0, position)]
        mac.up(place, "ж")


def test_a_letter_is_labelled_once_it_has_been_pressed(mac):
    mac.tap("z", sign="y")
    assert mac.user.app.devices.key_in_play("solo", False, "ccw") == "Y"


def test_player_two_turns_while_player_one_holds_shift(mac):
    mac.user.play(mode="versus", queue="TTT", start_level=0, opponent="person")
    play = mac.user.screen.match.games[1].play
    mac.modifier("SHIFT", True)
    mac.tap("PERIOD", sign=">")
    assert play.state == 1
    mac.tap("COMMA", "COMMA", sign="<")
    assert play.state == 3


def test_parts_of_a_notch_add_up_and_a_slow_wheel_still_steps(mac):
    draw_three_strokes(mac)
    weight, before = mac.user.box("weight"), shapes(mac)[0].weight
    mac.scroll(weight, [0.1] * 30)
    assert shapes(mac)[0].weight == before + 3
    mac.scroll(weight, [0.6, -0.6] * 5)
    assert shapes(mac)[0].weight == before + 3
    mac.scroll(weight, [-0.1], is_trackpad=False)
    assert shapes(mac)[0].weight == before + 2


@pytest.mark.parametrize("is_trackpad", [False, True])
def test_scrolling_goes_the_way_that_it_does_on_linux(mac, monkeypatch, is_trackpad):
    amounts = []
    monkeypatch.setattr(mac.user.app, "scroll", amounts.append)
    mac.scroll(mac.user.box("editor"), [2, -3], is_trackpad)
    assert amounts == [2, -3]


def test_a_file_copied_in_the_finder_is_pasted_and_not_its_name(mac, pasteboard, tmp_path):
    (path := tmp_path / "gift é.json").write_text('{"name": "From Zoe", "queue": ["T"]}')
    pasteboard.text, pasteboard.files = path.name, [path]
    mac.command("v")
    mac.user.waits_to_see("From Zoe")


def test_a_copy_that_the_pasteboard_refuses_is_an_error(mac, pasteboard):
    mac.window.set_clipboard_text("first 😀")
    pasteboard.is_writable = False
    with pytest.raises(ClipboardError):
        mac.window.set_clipboard_text("second")
    assert clipboard_of(mac.window) == "first 😀"


def test_cmd_q_asks_about_unsaved_work(mac, monkeypatch):
    closed = []
    monkeypatch.setattr(mac.window, "close", lambda: closed.append(True))
    draw_three_strokes(mac)
    assert mac.answers["applicationShouldTerminate_"](None, None) == 0
    assert (mac.user.sees("Save"), closed) == (True, [])
    mac.user.click("discard")
    assert mac.answers["applicationShouldTerminate_"](None, None) == 1
    assert closed == [True]


def test_the_finder_opens_a_preview_but_not_of_the_command_line(mac, tmp_path, monkeypatch):
    (tmp_path / "gift.json").write_text('{"name": "Gift", "queue": ["T"]}')
    monkeypatch.setattr(sys, "argv", ["blockfall", "edit"])
    mac.answers["application_openFile_"](None, None, "edit")
    assert mac.user.screen_name == "Menu"
    mac.answers["application_openFile_"](None, None, tmp_path / "gift.json")
    assert mac.user.sees("Gift")


def test_the_keys_that_a_mac_lacks_or_keeps_have_stand_ins(mac):
    draw_three_strokes(mac)
    mac.command("d")
    names = [shape.name for shape in shapes(mac)]
    mac.command("UP")
    assert [shape.name for shape in shapes(mac)] == names[::-1]
    mac.command("BACKSPACE")
    assert len(shapes(mac)) == 1
    mac.modifier("CTRL", True)
    mac.command("f")
    assert mac.user.app.settings.full_screen


def test_shortcuts_are_named_as_on_the_keyboard(monkeypatch):
    text = "Ctrl+Shift+S, Alt+Left, F11 and F1; Ctrl"
    monkeypatch.setattr(sys, "platform", "darwin")
    assert spelled(text) == "Cmd+Shift+S, Option+Left, Ctrl+Cmd+F and F1; Ctrl"
    monkeypatch.setattr(sys, "platform", "win32")
    assert spelled(text) == text


def test_a_picture_is_copied_as_a_png(mac, pasteboard):
    held = {}
    pasteboard.cocoapy.get_NSString, pasteboard.clearContents = str, held.clear
    pasteboard.dataWithBytes_length_ = lambda data, length: data[:length]
    pasteboard.setData_forType_ = lambda data, kind: held.setdefault(kind, data)
    mac.window.set_clipboard_picture(b"picture")
    assert held == {"public.png": b"picture"}
