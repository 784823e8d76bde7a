"""The settings for the language, the display and sound."""

from functools import partial

from game.language import tr, trc
from game.language.choice import codes, own_name
from game.language.text import ENGLISH, spoken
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

_TEXT_SIZES = {
    100: trc("text size", "Normal"),
    115: trc("text size", "Large"),
    130: trc("text size", "Largest"),
}
_FRAME_RATES = {0: tr("Same as the display"), 60: "60", 120: "120", 144: "144"}
_SWITCHES = {
    "patterns": (tr("Colour patterns"), tr("Each colour gets a sign, to tell them apart")),
    "reduced_motion": (tr("Reduced motion"), tr("No flashes, trails, debris or drifting scenery")),
    "full_screen": (tr("Full screen"), tr("F11 switches it at any time")),
    "vsync": (tr("Vsync"), tr("Stops tearing. Without it, a key may show sooner.")),
}
_CONTROL_WIDTH = theme.SIDEBAR
_LANGUAGE_WIDTH, _MOST_SIDE_BY_SIDE = 114, 6


def _set(host: Host, name: str, value: object) -> None:
    host.library.settings.set(**{name: value})


def _build_language(host: Host, ui: Ui, panel: Box) -> None:
    """Its icon and each language's own name serve a player who cannot read the rest."""
    p, setting = ui.p, host.settings.language
    p.panel(panel)
    sign, row = panel.inset(theme.L, 0).cut_left(theme.ICON_L, theme.S)
    p.icon("globe", sign.cx, sign.cy, theme.ACCENT, theme.ICON)
    about = tr("Model-translated. The manual's page on languages tells how to correct a sentence.")
    if spoken() is ENGLISH:
        about = tr("The others are model-translated. The manual tells how to correct them.")
    names = {"": trc("its language", "System"), **{code: own_name(code) for code in codes()}}
    is_few = len(names) <= _MOST_SIDE_BY_SIDE
    width = len(names) * _LANGUAGE_WIDTH if is_few else _CONTROL_WIDTH
    place = described(p, row, tr("Language"), about, width)
    chosen, change = setting if setting in names else "", partial(_set, host, "language")
    (segments if is_few else choice)(ui, place, "language", names, chosen, change)


def _build_display(host: Host, ui: Ui, column: Stack) -> None:
    p, settings, column = ui.p, host.settings, Stack(column.rest, theme.XS)
    place = described(
        p, column.top(theme.ITEM), tr("Text size"), tr("On every screen"), _CONTROL_WIDTH
    )
    change = partial(_set, host, "text_size")
    segments(ui, place, "text_size", _TEXT_SIZES, settings.text_size, change)
    for name, (label, about) in _SWITCHES.items():
        row = column.top(theme.ITEM)
        described(p, row, label, spelled(about), theme.BUTTON)
        toggle(ui, row, name, "", getattr(settings, name), partial(_set, host, name))
    place = described(
        p, column.top(theme.ITEM), tr("Frame rate"), tr("Pictures a second"), _CONTROL_WIDTH
    )
    change, tip = (
        partial(_set, host, "frame_rate"),
        tr("The game runs at the same speed at any rate"),
    )
    choice(ui, place, "frame_rate", _FRAME_RATES, settings.frame_rate, change, tip)


def _build_sound(host: Host, ui: Ui, column: Stack) -> None:
    p, audio, column = ui.p, host.audio, Stack(column.rest, theme.XS)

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
        folder = home_folder("Music")  # not shown
        host.push(Browser(host, tr("Add music"), folder, add, MUSIC_SUFFIXES))

    volume(tr("Music"), "music_volume", audio.keep_up)
    volume(tr("Sound effects"), "effects_volume", partial(audio.play, "turn"))
    titles = {track: audio.title_of(track) for track in audio.tracks}
    place = row(trc("of music", "Track"), tr("Unless a level has its own"))
    choice(ui, place, "track", titles, audio.track, partial(_set, host, "track"))
    place = row(tr("Your own music"), tr("WAV, MP3, Ogg or FLAC"))
    button(ui, place, "add-a-music-file", tr("Add a music file"), browse, "note")
    if not audio.speaker:
        text = tr("Nothing is heard: there is no audio device, or the game was started muted.")
        problem_line(p, column.top(theme.ITEM), text, is_error=False)


def build_general(host: Host, ui: Ui, box: Box) -> None:
    language, box = box.cut_top(theme.ITEM + theme.M, theme.S)
    below, above = box.cut_bottom(theme.ITEM + theme.M, theme.S)
    _build_language(host, ui, language)
    left, right = above.columns(2, theme.S)
    _build_display(host, ui, section(ui.p, left, tr("Display"), "picture")[1])
    _build_sound(host, ui, section(ui.p, right, tr("Sound"), "note")[1])
    build_skill_settings(ui, below, host.library.settings)
