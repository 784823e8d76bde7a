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


def plucked_bass(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.08)
    recipe = [(n, decay(time, 0.4 / n**0.8) / n**1.1) for n in range(1, 9)]
    return fade(partials(time, frequency, recipe), 0.006, 0.08)


def _blown(frequency: float, seconds: float, brightest: float, swell: float) -> Signal:
    """Brass: the overtones come in after the note, as the breath builds up."""
    time = timeline(seconds + swell + 0.03)
    reach = brightest * (1 - 0.75 * decay(time, swell)) * (0.7 + 0.3 * decay(time, 0.5))
    recipe = [(n, np.exp(-(n - 1) * frequency / reach) / n**0.6) for n in range(1, 13)]
    return fade(partials(_with_vibrato(time, 7), frequency, recipe), swell / 2, swell + 0.04)


def tuba(frequency: float, seconds: float) -> Signal:
    return _blown(frequency, seconds, brightest=230, swell=0.035)


def cornet(frequency: float, seconds: float) -> Signal:
    return _blown(frequency, seconds, brightest=1500, swell=0.03)


def horn(frequency: float, seconds: float) -> Signal:
    return _blown(frequency, seconds, brightest=600, swell=0.16)


def whistle(frequency: float, seconds: float) -> Signal:
    """It scoops up to each note."""
    time = timeline(seconds + 0.03)
    scooped = _with_vibrato(time, 18) + 0.0005 * decay(time, 0.02)
    return fade(
        partials(scooped, frequency, [(1, 1), (2, 0.12), (3, 0.16), (4, 0.02)]), 0.015, 0.05
    )


def clarinet(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.05)
    recipe = [(1, 1), (2, 0.05), (3, 0.5), (4, 0.06), (5, 0.2), (7, 0.06), (9, 0.015)]
    return fade(partials(time, frequency, recipe) * (0.75 + 0.25 * decay(time, 0.2)), 0.022, 0.07)


def calliope(frequency: float, seconds: float) -> Signal:
    """Organ pipes in octaves, on an unsteady wind."""
    time = timeline(seconds + 0.04)
    recipe = [(0.5, 0.3), (1, 1), (2, 0.35), (3, 0.1), (4, 0.08)]
    tone = partials(_with_vibrato(time, 10), frequency, recipe)
    return fade(tone * (1 + 0.12 * np.sin(2 * np.pi * 6.3 * time)), 0.018, 0.06)


def accordion(frequency: float, seconds: float) -> Signal:
    """Two reeds, tuned a little apart."""
    time = timeline(seconds + 0.04)
    recipe = [(n, np.exp(-n * frequency / 2800) / n**0.8) for n in range(1, 12)]
    tone = partials(time, frequency, recipe) + 0.45 * partials(time, frequency * 1.005, recipe)
    return fade(tone, 0.025, 0.06)


def banjo(frequency: float, seconds: float) -> Signal:
    time = timeline(seconds + 0.1)
    recipe = [(n, abs(np.sin(0.6 * n)) * decay(time, 0.2 / n**0.6) / n**0.9) for n in range(1, 13)]
    return fade(partials(time, frequency, recipe), 0.003, 0.1)


def _struck(frequency: float, seconds: float, recipe: list[tuple[float, float, float]]) -> Signal:
    """Each overtone is (multiple of the frequency, strength, seconds that it rings)."""
    time = timeline(seconds)
    tone = partials(time, frequency, [(n, size * decay(time, life)) for n, size, life in recipe])
    return fade(tone, 0.003, seconds / 3)


def toy_piano(frequency: float, seconds: float) -> Signal:
    recipe = [(1, 1, 0.25), (2.01, 0.3, 0.15), (3.02, 0.2, 0.08), (6.3, 0.14, 0.03)]
    return _struck(frequency, seconds + 0.25, recipe)


def music_box(frequency: float, seconds: float) -> Signal:
    return _struck(frequency, seconds + 0.5, [(1, 1, 0.45), (3, 0.1, 0.12), (6.27, 0.06, 0.03)])


def kalimba(frequency: float, seconds: float) -> Signal:
    return _struck(frequency, seconds + 0.4, [(1, 1, 0.35), (2, 0.08, 0.2), (5.9, 0.12, 0.025)])


def harp(frequency: float, seconds: float) -> Signal:
    return _struck(frequency, seconds + 1, [(n, 1 / n**1.8, 0.9 / n) for n in range(1, 7)])


def glass(frequency: float, seconds: float) -> Signal:
    """A rubbed rim: nearly pure, slow to speak, and shimmering."""
    time = timeline(seconds + 0.3)
    recipe = [(1, 1), (1.003, 0.25), (2, 0.1), (3, 0.04), (4.01, 0.035)]
    return fade(partials(time, frequency, recipe) * decay(time, 1.8), 0.05, 0.4)


def choir(frequency: float, seconds: float) -> Signal:
    """Voices on "oh", which stresses the overtones near 450 and 800 Hz."""
    time = timeline(seconds + 0.6)
    recipe = [
        (n, (0.15 + sum(np.exp(-(((n * frequency - at) / 160) ** 2)) for at in (450, 800))) / n)
        for n in range(1, 7)
    ]
    tone = partials(_with_vibrato(time, 8), frequency, recipe)
    for detune in (0.996, 1.0035):
        tone += 0.4 * partials(time + detune, frequency * detune, recipe)
    return fade(tone, 0.7, 0.9)
