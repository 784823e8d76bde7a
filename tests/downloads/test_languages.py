"""A download's catalogues, fonts and locale data."""

import json
import shutil
import subprocess
from functools import partial

import pytest
from PIL import ImageChops

from game.storage.records.entries import Entry, enter_game
from game.storage.records.record import Record, Totals
from tests.support.desktop import wait_for

_HIDE_FONTS = """
for folder in /usr/share/fonts /usr/local/share/fonts ~/.local/share/fonts ~/.fonts; do
    [ ! -d "$folder" ] || {mount} -t tmpfs none "$folder"
done
exec "$@"
"""
GAME = Record(score=1234567, ticks=900, rows=4, longest_chain=1, won=False, day="2026-03-09")


@pytest.fixture
def without_fonts(download):
    """What starts a program on a system that has none."""
    if download.is_for_windows:
        pytest.skip("Wine's windows cannot be looked at")
    script = _HIDE_FONTS.format(mount=shutil.which("mount"))
    command = [shutil.which("unshare") or "unshare", "-rm", "/bin/sh", "-ec", script, "sh"]
    if subprocess.run([*command, "true"], capture_output=True).returncode:
        pytest.skip("needs a mount namespace")
    return command


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("ja_JP.UTF-8", ("スコア", "1,234,567", "2026/3/9")),
        ("zh_CN.UTF-8", ("历史", "1,234,567", "2026/3/9")),
        ("zh_SG.UTF-8", ("历史", "1,234,567", "2026年3月9日")),
        ("es_ES.UTF-8", ("Historial", "1.234.567", "9/3/2026")),
        ("es_MX.UTF-8", ("Historial", "1,234,567", "9/3/2026")),
        ("es_419", ("Historial", "1,234,567", "9/3/2026")),
        *((tag, ("History", "1,234,567", "2026-03-09")) for tag in ("en_GB", "fi_FI", "C")),
    ],
)
def test_without_fonts_it_shows_what_the_checkout_shows(
    without_fonts, start, twin, home, monkeypatch, tag, words
):
    import arcade

    for name, value in {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": tag}.items():
        monkeypatch.setenv(name, value)
    game = Entry(GAME.changed(key="level", name="Oak"), Totals(ticks=900, pieces=20), True)
    twin.app.library.records.database.write(partial(enter_game, entry=game))
    twin.app.library.settings.set(reduced_motion=True)
    twin.restart()
    shutil.copytree(twin.app.library.root, home)
    with start(through=without_fonts) as program:
        wait_for(lambda: len(program.picture().getcolors(1 << 20)) > 100, "the first frame")
        program.xdotool("windowmove", "--sync", program.id, 0, 0)
        program.follow_with(twin)
        for name in ("play", "scores", "show:history"):
            program.click(twin.box(name))
            twin.click(name)
            twin.wait(1)
        assert [one for one in words if not twin.sees(one)] == []
        twin.window.on_draw()
        wanted = arcade.get_image().convert("RGB")

        def is_alike():
            gaps = ImageChops.difference(program.picture(), wanted).getextrema()
            return max(most for _, most in gaps) < 40

        wait_for(is_alike, "the same picture")


@pytest.mark.parametrize(
    ("tag", "name"),
    [("ja_JP", "形1"), ("zh_CN", "形状 1"), ("es_MX", "Forma 1"), ("fi_FI", "Shape 1")],
)
def test_a_set_is_named_in_the_systems_language_and_saved_in_japanese(
    download, start, twin, home, tmp_path, tag, name
):
    system = {"LANGUAGE": "", "LC_ALL": f"{tag}.UTF-8"}
    if download.is_for_windows:  # Wine names files in the locale, so it must exist.
        made = tmp_path / system["LC_ALL"]
        subprocess.run(["localedef", "-i", tag, "-f", "UTF-8", made], check=True)
        system["LOCPATH"] = str(tmp_path)
    with start("edit", **system) as program:
        wait_for(lambda: program.geometry["WIDTH"] >= 1200 * download.zoom, "the window's size")
        program.follow_with(twin)
        twin.click("editor")
        program.drag(twin.canvas_cell(1, 5), twin.canvas_cell(5, 5))
        wait_for(lambda: list(home.glob("recovery/*.json")), "the drawing")
        program.xdotool("key", "ctrl+s", "sleep", 1, "type", "--delay", 400, "長い板")
        program.keys("Return")
        wait_for((file := home / "shapes/長い板.json").exists, "the saved set")
    assert [shape["name"] for shape in json.loads(file.read_bytes())["shapes"]] == [name]
