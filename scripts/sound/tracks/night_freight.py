"""Night Freight: a driving piece in C minor. Run-up, theme, answer, chorus, tunnel, chorus."""

from scripts.sound.drums import Drum, closed_hat, cymbal, kick, open_hat, snare
from scripts.sound.harmony import Progression
from scripts.sound.instruments import bell, pad, pluck, round_bass, rubber_bass, saw_lead
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 16

RUN_UP_CHORDS = Progression("Cm | Cm7 | Ab | Bb", BAR)
HOOK = """
    G5:2 C5:2 r:2 C5:2 D5:3 Eb5:3 G5:2   | F5:3 Eb5:3 C5:6 r:4 |
    Ab5:2 C5:2 r:2 C5:2 Eb5:3 F5:3 Ab5:2 | G5:3 F5:3 D5:6 r:4  |
    G5:2 C5:2 r:2 C5:2 D5:3 Eb5:3 G5:2   | Bb5:3 G5:3 Eb5:6 F5:2 G5:2
"""
THEME_CHORDS = Progression("Cm | Cm | Ab | Bb | Cm | Eb | Fm7 | G", BAR)
THEME = f"{HOOK} | Ab5:3 F5:3 C5:4 Eb5:2 F5:4 | D5:6 B4:6 r:4"
ANSWER_CHORDS = Progression("Cm | Cm | Ab | Bb | Cm | Eb | Ab:8 Bb:8 | Cm", BAR)
ANSWER = f"{HOOK} | Ab5:3 Eb5:3 C5:2 F5:3 D5:3 Bb4:2 | C5:10 r:2 C5:2 D5:2"
CHORUS_CHORDS = Progression("Ab | Bb | Gm7 | Cm | Fm7 | Eb | Db | Gsus4:8 G:8", BAR)
CHORUS = """
    Eb5:6 Ab5:6 Eb5:4 | F5:10 D5:2 Eb5:2 F5:2 | D5:6 Bb5:6 F5:4 | G5:12 r:4 |
    C5:6 Ab5:6 F5:4   | G5:6 Bb5:6 Eb5:4      | F5:6 Ab5:6 F5:4 | G5:8 D5:4 r:4
"""
UNDER_CHORUS = """
    C5:12 Ab4:4 | D5:10 Bb4:6 | Bb4:6 D5:10  | Eb5:6 C5:6 G4:4 |
    Ab4:6 C5:10 | Eb5:12 G4:4 | Db5:6 F5:6 Db5:4 | C5:8 B4:4 r:4
"""
TUNNEL_CHORDS = Progression("Cm | Cm7 | Abmaj7 | Abmaj7 | Fm7 | Gm7 | Ab | Bb", BAR)
TUNNEL = """
    G5:4 C5:8 D5:4 | Eb5:6 Bb5:10 | G5:4 C5:8 Eb5:4 | C6:6 G5:10 |
    Ab5:4 C5:8 F5:4 | Bb5:4 D5:8 G5:4 | C6:4 Eb5:8 Ab5:4 | Bb5:8 F5:4 D5:4
"""

EIGHTHS = "1:2 1:2 8:2 1:2 1:2 8:2 1:2 5:2"
GALLOP = "1:2 8:1 8:1 1:2 8:1 8:1 1:2 8:1 8:1 1:2 5:1 8:1"
WHEELS = "0:1 1:1 3:1 0:1 1:1 3:1 0:1 2:1 0:1 1:1 3:1 0:1 2:1 4:1 3:1 2:1"
SLOW_WHEELS = "0:3 2:3 3:2 0:3 2:3 1:2"
PULSE: dict[Drum, str] = {kick: "X... x... X... x...", closed_hat: "o.X. o.X. o.X. o.Xo"}
DRIVE: dict[Drum, str] = {**PULSE, snare: ".... X... .... X...  .... X... .... X..o"}
FULL_SPEED: dict[Drum, str] = {
    **DRIVE,
    closed_hat: "xo.o xo.o xo.o xo.o",
    open_hat: "..X. ..x. ..X. ..x.",
}
FILL: dict[Drum, str] = {**PULSE, snare: ".... X... o.xo xoXx"}

CHANNELS: Channels = {
    saw_lead: Channel(0, reverb=0.25, echo=0.2),
    bell: Channel(-3.5, reverb=0.4, echo=0.3),
    pluck: Channel(-7, reverb=0.25, echo=0.25),
    pad: Channel(-8.5, reverb=0.35),
    rubber_bass: Channel(-2),
    round_bass: Channel(-4),
    kick: Channel(-4),
    snare: Channel(-8, reverb=0.3),
    closed_hat: Channel(-16),
    open_hat: Channel(-15),
    cymbal: Channel(-16, reverb=0.2),
}


def render() -> Signal:
    loop = Loop(tempo=144, bars=44, bar_steps=BAR)

    for bar, chords, bass, arpeggio, drums in (
        (0, RUN_UP_CHORDS, EIGHTHS, WHEELS, PULSE),
        (4, THEME_CHORDS, EIGHTHS, SLOW_WHEELS, DRIVE),
        (12, ANSWER_CHORDS, EIGHTHS, WHEELS, DRIVE),
        (20, CHORUS_CHORDS, GALLOP, WHEELS, FULL_SPEED),
        (36, CHORUS_CHORDS, GALLOP, WHEELS, FULL_SPEED),
    ):
        loop.play(rubber_bass, bar, chords.bass(bass), legato=0.85)
        loop.play(pluck, bar, chords.arpeggio(arpeggio, "G3"), legato=0.5)
        loop.play(pad, bar, chords.held("G3"), 1 if drums is FULL_SPEED else 0.7)
        loop.beat(bar, chords.bars - 1, drums)
        loop.beat(bar + chords.bars - 1, 1, FILL, 0.9)

    loop.play(saw_lead, 4, melody(THEME, BAR), 0.95, legato=0.85)
    loop.play(saw_lead, 12, melody(ANSWER, BAR), legato=0.85)
    loop.play(bell, 12, melody(ANSWER, BAR, octave=1), 0.2)
    loop.play(saw_lead, 20, melody(CHORUS, BAR))

    loop.play(bell, 28, melody(TUNNEL, BAR), 1.2)
    loop.play(round_bass, 28, TUNNEL_CHORDS.bass("1"))
    loop.play(pluck, 28, TUNNEL_CHORDS.arpeggio(SLOW_WHEELS, "G3"), 0.8)
    loop.play(pad, 28, TUNNEL_CHORDS.held("G3"), 1.2)
    loop.beat(28, 4, {kick: "x... .... .... ....", closed_hat: "..x. ..o. ..x. ..oo"})
    loop.beat(32, 4, PULSE, 0.75)
    loop.beat(34, 2, {snare: "o... o... o.o. o.o.  o.o. x.ox xoxx XxXX"}, 0.8)

    loop.play(saw_lead, 36, melody(CHORUS, BAR))
    loop.play(saw_lead, 36, melody(UNDER_CHORUS, BAR), 0.45)

    for bar in (0, 12, 20, 28, 36):
        loop.beat(bar, 1, {cymbal: "X... .... .... ...."})
    return loop.mix(CHANNELS, room_seconds=1.7)
