"""The folders that scripts/bundle makes, started as someone without Python would."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.desktop import Program, virtual_display, wait_for

_IN_A_LAB = r"""#!/bin/bash
set -o pipefail
: | WINEPREFIX='{prefix}' wine '{program}' "$@" 2> >(cat >&2) | sed -u 's|"Z:|"|; s|\\\\|/|g'
"""
"""Python needs pipes under Wine. The paths in what it prints become those of Linux."""


class Download(NamedTuple):
    folder: Path
    game: list[str]
    console: list[str]
    """What a terminal starts for `blockfall`."""
    environment: dict[str, str]
    zoom: float = 1
    is_for_windows: bool = False

    def path(self, path):
        return "Z:" + str(path).replace("/", "\\") if self.is_for_windows else str(path)

    def run(self, *arguments, through=None):
        command = [*(through or self.console), *map(str, arguments)]
        environment = os.environ | self.environment
        return subprocess.run(command, env=environment, input=b"", capture_output=True, timeout=90)

    def command_on(self, computer, folder):
        """The program that is `blockfall` on a computer of a lab."""
        if not self.is_for_windows:
            return self.console[0]
        # Wine's server opens the sockets, so the computer needs its own. A prefix has only one.
        usual, prefix = Path(os.environ["WINEPREFIX"]), folder / "prefix"
        (prefix / "dosdevices").mkdir(parents=True)
        for name in ("drive_c", "dosdevices/c:", "dosdevices/z:"):
            (prefix / name).symlink_to((usual / name).resolve())
        for file in (*usual.glob("*.reg"), usual / ".update-timestamp"):
            shutil.copy(file, prefix)
        script = folder / "blockfall"
        script.write_text(_IN_A_LAB.format(prefix=prefix, program=self.console[-1]))
        script.chmod(0o755)
        return script


def _on_linux(folder, display, tmp_path):
    # Neither a Python nor any other program is to be found.
    environment = {"DISPLAY": display, "PATH": str(tmp_path), "PYTHONHOME": str(tmp_path)}
    return Download(folder, *[[str(folder / "blockfall")]] * 2, environment)


def _under_wine(folder, display, zoom, stack):
    environment = {"DISPLAY": display}
    quietly = {"env": os.environ | environment, "stdout": subprocess.DEVNULL}
    manager = stack.enter_context(
        subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL, **quietly)
    )
    stack.callback(manager.terminate)
    scaling = ["HKCU\\Control Panel\\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/f"]
    subprocess.run(
        ["wine", "reg", "add", *scaling, "/d", str(int(96 * zoom))], check=True, **quietly
    )
    # Wine reads that as it starts. Started here, its own programs hold none of the tests' pipes.
    subprocess.run(["wineserver", "--wait"], check=True)
    stack.callback(subprocess.run, ["wineserver", "--kill"])
    subprocess.run(["wineserver", "--persistent"], check=True)
    subprocess.run(["wine", "wineboot"], check=True, **quietly)
    # As a double click starts it: without a console or any stream.
    game = ["wine", "start", "/wait", "/unix", str(folder / "blockfall.exe")]
    console = ["wine", str(folder / "blockfall.com")]
    return Download(folder, game, console, environment, zoom, is_for_windows=True)


@pytest.fixture(scope="module", params=["linux", "windows-100", "windows-150"])
def download(request, tmp_path_factory):
    system, _, percent = request.param.partition("-")
    option = "--build" if system == "linux" else "--windows-build"
    if not (folder := request.config.getoption(option)):
        pytest.skip(f"needs {option}")
    with ExitStack() as stack:
        folder, display = Path(folder).absolute(), stack.enter_context(virtual_display())
        if system == "linux":
            yield _on_linux(folder, display, tmp_path_factory.mktemp("empty"))
        else:
            yield _under_wine(folder, display, int(percent) / 100, stack)


class Started(Program):
    """Under Wine the X server's picture stays black, so nothing here looks at it."""

    def __enter__(self):
        try:
            self.id = wait_for(self._find_window, "the window")
            self.xdotool("windowfocus", "--sync", self.id)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        # Under Wine the game is no child of the process that was started.
        self.xdotool("search", "--onlyvisible", "--name", "^BlockFall", "windowkill")
        super().__exit__(*error)

    @property
    def geometry(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.id).split()
        return {name: int(value) for name, value in (line.split("=") for line in lines)}

    def follow_with(self, twin):
        """The twin then lays its controls out as this window does."""
        size = twin.app.size = self.geometry["WIDTH"], self.geometry["HEIGHT"]
        twin.app.build()
        self.scale = size[0] / twin.app.ui.p.canvas.w

    def point_at(self, box):
        place = (round(side * self.scale) for side in (box.cx, box.cy))
        self.xdotool("mousemove", "--window", self.id, *place, "sleep", 0.1)

    def click(self, box, button=1):
        self.point_at(box)
        self.xdotool("click", button, "sleep", 0.2)

    def drag(self, start, end):
        for box, action in ((start, "mousedown"), (end, "mouseup")):
            self.point_at(box)
            self.xdotool(action, 1)


@pytest.fixture
def start(download, home, tmp_path, twin):
    download.environment["BLOCKFALL_HOME"] = download.path(home)

    def started(*arguments, through=(), **environment):
        environment = download.environment | environment
        display = environment.pop("DISPLAY")
        command = [*through, *download.game]
        return Started(display, tmp_path, *arguments, command=command, **environment)

    return started
