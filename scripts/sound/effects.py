"""The sound effects. Their peaks are set against each other, to be played at one volume."""

import numpy as np

from scripts.sound.instruments import Instrument, bell, electric_piano, marimba
from scripts.sound.levels import at_peak
from scripts.sound.notation import pitch_of
from scripts.sound.signals import Signal, decay, fade, glide, hertz, noise, samples, timeline
from scripts.sound.space import reverberation

# A pentatonic scale has no semitones, so the phases of a chain can ring over each other.
CHAIN_NOTES = ("G4", "A4", "C5", "D5", "F5", "G5", "A5", "C6")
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
    return _in_room(_layered([*climb, *[(at, 0.45 * note) for at, note in chord], *top], 1.9))


def _sigh() -> Signal:
    fall = _strum(electric_piano, "D5 Bb4 A4", gap=0.2, held=0.18)
    chord = _strum(electric_piano, "G2 D3 Bb3 G4", gap=0.025, held=1.2, start=0.62)
    return _in_room(_layered([*fall, *[(at, 0.5 * note) for at, note in chord]], 1.8))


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
