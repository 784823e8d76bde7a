"""Thin Air: a wide, slow piece in D flat, in five. A horn calls over a valley, then the summit."""

from scripts.sound.drums import Drum, cymbal, shaker, surf, tom
from scripts.sound.harmony import Progression
from scripts.sound.instruments import bell, choir, flute, harp, horn, round_bass
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 20

VALLEY_CHORDS = Progression(
    "Db | Gbmaj7 | Bbm7 | Absus4:12 Ab:8 | Db | Fm7 | Gbmaj7 | Absus4:12 Ab:8", BAR
)
CALL = """
    Db4:4 Ab4:8 F4:4 Ab4:4 | Bb4:12 r:8           | Bb4:4 F5:8 Eb5:4 Db5:4       | Eb5:14 r:6 |
    Db4:4 Ab4:8 F4:4 Ab4:4 | C5:8 Eb5:4 Ab4:4 r:4 | Bb4:4 Db5:4 F5:4 Eb5:4 Db5:4 | Ab4:14 r:6
"""
FAR_SIDE = """
    r | r:12 F5:2 Ab5:2 Bb5:4 | r | r:14 C6:2 Eb6:4 |
    r | r:14 Eb6:2 Ab5:4      | r | r:14 Ab5:2 C6:2 Eb6:2
"""
SUMMIT_CHORDS = Progression(
    "Bbm7 | Gbmaj7 | Db | Ab | Ebm7 | Cbmaj7 | Gbmaj7 | Absus4:12 Ab:8", BAR
)
SUMMIT = """
    F5:6 Ab5:2 Bb5:4 Db6:8  | Bb5:6 Ab5:2 F5:8 r:4    | F5:6 Eb5:2 Db5:4 Ab5:8 | Eb5:14 r:6 |
    Gb5:6 Ab5:2 Bb5:4 Db6:8 | Eb6:6 Db6:2 Bb5:8 Gb5:4 | F5:6 Gb5:2 Bb5:4 Db5:8 | Eb5:14 r:6
"""
UNDER_SUMMIT = (
    "r | r | r | r:8 Eb4:4 Ab4:8 | Bb4:12 Gb4:8 | Gb4:12 Eb4:8 | Db4:12 Bb4:8 | Ab4:14 r:6"
)

FOOTHOLDS = "0:2 1:2 2:2 3:6 2:4 1:4"
CLIMBING = "0:2 1:2 2:2 3:2 4:2 3:2 2:2 3:2 2:2 1:2"
STILL: dict[Drum, str] = {tom: "x... .... .... .... ....", shaker: ".... .... o... .... o.o."}
TRUDGING: dict[Drum, str] = {
    tom: "X... .... ..o. x... ....",
    shaker: "o.o. x.o. o.o. x.o. x.oo",
}

CHANNELS: Channels = {
    horn: Channel(0, reverb=0.55, echo=0.15),
    flute: Channel(-0.5, reverb=0.5, echo=0.15),
    bell: Channel(-8, reverb=0.8, echo=0.4),
    harp: Channel(-6, reverb=0.5),
    choir: Channel(-8, reverb=0.6),
    round_bass: Channel(-3.5),
    tom: Channel(-10, reverb=0.5),
    shaker: Channel(-19, reverb=0.4),
    cymbal: Channel(-22, reverb=0.5),
    surf: Channel(-21, reverb=0.5),
}


def render() -> Signal:
    loop = Loop(tempo=75, bars=16, bar_steps=BAR)

    for bar, chords, arpeggio, drums in (
        (0, VALLEY_CHORDS, FOOTHOLDS, STILL),
        (8, SUMMIT_CHORDS, CLIMBING, TRUDGING),
    ):
        loop.play(harp, bar, chords.arpeggio(arpeggio, "F3"), legato=0.5)
        loop.play(choir, bar, chords.held("F3"), 1 if bar else 0.7, legato=0.95)
        loop.play(round_bass, bar, chords.bass("1:12 1:8 | 1:12 5:8"))
        loop.beat(bar, 8, drums)

    loop.play(horn, 0, melody(CALL, BAR))
    loop.play(bell, 0, melody(FAR_SIDE, BAR))
    loop.play(flute, 8, melody(SUMMIT, BAR))
    loop.play(horn, 8, melody(UNDER_SUMMIT, BAR), 0.5)

    for bar in (3, 7, 11, 15):
        loop.beat(bar, 1, {surf: ".... .... x... .... ...."})
    for bar in (8, 12):
        loop.beat(bar, 1, {cymbal: "x... .... .... .... ...."})
    return loop.mix(CHANNELS, room_seconds=3.8)
