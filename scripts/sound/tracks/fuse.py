"""Fuse: a tiptoe in D minor over a ticking clock. Creep, theme, lamplight, answer."""

from scripts.sound.drums import Drum, closed_hat, rim, shaker, tom, woodblock
from scripts.sound.harmony import Progression
from scripts.sound.instruments import bell, clarinet, electric_piano, marimba, pad, plucked_bass
from scripts.sound.loop import Channel, Channels, Loop
from scripts.sound.notation import melody
from scripts.sound.signals import Signal

BAR = 16

CREEP_CHORDS = Progression("Dm | Dm | Bb | A7", BAR)
DRIPS = "r:6 A5:4 D6:6 | r:10 F5:2 A5:4 | r:6 F5:4 D6:6 | r:6 C#6:4 A5:2 E5:4"
HOOK = """
    D4:2 r:1 E4:1 F4:2 r:2 A4:2 r:2 G#4:1 A4:3  | r:2 D5:2 r:2 A4:2 F4:4 r:4 |
    G4:2 r:1 A4:1 Bb4:2 r:2 D5:2 r:2 C#5:1 D5:3 | r:2 F5:2 r:1 E5:1 D5:2 A4:4 r:4
"""
THEME_CHORDS = Progression("Dm | Dm | Gm | Dm | Bb | Gm6 | A7sus4 | A7", BAR)
THEME = f"""
    {HOOK} | F5:3 D5:3 Bb4:2 r:2 Bb4:2 C5:2 D5:2 | E5:3 D5:3 Bb4:2 r:2 G4:2 A4:2 Bb4:2 |
    A4:6 D5:2 E5:6 r:2 | C#5:2 r:2 A4:2 r:2 G4:2 r:2 E4:2 r:2
"""
LAMPLIGHT_CHORDS = Progression("F | C | Dm7 | Am7 | Bbmaj7 | F | Gm7 | A7", BAR)
LAMPLIGHT = """
    A4:4 C5:4 F5:6 G5:2 | E5:6 D5:2 C5:4 r:4  | F4:4 A4:4 D5:6 F5:2  | E5:6 C5:2 A4:4 r:4 |
    D5:4 F5:4 A5:6 G5:2 | F5:6 C5:2 A4:4 C5:4 | D5:6 F5:2 Bb4:4 D5:4 | C#5:6 E5:2 A4:4 r:4
"""
ANSWER_CHORDS = Progression("Dm | Dm | Gm | Dm | Bb | Gm6 | A7 | Dm", BAR)
ANSWER = f"""
    {HOOK} | F5:3 D5:3 Bb4:2 r:2 D5:2 E5:2 F5:2 | G5:3 E5:3 D5:2 r:2 Bb4:2 A4:2 G4:2 |
    A4:2 r:2 C#5:2 r:2 E5:3 G4:1 A4:2 C#5:2 | D5:4 r:2 A4:2 D4:2 r:6
"""
SPARKS = "r | r:12 A5:2 D6:2 | r | r:12 F5:2 A5:2 | r | r | r | r:10 F5:2 A5:2 D6:2"

TIPTOE = "1:2 r:2 5:2 r:2 8:2 r:2 5:2 r:1 5:1 | 1:2 r:2 3:2 r:2 5:2 r:2 3:2 5:2"
COGS = "0:2 2:2 1:2 2:2 0:2 2:2 1:1 1:1 2:2"
CLOCK: dict[Drum, str] = {
    woodblock: "x... .... x... ....",
    rim: ".... x... .... x...",
    closed_hat: "..o. ..o. ..o. ..oo",
}
BURNING: dict[Drum, str] = {
    **CLOCK,
    tom: "X... .... ..o. ....  x... .... ..o. ..x.",
    shaker: "oooo xooo oooo xoxo",
}

CHANNELS: Channels = {
    clarinet: Channel(0, reverb=0.3, echo=0.12),
    electric_piano: Channel(-0.5, reverb=0.35, echo=0.15),
    bell: Channel(-8, reverb=0.6, echo=0.4),
    marimba: Channel(-7, reverb=0.3),
    pad: Channel(-10, reverb=0.4),
    plucked_bass: Channel(-1),
    tom: Channel(-7, reverb=0.3),
    woodblock: Channel(-15, reverb=0.35),
    rim: Channel(-15, reverb=0.35),
    closed_hat: Channel(-19),
    shaker: Channel(-19, reverb=0.15),
}


def render() -> Signal:
    loop = Loop(tempo=104, bars=28, bar_steps=BAR, swing=0.1)

    for bar, chords, drums in (
        (0, CREEP_CHORDS, CLOCK),
        (4, THEME_CHORDS, CLOCK),
        (20, ANSWER_CHORDS, BURNING),
    ):
        loop.play(plucked_bass, bar, chords.bass(TIPTOE))
        loop.play(marimba, bar, chords.arpeggio(COGS, "F3"), legato=0.6)
        loop.play(pad, bar, chords.held("D3"), 0.7)
        loop.beat(bar, chords.bars, drums)
    loop.play(bell, 0, melody(DRIPS, BAR))
    loop.play(clarinet, 4, melody(THEME, BAR), legato=0.75)
    loop.beat(0, 12, {tom: "x... .... .... ....  .... .... .... ..o."})

    loop.play(electric_piano, 12, melody(LAMPLIGHT, BAR))
    loop.play(plucked_bass, 12, LAMPLIGHT_CHORDS.bass("1:6 1:2 5:4 8:2 5:2"), 0.9)
    loop.play(marimba, 12, LAMPLIGHT_CHORDS.arpeggio("r:2 0:2 1:2 2:4 1:2 2:4", "F3"), 0.8)
    loop.play(pad, 12, LAMPLIGHT_CHORDS.held("F3"), 1.1)
    loop.beat(12, 8, {rim: ".... x... .... x...", shaker: "o.o. x.o. o.o. x.oo"})
    loop.beat(19, 1, {tom: ".... .... o.o. x.xx"})

    loop.play(clarinet, 20, melody(ANSWER, BAR), legato=0.75)
    loop.play(bell, 20, melody(SPARKS, BAR), 0.8)
    return loop.mix(CHANNELS, room_seconds=2.2)
