"""What we are compared with: other programs, each in a venv of its own, and earlier releases."""

import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

# Any folder named .venv is ignored by git and by the linters.
VENVS = Path(__file__).parent / ".venv"


def baseline_python(versions: dict[str, str]) -> Path:
    venv = VENVS / min(versions)
    python = venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    pins = [f"{name}=={version}" for name, version in versions.items()]
    stamp, wanted = venv / "installed.txt", "\n".join([sys.version, *pins])
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        subprocess.run([sys.executable, "-m", "venv", "--clear", venv], check=True)
        subprocess.run([python, "-m", "pip", "install", "-qq", *pins], check=True)
        stamp.write_text(wanted)
    return python


def earlier_tree(commit: str, folder: Path) -> Path:
    """This program as it was, from the repository's history."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder
