"""Keyboard layouts, audio and an unexpected error, with the real program."""

import json
import os
import subprocess
import sys

import pytest

from game.formats.documents import levels_in, read_data
from tests.support.desktop import wait_for
from tests.support.typist import type_fast

ONE_PIECE = {"queue": ["T"], "rules": {"start_level": 0, "half_turn": True}}

Z, X, A, SEMICOLON = 52, 53, 38, 47
"""X11's codes for these places of a US keyboard."""


@pytest.mark.parametrize("layout", ["fr", "de", "ru"])
def test_keys_play_and_rebind_by_their_place_on_any_layout(launch, twin, home, tmp_path, layout):
    (tmp_path / "level.json").write_text(json.dumps(ONE_PIECE))
    subprocess.run(["setxkbmap", "-display", launch.args[0], layout], check=True)
    twin.app.play(levels_in(read_data(ONE_PIECE).document)[0])
    twin.keys("Esc")
    # In a locale that is not installed, pyglet by itself makes no context for reading keys.
    with launch("play", "level.json", LC_ALL="xx_XX" if layout == "ru" else "") as program:
        program.keys("Escape")
        for name in ("settings", "page:keys", "add:solo:drop"):
            program.click(twin.box(name))
            twin.click(name)
        program.keys(SEMICOLON)
        stored = home / "settings.json"
        wait_for(lambda: stored.exists() and '"drop"' in stored.read_text(), "the new key")
        assert json.loads(stored.read_text())["keys"]["solo"]["drop"] == ["Space", ";"]
        program.keys("Escape", "Escape", Z, X, A, SEMICOLON)
        [replay] = wait_for(lambda: list(home.glob("replays/*.json")), "the replay")
    [inputs] = (player["inputs"] for player in json.loads(replay.read_text())["players"])
    words = inputs.split() if isinstance(inputs, str) else " ".join(inputs).split()
    pressed = [word.lstrip("+") for word in words if word[0] != "-" and not word.isdigit()]
    assert pressed == ["ccw", "cw", "half", "drop"]


def test_keys_are_labelled_as_they_are_printed(window):
    from game.systems.x11 import printed_on

    symbols = [ord("w"), 0xF6, 0xDF, 0x6D1, 0x100044F, 0xFE52]
    assert list(map(printed_on, symbols)) == ["W", "Ö", "ß", "Я", "Я", None]


def test_music_reaches_the_device_unless_muted(launch, recorder):
    with launch("play", "levels", "--mute", **recorder.environment):
        assert not recorder.heard.exists()
    with launch(**recorder.environment):
        wait_for(lambda: recorder.loudness() > 1000, "music")


@pytest.mark.parametrize("called_from_c", [False, True])
def test_an_unexpected_error_saves_the_design_and_says_where(
    launch, twin, home, capfd, called_from_c
):
    """Windows and macOS call every handler from C."""
    through_c = (
        "from ctypes import CFUNCTYPE; down = App.key_down\n"
        "App.key_down = lambda *given, **named: CFUNCTYPE(None)(lambda: down(*given, **named))()\n"
    )
    faulty = (
        "import sys; from game.cli.main import main; from game.ui.app import App\n"
        "App.show_help = lambda self: 1 / 0\n"
        f"{through_c * called_from_c}"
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


def test_a_file_opens_as_a_preview_and_can_be_kept(launch, twin, home, tmp_path):
    (tmp_path / "gift é.json").write_text(json.dumps(ONE_PIECE | {"name": "Gift"}))
    twin.app.receive(tmp_path / "gift é.json")
    with launch("--mute", "gift é.json", "missing.json") as program:
        kept, keep = home / "levels/Gift.json", twin.box("keep")
        # The window is there before the worker has read the file.
        wait_for(lambda: kept.exists() or program.click(keep), "the kept level")


def test_the_game_starts_where_controllers_cannot_be_loaded(launch, twin, home):
    broken = (
        "import sys; from game.cli.main import main\n"
        "sys.modules['pyglet.input.linux'] = None\n"
        "import game.systems.controllers as c; c._forget = lambda: None\n"
        "from game.ui.app import App; App.warn = lambda self, text: sys.exit(text)\n"
        "main([])"
    )
    environment = os.environ | {"DISPLAY": launch.args[0]}
    done = subprocess.run([sys.executable, "-c", broken], env=environment, capture_output=True)
    assert b"Controllers cannot be used: " in done.stderr


def test_clicks_land_on_a_desktop_with_larger_text(launch, twin, home):
    larger = (
        "import pyglet; pyglet.options.shadow_window = False\n"
        "from pyglet.display import xlib; from game.cli.main import main\n"
        "xlib.XlibScreen.get_dpi = lambda self: 144\n"
        "main(['edit'])"
    )
    twin.click("editor")
    with launch(command=[sys.executable, "-c", larger]) as program:
        assert "1920x1080" in program.xdotool("getwindowgeometry", program.id)
        cell = twin.canvas_cell(11, 11)
        program.click(cell._replace(x=cell.cx * 1.5, y=cell.cy * 1.5, w=0, h=0))
        wait_for(lambda: list(home.glob("recovery/*.json")), "the drawn cell's backup")
