"""Play notes and drum strokes onto a circle of samples, and mix them into a seamless loop."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from scripts.sound.drums import Drum
from scripts.sound.instruments import Instrument
from scripts.sound.levels import at_loudness, limited
from scripts.sound.notation import Note
from scripts.sound.signals import RATE, Signal, filtered, frequencies_of, hertz, high_pass, samples
from scripts.sound.space import echoes, reverberation

LOUDNESS_DB = -17
CEILING_DB = -2
STROKES = {"X": 1.0, "x": 0.62, "o": 0.3}
# By place in the beat: on it, just after, halfway, just before the next.
ACCENTS = (1.0, 0.8, 0.9, 0.84)


@dataclass(frozen=True)
class Channel:
    """A part's place in the mix: its loudness against the melody, and how wet it is."""

    level_db: float
    reverb: float = 0
    echo: float = 0


Channels = Mapping[Instrument | Drum, Channel]


class Loop:
    def __init__(self, tempo: int, bars: int, bar_steps: int, swing: float = 0) -> None:
        """`swing` delays every second step by that share of a step."""
        # A round step gives the loop a length with small factors, which keeps its FFTs fast.
        self._step_seconds = round(samples(15 / tempo), -1) / RATE
        self._bar_steps = bar_steps
        self._swing = swing
        self._length = samples(bars * bar_steps * self._step_seconds)
        self._stems: dict[Instrument | Drum, Signal] = {}
        self._random = np.random.default_rng(tempo)

    def play(
        self,
        instrument: Instrument,
        bar: int,
        notes: Iterable[Note],
        velocity: float = 1,
        legato: float = 0.92,
    ) -> None:
        for step, length, pitch in notes:
            held = (self._seconds(step + length) - self._seconds(step)) * legato
            sound = instrument(hertz(pitch), held)
            self._add(instrument, bar, step, sound * velocity * ACCENTS[step % 4])

    def beat(self, bar: int, bars: int, patterns: Mapping[Drum, str], velocity: float = 1) -> None:
        """Repeat each drum's pattern: one character a step, `.` for none, spaces ignored."""
        for drum, pattern in patterns.items():
            strokes = pattern.replace(" ", "")
            if len(strokes) % self._bar_steps:
                raise ValueError(f"the pattern {pattern!r} is not a whole number of bars")
            for step in range(bars * self._bar_steps):
                stroke = strokes[step % len(strokes)]
                if stroke != ".":
                    sound = drum(int(self._random.integers(1 << 30)))
                    self._add(drum, bar, step, sound * velocity * STROKES[stroke])

    def mix(self, channels: Channels, room_seconds: float) -> Signal:
        total = np.zeros(self._length)
        into_room = np.zeros(self._length)
        for source, stem in self._stems.items():
            channel = channels[source]
            if channel.echo:
                stem = stem + channel.echo * echoes(stem, 3 * self._step_seconds)
            stem = at_loudness(stem, channel.level_db)
            total += stem
            into_room += channel.reverb * stem
        total += reverberation(into_room, room_seconds)
        total = filtered(total, high_pass(frequencies_of(total), 30))
        return limited(at_loudness(total, LOUDNESS_DB), CEILING_DB)

    def _seconds(self, step: int) -> float:
        return (step + self._swing * (step % 2)) * self._step_seconds

    def _add(self, source: Instrument | Drum, bar: int, step: int, sound: Signal) -> None:
        if source not in self._stems:
            self._stems[source] = np.zeros(self._length)
        start = samples(self._seconds(bar * self._bar_steps + step))
        places = (start + np.arange(len(sound))) % self._length
        self._stems[source][places] += sound * self._random.uniform(0.88, 1)
