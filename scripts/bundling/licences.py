"""The licences of what a download holds, found from the files that went into it."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from scripts.bundling.contents import ROOT

_LICENCE = re.compile(r"licen[cs]e|copying|notice|ofl\b", re.IGNORECASE)
_OWN = [ROOT / name for name in ("game", "editor", "levels", "scripts")]


class Part(NamedTuple):
    name: str
    files: set[Path]
    licences: list[Path]


def _is_licence(file: Path) -> bool:
    is_named_so = bool(_LICENCE.match(file.name)) or "licenses" in file.parts
    return is_named_so and file.suffix not in (".py", ".pyc") and file.is_file()


def _python_packages() -> Iterator[Part]:
    for package in metadata.distributions():
        files = {Path(str(file.locate())).resolve() for file in package.files or ()}
        yield Part(f"{package.name} {package.version}", files, sorted(filter(_is_licence, files)))


def _conda_packages() -> Iterator[Part]:
    prefix = Path(sys.base_prefix).resolve()
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        texts = Path(package.get("extracted_package_dir") or package["link"]["source"]) / "info"
        licences = sorted(path for path in texts.glob("licenses/**/*") if path.is_file())
        files = {prefix / name for name in package["files"]}
        yield Part(f"{package['name']} {package['version']}", files, licences)


def _python(sources: set[Path]) -> Iterator[Part]:
    """On Windows and macOS, its licence file covers the libraries that it comes with."""
    prefix, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    licences = [file for folder in (library, prefix) for file in folder.glob("LICENSE*.txt")]
    is_shared = prefix == Path("/usr")
    files = {
        file
        for file in sources
        if file.is_relative_to(library if is_shared else prefix) or "libpython" in file.name
    }
    yield Part(f"Python {sys.version.split()[0]}", files, licences[:1])


def _debian_packages(sources: set[Path]) -> Iterator[Part]:
    for file in sorted(sources) if shutil.which("dpkg-query") else ():
        asked = ["dpkg-query", "--search", f"*/{file.parent.name}/{file.name}"]
        name = subprocess.run(asked, capture_output=True, text=True).stdout.partition(":")[0]
        if name:
            yield Part(name, {file}, [Path("/usr/share/doc") / name / "copyright"])


def parts_of(sources: list[str]) -> list[Part]:
    """Stops the build at anything whose licence is not to be found."""
    paths = {Path(source).resolve() for source in sources if Path(source).is_absolute()}
    made = ROOT / "build/bundle"
    left = {path for path in paths if not any(map(path.is_relative_to, [*_OWN, made]))}
    parts = []
    for finder in (_python_packages(), _conda_packages(), _python(left), _debian_packages(left)):
        for part in finder:
            # PyInstaller's own code is the program that starts Python.
            if part.files & left or part.name.lower().startswith("pyinstaller "):
                left -= part.files
                parts.append(part)
    unknown = [*map(str, left), *(part.name for part in parts if not part.licences)]
    if unknown:
        sys.exit(f"No licence was found for: {', '.join(sorted(unknown))}")
    return sorted(parts, key=lambda part: part.name.lower())


def write_licences(sources: list[str], path: Path) -> None:
    parts = parts_of(sources)
    lines = ["BlockFall comes with these works of others.", "", *(f"  {p.name}" for p in parts)]
    for part in parts:
        for file in part.licences:
            text = file.read_text(encoding="utf-8", errors="replace")
            lines += ["", "=" * 78, f"{part.name}: {file.name}", "=" * 78, "", text]
    path.write_text("\n".join(lines), encoding="utf-8")
