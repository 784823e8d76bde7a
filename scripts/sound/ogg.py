"""Write a loop as a mono Ogg Vorbis file."""

from io import BytesIO
from pathlib import Path

import numpy as np
import soundfile

from scripts.sound.signals import RATE, Signal

# About 65 kbit/s, or half a megabyte a minute.
_COMPRESSIONS = (0.48, 0.49, 0.5, 0.51, 0.52, 0.53)
_BLOCK = 8192
"""libsndfile overflows its stack when it is given a whole track at once."""


def _encoded(signal: Signal, compression: float) -> bytes:
    data = BytesIO()
    with soundfile.SoundFile(
        data, "w", RATE, 1, "VORBIS", format="OGG", compression_level=compression
    ) as file:
        for start in range(0, len(signal), _BLOCK):
            file.write(signal[start : start + _BLOCK])
    return data.getvalue()


def write_ogg_loop(path: Path, signal: Signal) -> None:
    """Vorbis codes the two ends apart, so its errors can meet in a click. Of several nearly
    equal qualities, this takes the one whose ends meet best."""

    def jump_at_seam(data: bytes) -> float:
        error = soundfile.read(BytesIO(data))[0] - signal
        return float(abs(error[0] - error[-1]))

    if not np.all(np.abs(signal) <= 1):
        raise ValueError(f"{path.name} would clip")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(min((_encoded(signal, level) for level in _COMPRESSIONS), key=jump_at_seam))
