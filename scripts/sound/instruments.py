"""Pitched instruments. Each turns a frequency and a held time into one note and its tail."""

from collections.abc import Callable

import numpy as np

from scripts.sound.signals import Signal, decay, fade, partials, timeline

Instrument = Callable[[float, float], Signal]


def _with_vibrato(time: Signal, cents: float) -> Signal:
    """Time that wobbles. It starts steady, as a singer does, so short notes stay in tune."""
    speed = 2 * np.pi * 5.2
    depth = (2 ** (cents / 1200) - 1) * np.clip((time - 0.15) / 0.3, 0, 1)
    return time + depth / speed * np.sin(speed * time)


def electric_piano(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.12)
    recipe = [(1, 1, 1.2), (2, 0.4, 0.6), (3, 0.17, 0.35), (4, 0.1, 0.2), (7, 0.04, 0.06)]
    tone = partials(time, frequency, [(n, size * decay(time, life)) for n, size, life in recipe])
    return fade(tone * (1 + 0.08 * np.sin(2 * np.pi * 4.2 * time)), 0.004, 0.12)


def bell(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.4)
    recipe = [(1, 1, 0.6), (2, 0.2, 0.35), (4, 0.14, 0.14), (6.27, 0.03, 0.05)]
    tone = partials(time, frequency, [(n, size * decay(time, life)) for n, size, life in recipe])
    return fade(tone, 0.003, 0.4)


def marimba(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.15)
    recipe = [(1, 1, 0.16), (2, 0.15, 0.09), (4, 0.22, 0.04), (9.2, 0.03, 0.012)]
    tone = partials(time, frequency, [(n, size * decay(time, life)) for n, size, life in recipe])
    return fade(tone, 0.002, 0.15)


def pluck(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.2)
    recipe = [(n, decay(time, 0.45 / n) / n**1.5) for n in range(1, 11)]
    return fade(partials(time, frequency, recipe), 0.004, 0.2)


def flute(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.1)
    recipe = [(1, 1), (2, 0.25), (3, 0.12), (4, 0.03), (5, 0.015)]
    tone = partials(_with_vibrato(time, 12), frequency, recipe)
    return fade(tone * (0.7 + 0.3 * decay(time, 0.7)), 0.045, 0.14)


def reed(frequency: float, seconds: float) -> Signal:
    """A rounded square wave that mellows just after it speaks."""
    time = timeline(seconds + 0.04)
    dulling = 1 - 0.6 * decay(time, 0.09)
    recipe = [
        (n, (1 if n % 2 else 0.3) / n * np.exp(-n * frequency * dulling / 2600))
        for n in range(1, 12)
    ]
    tone = partials(_with_vibrato(time, 15), frequency, recipe)
    return fade(tone * (0.65 + 0.35 * decay(time, 0.15)), 0.008, 0.06)


def saw_lead(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.06)
    recipe = [(n, np.exp(-n * frequency / 3600) / n) for n in range(1, 15)]
    wobbly = _with_vibrato(time, 14)
    # The detuned copy is weak so that the two never cancel.
    tone = partials(wobbly, frequency, recipe) + 0.3 * partials(wobbly, frequency * 1.004, recipe)
    return fade(tone * (0.7 + 0.3 * decay(time, 0.2)), 0.009, 0.09)


def pad(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.3)
    recipe = [(n, np.exp(-n * frequency / 1500) / n) for n in range(1, 9)]
    tone = partials(time, frequency, recipe)
    for detune in (0.9965, 1.0042):
        tone += 0.45 * partials(time + detune, frequency * detune, recipe)
    return fade(tone, 0.3, 0.45)


def round_bass(frequency: float, seconds: float) -> Signal:
    """Deep and plain, with enough overtones to be heard on a laptop's speakers."""
    time = timeline(seconds + 0.03)
    recipe = [(n, decay(time, 1.6 / n**0.7) / n**1.4) for n in range(1, 7)]
    return fade(partials(time, frequency, recipe), 0.01, 0.08)


def rubber_bass(frequency: float, seconds: float) -> Signal:
    """A sawtooth under a filter that snaps shut."""
    time = timeline(seconds + 0.01)
    cutoff = 300 + 1000 * decay(time, 0.07)
    recipe = [(n, 1 / n / np.sqrt(1 + (n * frequency / cutoff) ** 4)) for n in range(1, 25)]
    return fade(partials(time, frequency, recipe) * decay(time, 0.7), 0.005, 0.035)
