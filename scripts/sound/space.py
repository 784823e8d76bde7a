"""Echo and reverb. Both are circular: what rings past the end comes back in at the start."""

import numpy as np

from scripts.sound.signals import (
    Signal,
    decay,
    fade,
    filtered,
    frequencies_of,
    low_pass,
    noise,
    samples,
    timeline,
)

TIME_CONSTANTS_IN_60_DB = 6.9


def echoes(signal: Signal, seconds: float) -> Signal:
    """The repeats alone, each quieter and duller than the last."""
    frequencies = frequencies_of(signal)
    repeat = low_pass(frequencies, 2500) * np.exp(-2j * np.pi * frequencies * seconds)
    return filtered(signal, repeat / (1 - 0.35 * repeat))


def reverberation(signal: Signal, seconds: float) -> Signal:
    """The sound of the room alone, which dies away in the given time."""
    time = timeline(seconds)
    life = seconds / TIME_CONSTANTS_IN_60_DB
    # Treble dies first in a real room, and bass is left out so that the mix stays clear.
    body = noise(time, 250, 2000, seed=1) * decay(time, life)
    air = noise(time, 2000, 6000, seed=2) * decay(time, life / 2)
    room = np.concatenate([np.zeros(samples(0.02)), fade(body + 0.7 * air, 0.01, seconds / 4)])
    response = np.fft.rfft(room, len(signal))
    frequencies = frequencies_of(signal)
    midrange = np.abs(response[(frequencies > 400) & (frequencies < 1500)])
    return filtered(signal, response / np.sqrt(np.mean(midrange**2)))
