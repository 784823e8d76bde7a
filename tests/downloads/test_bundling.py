"""What goes into a download, without building one."""

import json
import re
import sys
from importlib import metadata
from pathlib import Path

import pytest

from scripts.bundling import contents, licences, macos


def test_links_to_ffmpeg_are_left_out_with_it():
    used = [
        ("PIL/.dylibs/libz.1.dylib", "/site/PIL/.dylibs/libz.1.dylib", "BINARY"),
        ("libz.1.dylib", "PIL/.dylibs/libz.1.dylib", "SYMLINK"),
    ]
    unused = [
        ("arcade/lib/libavutil.58.dylib", "/site/arcade/lib/libavutil.58.dylib", "BINARY"),
        ("libavutil.58.dylib", "arcade/lib/libavutil.58.dylib", "SYMLINK"),
        ("pyglet/libavutil.58.dylib", "../arcade/lib/libavutil.58.dylib", "SYMLINK"),
    ]
    assert contents.kept([*used, *unused]) == used


def test_a_new_catalogue_brings_its_locale_data_and_that_of_its_parents(monkeypatch):
    monkeypatch.setattr(contents, "codes", lambda: ("en", "nb", "pt_BR"))
    used = "root", "en_001", "nb_NO", "no", "pt", "pt_PT"
    names = *used, "es", "nn", "nnh", "rof"
    files = [(f"babel/locale-data/{name}.dat", name, "DATA") for name in names]
    files.append(("uniseg/docs/html/index.html", "its manual", "DATA"))
    assert tuple(source for _, source, _ in contents.kept(files)) == used


@pytest.mark.skipif(sys.platform == "win32", reason="its download has no links")
def test_a_link_that_leads_nowhere_stops_the_build(tmp_path):
    from scripts.bundling.__main__ import check

    (tmp_path / "Frameworks").mkdir()
    (tmp_path / "Frameworks/good").symlink_to("..")
    check(tmp_path)
    (tmp_path / "Frameworks/libavutil.dylib").symlink_to("arcade/lib/libavutil.dylib")
    with pytest.raises(SystemExit, match="libavutil"):
        check(tmp_path)


def test_pyinstaller_is_told_to_fail_where_it_cannot_sign(tmp_path, monkeypatch):
    from scripts.bundling import __main__ as build

    given = {}
    monkeypatch.setattr(build, "WORK", tmp_path)
    monkeypatch.setattr(build.subprocess, "run", lambda command, env, **_: given.update(env))
    build.freeze(tmp_path)
    assert given["PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR"] == "1"
    assert given["PYINSTALLER_VERIFY_BUNDLE_SIGNATURE"] == "1"


def test_a_binary_for_a_later_macos_is_found(tmp_path):
    needs = {"umath.so": (14, 0, 0), "imaging.so": (11, 0, 1), "Python": (10, 9, 0)}
    for name in needs:
        (tmp_path / name).write_bytes(b"\xcf\xfa\xed\xfe")
    (tmp_path / "level.json").write_text("{}")
    late = macos.too_new(tmp_path.iterdir(), lambda path: needs[Path(path).name])
    assert late == [tmp_path / "umath.so"]


def test_nothing_that_the_game_imports_is_left_out():
    files = (path for top in ("game", "editor") for path in (contents.ROOT / top).rglob("*.py"))
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    imported = set(re.findall(r"^ *(?:import|from) ([\w.]+)", code, re.MULTILINE))
    assert "chardet" in imported
    assert not imported & set(contents.UNUSED_MODULES)


def installed(*files):
    return [str(metadata.distribution("pymunk").locate_file(file)) for file in files]


def test_the_licences_cover_what_is_compiled_or_copied_into_a_package(tmp_path):
    packages = "arcade", "pymunk", "pydantic_core", "tqdm", "numpy", "cffi", "chardet"
    files = installed("pyglet/extlibs/earcut.py", *(f"{name}/__init__.py" for name in packages))
    licences.write_licences(files, tmp_path / "all.txt")
    text = (tmp_path / "all.txt").read_text(encoding="utf-8")
    holders = "Howling Moon Software", "Paul Vincent Craven", "Mapbox", "Anthony Green", "Dropbox"
    crates = "Crate: jiter", "Crate: pyo3", "Rust Standard Library"
    sources = "https://github.com/tqdm/tqdm", "https://gcc.gnu.org/git/"
    for words in (*holders, *crates, *sources, "GNU LESSER GENERAL PUBLIC LICENSE"):
        assert words in text
    assert "Kenney" not in text


def test_every_crate_of_the_network_library_has_a_notice():
    pytest.importorskip("iroh")
    parts = licences.parts_of(installed("iroh/__init__.py"))
    assert any(part.name == "iroh" and len(part.licences) == 3 for part in parts)


def test_a_missing_notice_stops_the_build(tmp_path, monkeypatch):
    """Arcade's wheel has licences only for its art, which is left out."""
    monkeypatch.setattr(licences, "NOTICES", tmp_path)
    with pytest.raises(SystemExit, match=r"arcade 3.*jiter in pydantic_core"):
        licences.parts_of(installed("arcade/__init__.py", "pydantic_core/__init__.py"))


def test_a_copyleft_package_needs_a_pointer_to_its_source(monkeypatch):
    monkeypatch.delitem(licences._SOURCES, "tqdm")
    with pytest.raises(SystemExit, match="source of: tqdm"):
        licences.parts_of(installed("tqdm/__init__.py"))


def test_a_crate_that_only_builds_needs_no_notice(tmp_path):
    crates = [
        {"name": name, "purl": f"pkg:cargo/{name}@1", "scope": scope}
        for name, scope in (("jiter", "required"), ("new", "required"), ("autocfg", "excluded"))
    ]
    (bill := tmp_path / "sboms/core.json").parent.mkdir()
    bill.write_text(json.dumps({"components": crates}))
    part = licences.Part("pydantic-core", "3", {bill}, [])
    assert licences.crates_without_notice(part) == ["new"]
