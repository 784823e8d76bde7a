"""The settings screen, with its page for sound and display. Changes apply at once."""

from functools import partial

from game.render import theme
from game.storage.files import home_folder
from game.storage.music import MUSIC_SUFFIXES
from game.systems.keys import Key, spelled
from game.ui.screens.dialogs.file_browser import Browser
from game.ui.screens.dialogs.music import add_music
from game.ui.screens.screen import Host, Screen
from game.ui.screens.settings.effects_page import EffectsPage
from game.ui.screens.settings.handling import TRY_IT, HandlingPanel
from game.ui.screens.settings.keys_page import build_keys
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    button,
    caption,
    choice,
    labelled,
    page,
    segments,
    slider,
    toggle,
)

_SOUND_HEIGHT = 260
_PAGES = {
    "general": "General",
    "effects": "Effects",
    "keys": "Keys",
    "two": "Two players",
    "pad": "Controller",
}
_FRAME_RATES = {0: "The display's", 60: "60", 120: "120", 144: "144"}
_TEXT_SIZES = {100: "Normal", 115: "Large", 130: "Largest"}
_SEATS = {"keys": ("solo",), "two": ("first", "second"), "pad": ("pad",)}


class SettingsScreen(Screen):
    focus = "page:general"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.page = "general"
        self.handling = HandlingPanel(host)
        self.effects = EffectsPage(host)
        host.audio.find_tracks()

    def lost_focus(self) -> None:
        self.handling.try_it(False)

    hidden = lost_focus

    def key_down(self, key: Key) -> bool:
        return self.handling.key_down(key)

    def key_up(self, key: Key) -> None:
        self.handling.key_up(key)

    def update(self, seconds: float) -> None:
        if self.focus != TRY_IT:
            self.handling.try_it(False)
        (self.effects if self.page == "effects" else self.handling).update(seconds)

    def build(self, ui: Ui) -> None:
        bar, body = page(ui, "Settings")
        segments(
            ui, bar.cut_right(720)[0], "page", _PAGES, self.page, partial(setattr, self, "page")
        )
        if self.page in _SEATS:
            seats = _SEATS[self.page]
            build_keys(
                self.host, ui, body.centred(body.w if len(seats) > 1 else 780, body.h), seats
            )
            return
        if self.page == "effects":
            self.effects.build(ui, body)
            return
        left, right = body.columns(2, theme.M)
        sound, display = right.cut_top(_SOUND_HEIGHT, theme.M)
        self.handling.build(ui, self._panel(ui, left))
        self._build_sound(ui, self._panel(ui, sound, "Sound"))
        self._build_display(ui, self._panel(ui, display, "Display"))

    def _panel(self, ui: Ui, box: Box, title: str = "") -> Stack:
        ui.p.rect(box, theme.PANEL, theme.RADIUS)
        column = Stack(box.inset(theme.L, theme.M), theme.S)
        if title:
            caption(ui.p, column.top(theme.TEXT_LINE), title)
        return column

    def _build_sound(self, ui: Ui, column: Stack) -> None:
        p, audio, store = ui.p, self.host.audio, self.host.library.settings

        def volume(label: str, name: str, percent: int, sample: Do) -> None:
            def change(share: float) -> None:
                if (new := 5 * round(share * 20)) != percent:
                    store.set(**{name: new})
                    sample()

            figure, track = labelled(p, column.top(theme.CONTROL), label, theme.FIELD_XL).cut_right(
                theme.ITEM
            )
            slider(ui, track, name, percent / 100, change, 0.05)
            p.text(f"{percent}%" if percent else "Off", figure, size=theme.SMALL, align=RIGHT)

        volume("Music", "music_volume", store.value.music_volume, audio.keep_up)
        volume("Sounds", "effects_volume", store.value.effects_volume, partial(audio.play, "turn"))
        titles = {track: audio.title_of(track) for track in audio.tracks}
        box = labelled(p, column.top(theme.CONTROL), "Track", theme.FIELD_XL)
        choice(ui, box, "track", titles, audio.track, lambda track: store.set(track=track))
        box = labelled(p, column.top(theme.CONTROL), "Your own", theme.FIELD_XL)
        button(
            ui,
            box,
            "add-a-music-file",
            "Add a music file",
            self._add_music,
            "note",
            tip="WAV, MP3, Ogg or FLAC",
        )
        if not audio.speaker:
            text = "Nothing is heard: there is no audio device, or the game was started muted."
            problem = column.bottom(theme.TEXT_LINE)
            p.text(text, problem, theme.WARNING, theme.SMALL)

    def _add_music(self) -> None:
        start = home_folder("Music")
        add = partial(add_music, self.host)
        self.host.push(Browser(self.host, "Add music", start, add, MUSIC_SUFFIXES))

    def _build_display(self, ui: Ui, column: Stack) -> None:
        store = self.host.library.settings
        place = labelled(ui.p, column.top(theme.CONTROL), "Text size", theme.FIELD_XL)
        size = store.value.text_size
        segments(ui, place, "text_size", _TEXT_SIZES, size, lambda new: store.set(text_size=new))
        switches = (
            ("patterns", "Colour patterns", "A sign for each colour, your own included."),
            ("reduced_motion", "Reduced motion", "No flashes, trails, debris or drifting scenery."),
            ("full_screen", "Full screen", spelled("F11 switches it on any screen.")),
            ("vsync", "Vsync", "No tearing. Off, a frame may come sooner."),
        )
        for name, label, about in switches:

            def change(value: bool, name: str = name) -> None:
                store.set(**{name: value})

            row = column.top(theme.CONTROL)
            toggle(ui, row, name, label, getattr(store.value, name), change, tip=about)
        choice(
            ui,
            labelled(ui.p, column.top(theme.CONTROL), "Frame rate", theme.FIELD_XL),
            "frame_rate",
            _FRAME_RATES,
            store.value.frame_rate,
            lambda rate: store.set(frame_rate=rate),
            "Frames a second. The game itself always takes 60 steps.",
        )
