"""Measure and set how loud a signal is."""

import numpy as np

from scripts.sound.signals import Signal, filtered, frequencies_of, high_pass, low_pass, samples


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def peak_db(signal: Signal) -> float:
    return float(20 * np.log10(np.abs(signal).max()))


def rms_db(signal: Signal) -> float:
    return float(10 * np.log10(np.mean(signal**2)))


def loudness_db(signal: Signal) -> float:
    """The level as heard, close to LUFS: deep bass counts less, treble more, rests not at all."""
    frequencies = frequencies_of(signal)
    weights = high_pass(frequencies, 55) * (1.58 - 0.58 * low_pass(frequencies, 1500))
    heard = filtered(signal, weights)
    block = samples(0.4)
    powers = np.mean(heard[: len(heard) // block * block].reshape(-1, block) ** 2, axis=1)
    return float(10 * np.log10(powers[powers > powers.max() / 100].mean()))


def at_loudness(signal: Signal, decibels: float) -> Signal:
    return signal * gain(decibels - loudness_db(signal))


def at_peak(signal: Signal, decibels: float) -> Signal:
    return signal * gain(decibels - peak_db(signal))


def limited(loop: Signal, ceiling_db: float) -> Signal:
    """Turn a loop down briefly around each peak over the ceiling, without distorting it."""
    excess = np.maximum(np.abs(loop) / gain(ceiling_db), 1) - 1
    reach = samples(0.015)
    offsets = np.arange(-reach, reach + 1)
    dip = np.cos(np.pi / 2 * offsets / reach) ** 2
    reduction = np.zeros_like(loop)
    for index in np.flatnonzero(excess):
        around = (index + offsets) % len(loop)
        reduction[around] = np.maximum(reduction[around], excess[index] * dip)
    return loop / (1 + reduction)
