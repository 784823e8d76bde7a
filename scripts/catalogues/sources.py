"""The messages that the code and the bundled documents hold."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract

from scripts.catalogues.documents import bundled_messages

ROOT = Path(__file__).parents[2]
KEYWORDS = {"tr": (1,), "trn": (1, 2), "trc": ((1, "c"), 2)}


def source_files() -> list[Path]:
    return sorted(file for folder in ("game", "editor") for file in (ROOT / folder).rglob("*.py"))


def code_messages(files: Iterable[Path]) -> Catalog:
    """A comment that starts with "Translators:" goes with the message below it."""
    template = Catalog()
    for file in files:
        code, place = file.read_bytes(), (file.resolve().relative_to(ROOT).as_posix(), None)
        if b"game.language" in code:
            found = extract("python", BytesIO(code), KEYWORDS, ["Translators:"], None, True)
            for _, message, comments, context in found:
                template.add(message, None, [place], auto_comments=comments, context=context)
    return template


def all_messages() -> Catalog:
    template = code_messages(source_files())
    for file, context, words in bundled_messages():
        template.add(words, None, [(file, None)], context=context)
        # A brace or a percent sign in a document is no place.
        template.get(words, context).flags.clear()
    return template
