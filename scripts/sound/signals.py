"""The raw material of every sound: oscillators, noise, envelopes and filters."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 32_000
# No source goes above this, so nothing aliases and whatever the tests find up there is a click.
HIGHEST_HZ = 12_000


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def timeline(seconds: float) -> Signal:
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def hertz(pitch: float) -> float:
    """The frequency of a MIDI note number."""
    return float(440 * 2 ** ((pitch - 69) / 12))


def decay(time: Signal, seconds: float) -> Signal:
    return np.exp(-time / seconds)


def glide(frequencies: Signal) -> Signal:
    """A sine wave that follows a frequency given for each sample."""
    return np.sin(2 * np.pi * np.cumsum(frequencies) / RATE)


def partials(
    time: Signal, frequency: float, recipe: Iterable[tuple[float, float | Signal]]
) -> Signal:
    """A sum of sine waves, each given as (multiple of the frequency, strength)."""
    total = np.zeros_like(time)
    for multiple, strength in recipe:
        if multiple * frequency < HIGHEST_HZ:
            total += strength * np.sin(2 * np.pi * multiple * frequency * time)
    return total


def fade(signal: Signal, attack: float, release: float) -> Signal:
    """Begin and end at zero, along curves with no corner to click on."""
    time = np.arange(len(signal)) / RATE
    rise = np.sin(np.pi / 2 * np.minimum(time / attack, 1)) ** 2
    fall = np.sin(np.pi / 2 * np.minimum(time[::-1] / release, 1)) ** 2
    return np.asarray(signal * rise * fall, dtype=np.float64)


def frequencies_of(signal: Signal) -> Signal:
    return np.fft.rfftfreq(len(signal), 1 / RATE).astype(np.float64)


def low_pass(frequencies: Signal, cutoff: float) -> Signal:
    return 1 / np.sqrt(1 + (frequencies / cutoff) ** 4)


def high_pass(frequencies: Signal, cutoff: float) -> Signal:
    return (frequencies / cutoff) ** 2 * low_pass(frequencies, cutoff)


def filtered(signal: Signal, response: Signal | NDArray[np.complex128]) -> Signal:
    """Apply a frequency response. This treats the signal as a circle, which suits a loop."""
    return np.fft.irfft(np.fft.rfft(signal) * response, len(signal))


def noise(time: Signal, low: float, high: float, seed: int) -> Signal:
    """Noise between two frequencies, with an RMS of one."""
    white = np.random.default_rng(seed).standard_normal(len(time))
    frequencies = frequencies_of(white)
    taper = np.clip((HIGHEST_HZ - frequencies) / 2000, 0, 1)
    band = filtered(white, high_pass(frequencies, low) * low_pass(frequencies, high) * taper)
    return band / float(band.std())
