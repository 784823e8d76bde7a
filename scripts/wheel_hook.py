"""Puts the compiled catalogues into the wheel. Hatch runs it."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Catalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root) / "game/language"
        compiled = run_path(str(folder / "compiling.py"))["compiled"]
        for source in folder.glob("catalogues/*.po"):
            source.with_suffix(".mo").write_bytes(compiled(source))
            build_data["artifacts"].append(f"game/language/catalogues/{source.stem}.mo")
