"""Keyboard layouts, audio and an unexpected error, with the real program."""

import json
import subprocess
import sys
from array import array
from ctypes.util import find_library

import pytest

from game.ui.platform.key_symbols import X11_CODES, printed_on
from tests.support.desktop import wait_for
from tests.support.typist import type_fast

ONE_PIECE = {"queue": ["T"], "rules": {"start_level": 0, "half_turn": True}}


@pytest.mark.parametrize("layout", ["fr", "de", "ru"])
def test_keys_play_and_rebind_by_their_place_on_any_layout(launch, twin, home, tmp_path, layout):
    (tmp_path / "level.json").write_text(json.dumps(ONE_PIECE))
    subprocess.run(["setxkbmap", "-display", launch.args[0], layout], check=True)
    with launch() as program:
        for name in ("settings", "page:keys", "add:solo:drop"):
            program.click(twin.box(name))
            twin.click(name)
        program.keys(X11_CODES[";"])
        wait_for((home / "settings.json").exists, "the settings")
    with launch("play", "level.json") as program:
        program.keys(*(X11_CODES[place] for place in "ZXA;"))
        [replay] = wait_for(lambda: list(home.glob("replays/*.json")), "the replay")
    [inputs] = (player["inputs"] for player in json.loads(replay.read_text())["players"])
    words = inputs.split() if isinstance(inputs, str) else " ".join(inputs).split()
    pressed = [word.lstrip("+") for word in words if word[0] != "-" and not word.isdigit()]
    assert pressed == ["ccw", "cw", "half", "drop"]


def test_keys_are_labelled_as_they_are_printed():
    symbols = [ord("w"), 0xF6, 0xDF, 0x6D1, 0x100044F, 0xFE52]
    assert list(map(printed_on, symbols)) == ["W", "Ö", "ß", "Я", "Я", None]


@pytest.fixture
def recorder(tmp_path):
    """OpenAL's settings for a device that writes to a file."""
    if not find_library("openal"):
        pytest.skip("needs OpenAL")
    settings = f"[general]\ndrivers=wave\nsample-type=int16\n[wave]\nfile={tmp_path}/heard.wav\n"
    (tmp_path / "openal.conf").write_text(settings)
    return {"ALSOFT_CONF": str(tmp_path / "openal.conf"), "PYGLET_AUDIO": ""}


def test_music_reaches_the_device_unless_muted(launch, recorder, tmp_path):
    heard = tmp_path / "heard.wav"
    with launch("play", "levels", "--mute", **recorder):
        assert not heard.exists()

    def loudness():
        data = heard.read_bytes()[100:]
        return max(array("h", data[: len(data) // 2 * 2]), default=0)

    with launch(**recorder):
        wait_for(lambda: loudness() > 1000, "music")


def test_an_unexpected_error_saves_the_design_and_says_where(launch, twin, home, capfd):
    faulty = (
        "import sys; from game.cli.main import main; from game.ui.app import App\n"
        "App.show_help = lambda self: 1 / 0\n"
        "sys.exit(main(['edit']))"
    )
    twin.click("editor")
    with launch(command=[sys.executable, "-c", faulty]) as program:
        program.click(twin.canvas_cell(3, 3))
        program.keys("F1")
        [log] = wait_for(lambda: list(home.glob("logs/*.log")), "the log")
        wait_for(lambda: program.keys("Return") or program.process.poll(), "the end")
    [work], told = home.glob("recovery/*.json"), capfd.readouterr().err
    assert "ZeroDivisionError" in log.read_text()
    assert "".join(json.loads(work.read_text())["draft"]["shapes"][0]["rows"]).count("#") == 1
    assert (str(log) in told, str(work) in told, "Traceback" in told) == (True, True, False)


def test_fast_keys_through_clears_pauses_and_restarts_all_act(launch, home, tmp_path):
    wanted, played = type_fast(launch, tmp_path, home, seconds=9, rows_a_game=3)
    assert played == wanted
    assert [game.rows for game in played] == [3, 3]
