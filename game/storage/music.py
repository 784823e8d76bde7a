"""Music files: those that the player has added, and decoding any as an endless loop."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from game.formats.problems import BadInputError
from game.language import tr
from game.storage.files import unused_path
from game.storage.versioned import FileVersion, write_file

MUSIC_SUFFIXES = (".wav", ".mp3", ".ogg", ".flac")
_LARGEST_MIB = 200
_MOST_FRAMES = 16_384
"""What the decoder gives in one piece."""
_USUAL_RATE = 44_100


class Loop:
    """A sound file as 16-bit stereo, its start following on its end."""

    def __init__(self, data: bytes) -> None:
        import miniaudio  # Not needed before the first frame.

        self.rate = _USUAL_RATE
        # Converting the rate would blur the seam of the loop.
        headers = miniaudio.wav_get_info, miniaudio.flac_get_info, miniaudio.vorbis_get_info
        for read_header in headers:
            with suppress(miniaudio.MiniaudioError):
                self.rate = min(max(read_header(data).sample_rate, 8_000), 96_000)
                break
        self._decode = partial(miniaudio.stream_memory, data, sample_rate=self.rate)
        self._ends = StopIteration, miniaudio.MiniaudioError
        try:
            next(self._decode())
        except self._ends:
            raise BadInputError(tr("it is not WAV, MP3, Ogg Vorbis or FLAC music")) from None
        self._samples = self._decode()

    def read(self, frames: int) -> bytes:
        data = b""
        while missing := frames - len(data) // 4:
            try:
                data += self._samples.send(min(missing, _MOST_FRAMES)).tobytes()
            except self._ends:
                self._samples = self._decode()
        return data


def track_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise BadInputError(tr("there is no such file"))
    if path.stat().st_size > _LARGEST_MIB << 20:
        raise BadInputError(tr("it is larger than {size} MiB", size=_LARGEST_MIB))
    return path.read_bytes()


def own_tracks(root: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(f for f in (root / "music").iterdir() if f.suffix.lower() in MUSIC_SUFFIXES)
    return []


def add_track(root: Path, source: Path, data: bytes) -> Path:
    """It is copied, so that it still plays when `source` has gone."""
    if source.parent == root / "music":
        return source
    path = unused_path(root / "music", source.stem, source.suffix.lower())
    return write_file(FileVersion(path), data).path
