"""The settings. Each applies at once."""

from functools import partial
from pathlib import Path

from game.engine.game import Game
from game.engine.inputs import Action
from game.engine.timing import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.level_doc import LevelDoc, RulesDoc, WellDoc
from game.library.music import MUSIC_SUFFIXES
from game.render import theme, words
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.controls import Control, Do
from game.ui.fields import number_field
from game.ui.keys import Key
from game.ui.painter import CENTRE, RIGHT
from game.ui.screen import Screen
from game.ui.screens.browser import Browser
from game.ui.screens.key_settings import build_keys
from game.ui.seats import Seats
from game.ui.ticker import Ticker
from game.ui.ui import Ui
from game.ui.well_view import WellView
from game.ui.widgets import button, caption, choice, labelled, page, segments, slider, toggle

_SEATS = {"Keys": ("solo",), "Two players": ("first", "second"), "Controller": ("pad",)}
_INSTANT_DROP = 61
"""Stands for instant in the field, so that it comes after the fastest."""


def _frames(ticks: int) -> str:
    milliseconds = round(ticks * 1000 / TICKS_PER_SECOND)
    return f"{words.counted(ticks, 'frame')} · {milliseconds} ms" if ticks else "Instant"


class SettingsScreen(Screen):
    focus = "Page: General"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.page = "General"
        self.trying = False
        self._seats = Seats(app, self.seat_names, False, self._send)
        self._ticker = Ticker()
        self._restart()
        app.audio.find_tracks()

    def _restart(self) -> None:
        doc = LevelDoc(well=WellDoc(height=9), rules=RulesDoc(start_level=0, half_turn=True))
        self.view = WellView(Game(to_level(doc), round(self.app.ui.time * 1000)))

    def _send(self, player: int, action: Action, pressed: bool) -> None:
        self.view.game.apply(action, pressed)

    def _try(self, trying: bool) -> None:
        self.trying = trying
        self._seats.release_all()

    def lost_focus(self) -> None:
        self._try(False)

    hidden = lost_focus

    def key_down(self, key: Key) -> bool:
        if not self.trying:
            return False
        action = self._seats.press(key)
        if action == "restart":
            self._restart()
        elif action == "pause" or (not action and key.name in ("Esc", "Enter")):
            self._try(False)
            return True
        return bool(action)

    def key_up(self, key: Key) -> None:
        self._seats.release(key)

    def update(self, seconds: float) -> None:
        if self.trying and self.focus != "Try it":
            self._try(False)
        self.view.game.handling = self.app.settings.handling.value
        for _ in self._ticker.ticks(seconds):
            events = self.view.game.tick()
            self.view.tick(events, self.app.settings.reduced_motion)
            self.app.audio.react(events)
        if self.view.game.end:
            self._restart()

    def build(self, ui: Ui) -> None:
        bar, body = page(ui, "Settings")
        pages = {name: name for name in ("General", *_SEATS)}
        segments(
            ui, bar.cut_right(600)[0], "Page", pages, self.page, partial(setattr, self, "page")
        )
        if self.page in _SEATS:
            seats = _SEATS[self.page]
            build_keys(ui, body.centred(body.w if len(seats) > 1 else 780, body.h), seats)
            return
        left, right = body.columns(2, theme.M)
        sound, display = right.rows(2, theme.M)
        self._build_handling(ui, self._panel(ui, left, "Handling"))
        self._build_sound(ui, self._panel(ui, sound, "Sound"))
        self._build_display(ui, self._panel(ui, display, "Display"))

    def _panel(self, ui: Ui, box: Box, title: str) -> Stack:
        ui.p.rect(box, theme.PANEL, theme.RADIUS)
        column = Stack(box.inset(theme.L, theme.M), theme.S)
        caption(ui.p, column.top(24), title)
        return column

    def _build_handling(self, ui: Ui, column: Stack) -> None:
        p, handling = ui.p, self.app.settings.handling

        def field(label: str, name: str, value: int, least: int, most: int, shown: str) -> None:
            def change(number: int) -> None:
                changed = handling.changed(**{name: number % _INSTANT_DROP})
                self.app.library.settings.set(handling=changed)

            box = labelled(p, column.top(theme.CONTROL), label, 240)
            number_field(ui, box, label, value, change, least, most, shown=shown)

        delay, repeat, drop = handling.value
        field("Auto-shift delay (DAS)", "shift_delay", delay, 1, 60, _frames(delay))
        field("Auto-shift repeat (ARR)", "shift_repeat", repeat, 0, 30, _frames(repeat))
        speed = f"{drop} × the fall" if drop else "Instant"
        field("Soft drop", "soft_drop", drop or _INSTANT_DROP, 1, _INSTANT_DROP, speed)
        if any(not screen.takes_imports for screen in self.app.screens):
            # A replay holds one handling for its whole game.
            p.text("These count from the next game.", column.top(20), theme.WARNING, theme.SMALL)
        line = column.bottom(22)
        well = self.view.fit(p, column.rest)
        self.view.draw(p)
        ui.add(Control("Try it", well, lambda: self._try(not self.trying)))
        advice = "Play with your keys. Esc stops." if self.trying else "Click the well to try them."
        p.text(advice, line, theme.ACCENT if self.trying else theme.MUTED, theme.SMALL, CENTRE)

    def _build_sound(self, ui: Ui, column: Stack) -> None:
        p, audio, store = ui.p, self.app.audio, self.app.library.settings

        def volume(label: str, name: str, percent: int, sample: Do) -> None:
            def change(share: float) -> None:
                if (new := 5 * round(share * 20)) != percent:
                    store.set(**{name: new})
                    sample()

            figure, track = labelled(p, column.top(theme.CONTROL), label, 360).cut_right(56)
            slider(ui, track, label, percent / 100, change, 0.05)
            p.text(f"{percent}%" if percent else "Off", figure, size=theme.SMALL, align=RIGHT)

        volume("Music", "music_volume", store.value.music_volume, audio.keep_up)
        volume("Effects", "effects_volume", store.value.effects_volume, partial(audio.play, "turn"))
        titles = {track: audio.title_of(track) for track in audio.tracks}
        box = labelled(p, column.top(theme.CONTROL), "Track", 360)
        choice(ui, box, "Track", titles, audio.track, lambda track: store.set(track=track))
        box = labelled(p, column.top(theme.CONTROL), "Your own", 360)
        button(ui, box, "Add a music file", self._add_music, "note", tip="WAV, MP3, Ogg or FLAC")
        if not audio.speaker:
            text = "Nothing is heard: there is no audio device, or the game was started muted."
            problem = column.bottom(24)
            p.text(text, problem, theme.WARNING, theme.SMALL)

    def _add_music(self) -> None:
        start = next(f for f in (Path.home() / "Music", Path.home(), Path.cwd()) if f.is_dir())
        self.app.push(Browser(self.app, "Add music", start, self.app.audio.add, MUSIC_SUFFIXES))

    def _build_display(self, ui: Ui, column: Stack) -> None:
        store = self.app.library.settings
        switches = (
            ("patterns", "Colour patterns", "A sign for each colour, your own included."),
            ("reduced_motion", "Reduced motion", "No flashes, debris or collapsing stacks."),
            ("full_screen", "Full screen", "F11 switches it on any screen."),
        )
        for name, label, about in switches:
            row, line = column.top(64).cut_top(32)

            def change(value: bool, name: str = name) -> None:
                store.set(**{name: value})

            toggle(ui, row, label, getattr(store.value, name), change)
            ui.p.text(about, line._replace(h=20), theme.FAINT, theme.SMALL)
