"""Rivals: two voices trade blows in F sharp minor. Stand-off, two bouts, clash, circling, clash."""

from scripts.sound.drums import Drum, closed_hat, cymbal, kick, open_hat, rim, snare, tom
from scripts.sound.harmony import Progression
from scripts.sound.instruments import cornet, marimba, pad, pluck, reed, rubber_bass
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 16

STAND_OFF_CHORDS = Progression("F#m | F#m | G | C#7", BAR)
CIRCLING = """
    C#5:3 C#5:3 F#5:2 r:8 | r:4 A5:2 F#5:2 E5:2 C#5:6 | D5:3 D5:3 G5:2 r:8 |
    r:4 B5:2 G#5:2 E#5:2 C#5:6
"""
BOUT_CHORDS = Progression("F#m | F#m | D | E | F#m | F#m | Bm | C#7", BAR)
THRUST = """
    C#5:3 C#5:3 F#5:2 r:2 E5:2 F#5:2 A5:2 | F#5:4 r:12 |
    D5:3 D5:3 F#5:2 r:2 E5:2 F#5:2 A5:2   | G#5:4 r:12 |
    C#5:3 C#5:3 F#5:2 r:2 G#5:2 A5:2 B5:2 | C#6:4 r:12 |
    B5:3 F#5:3 D5:2 r:2 D5:2 F#5:2 B5:2   | G#5:3 E#5:3 C#5:4 r:6
"""
PARRY = """
    r | r:4 C#6:1 B5:1 A5:2 F#5:2 E5:2 C#5:4 | r | r:4 B5:1 A5:1 G#5:2 E5:2 F#5:2 B4:4 |
    r | r:4 A5:1 G#5:1 F#5:2 E5:2 C#5:2 A4:4 | r | r:10 B4:2 C#5:2 E#5:2
"""
CLASH_CHORDS = Progression("Bm | F#m | D | A | Bm | F#m | G | C#7", BAR)
CLASH = """
    B5:6 A5:2 F#5:6 D5:2  | C#5:3 F#5:3 A5:8 r:2 | A5:6 F#5:2 D5:6 F#5:2 | E5:3 A5:3 C#6:8 r:2 |
    D6:6 C#6:2 B5:6 F#5:2 | A5:3 F#5:3 C#5:8 r:2 | D5:3 G5:3 B5:6 G5:4   | G#5:3 E#5:3 C#5:6 r:4
"""
UNDER_CLASH = """
    D5:8 B4:8  | A4:6 C#5:8 r:2 | F#5:6 D5:2 A4:8 | C#5:6 E5:8 r:2 |
    F#5:8 D5:8 | C#5:6 A4:8 r:2 | B4:6 D5:10      | B4:6 G#4:6 r:4
"""

LUNGE = "1:3 1:3 8:2 1:3 1:3 5:2 | 1:3 1:3 8:2 1:2 5:2 8:2 5:2"
CHARGE = "1:2 1:1 1:1 8:2 1:2 1:2 1:1 1:1 8:2 5:2"
FOOTWORK = "2:1 0:2 2:1 0:2 1:2 2:1 0:2 2:1 0:2 3:2"
WARY: dict[Drum, str] = {
    tom: "X..x ..x. .... ....  X..x ..x. ..o. x.x.",
    rim: ".... .... .... x...",
    closed_hat: "x.o. x.o. x.o. x.oo",
}
BREAKBEAT: dict[Drum, str] = {
    kick: "X... ..x. ..X. ....  X..x ..x. ..X. ....",
    snare: ".... X... .o.. X...  .... X..o .... X.o.",
    closed_hat: "X.x. x.xo x.x. x.xo",
}
ALL_OUT: dict[Drum, str] = {**BREAKBEAT, open_hat: ".... ..x. .... ..X."}
FILL: dict[Drum, str] = {
    kick: "X..x ..x. .... ....",
    snare: ".... X... xo.x ....",
    tom: ".... .... ..x. XxXx",
}

CHANNELS: Channels = {
    cornet: Channel(-0.5, reverb=0.25, echo=0.1),
    reed: Channel(-0.5, reverb=0.25, echo=0.18),
    marimba: Channel(-2, reverb=0.35, echo=0.3),
    pluck: Channel(-7, reverb=0.2, echo=0.15),
    pad: Channel(-9, reverb=0.35),
    rubber_bass: Channel(-1.5),
    kick: Channel(-4.5),
    tom: Channel(-6, reverb=0.25),
    snare: Channel(-8, reverb=0.25),
    rim: Channel(-15, reverb=0.4),
    closed_hat: Channel(-16),
    open_hat: Channel(-17),
    cymbal: Channel(-17, reverb=0.2),
}


def render() -> Signal:
    loop = Loop(tempo=152, bars=40, bar_steps=BAR)

    for bar, chords, bass, drums in (
        (0, STAND_OFF_CHORDS, LUNGE, WARY),
        (4, BOUT_CHORDS, LUNGE, BREAKBEAT),
        (12, BOUT_CHORDS, LUNGE, BREAKBEAT),
        (20, CLASH_CHORDS, CHARGE, ALL_OUT),
        (28, STAND_OFF_CHORDS, LUNGE, WARY),
        (32, CLASH_CHORDS, CHARGE, ALL_OUT),
    ):
        loop.play(rubber_bass, bar, chords.bass(bass), legato=0.8)
        loop.play(pluck, bar, chords.arpeggio(FOOTWORK, "F#3"), legato=0.5)
        loop.play(pad, bar, chords.held("F#3"), 1 if drums is ALL_OUT else 0.7)
        loop.beat(bar, chords.bars - 1, drums)
        loop.beat(bar + chords.bars - 1, 1, FILL, 0.9)

    loop.play(cornet, 4, melody(THRUST, BAR, octave=-1), legato=0.75)
    loop.play(reed, 4, melody(PARRY, BAR), 0.9, legato=0.8)
    loop.play(reed, 12, melody(THRUST, BAR), legato=0.75)
    loop.play(cornet, 12, melody(PARRY, BAR, octave=-1), legato=0.8)

    loop.play(cornet, 20, melody(CLASH, BAR, octave=-1))
    loop.play(reed, 20, melody(CLASH, BAR), 0.5)
    loop.play(marimba, 28, melody(CIRCLING, BAR))
    loop.play(reed, 32, melody(CLASH, BAR))
    loop.play(cornet, 32, melody(UNDER_CLASH, BAR), 0.6)

    for bar in (0, 12, 20, 32):
        loop.beat(bar, 1, {cymbal: "X... .... .... ...."})
    return loop.mix(CHANNELS, room_seconds=1.5)
