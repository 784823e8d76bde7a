"""Low Tide: a slow, glassy piece in A major. Theme, rock pools in a far key, ebb."""

from scripts.sound.drums import Drum, kick, rim, shaker, surf
from scripts.sound.harmony import Progression
from scripts.sound.instruments import bell, electric_piano, glass, kalimba, pad, round_bass
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 16

THEME_CHORDS = Progression("Amaj7 | Dmaj7 | Amaj7 | Dmaj7 | F#m7 | C#m7 | Dmaj7 | Esus4:8 E:8", BAR)
THEME = """
    E5:6 C#5:2 G#5:8      | F#5:6 E5:2 C#5:4 r:4 | E5:6 C#5:2 G#5:4 B5:4       | A5:6 F#5:6 r:4 |
    A5:6 G#5:2 E5:4 C#5:4 | G#5:6 E5:2 B4:6 r:2  | A4:2 C#5:2 F#5:6 E5:2 C#5:4 | B4:12 r:4
"""
GLINTS = "r | r:12 A5:2 C#6:2 | r | r:12 C#6:2 E6:2 | r | r | r | r:10 E5:2 G#5:2 B5:2"
POOLS_CHORDS = Progression("Fmaj7 | Cmaj7 | Fmaj7 | Cmaj7 | Dm7 | Em7 | Fmaj7 | Esus4:8 E:8", BAR)
POOLS = """
    A5:3 E5:3 C5:2 E5:3 G5:3 A5:2 | G5:3 E5:3 B4:6 r:4            |
    A5:3 E5:3 C5:2 E5:3 A5:3 C6:2 | B5:3 G5:3 E5:6 r:4            |
    F5:3 A5:3 C6:2 A5:3 F5:3 D5:2 | G5:3 B5:3 D6:2 B5:3 G5:3 E5:2 |
    A5:3 C6:3 E6:6 C6:2 A5:2      | B5:6 A5:2 G#5:4 r:4
"""
UNDER_POOLS = "r | r | r | r | A4 | B4 | C5 | B4:12 r:4"
EBB_CHORDS = Progression("Amaj7 | Dmaj7 | Bm7:8 E7sus4:8 | A", BAR)
EBB = "E5:6 C#5:2 G#5:8 | F#5:6 A5:2 C#6:4 A5:4 | F#5:6 D5:2 E5:4 B4:4 | C#5:10 r:6"

RIPPLES = "0:2 1:1 2:3 3:2 r:2 2:2 1:2 2:2 | 0:2 2:1 1:3 3:4 2:2 1:4"
LAPPING: dict[Drum, str] = {shaker: "..o. x..o ..o. x.o."}
WADING: dict[Drum, str] = {
    kick: "x... ..o. x... ....",
    rim: "...o ..x. .... x...  ..x. ..o. .... x...",
    shaker: "o.xo o.x. o.xo o.xo",
}

CHANNELS: Channels = {
    glass: Channel(0, reverb=0.5, echo=0.2),
    bell: Channel(-1, reverb=0.45, echo=0.25),
    kalimba: Channel(-6, reverb=0.4, echo=0.25),
    electric_piano: Channel(-7, reverb=0.4),
    pad: Channel(-10, reverb=0.5),
    round_bass: Channel(-3),
    kick: Channel(-11),
    rim: Channel(-19, reverb=0.5),
    shaker: Channel(-19, reverb=0.3),
    surf: Channel(-19),
}


def render() -> Signal:
    loop = Loop(tempo=76, bars=20, bar_steps=BAR)

    for bar, chords, tune in ((0, THEME_CHORDS, THEME), (16, EBB_CHORDS, EBB)):
        loop.play(glass, bar, melody(tune, BAR))
        loop.play(kalimba, bar, chords.arpeggio(RIPPLES, "G#3"), legato=0.6)
        loop.play(round_bass, bar, chords.bass("1:8 r:2 5:6 | 1:8 1:8"))
        loop.play(pad, bar, chords.held("E3"))
        loop.beat(bar, chords.bars, LAPPING)
    loop.play(bell, 0, melody(GLINTS, BAR), 0.4)

    loop.play(bell, 8, melody(POOLS, BAR))
    loop.play(glass, 8, melody(UNDER_POOLS, BAR), 0.45)
    loop.play(electric_piano, 8, POOLS_CHORDS.stabs("x:5 r:1 x:2 r:2 x:5 r:1", "G3"))
    loop.play(round_bass, 8, POOLS_CHORDS.bass("1:6 5:2 8:6 5:2"))
    loop.play(pad, 8, POOLS_CHORDS.held("E3"), 0.7)
    loop.beat(8, 8, WADING)

    for bar in (1, 3, 7, 11, 15, 17, 19):
        loop.beat(bar, 1, {surf: ".... x... .... ...."})
    return loop.mix(CHANNELS, room_seconds=3)
