"""Slow Orbit: a calm waltz in F major. Theme, answer, bridge, drift, answer."""

from scripts.sound.drums import Drum, brush, cymbal, kick, rim, shaker
from scripts.sound.harmony import Progression
from scripts.sound.instruments import bell, electric_piano, flute, pad, pluck, round_bass
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 12

THEME_CHORDS = Progression("F | Am7 | Bbmaj7 | C | Dm7 | Am7 | Gm7 | Csus4", BAR)
THEME = """
    A4:2 C5:2 G5:6 F5:2 | E5:8 C5:4           | A4:2 D5:2 A5:6  F5:2  | G5:8 r:4 |
    A5:4 F5:2 E5:2 D5:4 | E5:4 C5:2 A4:2 C5:4 | D5:6 Bb4:2 A4:2 Bb4:2 | G4:8 r:4
"""
ANSWER_CHORDS = Progression("F | Am7 | Bbmaj7 | Bbm6 | Am7 | Dm7 | C7sus4 | F", BAR)
ANSWER = """
    A4:2 C5:2 G5:6 F5:2 | E5:6 D5:2 C5:4 | A4:2 D5:2 A5:6  F5:2 | G5:6 F5:2 Db5:4 |
    C5:4 E5:2 G5:2 E5:4 | F5:6 D5:2 A4:4 | Bb4:4 D5:4 G5:4      | F5:8 r:4
"""
UNDER_ANSWER = "r:4 A4:8 | G4:12 | F4:8 A4:4 | Bb4:8 G4:4 | E4:8 G4:4 | A4:8 F4:4 | G4:8 Bb4:4 | A4"
BRIDGE_CHORDS = Progression("Bbmaj7 | C | Am7 | Dm7 | Ebmaj7 | Bbmaj7 | Gm7 | Csus4", BAR)
BRIDGE = """
    F5:8 D5:2 F5:2   | G5:4 E5:4 G5:4 | C6:8 G5:4       | A5:8 r:2 F5:2 |
    G5:8 Bb4:2 G5:2  | F5:4 D5:4 F5:4 | Bb5:6 A5:2 F5:4 | G5:8 r:4
"""
DRIFT_CHORDS = Progression("Dm7 | Bbmaj7 | Dm7 | Bbmaj7 | Gm7 | Am7 | Bbmaj7 | Csus4", BAR)
DRIFT = """
    D5:2 F5:2 C6:8  | A5:8 r:4 | D5:2 F5:2 A5:8 | F5:8 r:4 |
    Bb4:2 D5:2 F5:8 | C5:2 E5:2 G5:8 | D5:2 F5:2 A5:8 | G5:4 F5:4 C5:4
"""

ROLLING = "0:2 1:2 2:2 3:2 2:2 1:2 | 0:2 2:2 1:2 3:2 2:4"
LIGHT: dict[Drum, str] = {kick: "x... .... ....", shaker: "o... x.o. x..."}
WALTZ: dict[Drum, str] = {
    kick: "X... .... ....  x... .... ..o.",
    brush: ".... x... o...  .... o... X...",
    shaker: "x.o. X.o. x.o.  x.o. X.o. x.oo",
}

CHANNELS: Channels = {
    electric_piano: Channel(0, reverb=0.35, echo=0.16),
    flute: Channel(-1.5, reverb=0.35, echo=0.1),
    bell: Channel(-3, reverb=0.45, echo=0.28),
    pluck: Channel(-8, reverb=0.4),
    pad: Channel(-9, reverb=0.4),
    round_bass: Channel(-3),
    kick: Channel(-9),
    brush: Channel(-15, reverb=0.3),
    rim: Channel(-19, reverb=0.5),
    shaker: Channel(-18, reverb=0.2),
    cymbal: Channel(-22, reverb=0.3),
}


def render() -> Signal:
    loop = Loop(tempo=96, bars=40, bar_steps=BAR)

    loop.play(electric_piano, 0, melody(THEME, BAR), 0.9)
    loop.play(round_bass, 0, THEME_CHORDS.bass("1:12 | 1:8 5:4"), 0.9)
    loop.play(pluck, 0, THEME_CHORDS.arpeggio("0:4 1:4 2:4", "G3"))
    loop.play(pad, 0, THEME_CHORDS.held("F3"), 0.8)
    loop.beat(0, 8, LIGHT)

    for bar, chords in ((8, ANSWER_CHORDS), (16, BRIDGE_CHORDS), (32, ANSWER_CHORDS)):
        loop.play(round_bass, bar, chords.bass("1:8 5:4 | 1:6 1:2 5:4"))
        loop.play(pluck, bar, chords.arpeggio(ROLLING, "G3"))
        loop.play(pad, bar, chords.held("F3"))
        loop.beat(bar, 8, WALTZ)
    loop.play(electric_piano, 8, melody(ANSWER, BAR))

    loop.play(flute, 16, melody(BRIDGE, BAR))
    loop.beat(16, 8, {rim: ".... .... x...  .... ..o. x..."})

    loop.play(bell, 24, melody(DRIFT, BAR))
    loop.play(round_bass, 24, DRIFT_CHORDS.bass("1"), 0.8)
    loop.play(pad, 24, DRIFT_CHORDS.held("A3"), 1.2)
    loop.beat(24, 4, {shaker: ".... o... o..."})
    loop.beat(28, 4, LIGHT)

    loop.play(electric_piano, 32, melody(ANSWER, BAR))
    loop.play(bell, 32, melody(ANSWER, BAR, octave=1), 0.2)
    loop.play(flute, 32, melody(UNDER_ANSWER, BAR), 0.45)

    for bar in (16, 32):
        loop.beat(bar - 1, 1, {brush: ".... ..o. ..ox"})
        loop.beat(bar, 1, {cymbal: "x... .... ...."})
    return loop.mix(CHANNELS, room_seconds=2.4)
