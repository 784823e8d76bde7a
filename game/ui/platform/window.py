"""The one window. What differs between systems is left to its `desktop`."""

from collections.abc import Callable
from pathlib import Path

import arcade
import pyglet
from pyglet.image import ImageData

from game.render import theme
from game.render.art import window_icon
from game.systems.callbacks import raising_lost_errors
from game.systems.current import this_desktop
from game.systems.keyboard import KeyEvents
from game.systems.shutdown import Shutdown
from game.ui.app import App, OpenEditor
from game.ui.input.frame_pacer import Pacer, frame_rate
from game.ui.platform.pads import Pads
from game.ui.platform.paste import Paste
from game.ui.platform.renderer import QuadRenderer
from game.ui.platform.speaker import PygletSpeaker
from game.ui.toolkit.controls import Pointer
from game.ui.toolkit.painter import Painter

SMALLEST = (960, 540)
_BUTTONS = {arcade.MOUSE_BUTTON_RIGHT: "right", arcade.MOUSE_BUTTON_MIDDLE: "middle"}
_BLUR_GRACE = 0.1


class Window(arcade.Window):
    app: App | None = None

    def __init__(self) -> None:
        desktop = this_desktop()
        pyglet.options.dpi_scaling = desktop.scaling
        # Shapes are smoothed as they are drawn; multisampling only slows software OpenGL.
        super().__init__(
            *theme.CANVAS,
            "BlockFall",
            resizable=True,
            antialiasing=False,
            enable_polling=False,
            visible=False,
        )
        self.desktop = desktop(self)
        self.shutdown = Shutdown()
        self.set_minimum_size(*SMALLEST)
        self.background_color = arcade.types.Color.from_hex_string(theme.GROUND)
        self.renderer = QuadRenderer(self.ctx)
        self._blurred_for: float | None = None
        self._is_minimised = False
        self._on_screen: object = None
        self._clock = pyglet.clock.get_default()
        self._pacer = Pacer(frame_rate(0, 0, False), self._clock.time())
        self._pace: tuple[int, bool] | None = None
        """The settings that the pacer follows."""
        self._has_moved = False
        self._caret: object = ()
        """As the desktop last heard of it."""
        self._typing: object = None

    def start(self, home: Path, open_editor: OpenEditor) -> App:
        self.app = App(Painter(self.renderer.atlas), self, home, open_editor)
        self._paste: Paste | None = None
        self._keys = KeyEvents(self.desktop, self.app)
        self.app.devices.label_of = self.desktop.label_of
        self.app.audio.speaker = PygletSpeaker() if PygletSpeaker.is_present() else None
        if not self.fullscreen:
            self._restore_size(self.app.settings.window)
        if not self.visible:
            self._show_icon()
        self.set_visible()
        self.app.size = self.get_framebuffer_size()
        self.pads = Pads(self.app)
        self.pads.watch()
        self.app.library.clear_leftovers()
        return self.app

    def _restore_size(self, size: tuple[int, int]) -> None:
        # The display may be smaller than the one on which the size was chosen.
        width, height = (
            max(least, min(round(wanted * self.desktop.zoom), room))
            for least, wanted, room in zip(SMALLEST, size, self.desktop.room(), strict=True)
        )
        self.desktop.resize(width, height)

    def _show_icon(self) -> None:
        icon = window_icon(64)
        self.set_icon(ImageData(*icon.size, "RGBA", icon.tobytes(), -4 * icon.width))

    def _follow_settings(self, app: App) -> None:
        settings = app.settings
        if settings.full_screen != self.fullscreen:
            self.desktop.follow_caret(None)
            self._caret = ()
            self.set_fullscreen(settings.full_screen)
            # On X11 this makes a new window, which has lost its icon and its smallest size.
            self._show_icon()
            if not self.fullscreen:
                self.set_minimum_size(*SMALLEST)
                self._restore_size(settings.window)
            self._pace = None
        elif not self.fullscreen and min(self.size) > 0 and not self._is_minimised:
            size = tuple(max(1, round(side / self.desktop.zoom)) for side in self.size)
            if size != settings.window:
                app.library.settings.set(window=size)
        if (pace := (settings.frame_rate, settings.vsync)) != self._pace and not self._has_moved:
            self._pace = pace
            self.desktop.set_vsync(settings.vsync)
            self._pacer.set_rate(frame_rate(pace[0], self.desktop.refresh_rate(), pace[1]))
        self._has_moved = False

    def on_move(self, x: int, y: int) -> None:
        # It may have come to another display, which is asked once the window rests.
        self._pace, self._has_moved = None, True

    def run(self, view: None = None) -> None:  # type: ignore[override]
        """Until the window closes or an ending is asked for. Raises a frame's or input's error."""
        # Arcade's own schedule adds each late wake to its period.
        self._clock.unschedule(self._dispatch_frame)
        self._clock.unschedule(self._beat)
        self._pacer.due = self._clock.time()
        self._clock.schedule_once(self._beat, 0)
        with raising_lost_errors(pyglet.app.exit):
            self.desktop.run()

    def _beat(self, delta_time: float) -> None:
        if self.shutdown.status:
            pyglet.app.exit()
            return
        clock, pacer = self._clock, self._pacer
        self._dispatch_frame(pacer.begin_frame(clock.time()))
        if self.closed:
            return
        if self.vsync:
            pacer.follow_display(clock.time())
        clock.schedule_once(self._beat, pacer.due - (clock.last_ts or 0))

    def draw(self, dt: float) -> None:
        """pyglet asks for frames of its own while the window is dragged. The beat goes on then."""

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
        self._follow_caret(app)

    def _follow_caret(self, app: App) -> None:
        scale, (x, y) = app.ui.p.scale, app.ui.caret
        caret = (round(x * scale), round(y * scale)) if app.ui.typing else None
        if app.ui.typing is not self._typing:  # What is half composed must not change its field.
            self._typing, self._caret = app.ui.typing, None
            self.desktop.follow_caret(None)
        if caret != self._caret:
            self._caret = caret
            self.desktop.follow_caret(caret)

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
        self._deliver_paste()
        self.app.lag = self._pacer.lag
        self.app.update(delta_time, is_seen=not self._is_minimised)
        self._close_if_finished()

    def _close_if_finished(self) -> None:
        if self.app and self.app.finished:
            with self.shutdown.saving():
                self.app.shut_down()
                self.app = None
            self.desktop.follow_caret(None)
            self.close()

    def close_if_agreed(self) -> bool:
        """False while a screen asks about unsaved work."""
        self.on_close()
        self._close_if_finished()
        return self.app is None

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
            self.app.receive_all([*map(Path, paths)])

    def set_clipboard_text(self, text: str) -> None:
        self.desktop.copy(text)

    def set_clipboard_picture(self, png: bytes) -> None:
        self.desktop.copy_picture(png)

    def ask_clipboard(self, take: Callable[[str | bytes], object]) -> None:
        if self.app:
            self._paste = Paste(self.desktop, self.app, take)
            self._deliver_paste()

    def _deliver_paste(self) -> None:
        if (paste := self._paste) and paste.has_arrived:
            self._paste = None
            paste.deliver()

    def on_close(self) -> None:
        if self.app:
            self.app.quit()

    def on_deactivate(self) -> None:
        # A new window can lose and regain the focus at once; that is no reason to pause.
        self._blurred_for = 0.0

    def on_activate(self) -> None:
        self.on_expose()
        self._blurred_for = None

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        if self.app:
            self._keys.press(symbol, modifiers)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if self.app:
            self._keys.release(symbol, modifiers)

    def on_text(self, text: str) -> None:
        if self.app:
            self._keys.text(text)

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
            self.app.scroll(self.desktop.notches(scroll_y))
