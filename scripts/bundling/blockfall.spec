# PyInstaller runs this, with its classes and `workpath` defined. Start it by scripts/bundle.
import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import (
    collect_data_files,
    collect_delvewheel_libs_directory,
    collect_dynamic_libs,
)

from game import __version__
from scripts.bundling import contents, macos

work = Path(workpath).parent
contents.compile_catalogues()
data = [file for name in ("game", "levels", "font_manrope") for file in collect_data_files(name)]
libraries = collect_dynamic_libs("iroh")  # It loads its library by path.
# On Windows NumPy has a C++ runtime of the same name, which PyInstaller would take for this one's.
data, libraries = collect_delvewheel_libs_directory("zxingcpp", "zxing_cpp.libs", data, libraries)
found = Analysis(
    [str(Path(SPECPATH) / "entry.py")],
    pathex=[str(contents.ROOT)],
    binaries=libraries,
    datas=[*data, *contents.arcade_data()],
    hiddenimports=[*contents.own_modules(), *contents.UNSEEN_MODULES],
    excludes=contents.UNUSED_MODULES,
)
if sys.platform == "linux":
    found.exclude_system_libraries(contents.CARRIED_LIBRARIES)
files = contents.kept([*found.binaries, *found.datas])
sources = [source for _, source, _ in [*files, *found.pure, *found.scripts]]
(work / "sources.json").write_text(json.dumps(sources), encoding="utf-8")
modules = PYZ(found.pure)


def program(name, console):
    icon = str(work / "blockfall.ico") if sys.platform == "win32" else None
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("blockfall", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("blockfall-console", console=True))
folder = COLLECT(*programs, files, name="BlockFall")
if sys.platform == "darwin":
    documents = {
        "CFBundleTypeName": "BlockFall document",
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",
        "LSItemContentTypes": [
            *("public.json", "public.plain-text"),
            *("public.png", "public.jpeg", "org.webmproject.webp"),
        ],
    }
    BUNDLE(
        folder,
        name="BlockFall.app",
        icon=str(work / "blockfall.icns"),
        bundle_identifier="game.blockfall.BlockFall",
        version=__version__,
        info_plist={
            "CFBundleDocumentTypes": [documents],
            "LSMinimumSystemVersion": macos.OLDEST_NAME,
            "NSHighResolutionCapable": True,
        },
    )
