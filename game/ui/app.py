"""The stack of screens, and the input and frames that reach it."""

import unicodedata
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Concatenate, ParamSpec

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.sources import looks_shared
from game.jobs.task import keep_a_worker_ready
from game.language import trn
from game.language.choice import language_for
from game.language.text import speak, spoken
from game.net.links import Network
from game.render import theme
from game.session.options import DEFAULT_OPTIONS, PlayOptions
from game.storage.folder import Library
from game.storage.settings import Settings
from game.storage.versioned import FileVersion
from game.systems.clipboard import Clipboard
from game.systems.keys import ARROWS, Key
from game.systems.languages import system_languages
from game.ui.input.devices import Devices, as_menu_key
from game.ui.screens.dialogs.help import Help
from game.ui.screens.play.launch import play_level
from game.ui.screens.screen import Host, Screen
from game.ui.services.audio import Audio
from game.ui.services.file_reader import FileReader
from game.ui.services.imports import ImportSource
from game.ui.services.ratings import RatingService
from game.ui.toolkit.controls import Do, Pointer
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.quads import AtlasFullError
from game.ui.toolkit.ui import Ui

OpenEditor = Callable[[Host, Document | None, FileVersion | None], None]

_REPEATING = {*ARROWS, "Tab", "Backspace", "Delete", "PageUp", "PageDown"}  # not shown
_REPEAT_DELAY, _REPEAT_EVERY = 0.35, 0.05
_DOUBLE_CLICK = 0.35
_MOST_AT_ONCE = 10
_LONGEST_FOR_A_FIELD, _LONGEST_FOR_A_SCREEN = 10_000, 500_000
"""Characters of pasted text. More is taken for a document, and only a worker looks at it."""
_FRAMES_BEFORE_A_WORKER = 10

_P = ParamSpec("_P")


def _in_turn(
    handle: Callable[Concatenate["App", _P], None],
) -> Callable[Concatenate["App", _P], None]:
    """An input waits while the top screen holds it back, and keeps its place in the order."""

    @wraps(handle)
    def take(app: "App", /, *arguments: _P.args, **named: _P.kwargs) -> None:
        app.waiting_inputs.append(partial(handle, app, *arguments, **named))
        app.handle_inputs()

    return take


def _iroh_network(relay: str) -> Network:
    from game.net.transport import IrohNetwork

    return IrohNetwork(relay)


class App:
    """The screens know it only as their `Host`."""

    def __init__(
        self, painter: Painter, clipboard: Clipboard, home: Path, open_editor: OpenEditor
    ) -> None:
        self.ui = Ui(painter, clipboard)
        self.screens: list[Screen] = []
        self.size = theme.CANVAS
        """In pixels."""
        self.finished = False
        self.library = Library(home, self.warn)
        self._system_languages = system_languages()
        self._follow_language()
        self.audio = Audio(self.library, self.warn, lambda: self.ui.time)
        self.reader = FileReader()
        self.ratings = RatingService(self.ui, home)
        self.devices = Devices(self.library.settings, lambda: self.ui.time)
        self.new_network: Callable[[str], Network] = _iroh_network
        self.lag = self._real_time = 0.0
        """How far `ui.time` is behind the clock, on a display that is a little slow."""
        self.waiting_inputs: deque[Do] = deque()
        self._waiting_files: list[ImportSource] = []
        self._frames = 0
        self._open_editor = open_editor
        self._stale = True
        self._repeat: tuple[Key, float] | None = None
        self._last_click = (Pointer(0, 0), -1.0)
        self._opened_field: Key | None = None
        """The key that started editing, while it is down. Its own text is not meant as such."""

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def settings(self) -> Settings:
        return self.library.settings.value

    @property
    def real_time(self) -> float:
        """It makes up the lag by whole ticks, so that nearly every frame still has just one."""
        ticks = round(self.lag * TICKS_PER_SECOND)
        self._real_time = max(self._real_time, self.ui.time + ticks / TICKS_PER_SECOND)
        return self._real_time

    def show_help(self) -> None:
        if isinstance(self.top, Help):
            self.top.close()
            return
        self.ui.finish_gestures()
        self.build()
        keys = Help(self, self.ui.shortcuts)
        self.top.lost_focus()
        self.push(keys)

    def toggle_full_screen(self) -> None:
        self.library.settings.set(full_screen=not self.settings.full_screen)

    def edit(self, doc: Document | None = None, origin: FileVersion | None = None) -> None:
        """`origin` is the version of the file that `doc` was read from."""
        self._open_editor(self, doc, origin)

    def play(self, doc: LevelDoc, options: PlayOptions = DEFAULT_OPTIONS) -> None:
        play_level(self, doc, options)

    def open_room(self, doc: LevelDoc, editor: Screen | None = None) -> None:
        """`editor` is the one whose draft `doc` is."""
        from game.ui.screens.online.launch import host_level

        host_level(self, doc, editor=editor)

    def receive(self, given: ImportSource) -> None:
        self.receive_all([given])

    def receive_all(self, givens: Sequence[ImportSource]) -> None:
        """Dropped files, or pasted text or a picture. The first ends up on top."""
        self._waiting_files += givens
        if self.top.is_busy:
            return
        waiting, self._waiting_files = self._waiting_files, []
        if not self.top.takes_imports:
            self.top.lost_focus()
        from game.ui.screens.browse.import_preview import offer

        offer(self, *waiting[:_MOST_AT_ONCE])
        if waiting[_MOST_AT_ONCE:]:
            self.warn(
                trn(
                    "Only the first {most} of {count} file was opened.",
                    "Only the first {most} of {count} files were opened.",
                    len(waiting),
                    most=_MOST_AT_ONCE,
                )
            )

    def paste(self) -> None:
        self.ui.clipboard.ask_clipboard(self._paste)

    def _paste(self, content: str | bytes) -> None:
        from game.net.invitation import has_invitation

        text = content if isinstance(content, str) else ""
        if len(text) <= _LONGEST_FOR_A_SCREEN and has_invitation(text):
            from game.ui.screens.online.launch import take_invitation

            take_invitation(self, text)
        elif self.ui.typing and 0 < len(text) <= _LONGEST_FOR_A_FIELD and not looks_shared(text):
            self.ui.typing.insert(text.strip())
        elif self.top.pasted(text if len(text) <= _LONGEST_FOR_A_SCREEN else ""):
            self._stale = True
        else:
            self.receive(content)

    def tell(self, text: str) -> None:
        self.ui.tell(text)

    def warn(self, text: str) -> None:
        self.ui.tell(text, bad=True)

    def push(self, screen: Screen) -> None:
        self._restack([*self.screens, screen])

    def remove(self, screen: Screen) -> None:
        """Close a screen and all above it."""
        if screen in self.screens[1:]:
            self._restack(self.screens[: self.screens.index(screen)])

    def withdraw(self, screen: Screen) -> None:
        """Close a screen, and leave those above it open."""
        if screen in self.screens[1:]:
            self._restack([one for one in self.screens if one is not screen])

    def lift(self, screen: Screen) -> None:
        """Bring an open screen to the top."""
        if screen in self.screens[1:]:
            self._restack([*(one for one in self.screens if one is not screen), screen])

    def _restack(self, screens: list[Screen]) -> None:
        self.ui.finish_gestures()
        self.ui.controls = {}
        self.ui.hide_tip()
        old, self.screens = self.screens, screens
        self._repeat, self._stale = None, True
        self.ui.note_input()
        self._last_click = (Pointer(0, 0), -1.0)
        if old and screens and not (old[-1].is_busy or screens[-1].is_busy):
            self.ui.drop_old_news()
        if old:
            old[-1].hidden()
        for screen in reversed(old):
            if screen not in screens:
                screen.removed()
        if screens:
            screens[-1].shown()

    def quit(self) -> None:
        """Close the window, once every screen has agreed."""
        self.ui.finish_gestures()

        def ask(waiting: list[Screen]) -> None:
            if waiting:
                waiting[-1].before_leaving(lambda: ask(waiting[:-1]))
            else:
                self.finished = True

        ask(list(self.screens))

    def shut_down(self) -> None:
        self._restack([])
        self.library.close()
        self.reader.close()
        self.ratings.close()
        self.audio.close()

    @property
    def wants_frame(self) -> bool:
        return self._stale or self.ui.time >= self.ui.next_frame

    def update(self, seconds: float, is_seen: bool = True) -> None:
        self.ui.time += seconds
        self.reader.keep_up()
        self.ratings.keep_up()
        if self._repeat and self.ui.time >= self._repeat[1] and not self.top.holds_input:
            key = self._repeat[0]
            self._repeat = key, self.ui.time + _REPEAT_EVERY
            self.ui.note_input()
            self._send_key(key, repeated=True)
        for screen in self.screens:
            screen.keep_up()
        self.handle_inputs()
        if self._waiting_files:
            self.receive_all([])
        if is_seen:
            self.top.update(seconds)
        self._frames += 1
        if self._frames > 1:  # The first picture does not wait for the music.
            self.audio.keep_up(self._in_view[0].look.music if self.screens else None)
        if self._frames == _FRAMES_BEFORE_A_WORKER:
            keep_a_worker_ready()
        self.library.keep_up(self.ui.time)

    def build(self) -> None:
        try:
            self._build()
        except AtlasFullError:
            self.ui.p.forget()
            self._build()

    @property
    def _in_view(self) -> list[Screen]:
        """A screen and the dialogs over it."""
        first = max(n for n, screen in enumerate(self.screens) if not (n and screen.overlay))
        return self.screens[first:]

    def _follow_language(self) -> None:
        language = language_for(self.settings.language, self._system_languages)
        if language is not spoken():
            speak(language)
            self.ui.p.forget()

    def _build(self, may_rehearse: bool = True) -> None:
        p = self.ui.p
        self._follow_language()
        p.begin(*self.size, self.settings.text_size / 100)
        self.ui.begin_frame()
        p.calm = self.settings.reduced_motion
        for screen in self._in_view:
            p.cell_style = screen.look.cells
            p.patterns = screen.patterns if self.settings.patterns else None
            self.ui.build(screen, screen is self.top, may_rehearse)
        if self.ui.must_rebuild:
            self._build(may_rehearse=False)
            return
        # A dialog has its buttons at the bottom.
        self.ui.build_floating(at_top=self.top.overlay)
        self._stale = False

    def handle_inputs(self) -> None:
        while self.waiting_inputs and not (self.screens and self.top.holds_input):
            self.waiting_inputs.popleft()()

    def _with_controls(self, act: Do) -> None:
        """Several inputs can arrive within a frame; each must meet the controls as they now are."""
        if self._stale:
            self.build()
        self._stale = True
        self.ui.note_input()
        act()

    def _meet_new_dialog(self) -> None:
        """One that asks for a name starts editing it when it is first built."""
        if self._stale and self.top.overlay and not self.ui.controls:
            self.build()

    @_in_turn
    def key_down(self, key: Key, text_follows: bool = True) -> None:
        self._meet_new_dialog()
        self.ui.note_input()
        self.devices.keys_down[key.identity] = key
        opens_field = text_follows and key.types and not self.ui.typing
        self._opened_field = key if opens_field else None
        if key.chord == "Ctrl+V" and self.top.takes_imports:
            self.paste()
            return
        if not self.ui.typing and self.top.key_down(key):
            self._stale = True
            return
        if key.pad:
            if not (menu_key := as_menu_key(key)):
                return
            key = menu_key
        everywhere = dict.fromkeys(("F11", "Alt+Enter"), self.toggle_full_screen)
        everywhere["F1"] = self.show_help
        if key.chord in everywhere:
            everywhere[key.chord]()
            return
        repeats = key.name in _REPEATING or (key.ctrl and key.name in ("Z", "Y"))
        self._repeat = (key, self.ui.time + _REPEAT_DELAY) if repeats else None
        self._send_key(key, repeated=False)

    def _send_key(self, key: Key, repeated: bool) -> None:
        if self.ui.typing or (self.ui.drag and key.name not in ("Shift", "Ctrl")):
            self._stale = True
            if self.ui.type_key(key):
                return
            self.ui.finish_gestures()
        self._with_controls(lambda: self.ui.key(key, repeated))

    @_in_turn
    def key_up(self, key: Key) -> None:
        self._let_go(key)

    def _let_go(self, key: Key) -> None:
        if self._repeat and self._repeat[0].position == key.position:
            self._repeat = None
        if self._opened_field and self._opened_field.identity == key.identity:
            self._opened_field = None
        self.devices.keys_down.pop(key.identity, None)
        for screen in self.screens:
            screen.key_up(key)

    @_in_turn
    def text(self, text: str) -> None:
        self._meet_new_dialog()
        text = "".join(char for char in text if unicodedata.category(char) != "Cc")
        if self.ui.typing and text and not self._opened_field:
            self.ui.note_input()
            self.ui.typing.insert(text)
            self._stale = True

    @_in_turn
    def mouse_move(self, pointer: Pointer) -> None:
        self.ui.note_input()
        self._stale |= self.ui.drag is not None
        self.ui.mouse_move(pointer)

    @_in_turn
    def mouse_down(self, pointer: Pointer) -> None:
        if (press := self.ui.drag and self.ui.drag.press) and pointer.button != "left":
            self._with_controls(partial(press, pointer))
            return
        last, when = self._last_click
        near = abs(last.x - pointer.x) + abs(last.y - pointer.y) < 8
        double = near and last.button == pointer.button and self.ui.time - when < _DOUBLE_CLICK
        self._last_click = pointer, -1.0 if double else self.ui.time
        self._opened_field = None
        if (self.ui.typing or self.ui.drag) and self.ui.leaves_gesture(pointer):
            self.ui.finish_gestures()
            self._stale = True
        self._with_controls(lambda: self.ui.mouse_down(pointer._replace(double=double)))

    @_in_turn
    def mouse_up(self, pointer: Pointer) -> None:
        self._with_controls(lambda: self.ui.mouse_up(pointer))

    @_in_turn
    def scroll(self, amount: float) -> None:
        self._with_controls(lambda: self.ui.scroll(amount))

    @_in_turn
    def lost_focus(self) -> None:
        """No release will be heard of, so every key of the keyboard counts as let go."""
        for key in [key for key in self.devices.keys_down.values() if not key.pad]:
            self._let_go(key)
        self.interrupt()

    def interrupt(self) -> None:
        self._repeat, self._stale = None, True
        if self.ui.drag:
            self.ui.finish_gestures()
        self.top.lost_focus()
