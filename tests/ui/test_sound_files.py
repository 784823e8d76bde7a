"""The committed music and effects are sound, and each detector fires on a signal that is not."""

import wave
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import soundfile

from game.formats.model import look
from game.storage.music import Loop

SOUNDS = Path(__file__).resolve().parents[2] / "game" / "ui" / "sounds"
RATE = 32_000
TRACKS = [f"music/{name}" for name in look.TRACKS]
CLEARS = [f"effects/clear-{phase}" for phase in range(1, 13)]
COMBOS = [f"effects/combo-{count}" for count in range(2, 10)]
OTHER_EFFECTS = ["move", "turn", "hold", "lock", "level", "garbage", "won", "lost"]
OTHER_EFFECTS += ["double", "triple", "quad", "spin", "surge", "all-clear", "best", "finale"]
OTHER_EFFECTS += ["danger", "tick", "last-tick", "attack", "struck"]
OTHER_EFFECTS += ["mini", "blast", "crack", "change", "grow", "merge", "hiss"]
EFFECTS = CLEARS + COMBOS + [f"effects/{name}" for name in OTHER_EFFECTS]
# The lowest and highest frequency of each range, and the least share of the power it must hold.
RANGES = {"bass": (40, 160, 0.1), "melody": (400, 2000, 0.1), "percussion": (6000, 12000, 0.0005)}


@cache
def read(name):
    if name in TRACKS:
        return soundfile.read(SOUNDS / f"{name}.ogg", dtype="float32")[0]
    with wave.open(str(SOUNDS / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


def tone(frequency, seconds=1.0, size=0.3):
    return size * np.sin(2 * np.pi * frequency * np.arange(round(seconds * RATE)) / RATE)


def ping(frequency):
    return tone(frequency, 0.2) * np.hanning(round(0.2 * RATE))


def amplitude(decibels):
    return 10 ** (decibels / 20)


def rms(signal):
    return np.sqrt(np.mean(signal**2, axis=-1))


def blocks(signal, length):
    return signal[: len(signal) // length * length].reshape(-1, length)


def clips(signal):
    return np.abs(signal).max() >= amplitude(-1)


def clicks(signal):
    """The sounds stop at 12 kHz, but a jump in the waveform reaches every frequency."""
    offsets = np.arange(-40, 41)
    above_14_khz = (-1.0) ** offsets * np.sinc(offsets / 8) / 8 * np.blackman(len(offsets))
    return np.abs(np.convolve(signal, above_14_khz.astype(signal.dtype), "valid")).max() > 0.0003


def clicks_at_seam(loop):
    return clicks(np.concatenate([loop[-200:], loop[:200]]))


def clicks_at_ends(effect):
    return effect[0] != 0 or effect[-1] != 0 or clicks(np.pad(effect, 200))


def has_silent_stretch(loop):
    twentieths = blocks(np.concatenate([loop, loop[:RATE]]), RATE // 20)
    return rms(twentieths).min() < amplitude(-50)


def is_silent(effect):
    return rms(effect) < amplitude(-40)


def starts_late(effect):
    return np.abs(effect[: RATE // 200]).max() < np.abs(effect).max() / 10


def has_dc_offset(signal):
    return abs(signal.mean()) > 0.001


def lasts_a_minute(signal):
    return len(signal) >= 60 * RATE


def weak_ranges(signal):
    length = 4096
    power = (np.abs(np.fft.rfft(blocks(signal, length)[::3] * np.hanning(length))) ** 2).sum(axis=0)
    frequencies = np.fft.rfftfreq(length, 1 / RATE)
    return [
        name
        for name, (low, high, share) in RANGES.items()
        if power[(frequencies >= low) & (frequencies < high)].sum() < share * power.sum()
    ]


def rise_in_pitch(effects):
    """Whether the strongest frequency of each is at least a semitone above the one before."""
    pitches = [np.abs(np.fft.rfft(effect, RATE)).argmax() for effect in effects]
    return all(higher > 1.05 * lower for lower, higher in pairwise(pitches))


def test_the_folder_holds_exactly_these_sounds():
    files = [f"{name}.ogg" for name in TRACKS] + [f"{name}.wav" for name in EFFECTS]
    assert set(SOUNDS.rglob("*.*")) == {SOUNDS / file for file in files}


def test_no_track_takes_much_over_half_a_megabyte():
    assert max((SOUNDS / f"{name}.ogg").stat().st_size for name in TRACKS) < 650_000


def test_the_game_plays_a_track_round_without_a_sample_lost_or_added():
    name = TRACKS[0]
    loop, track = Loop((SOUNDS / f"{name}.ogg").read_bytes()), read(name)
    chunks = (loop.read(RATE) for _ in range(len(track) // RATE + 2))
    played = np.frombuffer(b"".join(chunks), "<i2")[::2] / 32768
    assert loop.rate == RATE
    assert np.abs(played - np.resize(track, len(played))).max() < 0.0001
    assert not clicks(played[len(track) - 200 : len(track) + 200])


@pytest.mark.parametrize("name", EFFECTS)
def test_every_effect_is_16_bit_mono_at_one_rate(name):
    with wave.open(str(SOUNDS / f"{name}.wav")) as file:
        assert (file.getsampwidth(), file.getnchannels(), file.getframerate()) == (2, 1, RATE)


@pytest.mark.parametrize("name", TRACKS + EFFECTS)
def test_every_file_is_clean(name):
    assert not clips(read(name))
    assert not clicks(read(name))
    assert not has_dc_offset(read(name))


@pytest.mark.parametrize("name", TRACKS)
def test_a_track_is_an_unbroken_loop_of_a_minute_or_more(name):
    assert soundfile.info(SOUNDS / f"{name}.ogg").samplerate == RATE
    assert lasts_a_minute(read(name))
    assert not clicks_at_seam(read(name))
    assert not has_silent_stretch(read(name))


@pytest.mark.parametrize("name", TRACKS)
def test_a_track_has_bass_melody_and_percussion(name):
    assert weak_ranges(read(name)) == []


def test_the_tracks_are_about_equally_loud():
    levels = [rms(read(name)) for name in TRACKS]
    assert max(levels) / min(levels) < amplitude(1.5)


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_short_prompt_and_audible_with_quiet_ends(name):
    assert len(read(name)) <= 2 * RATE
    assert not is_silent(read(name))
    assert not starts_late(read(name))
    assert not clicks_at_ends(read(name))


@pytest.mark.parametrize("series", [CLEARS, COMBOS])
def test_each_phase_of_a_chain_and_each_step_of_a_combo_sounds_higher(series):
    assert rise_in_pitch([read(name) for name in series])


def test_more_rows_at_once_sound_stronger():
    energies = [np.sum(read(f"effects/{name}") ** 2) for name in ("double", "triple", "quad")]
    assert all(more > 1.5 * less for less, more in pairwise(energies))


def test_moving_and_turning_are_the_quietest_effects():
    quietest = sorted(EFFECTS, key=lambda name: rms(read(name)))[:2]
    assert set(quietest) == {"effects/move", "effects/turn"}


@pytest.mark.parametrize(
    ("detector", "good", "bad"),
    [
        pytest.param(clips, tone(440), np.clip(tone(440, size=2), -1, 1), id="overdriven"),
        pytest.param(clicks, tone(440), tone(440) + 0.01 * (np.arange(RATE) == 999), id="spike"),
        pytest.param(clicks, tone(440), np.delete(tone(440), range(800, 810)), id="splice"),
        pytest.param(clicks_at_seam, tone(440), tone(440.25), id="seam in mid-cycle"),
        pytest.param(clicks_at_ends, ping(440), ping(440)[3000:], id="start cut off"),
        pytest.param(clicks_at_ends, ping(440), ping(440)[:3000], id="end cut off"),
        pytest.param(
            clicks_at_ends, ping(440), np.append(ping(440)[:3000], 0), id="jump to a final zero"
        ),
        pytest.param(
            has_silent_stretch, tone(440), np.insert(tone(440), 9000, np.zeros(3200)), id="gap"
        ),
        pytest.param(has_silent_stretch, tone(440), np.pad(tone(440), 1200), id="gap at the seam"),
        pytest.param(is_silent, ping(440), ping(440) / 100, id="inaudible"),
        pytest.param(starts_late, tone(440), np.pad(tone(440), (320, 0)), id="leading silence"),
        pytest.param(has_dc_offset, tone(440), tone(440) + 0.005, id="offset"),
    ],
)
def test_a_detector_fires_on_the_fault_alone(detector, good, bad):
    assert not detector(good)
    assert detector(bad)


def test_a_track_just_under_a_minute_is_noticed():
    assert lasts_a_minute(np.zeros(60 * RATE))
    assert not lasts_a_minute(np.zeros(60 * RATE - 1))


@pytest.mark.parametrize("missing", RANGES)
def test_a_missing_range_is_noticed(missing):
    parts = {"bass": tone(80), "melody": tone(700), "percussion": tone(8000)}
    assert weak_ranges(sum(parts.values()) - parts[missing]) == [missing]


def test_a_repeated_or_falling_pitch_is_noticed():
    assert rise_in_pitch([ping(400), ping(450), ping(500)])
    assert not rise_in_pitch([ping(400), ping(450), ping(450)])
    assert not rise_in_pitch([ping(400), ping(500), ping(450)])
