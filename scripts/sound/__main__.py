"""Render the named tracks, or else every track and effect, into the game's sound folder."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from game.formats.model.look import TRACKS
from scripts.sound.effects import render_effects
from scripts.sound.levels import peak_db, rms_db
from scripts.sound.ogg import write_ogg_loop
from scripts.sound.signals import RATE, Signal
from scripts.sound.wav import write_wav

SOUNDS = Path(__file__).resolve().parents[2] / "game" / "ui" / "sounds"


def save(name: str, signal: Signal, write: Callable[[Path, Signal], None]) -> None:
    write(SOUNDS / name, signal)
    print(
        f"{name:<24} {len(signal) / RATE:6.2f} s"
        f"   peak {peak_db(signal):5.1f} dBFS   RMS {rms_db(signal):5.1f} dBFS"
    )


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in TRACKS]:
        sys.exit(f"There is no track {unknown[0]}. The tracks are {', '.join(TRACKS)}.")
    for name in names or TRACKS:
        score = import_module(f"scripts.sound.tracks.{name.replace('-', '_')}")
        save(f"music/{name}.ogg", score.render(), write_ogg_loop)
    if not names:
        for name, effect in render_effects().items():
            save(f"effects/{name}.wav", effect, write_wav)


if __name__ == "__main__":
    main(sys.argv[1:])
