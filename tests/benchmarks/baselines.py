"""Other people's programs, each set in a venv of its own."""

import subprocess
import sys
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
