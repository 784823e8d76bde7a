"""The settings for the display and for sound."""

from functools import partial

from game.render import theme
from game.storage.files import home_folder
from game.storage.music import MUSIC_SUFFIXES
from game.systems.keys import spelled
from game.ui.screens.dialogs.file_browser import Browser
from game.ui.screens.dialogs.music import add_music
from game.ui.screens.screen import Host
from game.ui.screens.settings.rows import described, section, with_percent
from game.ui.screens.settings.skill import build_skill_settings
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, choice, problem_line, segments, slider, toggle

_TEXT_SIZES = {100: "Normal", 115: "Large", 130: "Largest"}
_FRAME_RATES = {0: "Same as the display", 60: "60", 120: "120", 144: "144"}
_SWITCHES = {
    "patterns": ("Colour patterns", "Each colour gets a sign, to tell them apart"),
    "reduced_motion": ("Reduced motion", "No flashes, trails, debris or drifting scenery"),
    "full_screen": ("Full screen", "F11 switches it at any time"),
    "vsync": ("Vsync", "Stops tearing. Without it, a key may show sooner."),
}
_CONTROL_WIDTH = theme.SIDEBAR


def _set(host: Host, name: str, value: object) -> None:
    host.library.settings.set(**{name: value})


def _build_display(host: Host, ui: Ui, column: Stack) -> None:
    p, settings = ui.p, host.settings
    place = described(p, column.top(theme.ITEM), "Text size", "On every screen", _CONTROL_WIDTH)
    change = partial(_set, host, "text_size")
    segments(ui, place, "text_size", _TEXT_SIZES, settings.text_size, change)
    for name, (label, about) in _SWITCHES.items():
        row = column.top(theme.ITEM)
        described(p, row, label, spelled(about), theme.BUTTON)
        toggle(ui, row, name, "", getattr(settings, name), partial(_set, host, name))
    place = described(p, column.top(theme.ITEM), "Frame rate", "Pictures a second", _CONTROL_WIDTH)
    change, tip = partial(_set, host, "frame_rate"), "The game runs at the same speed at any rate"
    choice(ui, place, "frame_rate", _FRAME_RATES, settings.frame_rate, change, tip)


def _build_sound(host: Host, ui: Ui, column: Stack) -> None:
    p, audio = ui.p, host.audio

    def row(label: str, about: str = "") -> Box:
        return described(p, column.top(theme.ITEM), label, about, _CONTROL_WIDTH)

    def volume(label: str, name: str, sample: Do) -> None:
        percent = getattr(host.settings, name)

        def change(share: float) -> None:
            if (new := 5 * round(share * 20)) != percent:
                _set(host, name, new)
                sample()

        slider(ui, with_percent(p, row(label), percent), name, percent / 100, change, 0.05)

    def browse() -> None:
        add = partial(add_music, host)
        host.push(Browser(host, "Add music", home_folder("Music"), add, MUSIC_SUFFIXES))

    volume("Music", "music_volume", audio.keep_up)
    volume("Sound effects", "effects_volume", partial(audio.play, "turn"))
    titles = {track: audio.title_of(track) for track in audio.tracks}
    place = row("Track", "Unless a level has its own")
    choice(ui, place, "track", titles, audio.track, partial(_set, host, "track"))
    place = row("Your own music", "WAV, MP3, Ogg or FLAC")
    button(ui, place, "add-a-music-file", "Add a music file", browse, "note")
    if not audio.speaker:
        text = "Nothing is heard: there is no audio device, or the game was started muted."
        problem_line(p, column.top(theme.ITEM), text, is_error=False)


def build_general(host: Host, ui: Ui, box: Box) -> None:
    above, below = box.cut_top(480, theme.M)
    left, right = above.columns(2, theme.M)
    _build_display(host, ui, section(ui.p, left, "Display", "picture")[1])
    _build_sound(host, ui, section(ui.p, right, "Sound", "note")[1])
    build_skill_settings(ui, below.cut_top(theme.ITEM + theme.XL)[0], host.library.settings)
