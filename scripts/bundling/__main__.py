"""Builds dist/BlockFall/ and its archive."""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from game import __version__
from game.render.art import window_icon
from game.systems.keys import spelled
from game.systems.launcher import desktop_entry
from scripts.bundling import macos
from scripts.bundling.contents import ROOT, dangling_links
from scripts.bundling.licences import write_licences

MOST_BYTES = 75_000_000
_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
WORK = ROOT / "build/bundle" / _SYSTEM
_HOW_TO_START = {
    "linux": f"Start ./blockfall. It needs OpenGL 3.3, glibc {platform.libc_ver()[1]} or later, "
    "and OpenAL or PulseAudio for sound.\n\n"
    './blockfall desktop adds it to your menu and to "Open with".\n'
    "./blockfall --help lists the other commands.",
    "windows": "Unpack the whole folder, then start blockfall.exe. It needs OpenGL 3.3.\n\n"
    'The program is not signed. If Windows warns of that, choose "More info", then "Run anyway".\n'
    "In a terminal, .\\blockfall --help lists the commands. Those are served by blockfall.com.",
    "macos": f"Start BlockFall.app. It needs macOS {macos.OLDEST_NAME} or later.\n\n"
    "The program is not notarised. If macOS refuses it, go to System Settings, then\n"
    'Privacy & Security, and choose "Open Anyway".\n'
    "In a terminal, ./blockfall --help lists the commands.",
}


def freeze(dist: Path) -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    for suffix in ("ico", "icns"):
        window_icon(256).save(WORK / f"blockfall.{suffix}")
    spec = Path(__file__).with_name("blockfall.spec")
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={WORK}"]
    command = [sys.executable, "-m", "PyInstaller", *options, f"--distpath={dist}", str(spec)]
    subprocess.run(command, cwd=ROOT, env=os.environ | macos.STRICT_SIGNING, check=True)
    return dist / "BlockFall"


def finish(folder: Path) -> None:
    if _SYSTEM == "windows":
        # A terminal takes .com before .exe, and waits for it. A double click opens no console.
        (folder / "blockfall-console.exe").rename(folder / "blockfall.com")
    elif _SYSTEM == "macos":
        shutil.rmtree(folder)  # The application holds the same again.
        folder.mkdir()
        folder.with_suffix(".app").rename(folder / "BlockFall.app")
        (folder / "blockfall").symlink_to("BlockFall.app/Contents/MacOS/blockfall")
    else:
        (folder / "blockfall.desktop").write_text(desktop_entry(["blockfall"], "blockfall"))
    window_icon(256).save(folder / "blockfall.png")
    write_licences(json.loads((WORK / "sources.json").read_bytes()), folder / "LICENCES.txt")
    about = (
        f"BlockFall {__version__}\n\n{_HOW_TO_START[_SYSTEM]}\n\n"
        f"To open a friend's level, paste its code with {spelled('Ctrl+V')}, or drop its file on "
        "the window.\nF1 shows the keys of any screen. The journey teaches the game.\n"
        "Your designs and scores are kept elsewhere, so a newer folder can replace this one.\n"
    )
    (folder / "README.txt").write_text(about, encoding="utf-8")


def check(folder: Path) -> None:
    """Stops the build at what works on the builder's machine, but would not on a player's."""
    if links := dangling_links(folder):
        sys.exit(f"These links lead nowhere: {', '.join(map(str, links))}")
    if _SYSTEM == "macos":
        from PyInstaller.utils.osx import macosx_version_min

        if late := macos.too_new(folder.rglob("*"), macosx_version_min):
            sys.exit(f"These do not run on macOS {macos.OLDEST_NAME}: {', '.join(map(str, late))}")


def pack(folder: Path) -> Path:
    name = folder.with_name(f"BlockFall-{__version__}-{_SYSTEM}-{platform.machine().lower()}")
    kind = "zip" if _SYSTEM == "windows" else "gztar"  # A zip would lose links and modes.
    return Path(shutil.make_archive(str(name), kind, folder.parent, folder.name))


def main() -> None:
    folder = freeze(Path(sys.argv[1]).absolute() if sys.argv[1:] else ROOT / "dist")
    finish(folder)
    check(folder)
    archive = pack(folder)
    size = archive.stat().st_size
    print(f"{folder}\n{archive}: {size / 1e6:.1f} MB")
    if size > MOST_BYTES:
        sys.exit(f"The archive should have {MOST_BYTES / 1e6:.0f} MB at most.")


if __name__ == "__main__":
    main()
