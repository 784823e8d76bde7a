"""The oldest macOS that the download runs on. As a program, it installs the wheels for that."""

import platform
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.bundling.contents import ROOT

OLDEST = 11, 0
OLDEST_NAME = f"{OLDEST[0]}.{OLDEST[1]}"
STRICT_SIGNING = {
    "PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR": "1",
    "PYINSTALLER_VERIFY_BUNDLE_SIGNATURE": "1",
}
"""Without these, a bundle that cannot be signed is only a warning, and Gatekeeper rejects it."""
_MACH_O = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
"""How a binary for one processor begins, and one for several."""


def too_new(files: Iterable[Path], needs: Callable[[str], tuple[int, ...]]) -> list[Path]:
    """The binaries that ask for a later macOS. `needs` reads that from one."""

    def is_binary(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(4) in _MACH_O

    binaries = (path for path in files if path.is_file() and is_binary(path))
    return sorted(path for path in binaries if needs(str(path))[:2] > OLDEST)


def install_fitting_wheels() -> None:
    """Left alone, pip takes the wheels for the builder's own macOS, such as NumPy's for 14."""
    pip = sys.executable, "-m", "pip"
    oldest = f"--platform=macosx_{OLDEST[0]}_{OLDEST[1]}_{platform.machine()}"
    with TemporaryDirectory() as folder:
        wanted = "-c", "requirements.lock", "--only-binary=:all:", oldest, "."
        subprocess.run([*pip, "download", "-q", "-d", folder, *wanted], cwd=ROOT, check=True)
        compiled = Path(folder).glob("*macosx*.whl")
        subprocess.run(
            [*pip, "install", "-q", "--force-reinstall", "--no-deps", *compiled], check=True
        )


if __name__ == "__main__":
    install_fitting_wheels()
