"""Tin Parade: a march in B flat that limps in 7/8. Theme, answer, trio, hammering, answer."""

from scripts.sound.drums import Drum, anvil, closed_hat, cymbal, kick, snare, woodblock
from scripts.sound.harmony import Progression
from scripts.sound.instruments import banjo, cornet, toy_piano, tuba, whistle
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 14

STEP_OUT = "F5:2 D5:2 Bb4:2 D5:2 F5:2 G5:2 F5:2"
STEP_UP = "G5:2 Eb5:2 Bb4:2 Eb5:2 G5:2 Bb5:2 G5:2"
THEME_CHORDS = Progression("Bb | Bb | Eb | Bb | Gm | C7 | F | F7", BAR)
THEME = f"""
    {STEP_OUT} | D5:4 F5:4 Bb5:4 r:2 | {STEP_UP} | F5:4 D5:4 r:4 C5:2 |
    D5:2 G5:2 G5:3 A5:1 Bb5:2 A5:2 G5:2 | E5:2 G5:2 G5:3 E5:1 C5:2 D5:2 E5:2 |
    F5:4 A5:4 F5:2 E5:2 F5:2            | C5:4 r:4 A4:2 C5:2 Eb5:2
"""
ANSWER_CHORDS = Progression("Bb | Bb7 | Eb | Ebm6 | Bb | Gm | Cm7:8 F7:6 | Bb", BAR)
ANSWER = f"""
    {STEP_OUT} | D5:4 F5:4 Ab5:4 r:2 | {STEP_UP} | Gb5:4 Eb5:4 r:4 C5:2 |
    D5:2 F5:2 F5:3 G5:1 F5:2 D5:2 Bb4:2 | D5:2 G5:2 G5:3 A5:1 Bb5:2 G5:2 D5:2 |
    Eb5:4 G5:4 F5:2 Eb5:2 C5:2          | Bb4:4 F5:2 r:2 Bb4:2 r:4
"""
UNDER_ANSWER = """
    D4:8 F4:6 | Bb4:8 Ab4:6 | G4:8 Eb4:6 | Bb4:8 Gb4:6 | F4:8 D4:6 | G4:8 Bb4:6 | G4:8 A4:6 |
    F4:4 D4:2 r:2 D4:2 r:4
"""
TRIO_CHORDS = Progression("Eb | Eb | Bb7 | Bb7 | Ab | Eb | Cm:8 C7:6 | F7", BAR)
TRIO = """
    G4:8 Bb4:6 | Eb5:8 D5:2 Eb5:2 G5:2 | F5:8 D5:6            | Bb4:8 r:4 Bb4:2 |
    C5:8 Eb5:6 | G5:8 F5:2 Eb5:2 Bb4:2 | C5:4 Eb5:4 E5:4 G5:2 | F5:8 r:6
"""
HAMMERING_CHORDS = Progression("Gm | D7 | Gm | D7 | Eb | Bb | C7 | F7", BAR)
HAMMERING = """
    G5:2 G5:2 Bb5:2 G5:2 r:6          | F#5:2 F#5:2 A5:2 D5:2 r:6       |
    G5:2 G5:2 Bb5:2 D6:2 r:6          | C6:2 A5:2 F#5:2 D5:2 r:6        |
    Eb5:2 G5:2 Bb5:4 G5:2 F5:2 Eb5:2  | D5:2 F5:2 Bb5:4 F5:2 Eb5:2 D5:2 |
    C5:2 E5:2 G5:4 Bb5:2 A5:2 G5:2    | A5:4 F5:4 r:6
"""

OOM = "1:2 r:2 5:2 r:2 1:2 r:2 5:2 | 1:2 r:2 5:2 r:2 8:2 5:2 3:2"
PAH = "r:2 x:2 r:2 x:2 r:2 x:2 x:2"
MARCH: dict[Drum, str] = {
    kick: "X... x... X.....",
    snare: "..x. ..x. ..x.oo  ..x. ..x. ..xoxo",
    closed_hat: "o.x. o.x. o.x.x.",
}
STROLL: dict[Drum, str] = {
    kick: "x... .... x.....",
    woodblock: "..x. ..x. ..x.o.",
    closed_hat: "o.o. o.o. o.x.o.",
}
TOOLS: dict[Drum, str] = {
    kick: "X... x... ......",
    anvil: ".... .... X.x.x.  .... .... X...x.",
    woodblock: "..o. ..o. ......  ..o. ..o. ..xx..",
}

CHANNELS: Channels = {
    whistle: Channel(0, reverb=0.2),
    cornet: Channel(-1.5, reverb=0.25),
    toy_piano: Channel(-2.5, reverb=0.25),
    banjo: Channel(-6, reverb=0.15),
    tuba: Channel(-1.5),
    kick: Channel(-6),
    snare: Channel(-12, reverb=0.2),
    woodblock: Channel(-14, reverb=0.25),
    anvil: Channel(-10, reverb=0.3),
    closed_hat: Channel(-18),
    cymbal: Channel(-19, reverb=0.2),
}


def render() -> Signal:
    loop = Loop(tempo=132, bars=40, bar_steps=BAR)

    for bar, chords, tune in (
        (0, THEME_CHORDS, THEME),
        (8, ANSWER_CHORDS, ANSWER),
        (32, ANSWER_CHORDS, ANSWER),
    ):
        loop.play(whistle, bar, melody(tune, BAR), legato=0.72)
        loop.play(tuba, bar, chords.bass(OOM), legato=0.8)
        loop.play(banjo, bar, chords.stabs(PAH, "G3"), legato=0.6)
        loop.beat(bar, 8, MARCH if bar else STROLL)
    loop.play(toy_piano, 8, melody(ANSWER, BAR), 0.45)

    loop.play(cornet, 16, melody(TRIO, BAR))
    loop.play(tuba, 16, TRIO_CHORDS.bass("1:6 r:2 5:4 r:2"), 0.85)
    loop.play(banjo, 16, TRIO_CHORDS.arpeggio("0:2 2:2 1:2 2:2 0:2 1:2 2:2", "G3"), 1.3)
    loop.beat(16, 8, STROLL)

    loop.play(toy_piano, 24, melody(HAMMERING, BAR), 1.2)
    loop.play(tuba, 24, HAMMERING_CHORDS.bass("1:2 r:2 5:2 r:2 1:4 r:2"), legato=0.8)
    loop.play(banjo, 24, HAMMERING_CHORDS.stabs(PAH, "G3"), 0.7, legato=0.6)
    loop.beat(24, 4, TOOLS)
    loop.beat(28, 4, MARCH, 0.8)

    loop.play(cornet, 32, melody(UNDER_ANSWER, BAR), 0.5)
    for bar in (7, 15, 31, 39):
        loop.beat(bar, 1, {anvil: ".... .... ..x.x."})
    for bar in (16, 32):
        loop.beat(bar, 1, {cymbal: "x... .... ......"})
    return loop.mix(CHANNELS, room_seconds=1.1)
