"""Events as pyglet 2.1 sends them on Windows: see `window/win32`. `scripts/wine` has the rest."""

from ctypes import addressof, c_uint16, create_string_buffer, sizeof
from types import SimpleNamespace

import pytest
from PIL import Image

from game.systems.clipboard import ClipboardError
from tests.support.clipboard import clipboard_of
from tests.support.posting import saved
from tests.support.pyglet_source import pyglets

KEY_DOWN, KEY_UP = 0x100, 0x101
GERMAN = {0x2C: "Y", 0x15: "Z", 0x2D: "X", 0x27: "ö"}
"""By scan code."""


class Win32:
    def __init__(self, window):
        self.window = window
        self.handlers = dict.fromkeys((KEY_DOWN, KEY_UP, 0x104, 0x105), self._event_key)

    def _event_key(self, message, virtual_key, details):
        event = "on_key_press" if message == KEY_DOWN else "on_key_release"
        self.window.dispatch_event(event, virtual_key, self.modifiers)

    def tap(self, scan_code, symbol, text="", modifiers=0):
        self.modifiers = modifiers
        self.handlers[KEY_DOWN](KEY_DOWN, symbol, scan_code << 16 | 1)
        self.characters(text)
        self.handlers[KEY_UP](KEY_UP, symbol, 0xC0000000 | scan_code << 16 | 1)

    def characters(self, text):
        for unit in memoryview(text.encode("utf-16-le", "surrogatepass")).cast("H"):
            self.window.dispatch_event("on_text", chr(unit))


@pytest.fixture
def pc(window, on_desktop, monkeypatch):
    from game.systems.windows import Windows

    win32 = Win32(window)
    monkeypatch.setattr(window, "_event_handlers", window._event_handlers | win32.handlers)
    desktop = Windows(window)
    win32.handlers = window._event_handlers
    desktop.user32 = SimpleNamespace(
        MapVirtualKeyW=lambda code, kind: code if kind == 1 else ord(GERMAN.get(code, "\0")),
        GetSystemMetrics={16: 1920, 17: 974, 4: 34}.get,
    )
    monkeypatch.setattr(window, "set_location", lambda x, y: None)
    win32.user = on_desktop(desktop)
    return win32


class Clipboard:
    """Stands for user32 and kernel32, under pyglet's own code. Memory is a `bytearray`."""

    def __init__(self):
        self.text, self.refusals, self.is_open = "", 0, False

    def OpenClipboard(self, window):
        self.refusals -= 1
        self.is_open |= self.refusals < 0
        return self.is_open

    def CloseClipboard(self):
        self.is_open = False

    def EmptyClipboard(self):
        self.text = ""

    def SetClipboardData(self, kind, memory):
        self.text = memory.decode("utf-16-le")[:-1]

    def GetClipboardData(self, kind):
        return self.text

    IsClipboardFormatAvailable = GetClipboardData

    def GlobalAlloc(self, flags, size):
        return bytearray()

    def GlobalLock(self, memory):
        return memory

    GlobalUnlock = GlobalLock


@pytest.fixture
def clipboard(pc, window, monkeypatch):
    board = Clipboard()
    code = pyglets("window/win32/__init__.py", "set_clipboard_text", "get_clipboard_text")
    code |= {"_user32": board, "_kernel32": board, "sizeof": sizeof, "WCHAR": c_uint16}
    code["constants"] = SimpleNamespace(GMEM_MOVEABLE=2, CF_UNICODETEXT=13)
    code["memmove"] = lambda to, text, size: to.extend(f"{text}\0".encode("utf-16-le")[:size])
    code["wstring_at"] = str
    for name in ("set_clipboard_text", "get_clipboard_text"):
        monkeypatch.setattr(f"pyglet.window.Window.{name}", code[name])
    monkeypatch.setattr(window, "_view_hwnd", 1, raising=False)
    window.desktop.user32 = board
    return board


def test_keys_play_by_their_place_and_shortcuts_go_by_their_letter(pc):
    from pyglet.window import key

    play = pc.user.play(queue="TT", start_level=0).play
    pc.tap(0x2C, key.Y, "y")
    assert play.state == 3
    labels = list(map(pc.user.app.devices.label_of, ["Z", ";", "Left", "Q"]))
    assert labels == ["Y", "Ö", "Left", "Q"]
    pc.user.screen.close()
    pc.user.click("editor")
    pc.user.draw((3, 3))
    pc.tap(0x15, key.Z, modifiers=key.MOD_CTRL)
    assert not pc.user.screen.history.unsaved


def test_the_keypad_does_not_pass_for_the_main_keys(pc):
    from pyglet.window import key

    pc.modifiers = 0
    pc.handlers[KEY_DOWN](KEY_DOWN, key.NUM_DIVIDE, 0x135 << 16)
    assert list(pc.user.app.devices.keys_down) == [(0, "Num Divide")]


def test_an_emoji_is_typed_whole_and_the_key_that_opens_a_field_is_not(pc):
    from pyglet.window import key

    pc.user.click("editor")
    pc.tap(0x3C, key.F2)
    pc.user.keys("Esc")
    pc.user.screen.focus = "shape-name"
    pc.tap(0x39, key.SPACE, " ")
    assert pc.user.app.ui.typing.text == pc.user.app.ui.typing.original
    pc.characters("a😀b\ud83dc")
    assert pc.user.app.ui.typing.text == "a😀bc"


def test_an_emoji_is_copied_whole(pc, clipboard):
    pc.window.set_clipboard_text("a😀bc")
    assert (clipboard.text, clipboard_of(pc.window)) == ("a😀bc", "a😀bc")


def test_a_clipboard_that_is_busy_for_a_moment_is_waited_for(pc, clipboard):
    clipboard.refusals = 1
    pc.window.set_clipboard_text("code")
    clipboard.refusals = 3
    assert (clipboard_of(pc.window), clipboard.is_open) == ("code", False)


def test_a_clipboard_that_stays_busy_is_an_error(pc, clipboard, monkeypatch):
    monkeypatch.setattr("game.systems.windows._WAIT_TO_PASTE", 0.01)
    clipboard.text, clipboard.refusals = "old", 10**6
    with pytest.raises(ClipboardError, match="Nothing was copied"):
        pc.window.set_clipboard_text("code")
    with pytest.raises(ClipboardError, match="Another program is holding"):
        clipboard_of(pc.window)
    assert clipboard.text == "old"


def test_text_that_windows_does_not_take_is_an_error(pc, clipboard):
    clipboard.SetClipboardData = lambda kind, memory: None
    with pytest.raises(ClipboardError, match="Nothing was copied"):
        pc.window.set_clipboard_text("code")


def test_at_150_percent_the_first_window_fits_the_screen(pc, monkeypatch):
    monkeypatch.setattr(pc.window, "_dpi", 144)
    try:
        pc.user.restart()
        width, height = pc.window.size
        assert (1800 < width < 1920, 900 < height < 974) == (True, True)
        pc.window.set_size(1500, 900)
        pc.window.on_update(0)
        assert pc.user.app.settings.window == (1000, 600)
    finally:
        pc.window.set_size(1280, 720)


@pytest.mark.parametrize("kind", ["card", "file"])
def test_a_copied_card_or_file_is_pasted(pc, clipboard, monkeypatch, tmp_path, kind):
    from io import BytesIO

    from PIL import Image, ImageGrab

    from game.render.card import card_png
    from tests.support.boards import level_doc

    card = card_png(level_doc().changed(name="Gift"))
    (tmp_path / "gift.png").write_bytes(card)
    copied = Image.open(BytesIO(card)) if kind == "card" else [str(tmp_path / "gift.png")]
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: copied)
    pc.user.keys("Ctrl+V")
    pc.user.waits_to_see("Gift")


def test_a_picture_is_copied_as_a_png_and_as_a_bitmap(pc, clipboard):
    blocks, png = [], saved(Image.new("RGB", (4, 1), (1, 2, 3)))

    def allocate(flags, size):
        blocks.append(create_string_buffer(size.value))
        return addressof(blocks[-1])

    pc.window.desktop.kernel32 = SimpleNamespace(
        GlobalAlloc=allocate, GlobalLock=lambda memory: memory, GlobalUnlock=bool
    )
    held = {}
    clipboard.RegisterClipboardFormatW = str
    clipboard.SetClipboardData = lambda kind, memory: held.update({kind: blocks[-1].raw})
    clipboard.IsClipboardFormatAvailable = held.__contains__
    pc.window.set_clipboard_picture(png)
    assert (held["PNG"], held[8][0], held[8][40:]) == (png, 40, b"\3\2\1" * 4)
    assert not clipboard.is_open
