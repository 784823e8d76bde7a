"""Breaks a copy of the source on purpose, one line at a time, to see that the tests notice:
`python -m tests.breakages [AREA ...]`."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.breakages.catalogue import AREAS, ROOT


def is_noticed(area, breakage):
    with TemporaryDirectory() as folder:
        for name in ("game", "editor", "levels", "tests"):
            shutil.copytree(ROOT / name, Path(folder, name), ignore=shutil.ignore_patterns(".*"))
        shutil.copy(ROOT / "pyproject.toml", folder)
        path = Path(folder, area.file)
        path.write_text(path.read_text("utf-8").replace(*breakage), "utf-8")
        command = [sys.executable, "-m", "pytest", "-x", "-q", *area.tests]
        # Any other status means that the tests could not even run.
        return subprocess.run(command, cwd=folder, capture_output=True).returncode == 1


def main(names):
    if unknown := set(names) - set(AREAS):
        sys.exit(f"{', '.join(unknown)}: the areas are {', '.join(AREAS)}")
    missed = 0
    for name in names or AREAS:
        area = AREAS[name]
        if is_noticed(area, ("", "")):
            sys.exit(f"{name}: its tests fail without any breakage")
        with ThreadPoolExecutor(2) as pool:
            noticed = list(pool.map(is_noticed, [area] * len(area.breakages), area.breakages))
        print(f"{name}: {sum(noticed)} of {len(noticed)} noticed", flush=True)
        for (old, new), was_noticed in zip(area.breakages, noticed, strict=True):
            if not was_noticed:
                missed += 1
                print(f"  missed: {old!r} -> {new!r}", flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main(sys.argv[1:])
