"""The real program in its own process, driven by real keys and clicks."""

import os
import shutil
import subprocess
import time
from array import array
from contextlib import ExitStack, contextmanager
from pathlib import Path
from sysconfig import get_path

from PIL import ImageGrab

COMMAND = os.environ.get("BLOCKFALL_COMMAND") or str(Path(get_path("scripts"), "blockfall"))


@contextmanager
def virtual_display():
    arguments = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def own_window():
    """The game's window, without sound, on a display of its own where Xvfb is installed."""
    os.environ["PYGLET_AUDIO"] = "silent"
    with ExitStack() as stack:
        if shutil.which("Xvfb"):
            os.environ["DISPLAY"] = stack.enter_context(virtual_display())
        from game.ui.platform.window import Window

        window = Window()
        stack.callback(window.close)
        yield window


def wait_for(condition, what, seconds=40):
    deadline, pause = time.monotonic() + seconds, 0.002
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause := min(0.05, 1.5 * pause))
    return value


class Program:
    def __init__(self, display, folder, *arguments, command=(COMMAND,), **environment):
        self.display = display
        self.env = os.environ | {"DISPLAY": display}
        self.process = subprocess.Popen(
            [*command, *arguments], env=self.env | environment, cwd=folder
        )

    def __enter__(self):
        try:
            self.id = wait_for(self._find_window, "the window")
            self.xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)
            wait_for(lambda: len(self.picture().getcolors(1 << 20)) > 100, "the first frame")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def _find_window(self):
        assert self.process.poll() is None, "the program stopped"
        return self.xdotool("search", "--onlyvisible", "--name", "^BlockFall").strip()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout

    def picture(self):
        return ImageGrab.grab((0, 0, 1280, 720), xdisplay=self.display)

    def keys(self, *names):
        self.xdotool("key", "--delay", 40, *names)

    def click(self, box):
        self.xdotool("mousemove", int(box.cx), int(box.cy), "click", 1)

    def drag(self, start, end):
        self.xdotool("mousemove", int(start.cx), int(start.cy), "mousedown", 1)
        self.xdotool("mousemove", int(end.cx), int(end.cy), "mouseup", 1)


class Recorder:
    """Settings for a device that writes to a file: OpenAL's, and ALSA's for Wine."""

    def __init__(self, folder):
        self.heard = folder / "heard.wav"
        settings = f"[general]\ndrivers=wave\nsample-type=int16\n[wave]\nfile={self.heard}\n"
        (folder / "openal.conf").write_text(settings)
        device = f'pcm.default {{ type file slave.pcm {{ type null }} file "{self.heard}" }}'
        (folder / "alsa.conf").write_text(device)
        self.environment = {
            "ALSOFT_CONF": str(folder / "openal.conf"),
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
            "PYGLET_AUDIO": "",
        }

    def loudness(self):
        data = self.heard.read_bytes()[100:] if self.heard.exists() else b""
        return max(array("h", data[: len(data) // 2 * 2]), default=0)
