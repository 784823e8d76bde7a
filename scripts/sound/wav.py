"""Write a signal as a 16-bit mono WAV file."""

import wave
from pathlib import Path

import numpy as np

from scripts.sound.signals import RATE, Signal

FULL_SCALE = 32767


def write_wav(path: Path, signal: Signal) -> None:
    if not np.all(np.abs(signal) <= 1):
        raise ValueError(f"{path.name} would clip")
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(signal * FULL_SCALE).astype("<i2").tobytes())
