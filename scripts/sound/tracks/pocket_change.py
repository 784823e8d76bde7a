"""Pocket Change: a swung groove in E minor. Theme, answer, bridge, break, turnaround."""

from scripts.sound.drums import Drum, closed_hat, cymbal, kick, open_hat, rim, snare
from scripts.sound.harmony import Progression
from scripts.sound.instruments import electric_piano, flute, marimba, pad, reed, rubber_bass
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 16

HOOK = """
    r:2 B4:1 D5:1 E5:2 r:1 G5:2 r:1 E5:2 D5:1 E5:3 | r:2 C#5:2 r:1 A4:2 B4:1 C#5:3 E5:3 r:2 |
    r:2 B4:1 D5:1 E5:2 r:1 G5:2 r:1 A5:2 G5:1 B5:3 | A5:3 G5:1 r:2 E5:5 r:5
"""
STEPPING_DOWN = """
    r:2 F#5:1 G5:1 F#5:2 r:1 D5:2 r:1 B4:2 D5:4 | r:2 E5:1 F#5:1 E5:2 r:1 C#5:2 r:1 A4:2 C#5:4
"""
THEME_CHORDS = Progression("Em7 | A7 | Em7 | A7 | Gmaj7 | F#m7 | Cmaj7 | B7", BAR)
THEME = f"{HOOK} | {STEPPING_DOWN} | B4:3 G4:3 E5:2 G5:3 E5:3 B4:2 | D#5:3 F#5:3 B4:5 r:5"
ANSWER_CHORDS = Progression("Em7 | A7 | Em7 | A7 | Gmaj7 | F#m7 | Cmaj7:8 B7:8 | Em7", BAR)
ANSWER = f"{HOOK} | {STEPPING_DOWN} | G5:3 E5:3 B4:2 D#5:3 F#5:3 D#5:2 | E5:7 r:9"
REPLIES = """
    r | r:13 G5:1 A5:2 | r | r:10 C#6:1 B5:1 A5:1 G5:1 E5:2 |
    r | r | r | r:8 B5:1 A5:1 G5:2 E5:1 D5:1 B4:2
"""
BRIDGE_CHORDS = Progression("Am7 | D7 | Gmaj7 | Cmaj7 | Am7 | Bm7 | Cmaj7 | B7", BAR)
BRIDGE = """
    E5:6 G5:6 A5:4 | F#5:6 E5:2 D5:4 r:2 A4:2 | D5:6 F#5:6 A5:4     | G5:6 E5:2 B4:4 r:4 |
    C5:6 E5:6 A5:4 | B5:6 A5:2 F#5:4 D5:4     | E5:3 G5:3 B5:6 G5:4 | A5:3 F#5:3 D#5:6 r:4
"""
BREAK_CHORDS = Progression("Em7 | A7 | Em7 | A7", BAR)
BREAK = """
    r:2 B4:1 D5:1 E5:3 G5:3 r:6 | r:6 A5:1 G5:1 E5:3 C#5:3 r:2 |
    r:2 B4:1 D5:1 E5:3 B5:3 r:6 | r:4 C#6:1 B5:1 A5:2 G5:1 E5:2 C#5:1 A4:4
"""
TURNAROUND_CHORDS = Progression("Gmaj7 | F#m7 | Cmaj7 | B7sus4:8 B7:8", BAR)
TURNAROUND = f"{STEPPING_DOWN} | E5:3 G5:3 B5:2 A5:3 G5:3 E5:2 | F#5:3 E5:3 r:2 D#5:4 r:4"

RIFF = "1:3 1:1 r:2 8:1 r:1 r:2 5:2 7:1 8:1 5:2 | 1:3 1:1 r:2 5:2 r:1 1:2 r:1 3:2 5:2"
COMPING = "x:3 r:3 x:1 r:3 x:2 r:4 | r:2 x:1 r:3 x:2 r:3 x:2 r:3"
GROOVE: dict[Drum, str] = {
    kick: "X..o ..x. ..X. ....  X..o ..x. .x.. ....",
    snare: ".... X..o .... X...  .... X... .o.. X..o",
    closed_hat: "X.xo X.x. X.xo X.xo  X.xo X.x. Xoxo X...",
    open_hat: ".... .... .... ....  .... .... .... ..x.",
}
FILL: dict[Drum, str] = {
    kick: "X..o ..x. X... ....",
    snare: ".... X..o .ox. Xoxx",
    closed_hat: "X.xo X.x. x... ....",
}
STRIPPED: dict[Drum, str] = {
    kick: "X... .... ..x. ....",
    rim: "...x ..x. .... X...  ..x. X... ..x. X..o",
    closed_hat: "o.x. o.x. o.x. o.xo",
}

CHANNELS: Channels = {
    reed: Channel(0, reverb=0.2, echo=0.14),
    flute: Channel(0, reverb=0.28, echo=0.12),
    marimba: Channel(-3, reverb=0.25, echo=0.15),
    electric_piano: Channel(-5, reverb=0.22),
    pad: Channel(-10, reverb=0.3),
    rubber_bass: Channel(-1.5),
    kick: Channel(-5),
    snare: Channel(-8, reverb=0.2),
    rim: Channel(-13, reverb=0.35),
    closed_hat: Channel(-15),
    open_hat: Channel(-19),
    cymbal: Channel(-18, reverb=0.2),
}


def render() -> Signal:
    loop = Loop(tempo=108, bars=32, bar_steps=BAR, swing=0.22)

    for bar, chords, tune in (
        (0, THEME_CHORDS, THEME),
        (8, ANSWER_CHORDS, ANSWER),
        (28, TURNAROUND_CHORDS, TURNAROUND),
    ):
        loop.play(reed, bar, melody(tune, BAR), legato=0.82)
        loop.play(rubber_bass, bar, chords.bass(RIFF), legato=0.85)
        loop.play(electric_piano, bar, chords.stabs(COMPING, "A3"), legato=0.75)
        loop.beat(bar, chords.bars - 1, GROOVE)
        loop.beat(bar + chords.bars - 1, 1, FILL, 0.9)
    loop.play(marimba, 8, melody(REPLIES, BAR), 0.8)
    loop.play(pad, 8, ANSWER_CHORDS.held("G3"), 0.7)

    loop.play(flute, 16, melody(BRIDGE, BAR))
    loop.play(rubber_bass, 16, BRIDGE_CHORDS.bass("1:5 r:1 5:2 r:2 8:2 5:2 3:2"))
    loop.play(electric_piano, 16, BRIDGE_CHORDS.stabs("x:5 r:1 x:6 r:4", "A3"), 0.7)
    loop.play(marimba, 16, BRIDGE_CHORDS.arpeggio("r:2 0:1 1:2 2:2 3:3 2:2 1:4", "E4"), 0.45)
    loop.play(pad, 16, BRIDGE_CHORDS.held("G3"))
    loop.beat(16, 8, GROOVE, 0.9)

    loop.play(marimba, 24, melody(BREAK, BAR), 1.2)
    loop.play(rubber_bass, 24, BREAK_CHORDS.bass(RIFF), legato=0.8)
    loop.play(pad, 24, BREAK_CHORDS.held("G3"), 0.6)
    loop.beat(24, 4, STRIPPED)

    loop.play(pad, 28, TURNAROUND_CHORDS.held("G3"))
    for bar in (16, 28):
        loop.beat(bar, 1, {cymbal: "x... .... .... ...."})
    return loop.mix(CHANNELS, room_seconds=1.3)
