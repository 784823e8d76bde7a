"""Drums. Each takes a seed, so that no two strokes in a row need sound the same."""

from collections.abc import Callable

from scripts.sound.signals import Signal, decay, fade, glide, noise, partials, timeline

Drum = Callable[[int], Signal]


def kick(seed: int) -> Signal:
    time = timeline(0.24)
    body = glide(52 + 110 * decay(time, 0.022)) * decay(time, 0.07)
    beater = noise(time, 800, 2500, seed) * decay(time, 0.005)
    return fade(body + 0.05 * beater, 0.002, 0.08)


def snare(seed: int) -> Signal:
    time = timeline(0.24)
    skin = glide(185 + 60 * decay(time, 0.012)) * decay(time, 0.04)
    wires = noise(time, 900, 5000, seed) * decay(time, 0.05)
    return fade(0.8 * skin + 0.4 * wires, 0.002, 0.08)


def brush(seed: int) -> Signal:
    time = timeline(0.3)
    return fade(noise(time, 700, 4500, seed) * decay(time, 0.07), 0.008, 0.1)


def rim(seed: int) -> Signal:
    time = timeline(0.08)
    wood = partials(time, 440, [(1, 1), (1.83, 0.6), (3.7, 0.3)]) * decay(time, 0.012)
    return fade(wood + 0.2 * noise(time, 1500, 4000, seed) * decay(time, 0.006), 0.0015, 0.03)


def shaker(seed: int) -> Signal:
    time = timeline(0.12)
    return fade(noise(time, 4500, 8500, seed) * decay(time, 0.028), 0.014, 0.04)


def closed_hat(seed: int) -> Signal:
    time = timeline(0.08)
    return fade(noise(time, 6000, 10000, seed) * decay(time, 0.017), 0.002, 0.03)


def open_hat(seed: int) -> Signal:
    time = timeline(0.2)
    return fade(noise(time, 5500, 9000, seed) * decay(time, 0.07), 0.003, 0.07)


def cymbal(seed: int) -> Signal:
    time = timeline(1.8)
    return fade(noise(time, 3500, 8000, seed) * decay(time, 0.45), 0.006, 0.6)


def anvil(seed: int) -> Signal:
    time = timeline(0.3)
    iron = partials(time, 1397, [(1, 1), (2.51, 0.45), (3.9, 0.25), (5.3, 0.15)])
    blow = noise(time, 2000, 7000, seed) * decay(time, 0.006)
    return fade(iron * decay(time, 0.05) + 0.3 * blow, 0.002, 0.1)


def woodblock(seed: int) -> Signal:
    time = timeline(0.1)
    wood = partials(time, 880, [(1, 1), (2.6, 0.2)]) * decay(time, 0.016)
    return fade(wood + 0.1 * noise(time, 1500, 5000, seed) * decay(time, 0.004), 0.002, 0.04)


def tom(seed: int) -> Signal:
    time = timeline(0.5)
    skin = glide(73 + 45 * decay(time, 0.05)) * decay(time, 0.14)
    return fade(skin + 0.08 * noise(time, 200, 1200, seed) * decay(time, 0.03), 0.003, 0.2)


def tambourine(seed: int) -> Signal:
    time = timeline(0.18)
    rattle = 1 + partials(time, 45, [(1, 0.5)])
    return fade(noise(time, 6000, 9500, seed) * rattle * decay(time, 0.045), 0.004, 0.06)


def surf(seed: int) -> Signal:
    """A wave that gathers, breaks and drains. Soft enough, it is wind."""
    time = timeline(5)
    wash = fade(noise(time, 300, 1400, seed), 1.6, 3.4)
    return wash + 0.5 * fade(noise(time, 2500, 8000, seed + 1), 2.4, 2.6)
