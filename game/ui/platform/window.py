"""The one window. Every workaround for Arcade and pyglet is here, with its reason."""

import sys
from functools import cached_property
from pathlib import Path
from typing import Any

import arcade
import pyglet
from pyglet.image import ImageData

from game.render import theme
from game.render.art import window_icon
from game.ui.app import App, OpenEditor
from game.ui.platform.key_symbols import SPELLED_OUT, X11_CODES, key_from, printed_on
from game.ui.platform.pads import Pads
from game.ui.platform.renderer import QuadRenderer
from game.ui.platform.speaker import PygletSpeaker
from game.ui.toolkit.clipboard import ClipboardError
from game.ui.toolkit.controls import Pointer
from game.ui.toolkit.keys import Key
from game.ui.toolkit.painter import Painter

SMALLEST = (960, 540)
_BUTTONS = {arcade.MOUSE_BUTTON_RIGHT: "right", arcade.MOUSE_BUTTON_MIDDLE: "middle"}
_BLUR_GRACE = 0.1
_MOST_DROPS = 10
_NO_TEXT = "The clipboard holds no text. Copy a share code, or drop a file or a card on the window."


class _MeasuredInBytes(str):
    """On X11 pyglet sends as many bytes as the text has characters, which cuts non-ASCII text."""

    def __len__(self) -> int:
        return len(self.encode())


class Window(arcade.Window):
    app: App | None = None

    def __init__(self) -> None:
        # Shapes are smoothed as they are drawn; multisampling only slows software OpenGL.
        super().__init__(
            *theme.CANVAS,
            "BlockFall",
            resizable=True,
            antialiasing=False,
            enable_polling=False,
            visible=False,
        )
        self.set_minimum_size(*SMALLEST)
        self.background_color = arcade.types.Color.from_hex_string(theme.GROUND)
        self.renderer = QuadRenderer(self.ctx)
        self._blurred_for: float | None = None
        self._is_minimised = False
        self._on_screen: object = None

    def start(self, home: Path, open_editor: OpenEditor) -> App:
        self.app = App(Painter(self.renderer.atlas), self, home, open_editor)
        self.app.devices.label_of = self._label_of
        self.app.audio.speaker = PygletSpeaker() if PygletSpeaker.is_present() else None
        self._restore_size(self.app.settings.window)
        self._show_icon()
        self.set_visible()
        self.app.size = self.get_framebuffer_size()
        self.pads = Pads(self.app)
        self.pads.watch()
        self.app.library.clear_leftovers()
        return self.app

    def _restore_size(self, size: tuple[int, int]) -> None:
        # The display may be smaller than the one on which the size was chosen.
        width = max(SMALLEST[0], min(size[0], self.screen.width))
        height = max(SMALLEST[1], min(size[1], self.screen.height))
        if (width, height) != self.size:
            self.set_size(width, height)

    def _show_icon(self) -> None:
        icon = window_icon(64)
        self.set_icon(ImageData(*icon.size, "RGBA", icon.tobytes(), -4 * icon.width))

    def _follow_settings(self, app: App) -> None:
        settings = app.settings
        if settings.full_screen != self.fullscreen:
            self.set_fullscreen(settings.full_screen)
            # On X11 this makes a new window, which has lost its icon and its smallest size.
            self._show_icon()
            if not self.fullscreen:
                self.set_minimum_size(*SMALLEST)
                self._restore_size(settings.window)
        elif not self.fullscreen and self.size != settings.window and min(self.size) > 0:
            app.library.settings.set(window=self.size)

    def _dispatch_frame(self, delta_time: float) -> None:
        # Arcade skips the drawing of a frame that comes slightly early, which is a frame of lag.
        self.on_update(delta_time)
        app = self.app
        if app and not self._is_minimised and (app.wants_frame or not self._on_screen):
            self.switch_to()
            self._build(app)
            picture = app.size, self.renderer.atlas.times_cleared, app.ui.p.batches
            if not self._on_screen:
                self.renderer.damage.forget()
            if picture != self._on_screen:
                self._on_screen = picture
                self._paint(app)
                self.flip()

    def _build(self, app: App) -> None:
        app.size = self.get_framebuffer_size()
        app.build()

    def _paint(self, app: App) -> None:
        self.renderer.draw(app.ui.p.batches, *app.size)

    def on_expose(self) -> None:
        # Uncovered, a window may have lost its pixels.
        self._is_minimised, self._on_screen = False, None

    on_show = on_expose

    def on_hide(self) -> None:
        self._is_minimised = True

    def on_resize(self, width: int, height: int) -> None:
        super().on_resize(width, height)
        self._on_screen = None

    def on_update(self, delta_time: float) -> None:
        if not self.app:
            return
        if self._blurred_for is not None:
            self._blurred_for += min(delta_time, _BLUR_GRACE / 3)
            if self._blurred_for > _BLUR_GRACE:
                self._blurred_for = None
                self.app.lost_focus()
        self._follow_settings(self.app)
        self.app.update(delta_time, is_seen=not self._is_minimised)
        if self.app.finished:
            self.app.shut_down()
            self.app = None
            self.close()

    def on_draw(self) -> None:
        if self.app:
            self._build(self.app)
            self._paint(self.app)

    def _create(self) -> None:
        # Arcade's constructor does not pass pyglet's `file_drops` on.
        self._file_drops = True
        super()._create()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if self.app:
            for path in paths[:_MOST_DROPS]:
                self.app.receive(Path(path))

    def set_clipboard_text(self, text: str) -> None:
        super().set_clipboard_text(_MeasuredInBytes(text) if sys.platform == "linux" else text)

    @cached_property
    def _x11_clipboard(self) -> Any:
        from game.ui.platform.x11_clipboard import X11Clipboard

        return X11Clipboard()

    def clipboard_is_anothers(self) -> bool:
        """On X11. The server is asked, as the news of a change may still be on its way."""
        from pyglet.libs.x11 import xlib

        return bool(xlib.XGetSelectionOwner(self._x_display, self._clipboard_atom) != self._window)

    def read_clipboard(self) -> str | bytes:
        content: str | bytes
        if sys.platform == "linux" and self.clipboard_is_anothers():
            content = self._x11_clipboard.read()
        else:
            content = "".join(self.get_clipboard_text())
        if not content.strip():
            raise ClipboardError(_NO_TEXT)
        return content

    def on_close(self) -> None:
        if self.app:
            self.app.quit()

    def on_deactivate(self) -> None:
        # On X11 a key released while unfocused would have its next press swallowed.
        getattr(self, "pressed_keys", set()).clear()
        # A new window can lose and regain the focus at once; that is no reason to pause.
        self._blurred_for = 0.0

    def on_activate(self) -> None:
        self.on_expose()
        self._blurred_for = None

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        # X11 only. Symbols change with Shift and the layout, so a key could be pressed as one
        # and released as another. The key's code does not change.
        text, symbol = super()._event_text_symbol(event)
        code = event.xkey.keycode
        return text, pyglet.window.key.user_key(code) if code and symbol else symbol

    def _key(self, symbol: int, modifiers: int) -> Key:
        code = symbol >> 32 if sys.platform == "linux" else 0
        return key_from(self._x11_symbol(code) if code else symbol, modifiers, code)

    def _x11_symbol(self, code: int) -> int:
        from pyglet.libs.x11 import xlib

        return int(xlib.XKeycodeToKeysym(self._x_display, code, 0))

    def _label_of(self, position: str) -> str:
        code = X11_CODES.get(position) if sys.platform == "linux" else None
        label = (printed_on(self._x11_symbol(code)) if code else None) or position
        return SPELLED_OUT.get(label, label)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if self.app:
            self.app.key_down(self._key(symbol, modifiers))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if self.app:
            self.app.key_up(self._key(symbol, modifiers))

    def on_text(self, text: str) -> None:
        if self.app:
            self.app.text(text)

    def _pointer(self, app: App, x: float, y: float, button: int = 0) -> Pointer:
        units = app.ui.p.canvas.w / self.width
        return Pointer(x * units, (self.height - y) * units, _BUTTONS.get(button, "left"))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self.app:
            self.app.mouse_move(self._pointer(self.app, x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.app:
            self.app.mouse_down(self._pointer(self.app, x, y, button))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.app:
            self.app.mouse_up(self._pointer(self.app, x, y, button))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if self.app and scroll_y:
            self.app.ui.mouse = self._pointer(self.app, x, y)[:2]
            self.app.scroll(scroll_y)
