import json
import re
import signal
import struct
import subprocess

import pytest

from game import __version__
from game.formats.sources import read_file, read_text, write_code
from tests.support.desktop import COMMAND, wait_for
from tests.support.lab.players import BATTLE, Player, agreed, hosting
from tests.support.outside_levels import pentomino_tiling

PUZZLE = {
    "name": "Zoë's 😀 gift",
    "well": {"width": 4, "height": 8},
    "rules": {"start_level": 0},
    "queue": ["I", "I"],
    "goal": {"kind": "rows", "count": 1},
}
GUI, CONSOLE = 2, 3
LEFT_OF_X = 52
"""X11's code for the key that is Z in the US and Y in Germany."""


def subsystem_of(program):
    data = program.read_bytes()
    return struct.unpack_from("H", data, struct.unpack_from("I", data, 0x3C)[0] + 92)[0]


def test_it_has_an_icon_licences_and_on_windows_no_console(download):
    licences = (download.folder / "LICENCES.txt").read_text(encoding="utf-8")
    for name in ("Python", "arcade", "pyglet", "pymunk", "numpy", "font-manrope", "pillow", "iroh"):
        assert f"\n{name} " in licences
    assert ("\nchardet " in licences, "sqlite" in licences.lower()) == (True, True)
    for title in ("Noto Sans CJK: OFL.txt", "babel .*: LICENSE.unicode", "uniseg .*: Unicode.txt"):
        assert re.search(f"^{title}$", licences, re.MULTILINE)
    assert re.findall("^(babel|uniseg) .*: LICENSE$", licences, re.MULTILINE) == ["babel", "uniseg"]
    assert (download.folder / "blockfall.png").exists()
    if download.is_for_windows:
        programs = (download.folder / f"blockfall.{kind}" for kind in ("exe", "com"))
        assert list(map(subsystem_of, programs)) == [GUI, CONSOLE]


def test_commands_workers_and_cards_work(download, start, tmp_path):
    assert __version__ in download.run("--version").stdout.decode()
    if download.is_for_windows:
        windowed = ["wine", download.game[-1]]
        assert __version__ in download.run("--version", through=windowed).stdout.decode()
    (tmp_path / "gift.json").write_text(json.dumps(PUZZLE))
    level, card = (download.path(tmp_path / name) for name in ("gift.json", "gift.png"))
    assert download.run("convert", level, "--to", "png", "-o", card).returncode == 0
    assert read_file(tmp_path / "gift.png").document.name == PUZZLE["name"]
    assert download.run("check", download.path(tmp_path / "gift.*")).stdout.count(b": ok") == 2
    played = download.run("playtest", "pairs", "--games", 2, "--pieces", 30, "--json")
    assert (played.returncode, played.stdout[:1]) == (0, b"{")
    # Only NumPy counts this in time.
    (tmp_path / "tiling.json").write_text(json.dumps(pentomino_tiling(["." * 15] * 4)))
    counted = download.run("solve", download.path(tmp_path / "tiling.json"), "--count", "--json")
    assert json.loads(counted.stdout)["solutions"] == 1472


@pytest.mark.parametrize("is_host", [True, False])
def test_it_plays_online_with_the_checkout(download, lab, tmp_path, is_host):
    computer = lab.computer()
    seats = [(computer, download.command_on(computer, tmp_path)), (lab.computer(), COMMAND)]
    (first, hosts), (second, joins) = seats if is_host else seats[::-1]
    host = hosting(first, tmp_path, BATTLE, "--lan", command=hosts)
    agreed([host, Player(second, tmp_path, "join", host.invitation, command=joins)])


def test_it_reads_an_old_encoding_and_carries_its_own_sqlite(download, tmp_path):
    level = json.dumps(PUZZLE | {"name": "落ち物パズル"}, ensure_ascii=False)
    (tmp_path / "old.json").write_bytes(level.encode("cp932"))
    converted = download.run("convert", download.path(tmp_path / "old.json"), "--to", "json")
    assert json.loads(converted.stdout)["name"] == "落ち物パズル"
    library = "sqlite3.dll" if download.is_for_windows else "libsqlite3.so.0"
    assert (download.folder / "_internal" / library).exists()


def test_draw_save_paste_play_and_prove(download, start, twin, home):
    with start("edit") as program:
        wait_for(lambda: program.geometry["WIDTH"] >= 1200 * download.zoom, "the window's size")
        assert (program.geometry["WIDTH"] <= 1920, program.geometry["HEIGHT"] < 1080) == (
            True,
            True,
        )
        program.follow_with(twin)
        twin.click("editor")
        program.drag(twin.canvas_cell(1, 5), twin.canvas_cell(5, 5))
        wait_for(lambda: list(home.glob("recovery/*.json")), "the drawing")
        program.keys("F4")
        twin.keys("F4")
        program.click(twin.box("weight"), button=4)
        program.keys("ctrl+s", "P", "l", "a", "n", "k", "Return")
        wait_for((home / "shapes/Plank.json").exists, "the saved set")
        [shape] = json.loads((home / "shapes/Plank.json").read_text())["shapes"]
        assert (shape["rows"], shape["weight"]) == (["#####"], 2)

        code = write_code(read_text(json.dumps(PUZZLE)).document)
        copy = ["xclip", "-display", program.display, "-selection", "clipboard"]
        subprocess.run(copy, input=code.encode(), check=True)
        program.xdotool("sleep", 1)
        program.keys("ctrl+v")
        twin.app.receive(code)
        program.click(twin.box("keep"))
        [kept] = wait_for(lambda: list(home.glob("levels/*.json")), "the pasted level")
        assert read_file(kept).document.name == PUZZLE["name"]
        program.click(twin.box("play"))
        [replay] = wait_for(
            lambda: program.keys("space") or list(home.glob("replays/*.json")), "the game's end"
        )
        assert json.loads(replay.read_bytes())["result"]["rows"] == 1
        [record] = wait_for(
            lambda: download.run("scores", "--json").stdout.splitlines(), "a record"
        )
        assert json.loads(record)["won"]

    with start("edit", download.path(kept)) as program:

        def is_proven():
            program.xdotool("key", "F6", "sleep", 1, "key", "ctrl+s")
            return read_file(kept).document.solution

        wait_for(is_proven, "the proof")


def test_a_file_opens_and_keys_play_by_their_place_on_a_german_keyboard(
    download, start, home, tmp_path
):
    (tmp_path / "gift é.json").write_text(json.dumps(PUZZLE))
    layout = ["setxkbmap", "-display", download.environment["DISPLAY"]]
    subprocess.run([*layout, "de"], check=True)
    try:
        with start(download.path(tmp_path / "gift é.json")) as program:
            program.xdotool("sleep", 1, "key", "Return", "sleep", 3)
            [replay] = wait_for(
                lambda: program.keys(LEFT_OF_X, "space") or list(home.glob("replays/*.json")),
                "the end",
            )
    finally:
        subprocess.run([*layout, "us"], check=True)
    assert "ccw" in str(json.loads(replay.read_bytes())["players"])


def test_an_emoji_is_pasted_and_copied_whole(download, start):
    clipboard = ["xclip", "-display", download.environment["DISPLAY"], "-selection", "clipboard"]
    with start("edit") as program:
        subprocess.run(clipboard, input="a😀b".encode(), check=True)
        program.xdotool("sleep", 1)
        program.keys("F2", "ctrl+v", "c", "ctrl+a", "ctrl+c")

        def copied():
            return subprocess.run([*clipboard, "-o"], capture_output=True).stdout.decode()

        wait_for(lambda: copied() == "a😀bc", "the copied name")


def test_an_ending_from_outside_keeps_the_text_being_typed(download, start, home):
    if download.is_for_windows:
        pytest.skip("a hidden window of Wine's own refuses every log-off")
    with start("edit") as program:
        program.xdotool("sleep", 2)
        program.keys("F2", "O", "a", "k")
        program.xdotool("sleep", 1)
        program.process.send_signal(signal.SIGQUIT)
        assert program.process.wait(30) == 128 + signal.SIGQUIT
    [work] = home.glob("recovery/*.json")
    assert json.loads(work.read_bytes())["draft"]["shapes"][0]["name"] == "Oak"


def test_music_reaches_the_device(start, recorder):
    with start(**recorder.environment):
        wait_for(lambda: recorder.loudness() > 1000, "music")
