"""`python -m scripts.catalogues update [CODE ...]` or `check`. See docs/languages.md."""

import argparse
import sys

from game.language.choice import CATALOGUES
from scripts.catalogues import upkeep
from scripts.catalogues.bypasses import bypasses
from scripts.catalogues.sources import ROOT, all_messages, source_files


def update(new_codes: list[str]) -> list[str]:
    template = all_messages()
    for file in {*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{code}.po" for code in new_codes)}:
        upkeep.write(file, upkeep.updated(file, template))
    return []


def check() -> list[str]:
    template, found = all_messages(), list[str]()
    for file in source_files():
        found += bypasses(file.relative_to(ROOT).as_posix(), file.read_text(encoding="utf-8"))
    for file in sorted(CATALOGUES.glob("*.po")):
        found += (f"{file.name}: {fault}" for fault in upkeep.faults(upkeep.read(file), template))
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scripts.catalogues")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="list stale catalogues, wrong places and bypassing sentences")
    adding = commands.add_parser("update", help="bring the catalogues in step with the game")
    adding.add_argument("codes", nargs="*", metavar="CODE", help="a new language, such as fr")
    options = parser.parse_args()
    sys.exit("\n".join(check() if options.command == "check" else update(options.codes)) or 0)
