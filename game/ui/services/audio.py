"""What is heard, and when. No trouble with sound ever stops the game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from game.engine.timing.events import Event, EventKind
from game.formats.model.look import TRACKS
from game.formats.problems import BadInputError
from game.jobs.task import Task, in_thread
from game.language import tr
from game.storage.files import explain
from game.storage.folder import Library
from game.storage.music import Loop, own_tracks, track_bytes
from game.text.callouts import LONG_CHAIN, Feat
from game.text.looks import TRACK_TITLES

SOUNDS = Path(__file__).parent.with_name("sounds")
_HIGHEST_PHASE, _HIGHEST_COMBO = 12, 9
_FADE_OUT, _FADE_IN = 0.4, 0.5
"""Seconds. One track ends before the next begins, since their keys and tempos would clash."""
_BY_LINES = ("", "", "double", "triple", "quad")
_EFFECTS = {
    EventKind.MOVE: "move",
    EventKind.TURN: "turn",
    EventKind.HOLD: "hold",
    EventKind.LOCK: "lock",
    EventKind.GARBAGE: "garbage",
    EventKind.PIECE_LOST: "garbage",
    EventKind.LEVEL_UP: "level",
    EventKind.STAGE_BEGUN: "level",
}


class Speaker(Protocol):
    """An audio device. Volumes run from 0 to 1."""

    def play_effect(self, path: Path, volume: float) -> None: ...

    def play_music(self, music: Loop | None, volume: float) -> None: ...

    def set_music_volume(self, volume: float) -> None: ...

    def close(self) -> None: ...


def _gain(percent: int) -> float:
    """Squared, so that equal steps sound roughly equal."""
    return (percent / 100) ** 2


def fanfares_of(feat: Feat) -> list[str]:
    """What is heard on top of its phase's chime."""
    named = (
        _BY_LINES[min(feat.lines, len(_BY_LINES) - 1)],
        feat.spin and ("mini" if feat.is_mini else "spin"),
        feat.combo and f"combo-{min(feat.combo, _HIGHEST_COMBO)}",
        feat.phase >= LONG_CHAIN and "surge",
        feat.is_all_clear and "all-clear",
    )
    return [name for name in named if name]


def _loop_of(path: Path) -> Loop:
    return Loop(track_bytes(path))


def check_music(path: Path) -> None:
    """Raises if it cannot be played."""
    _loop_of(path)


class Audio:
    def __init__(
        self, library: Library, warn: Callable[[str], None], clock: Callable[[], float]
    ) -> None:
        self._library, self._warn, self._clock = library, warn, clock
        self.speaker: Speaker | None = None
        self._playing: str | None = None
        self._opening: tuple[str, Task[Loop]] | None = None
        self._fade, self._faded_at, self._volume = 1.0, clock(), 0.0
        """The share of the music's volume that is heard, when that was set, and the outcome."""
        self.tracks: dict[str, Path] = {}
        """By the name that the settings store."""
        self.find_tracks()

    def find_tracks(self) -> None:
        bundled = {str(name): SOUNDS / "music" / f"{name}.ogg" for name in TRACKS}
        self.tracks = bundled | {path.name: path for path in own_tracks(self._library.root)}

    @property
    def track(self) -> str:
        chosen = self._library.settings.value.track
        return chosen if chosen in self.tracks else next(iter(self.tracks))

    @property
    def _has_own_file(self) -> bool:
        return SOUNDS not in self.tracks[self.track].parents

    @property
    def why_silent(self) -> str:
        """Why a level's music would not be heard, or nothing."""
        if not self.speaker:
            return tr("Sound is off, so you will not hear it here.")
        if not self._library.settings.value.music_volume:
            return tr("Music is off in your settings, so you will not hear it here.")
        return tr("You hear your own music file in its place.") if self._has_own_file else ""

    def title_of(self, track: str) -> str:
        path = self.tracks[track]
        return TRACK_TITLES[track] if SOUNDS in path.parents else path.stem

    def choose(self, added: Path) -> None:
        """A track that has just come into the library."""
        self.find_tracks()
        self._library.settings.set(track=added.name)

    @contextmanager
    def _silent_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each audio driver has exceptions of its own.
            cause = str(error) or type(error).__name__
            self._warn(tr("Sound is off until the next start: {cause}", cause=cause))
            self.close()

    def keep_up(self, of_level: str | None = None) -> None:
        """Make the music follow the settings. A level's replaces any but the player's own file."""
        if not (speaker := self.speaker):
            return
        percent = self._library.settings.value.music_volume
        track = of_level if of_level and not self._has_own_file else self.track
        wanted = track if percent else None
        self._move_fade(is_leaving=wanted != self._playing)
        volume = _gain(percent) * self._fade**2
        with self._silent_on_failure():
            if wanted != self._playing and not (self._playing and self._fade):
                self._change_to(speaker, wanted, volume)
            elif volume != self._volume:
                speaker.set_music_volume(volume)
            self._volume = volume

    def _move_fade(self, is_leaving: bool) -> None:
        """A track that is wanted again before it has faded goes on where it is."""
        passed, self._faded_at = self._clock() - self._faded_at, self._clock()
        if self._playing:
            step = passed / (-_FADE_OUT if is_leaving else _FADE_IN)
            self._fade = max(0, min(1, self._fade + step))

    def _change_to(self, speaker: Speaker, track: str | None, volume: float) -> None:
        if not track:
            self._playing = self._opening = None
            speaker.play_music(None, 0)
            return
        if not self._opening or self._opening[0] != track:
            self._opening = track, in_thread(partial(_loop_of, self.tracks[track]))
        if (opened := self._opening[1]).is_done:
            self._playing, self._opening = track, None
            speaker.play_music(self._music_from(opened), volume)

    def _music_from(self, opened: Task[Loop]) -> Loop | None:
        try:
            return opened.result()
        except (OSError, BadInputError) as error:
            file, cause = str(self._playing), explain(error)
            self._warn(tr("{file} cannot be played: {cause}.", file=file, cause=cause))
            return None

    def play(self, effect: str, strength: float = 1) -> None:
        volume = self._library.settings.value.effects_volume
        if self.speaker and volume and strength:
            with self._silent_on_failure():
                path = SOUNDS / "effects" / f"{effect}.wav"
                self.speaker.play_effect(path, _gain(volume) * strength)

    def react(self, events: Sequence[Event], feats: Iterable[Feat] = ()) -> None:
        if not events:
            return
        effects = (
            f"clear-{min(event.clear.phase, _HIGHEST_PHASE)}"
            if event.clear
            else _EFFECTS.get(event.what)
            for event in events
        )
        for effect in dict.fromkeys(filter(None, effects)):
            self.play(effect)
        chosen = self._library.settings.value.effects
        for effect in dict.fromkeys(name for feat in feats for name in fanfares_of(feat)):
            self.play(effect, chosen.fanfares / 100)
        if any(event.what is EventKind.ATTACK for event in events):
            self.play("attack", chosen.attacks / 100)

    def close(self) -> None:
        speaker, self.speaker = self.speaker, None
        if speaker:
            with suppress(Exception):
                speaker.close()
