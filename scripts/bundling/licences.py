"""The licences of what a download holds, found from the files that went into it."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from game.render.fonts import TYPEFACES
from scripts.bundling.contents import ROOT

_LICENCE = re.compile(r"licen[cs]e|copying|notice|ofl\b", re.IGNORECASE)
_OWN = [ROOT / name for name in ("game", "editor", "levels", "scripts")]
NOTICES = Path(__file__).with_name("notices")
_COMMENT = re.compile(r"(?:^#.*\n)+", re.MULTILINE)
_GRANT = re.compile(r"Permission (is hereby granted|to use, copy)|Redistribution and use in")
_COPYLEFT = re.compile(r"\b(MPL|[AL]?GPL)|Mozilla Public|General Public")
_SOURCES = {
    "iroh": "has the crates attohttpc and uniffi, which are under the MPL 2.0 and are unchanged.\n"
    "Their source is at https://crates.io/crates/attohttpc and\n"
    "https://github.com/mozilla/uniffi-rs",
    "numpy": "has libquadmath, under the LGPL 2.1 or later, and GCC's runtime libraries, under\n"
    "the GPL 3 or later with the GCC Runtime Library Exception. Where they are included,\n"
    "they are unchanged files of their own, which you may replace. Their source is at\n"
    "https://gcc.gnu.org/git/?p=gcc.git in libquadmath, libgfortran and libgcc.",
    "pyinstaller": "is under the GPL 2 or later, with an exception for what it builds.\n"
    "Its source is at https://github.com/pyinstaller/pyinstaller",
    "tqdm": "is in part under the MPL 2.0 (https://mozilla.org/MPL/2.0/), and is unchanged.\n"
    "Its source is at https://github.com/tqdm/tqdm",
}
"""For the works whose licence asks that a user is told where their source is."""


class Part(NamedTuple):
    name: str
    version: str
    files: set[Path]
    licences: list[Path]
    terms: str = ""
    """The names of its licences, where it states them."""

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}".strip()

    @property
    def key(self) -> str:
        return self.name.lower().replace("-", "_")


def _is_licence(file: Path) -> bool:
    is_named_so = bool(_LICENCE.match(file.name)) or "licenses" in file.parts
    return is_named_so and file.suffix not in (".py", ".pyc") and file.is_file()


@cache
def _python_packages() -> list[Part]:
    parts = []
    for package in metadata.distributions():
        files = {Path(str(file.locate())).resolve() for file in package.files or ()}
        about = package.metadata
        terms = about.get("License-Expression") or about.get("License", "").partition("\n")[0]
        licences = sorted(filter(_is_licence, files))
        parts.append(Part(package.name, package.version, files, licences, terms))
    return parts


def _conda_packages() -> Iterator[Part]:
    prefix = Path(sys.base_prefix).resolve()
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        texts = Path(package.get("extracted_package_dir") or package["link"]["source"]) / "info"
        licences = sorted(path for path in texts.glob("licenses/**/*") if path.is_file())
        files = {prefix / name for name in package["files"]}
        yield Part(package["name"], package["version"], files, licences)


def _python(sources: set[Path]) -> Iterator[Part]:
    prefix, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    licences = [file for folder in (library, prefix) for file in folder.glob("LICENSE*.txt")]
    is_shared = prefix == Path("/usr")
    files = {
        file
        for file in sources
        if file.is_relative_to(library if is_shared else prefix) or "libpython" in file.name
    }
    yield Part("Python", sys.version.split()[0], files, licences[:1])


def _debian_packages(sources: set[Path]) -> Iterator[Part]:
    for file in sorted(sources) if shutil.which("dpkg-query") else ():
        asked = ["dpkg-query", "--search", f"*/{file.parent.name}/{file.name}"]
        name = subprocess.run(asked, capture_output=True, text=True).stdout.partition(":")[0]
        if name:
            yield Part(name, "", {file}, [Path("/usr/share/doc") / name / "copyright"])


def _with_notices(part: Part, included: set[Path]) -> Part:
    """A licence outside a package's metadata is for the files beside it, which may be left out."""

    def applies(licence: Path) -> bool:
        is_general = any(folder.endswith("-info") for folder in licence.parts)
        is_inside = licence in part.files and not is_general
        return not is_inside or any(file.is_relative_to(licence.parent) for file in included)

    notices = sorted((NOTICES / part.key).glob("*.txt"))
    licences = [*filter(applies, part.licences), *notices]
    return part._replace(files=part.files & included, licences=licences)


def crates_without_notice(part: Part) -> list[str]:
    """A wheel that was built from Rust lists its crates in a bill of materials."""
    bills = (file for file in part.files if file.parent.name == "sboms" and file.suffix == ".json")
    crates = {
        component["name"]
        for bill in bills
        for component in json.loads(bill.read_bytes()).get("components", ())
        if component.get("purl", "").startswith("pkg:cargo/")
        and component.get("scope") != "excluded"
    }
    notices = "".join(map(_text_of, (NOTICES / part.key).glob("*.txt")))
    return sorted(crates - set(re.findall(r"^Crate: (.+)$", notices, re.MULTILINE)))


def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def parts_of(sources: list[str]) -> list[Part]:
    """Stops the build at anything whose licence is not to be found."""
    paths = {Path(source).resolve() for source in sources if Path(source).is_absolute()}
    made = ROOT / "build/bundle"
    left = {path for path in paths if not any(map(path.is_relative_to, [*_OWN, made]))}
    parts, unknown = [], []
    if fonts := {path for path in paths if path.suffix == ".ttc" and path.parent == TYPEFACES}:
        parts.append(Part("Noto Sans CJK", "", fonts, [TYPEFACES / "OFL.txt"]))
    for finder in (_python_packages(), _conda_packages(), _python(left), _debian_packages(left)):
        for part in finder:
            # PyInstaller's own code is the program that starts Python.
            if part.files & left or part.key == "pyinstaller":
                left -= part.files
                unknown += (f"{crate} in {part.name}" for crate in crates_without_notice(part))
                parts.append(_with_notices(part, paths))
    unknown += [*map(str, left), *(part.title for part in parts if not part.licences)]
    if unknown:
        sys.exit(f"No licence was found for: {', '.join(sorted(unknown))}")
    if closed := [p.title for p in parts if _COPYLEFT.search(p.terms) and p.key not in _SOURCES]:
        sys.exit(f"The licences must say where to find the source of: {', '.join(closed)}")
    return sorted(parts, key=lambda part: part.key)


def _texts(part: Part) -> Iterator[tuple[str, str]]:
    """A module that a package took from elsewhere has its licence in a comment, and the download
    holds no comments."""
    for file in part.licences:
        yield file.name, _text_of(file)
    seen = set()
    for file in sorted(file for file in part.files if file.suffix == ".py"):
        for comment in _COMMENT.findall(_text_of(file)):
            if _GRANT.search(comment) and comment not in seen:
                seen.add(comment)
                yield f"{file.parent.name}/{file.name}", comment


def write_licences(sources: list[str], path: Path) -> None:
    parts = parts_of(sources)
    lines = ["BlockFall comes with these works of others.", "", *(f"  {p.title}" for p in parts)]
    lines += (f"\n{part.title} {_SOURCES[part.key]}" for part in parts if part.key in _SOURCES)
    for part in parts:
        for name, text in _texts(part):
            lines += ["", "=" * 78, f"{part.title}: {name}", "=" * 78, "", text]
    path.write_text("\n".join(lines), encoding="utf-8")
