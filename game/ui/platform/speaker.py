"""The audio device: effects, and one piece of music that loops."""

from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any

from pyglet import media
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers import get_audio_driver

from game.storage.music import Loop

_MOST_EFFECTS = 12


class _Stream(media.StreamingSource):
    """The music never ends as far as pyglet knows: its own looping leaves a gap."""

    def __init__(self, music: Loop) -> None:
        self._music = music
        self.audio_format: Any = AudioFormat(2, 16, music.rate)

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData:
        data = self._music.read(int(num_bytes) // 4)
        return AudioData(data, len(data))


@cache
def _effect(path: Path) -> media.Source:
    return media.load(str(path), streaming=False)


class PygletSpeaker:
    def __init__(self) -> None:
        self._music: media.Player | None = None
        self._effects: dict[media.Player, float] = {}
        """With the time at which each ends."""

    @staticmethod
    def is_present() -> bool:
        driver = get_audio_driver()  # type: ignore[no-untyped-call]
        return driver is not None and type(driver).__name__ != "SilentDriver"

    def play_effect(self, path: Path, volume: float) -> None:
        if len(self._effects) == _MOST_EFFECTS:
            # Not the oldest, or a few quick moves would cut a fanfare short.
            first_to_end = min(self._effects, key=self._effects.__getitem__)
            del self._effects[first_to_end]
            first_to_end.delete()
        sound = _effect(path)
        self._effects[self._start(sound, volume)] = monotonic() + (sound.duration or 0)

    def play_music(self, music: Loop | None, volume: float) -> None:
        if self._music:
            self._music.delete()
        self._music = self._start(_Stream(music), volume) if music else None

    def set_music_volume(self, volume: float) -> None:
        if self._music:
            self._music.volume = volume

    def close(self) -> None:
        self.play_music(None, 0)
        while self._effects:
            self._effects.popitem()[0].delete()

    @staticmethod
    def _start(source: media.Source, volume: float) -> media.Player:
        player = media.Player()
        player.volume = volume
        player.queue(source)
        player.play()
        return player
