"""Turn a chord progression and a repeating pattern into an accompaniment."""

from collections.abc import Iterator
from typing import NamedTuple

from scripts.sound.notation import Note, pitch_of, read_words, split_root

INTERVALS = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "sus4": (0, 5, 7),
    "7": (0, 4, 7, 10),
    "7sus4": (0, 5, 7, 10),
    "m6": (0, 3, 7, 9),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
}
LOWEST_BASS = pitch_of("A1")


class Chord(NamedTuple):
    root: int
    intervals: tuple[int, ...]

    def voicing(self, lowest: int) -> list[int]:
        """Three notes within one octave, so that each moves little when the chord changes.

        A four-note chord leaves its root to the bass.
        """
        tones = (self.root + interval for interval in self.intervals[-3:])
        return sorted(lowest + (tone - lowest) % 12 for tone in tones)

    def bass(self, degree: str) -> int:
        """Degree 1, 3, 5, 7 or 8. A chord with no seventh plays its fifth for it."""
        _, third, fifth, *_ = self.intervals
        interval = {"1": 0, "3": third, "5": fifth, "7": self.intervals[-1], "8": 12}[degree]
        return LOWEST_BASS + (self.root - LOWEST_BASS) % 12 + interval


class Progression:
    def __init__(self, line: str, bar_steps: int) -> None:
        self.bar_steps = bar_steps
        self._changes = list(read_words(line, bar_steps))
        self._chord_at = [_chord(name) for _, length, name in self._changes for _ in range(length)]
        self.bars = len(self._chord_at) // bar_steps

    def held(self, lowest: str) -> list[Note]:
        return [
            Note(step, length, pitch)
            for step, length, name in self._changes
            for pitch in _chord(name).voicing(pitch_of(lowest))
        ]

    def stabs(self, pattern: str, lowest: str) -> list[Note]:
        """The whole chord on each word of the pattern."""
        return [
            Note(step, length, pitch)
            for step, length, _, chord in self._repeat(pattern)
            for pitch in chord.voicing(pitch_of(lowest))
        ]

    def arpeggio(self, pattern: str, lowest: str) -> list[Note]:
        """The pattern's words count chord notes upwards from 0."""
        notes = []
        for step, length, name, chord in self._repeat(pattern):
            octave, index = divmod(int(name), 3)
            notes.append(Note(step, length, chord.voicing(pitch_of(lowest))[index] + 12 * octave))
        return notes

    def bass(self, pattern: str) -> list[Note]:
        """The pattern's words are degrees of the chord."""
        return [
            Note(step, length, chord.bass(degree))
            for step, length, degree, chord in self._repeat(pattern)
        ]

    def _repeat(self, pattern: str) -> Iterator[tuple[int, int, str, Chord]]:
        bars = pattern.split("|")
        line = "|".join(bars[number % len(bars)] for number in range(self.bars))
        for step, length, name in read_words(line, self.bar_steps):
            yield step, length, name, self._chord_at[step]


def _chord(name: str) -> Chord:
    root, quality = split_root(name)
    return Chord(root, INTERVALS[quality])
