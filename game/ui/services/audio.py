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
from game.storage.files import explain
from game.storage.folder import Library
from game.storage.music import Loop, own_tracks, track_bytes
from game.text.callouts import LONG_CHAIN, Feat

SOUNDS = Path(__file__).parent.with_name("sounds")
_HIGHEST_PHASE, _HIGHEST_COMBO = 12, 9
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
    def __init__(self, library: Library, warn: Callable[[str], None]) -> None:
        self._library, self._warn = library, warn
        self.speaker: Speaker | None = None
        self._playing: tuple[str | None, int] = (None, 0)
        self._opening: Task[Loop] | None = None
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

    def title_of(self, track: str) -> str:
        path = self.tracks[track]
        return track.replace("-", " ").title() if SOUNDS in path.parents else path.stem

    def choose(self, added: Path) -> None:
        """A track that has just come into the library."""
        self.find_tracks()
        self._library.settings.set(track=added.name)

    @contextmanager
    def _silent_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each audio driver has exceptions of its own.
            self._warn(f"Sound is off until the next start: {error or type(error).__name__}")
            self.close()

    def keep_up(self, of_level: str | None = None) -> None:
        """Make the music follow the settings. A level's replaces any but the player's own file."""
        volume, track = self._library.settings.value.music_volume, self.track
        if of_level and SOUNDS in self.tracks[track].parents:
            track = of_level
        wanted = track if volume else None
        if not self.speaker:
            return
        (old_track, old_volume), self._playing = self._playing, (wanted, volume)
        with self._silent_on_failure():
            if wanted != old_track:
                self._opening = (
                    in_thread(partial(_loop_of, self.tracks[wanted])) if wanted else None
                )
                if not wanted:
                    self.speaker.play_music(None, 0)
            elif volume != old_volume:
                self.speaker.set_music_volume(_gain(volume))
            if self._opening and self._opening.is_done:
                opened, self._opening = self._opening, None
                self.speaker.play_music(self._music_from(opened), _gain(volume))

    def _music_from(self, opened: Task[Loop]) -> Loop | None:
        try:
            return opened.result()
        except (OSError, BadInputError) as error:
            track, _ = self._playing
            self._warn(f"{track} cannot be played: {explain(error)}.")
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
