"""The sound effects. Their peaks are set against each other, to be played at one volume."""

import numpy as np

from scripts.sound.instruments import Instrument, bell, electric_piano, marimba, pluck, saw_lead
from scripts.sound.levels import at_peak
from scripts.sound.notation import pitch_of
from scripts.sound.signals import Signal, decay, fade, glide, hertz, noise, samples, timeline
from scripts.sound.space import reverberation

# A pentatonic scale has no semitones, so the phases of a chain can ring over each other.
CHAIN_NOTES = ("G4", "A4", "C5", "D5", "F5", "G5", "A5", "C6", "D6", "F6", "G6", "A6")
COMBO_NOTES = ("C5", "D5", "F5", "G5", "A5", "C6", "D6", "F6")
ROOM_SECONDS = 0.6


def render_effects() -> dict[str, Signal]:
    sounds_and_peaks = {
        "move": (_blip(520, 470, 0.04), -22),
        "turn": (_blip(560, 800, 0.065), -20),
        "hold": (_run(marimba, "D5 G4", gap=0.06, seconds=0.22), -14),
        "lock": (_thud(130, 0.13, grit=0.1), -11),
        **{f"clear-{n}": (_chime(note), -9) for n, note in enumerate(CHAIN_NOTES, start=1)},
        "level": (_run(bell, "G4 D5 G5 A5 D6", gap=0.07, seconds=0.9), -8),
        "garbage": (_rumble(), -8),
        "won": (_fanfare(), -6),
        "lost": (_sigh(), -8),
        "double": (_run(pluck, "G4 D5", gap=0.05, seconds=0.4), -12),
        "triple": (_run(pluck, "G4 D5 G5", gap=0.05, seconds=0.5), -10),
        "quad": (_quad(), -6),
        "spin": (_whirl(), -10),
        **{f"combo-{n}": (_ping(note), -11) for n, note in enumerate(COMBO_NOTES, start=2)},
        "surge": (_surge(), -9),
        "all-clear": (_shimmer(), -6),
        "danger": (_heartbeat(), -9),
        "tick": (_run(marimba, "A5", gap=0, seconds=0.15), -13),
        "last-tick": (_run(marimba, "D6 D6", gap=0.09, seconds=0.26), -10),
        "attack": (_swoop(330, 1500, 0.3), -13),
        "struck": (_thud(98, 0.25, grit=0.6), -9),
        "mini": (_run(pluck, "D5 A5", gap=0.04, seconds=0.3), -14),
        "blast": (_blast(), -6),
        "crack": (_crack(), -11),
        "change": (_run(bell, "D6 G6", gap=0.035, seconds=0.25), -18),
        "grow": (_sprout(), -13),
        "merge": (_merge(), -10),
        "hiss": (_hiss(), -13),
        "best": (_triumph("G4 C5 E5 G5", "C4 G4 C5 E5 G5", "G5 C6 E6 G6"), -5),
        "finale": (
            _triumph("C4 G4 C5 E5 D5 F5 A5 B5", "C3 G3 E4 C5 G5 C6", "C6 E6 G6 C7 G6 C7"),
            -4,
        ),
    }
    return {
        name: at_peak(_centred(sound), peak) for name, (sound, peak) in sounds_and_peaks.items()
    }


def _blip(start_hz: float, end_hz: float, seconds: float) -> Signal:
    time = timeline(seconds)
    frequencies = end_hz + (start_hz - end_hz) * decay(time, seconds / 4)
    tone = glide(frequencies) + 0.15 * glide(2 * frequencies)
    return fade(tone * decay(time, seconds / 3.5), 0.002, seconds / 2)


def _thud(frequency: float, seconds: float, grit: float) -> Signal:
    time = timeline(seconds)
    frequencies = frequency * (1 + 0.8 * decay(time, 0.014))
    # The overtone and the noise are what small speakers can play of it.
    body = glide(frequencies) + 0.5 * glide(2.4 * frequencies) * decay(time, seconds / 5)
    knock = noise(time, 300, 1400, seed=3) * decay(time, seconds / 6)
    return fade((body + grit * knock) * decay(time, seconds / 4), 0.002, seconds / 2)


def _rumble() -> Signal:
    shoves = [(0.07 * n, _thud(hz, 0.22, grit=0.3)) for n, hz in enumerate((82, 92, 110))]
    return _layered(shoves, 0.36)


def _blast() -> Signal:
    time = timeline(0.6)
    roar = noise(time, 70, 520, seed=11) * decay(time, 0.14)
    snap = noise(time, 700, 4500, seed=12) * decay(time, 0.035)
    burst = fade(0.5 * roar + 0.22 * snap, 0.002, 0.3)
    return _in_room(_layered([(0, burst), (0, _thud(52, 0.55, grit=0.2))], 0.65))


def _crack() -> Signal:
    time = timeline(0.09)
    splinters = [
        (start, size * fade(noise(time, low, 2 * low, seed=n) * decay(time, 0.011), 0.001, 0.04))
        for n, (start, size, low) in enumerate(
            ((0, 1, 1900), (0.03, 0.6, 3100), (0.075, 0.4, 2500))
        )
    ]
    return _in_room(_layered([*splinters, (0.01, 0.7 * bell(hertz(pitch_of("D7")), 0.03))], 0.3))


def _sprout() -> Signal:
    bubbles = [(0, _blip(170, 330, 0.14)), (0.08, 0.7 * _blip(230, 440, 0.14))]
    return _layered(bubbles, 0.26)


def _merge() -> Signal:
    joined = _strum(marimba, "G5 D6", gap=0.012, held=0.12, start=0.05)
    return _in_room(_layered([(0, _blip(300, 590, 0.08)), *_softer(joined, 0.7)], 0.35))


def _hiss() -> Signal:
    """Twice as long as the time between two of them, so that they run together."""
    time = timeline(0.45)
    grains = 1 + 0.25 * noise(time, 25, 90, seed=14)
    swell = 0.45 + 0.55 * np.sin(np.pi * time / 0.45)
    return fade(noise(time, 2200, 6000, seed=13) * grains * swell, 0.004, 0.25)


def _chime(note: str) -> Signal:
    frequency = hertz(pitch_of(note))
    strokes = [
        (0, marimba(frequency, 0.2)),
        (0, 0.6 * bell(frequency, 0.1)),
        (0.045, 0.35 * marimba(1.5 * frequency, 0.2)),
        (0.09, 0.25 * bell(2 * frequency, 0.03)),
    ]
    return _in_room(_layered(strokes, 0.55))


def _fanfare() -> Signal:
    climb = _strum(marimba, "G4 C5 E5 D5 G5", gap=0.11, held=0.1)
    chord = _strum(electric_piano, "C4 G4 E5", gap=0.02, held=1.3, start=0.66)
    top = _strum(bell, "C6", gap=0, held=1, start=0.66)
    return _in_room(_layered([*climb, *_softer(chord, 0.45), *top], 1.9))


def _quad() -> Signal:
    climb = _strum(pluck, "G4 D5 G5 D6", gap=0.045, held=0.3)
    chord = _softer(_strum(saw_lead, "G3 D4 G4 D5", gap=0.004, held=0.4, start=0.13), 0.4)
    return _in_room(_layered([(0, 1.6 * _thud(73, 0.35, grit=0.25)), *climb, *chord], 0.9))


def _swoop(start_hz: float, end_hz: float, seconds: float) -> Signal:
    time = timeline(seconds)
    tone = glide(start_hz * (end_hz / start_hz) ** (time / seconds))
    air = noise(time, 900, 4000, seed=5)
    return fade((tone + 0.3 * air) * decay(time, seconds), 0.003, seconds / 2)


def _whirl() -> Signal:
    time = timeline(0.3)
    tone = glide(587 * 2 ** (time / 0.3) * (1 + 0.07 * np.sin(2 * np.pi * 22 * time)))
    turn = fade(tone * decay(time, 0.25), 0.003, 0.1)
    return _in_room(_layered([(0, turn), *_strum(bell, "D6", 0, held=0.1, start=0.2)], 0.6))


def _ping(note: str) -> Signal:
    frequency = hertz(pitch_of(note))
    return _in_room(
        _layered([(0, pluck(frequency, 0.2)), (0.07, 0.7 * pluck(frequency, 0.2))], 0.45)
    )


def _surge() -> Signal:
    return _layered([(0, _thud(65, 0.4, grit=0.2)), (0, 0.3 * _swoop(196, 784, 0.45))], 0.5)


def _shimmer() -> Signal:
    climb = _strum(bell, "G5 A5 C6 D6 F6 G6 A6 C7", gap=0.055, held=0.4)
    chord = _softer(_strum(electric_piano, "C4 G4 D5 G5", gap=0.01, held=1.1, start=0.1), 0.6)
    return _in_room(_layered([*climb, *chord], 1.5))


def _heartbeat() -> Signal:
    tones = _softer(_strum(electric_piano, "Bb3 A3", gap=0.19, held=0.12), 0.6)
    return _layered(
        [(0, _thud(70, 0.2, grit=0.1)), (0.19, _thud(62, 0.24, grit=0.1)), *tones], 0.55
    )


def _triumph(call: str, chord: str, sparkle: str) -> Signal:
    """A call that climbs to a held chord, with bells over it."""
    gap = 0.085
    top = gap * len(call.split())
    parts = [
        *_strum(saw_lead, call, gap, held=0.08),
        *_strum(marimba, call, gap, held=0.1),
        (top, 1.5 * _thud(65, 0.4, grit=0.2)),
        *_softer(_strum(saw_lead, chord, 0.008, held=1.1, start=top), 0.45),
        *_softer(_strum(bell, sparkle, 0.1, held=0.4, start=top + 0.1), 0.6),
    ]
    return _in_room(_layered(parts, 2))


def _softer(sounds: list[tuple[float, Signal]], share: float) -> list[tuple[float, Signal]]:
    return [(start, share * sound) for start, sound in sounds]


def _sigh() -> Signal:
    fall = _strum(electric_piano, "D5 Bb4 A4", gap=0.2, held=0.18)
    chord = _strum(electric_piano, "G2 D3 Bb3 G4", gap=0.025, held=1.2, start=0.62)
    return _in_room(_layered([*fall, *_softer(chord, 0.5)], 1.8))


def _run(instrument: Instrument, notes: str, gap: float, seconds: float) -> Signal:
    return _in_room(_layered(_strum(instrument, notes, gap, held=seconds / 3), seconds))


def _strum(
    instrument: Instrument, notes: str, gap: float, held: float, start: float = 0
) -> list[tuple[float, Signal]]:
    return [
        (start + number * gap, instrument(hertz(pitch_of(note)), held))
        for number, note in enumerate(notes.split())
    ]


def _layered(sounds: list[tuple[float, Signal]], seconds: float) -> Signal:
    """Sounds added up from their start times, and faded out by the given length."""
    total = np.zeros(samples(seconds))
    for start, sound in sounds:
        place = total[samples(start) :][: len(sound)]
        place += sound[: len(place)]
    return fade(total, 0.001, seconds / 2.5)


def _in_room(dry: Signal) -> Signal:
    # The padding keeps the circular reverb from wrapping round to the start.
    padded = np.pad(dry, (0, samples(2 * ROOM_SECONDS)))
    return dry + fade(0.2 * reverberation(padded, ROOM_SECONDS)[: len(dry)], 0.001, 0.1)


def _centred(sound: Signal) -> Signal:
    """Remove the offset that a few cycles of a low note leave, keeping both ends at zero."""
    window = np.hanning(len(sound))
    return sound - window * float(sound.sum() / window.sum())
