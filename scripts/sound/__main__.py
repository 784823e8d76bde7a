"""Render every track and effect into the game's sound folder."""

from collections.abc import Callable
from pathlib import Path

from scripts.sound.effects import render_effects
from scripts.sound.levels import peak_db, rms_db
from scripts.sound.ogg import write_ogg_loop
from scripts.sound.signals import RATE, Signal
from scripts.sound.tracks import night_freight, pocket_change, slow_orbit
from scripts.sound.wav import write_wav

SOUNDS = Path(__file__).resolve().parents[2] / "game" / "ui" / "sounds"
TRACKS = {
    "night-freight": night_freight.render,
    "pocket-change": pocket_change.render,
    "slow-orbit": slow_orbit.render,
}


def save(name: str, signal: Signal, write: Callable[[Path, Signal], None]) -> None:
    write(SOUNDS / name, signal)
    print(
        f"{name:<24} {len(signal) / RATE:6.2f} s"
        f"   peak {peak_db(signal):5.1f} dBFS   RMS {rms_db(signal):5.1f} dBFS"
    )


def main() -> None:
    for name, render in TRACKS.items():
        save(f"music/{name}.ogg", render(), write_ogg_loop)
    for name, effect in render_effects().items():
        save(f"effects/{name}.wav", effect, write_wav)


if __name__ == "__main__":
    main()
