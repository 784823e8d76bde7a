"""Thimble Waltz: a quick fairground waltz in G major. Theme, minor trio, theme, music box."""

from scripts.sound.drums import Drum, brush, cymbal, kick, tambourine
from scripts.sound.harmony import Progression
from scripts.sound.instruments import accordion, calliope, clarinet, music_box, plucked_bass
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 12

THEME_CHORDS = Progression(
    "G | G | G | D7 | D7 | D7 | D7 | G | G | G7 | C | Cm6 | G | A7 | D7 | G", BAR
)
THEME = """
    B4:2 D5:2 B5:4 G5:4  | E5:2 G5:2 D5:8  | D5:2 C#5:2 D5:2 G5:2 D5:2 B4:2  | C5:8 r:4 |
    A4:2 C5:2 A5:4 F#5:4 | E5:2 F#5:2 C5:8 | C5:2 B4:2 C5:2 E5:2 D5:2 C5:2   | B4:8 r:4 |
    B4:2 D5:2 B5:4 G5:4  | A5:2 B5:2 F5:8  | E5:2 D#5:2 E5:2 G5:2 C6:4 | A5:6 G5:2 Eb5:4 |
    D5:4 B5:4 G5:4       | C#5:4 A5:4 E5:4 | F#5:2 E5:2 D5:2 C5:2 A4:2 F#5:2 | G5:6 r:6
"""
UNDER_THEME = """
    G4 | B4 | G4 | F#4:4 A4:4 G4:4 | F#4 | A4 | F#4 | G4:4 D4:4 F#4:4 |
    G4 | B4 | G4 | Eb4:8 G4:4      | B4  | G4 | F#4 | G4:6 r:6
"""
TRIO_CHORDS = Progression(
    "Em | Em | Am | Am | B7 | B7 | Em | Em | C | C | G | Em | Am | A7 | D | D7", BAR
)
TRIO = """
    B4 | G4:4 B4:4 E5:4 | E5:8 C5:4 | A4:8 r:4 |
    F#4:4 A4:4 B4:4 | D#5:8 F#5:4 | G5:6 F#5:2 E5:4 | B4:8 r:4 |
    E5 | C5:4 E5:4 G5:4 | G5:8 D5:4 | B4:8 r:4 |
    C5:4 E5:4 A5:4 | G5:6 E5:2 C#5:4 | D5:4 F#5:4 A5:4 | C5:8 r:4
"""
SEQUINS = """
    r | r | r | r:4 E5:2 A5:2 C6:4 | r | r | r | r:4 G5:2 B5:2 E6:4 |
    r | r | r | r:4 E6:2 B5:2 G5:4 | r | r | r | r:4 D6:2 A5:2 F#5:4
"""
BOX_CHORDS = Progression("C | G | Am | G | C | G | A7 | D7", BAR)
BOX = """
    E6:2 C6:2 G5:2 C6:2 E6:4 | D6:2 B5:2 G5:2 B5:2 D6:4 | C6:2 A5:2 E5:2 A5:2 C6:4  | B5:8 r:4 |
    E5:2 G5:2 C6:2 E6:2 C6:4 | D5:2 G5:2 B5:2 D6:2 B5:4 | C#6:2 A5:2 G5:2 E5:2 A5:4 |
    F#5:4 D5:4 C5:4
"""

OOM = "1:4 r:8 | 5:4 r:8 | 1:4 r:8 | 1:4 r:4 5:4"
PAH_PAH = "r:4 x:2 r:2 x:2 r:2"
TURNING: dict[Drum, str] = {kick: "x... .... ....", brush: ".... x... o..."}
WHIRLING: dict[Drum, str] = {**TURNING, tambourine: ".... x... x...  .... x.o. X..."}

CHANNELS: Channels = {
    calliope: Channel(0, reverb=0.28),
    clarinet: Channel(-1.5, reverb=0.28),
    music_box: Channel(-2, reverb=0.4),
    accordion: Channel(-6.5, reverb=0.22),
    plucked_bass: Channel(-1.5),
    kick: Channel(-9),
    brush: Channel(-16, reverb=0.2),
    tambourine: Channel(-15, reverb=0.2),
    cymbal: Channel(-20, reverb=0.2),
}


def render() -> Signal:
    loop = Loop(tempo=156, bars=56, bar_steps=BAR)

    for bar, chords, drums in (
        (0, THEME_CHORDS, TURNING),
        (16, TRIO_CHORDS, TURNING),
        (32, THEME_CHORDS, WHIRLING),
    ):
        loop.play(plucked_bass, bar, chords.bass(OOM))
        loop.play(accordion, bar, chords.stabs(PAH_PAH, "G3"))
        loop.beat(bar, 16, drums)
    loop.play(calliope, 0, melody(THEME, BAR), legato=0.8)

    loop.play(clarinet, 16, melody(TRIO, BAR))
    loop.play(music_box, 16, melody(SEQUINS, BAR), 0.55)
    loop.beat(16, 16, {tambourine: ".... .... ....  .... .... x..."})

    loop.play(calliope, 32, melody(THEME, BAR), legato=0.8)
    loop.play(music_box, 32, melody(THEME, BAR, octave=1), 0.25)
    loop.play(clarinet, 32, melody(UNDER_THEME, BAR), 0.4)
    loop.beat(32, 1, {cymbal: "x... .... ...."})

    loop.play(music_box, 48, melody(BOX, BAR))
    loop.play(accordion, 48, BOX_CHORDS.held("G3"), 0.45)
    loop.play(plucked_bass, 48, BOX_CHORDS.bass("1"), 0.8)
    loop.beat(52, 4, WHIRLING, 0.6)
    return loop.mix(CHANNELS, room_seconds=1.6)
