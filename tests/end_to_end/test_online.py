"""A Japanese and a Spanish window on two made-up computers. A twin tells where the controls are."""

import json
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from game.net.invitation import has_invitation
from game.render import theme
from tests.support.command import blockfall
from tests.support.desktop import COMMAND, Program, virtual_display, wait_for

_ACCENT = tuple(theme.rgba(theme.ACCENT)[:3])
_LARGE_BUTTON = 9000
"""Pixels of its colour. Only Ready and Rematch, and a winner's banner, have more."""


def offers_a_round(program):
    colors = program.picture().crop((640, 0, 1280, 720)).getcolors(1 << 20)
    return any(color == _ACCENT and count > _LARGE_BUTTON for count, color in colors)


def clipboard(program, text=None):
    command = ["xclip", "-selection", "clipboard", "-i" if text else "-o"]
    output = subprocess.DEVNULL if text else subprocess.PIPE
    options = {"env": program.env, "text": True, "stderr": subprocess.DEVNULL, "timeout": 20}
    return subprocess.run(command, input=text, stdout=output, **options).stdout


def draw_a_game_and_host_it(host, twin):
    def click(*names):
        for name in names:
            host.click(twin.box(name))
            twin.click(name)

    def drag(start, end):
        host.drag(start, end)
        twin.drag(start, end)

    def write(text):
        host.keys(*text, "Return")
        twin.type(text)
        twin.keys("Enter")

    twin.app.library.settings.set(language="ja")
    twin.click("editor")
    drag(twin.canvas_cell(3, 5), twin.canvas_cell(6, 5))
    click("make-a-level", "tab:specials", "add-special")
    write("vine")
    click("symbol:drawing")
    drag(*twin.box("symbol-drawing").grid(7, 7)[0:7:6])
    click("paint-on-shapes")
    drag(*[twin.canvas_cell(4, 5)] * 2)
    click("host")
    write("Ada")
    click("way:local", "open")

    def copied():
        host.keys("ctrl+c")
        return has_invitation(text := clipboard(host)) and text

    return wait_for(copied, "the invitation")


def test_a_new_game_is_played_twice_by_one_paste(lab, twin, tmp_path):
    if not all(map(shutil.which, ("Xvfb", "xdotool", "xclip"))):
        pytest.skip("needs Xvfb, xdotool and xclip")
    homes = tmp_path / "host", tmp_path / "guest"

    def replays():
        return [sorted(home.glob("replays/*.json")) for home in homes]

    with ExitStack() as stack:
        windows = host, guest = [
            Program(
                stack.enter_context(virtual_display()), tmp_path, *arguments,
                command=lab.computer().command([COMMAND]), BLOCKFALL_HOME=str(home), LANGUAGE=code,
            )
            for home, arguments, code in zip(homes, (["edit"], []), ("ja", "es"), strict=True)
        ]  # fmt: skip
        for window in windows:
            stack.callback(window.__exit__)
        for window in windows:
            window.__enter__()
        message = f"Come and play! {draw_a_game_and_host_it(host, twin)} See you."
        twin.keys("Esc")
        twin.app.library.settings.set(language="es")
        twin.window.set_clipboard_text(message)
        twin.paste()
        join = twin.box("join").inset(theme.S)
        clipboard(guest, message)
        guest.keys("ctrl+v")  # On the welcome of a first start.
        wait_for(lambda: guest.picture().getpixel((join.x, join.cy)) == _ACCENT, "the dialog")
        guest.keys(*"Grace", "Return")
        for rounds in (1, 2):
            for window in windows:
                wait_for(lambda window=window: offers_a_round(window), "Ready or Rematch")
                window.keys("r")

            def stack_up(rounds=rounds):
                host.keys("space")
                guest.keys("space")
                return all(len(own) == rounds for own in replays())

            wait_for(stack_up, "the end of the round", 60)
    hosts, guests = (
        sorted((json.loads(path.read_bytes()) for path in own), key=lambda one: one["seed"])
        for own in replays()
    )
    assert [one["players"] for one in hosts] == [one["players"] for one in guests]
    assert [one["name"] for one in guests[0]["players"]] == ["Ada", "Grace"]
    level = guests[0]["level"]
    [special], [shape] = level["rules"]["specials"], level["shapes"]["shapes"]
    assert (special["name"], special["symbol"][0]) == ("vine", "#######")
    assert len(shape["rows"][0]) == 4 and set(shape["rows"][0]) != {"#"}
    assert blockfall("verify", replays()[1][0])[0] == 0
