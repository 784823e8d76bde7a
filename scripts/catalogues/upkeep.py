"""Keeps a catalogue in step with the messages, and finds what is wrong with one."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from game.language.compiling import BUNDLED, fault_of, forms_of

_HEADER = "# BlockFall's messages. docs/languages.md says how to correct them."


def read(file: Path) -> Catalog:
    return read_po(file.read_text(encoding="utf-8-sig").split("\n"), abort_invalid=True)


def write(file: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        # Babel takes "5% of" for a place of another kind.
        message.flags.discard("python-format")
        if (message.context or "").startswith(BUNDLED):
            message.flags.discard("python-brace-format")
    with file.open("wb") as stream:
        write_po(stream, catalogue, 100, ignore_obsolete=True, include_lineno=False)


def updated(file: Path, template: Catalog) -> Catalog:
    """A new language gets its plural forms from Babel."""
    if file.exists():
        catalogue = read(file)
    else:
        catalogue = Catalog(file.stem, None, _HEADER, "BlockFall", "", fuzzy=False)
        catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def _by_key(catalogue: Catalog) -> dict[tuple[str | None, ...], Message]:
    return {(one.context, *forms_of(one.id)): one for one in catalogue if one.id}


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    have, wanted = _by_key(catalogue), _by_key(template)
    for key in wanted:
        if key not in have:
            yield f"{key[1]!r}: it is not in the catalogue"
        elif have[key].pluralizable and len(have[key].string or ()) != catalogue.num_plurals:
            yield f"{key[1]!r}: it needs {catalogue.num_plurals} plural forms"
        elif fault := fault_of(have[key]):
            yield f"{key[1]!r}: {fault}"
    yield from (f"{key[1]!r}: the game no longer says this" for key in have if key not in wanted)
