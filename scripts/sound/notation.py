"""Read written music. Time is counted in steps, which are sixteenth notes.

A line is words like `Eb5:3` (what to play, and for how many steps) with `|` between bars. `r` is
a rest. In a melody the words name pitches, and in a progression they name chords.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}


class Word(NamedTuple):
    step: int
    length: int
    name: str


class Note(NamedTuple):
    step: int
    length: int
    pitch: int


def read_words(line: str, bar_steps: int) -> Iterator[Word]:
    """The words of a line, without its rests. A word with no length fills its bar."""
    for number, bar in enumerate(line.split("|")):
        step = number * bar_steps
        for word in bar.split():
            name, _, written_length = word.partition(":")
            length = int(written_length or bar_steps)
            if name != "r":
                yield Word(step, length, name)
            step += length
        if step != (number + 1) * bar_steps:
            raise ValueError(f"the bar {bar.strip()!r} is not {bar_steps} steps long")


def split_root(name: str) -> tuple[int, str]:
    """The semitones above C of the note that a name starts with, and the rest of the name."""
    match = re.fullmatch(r"([A-G])([#b]?)(.*)", name)
    if not match:
        raise ValueError(f"{name!r} does not start with a note")
    letter, accidental, rest = match.groups()
    return SEMITONES[letter] + ACCIDENTALS[accidental], rest


def pitch_of(name: str) -> int:
    """The MIDI number of a note such as `C4`."""
    semitones, octave = split_root(name)
    return semitones + 12 * (int(octave) + 1)


def melody(line: str, bar_steps: int, octave: int = 0) -> list[Note]:
    return [
        Note(step, length, pitch_of(name) + 12 * octave)
        for step, length, name in read_words(line, bar_steps)
    ]
