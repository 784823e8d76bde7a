"""The languages that there are, and which of them suits the player."""

import os
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from game.language.text import ENGLISH, Language

CATALOGUES = Path(__file__).with_name("catalogues")


@cache
def codes() -> tuple[str, ...]:
    return (ENGLISH.code, *sorted({file.stem for file in CATALOGUES.glob("*.[pm]o")}))


def _locale_of(code: str) -> str:
    """A language that Babel does not know, or a stray copy of a file, counts as English does."""
    from babel import Locale, UnknownLocaleError

    with suppress(ValueError, UnknownLocaleError):
        if Locale.parse(code):
            return code
    return ENGLISH.locale


@cache
def own_name(code: str) -> str:
    """As its speakers write it."""
    from babel import Locale

    if _locale_of(code) != code:
        return code
    locale = Locale.parse(code)
    name = Locale(locale.language, script=locale.script).display_name or code
    return name[:1].upper() + name[1:]


@cache
def _catalogue(code: str) -> GNUTranslations:
    """A wheel has only the compiled file. In a checkout, that follows each edit of its source."""
    source, ready = CATALOGUES / f"{code}.po", CATALOGUES / f"{code}.mo"
    if source.exists() and not (ready.exists() and ready.stat().st_mtime >= source.stat().st_mtime):
        from game.language.compiling import compiled

        data = compiled(source)
        with suppress(OSError):  # Another process may be reading it, or doing the same.
            part = ready.with_suffix(f".{os.getpid()}.part")
            part.write_bytes(data)
            part.replace(ready)
        return GNUTranslations(BytesIO(data))
    return GNUTranslations(BytesIO(ready.read_bytes()))


def _match(tag: str) -> tuple[str, str] | None:
    """The catalogue and locale for a tag such as `es_MX.UTF-8` or `zh-Hans`."""
    tag = tag.replace("-", "_").partition(".")[0].partition("@")[0]
    spoken = tag.partition("_")[0].lower()
    alike = [code for code in codes() if code.partition("_")[0] == spoken]
    if not alike or alike == [ENGLISH.code]:
        return (ENGLISH.code, ENGLISH.locale) if alike else None
    from babel import Locale, UnknownLocaleError

    try:
        wanted = Locale.parse(tag)
    except (ValueError, UnknownLocaleError):  # An unknown country, as in a Mac's zh-Hant-US.
        return _match(tag.rpartition("_")[0]) if "_" in tag else (alike[0], alike[0])
    # Who reads Traditional Chinese has not asked for Simplified.
    fitting = [
        code for code in alike if wanted.script in (None, Locale.parse(_locale_of(code)).script)
    ]
    code = tag if tag in fitting else next(iter(fitting), None)
    return (code, str(wanted) if wanted.territory else code) if code else None


@cache
def _language(code: str, locale: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    return Language(code, _locale_of(locale), _catalogue(code))


@cache
def language_for(setting: str, system: tuple[str, ...]) -> Language:
    """The chosen one, or else the first of the system's that there is, or else English."""
    matches = [match for match in map(_match, system) if match]
    if setting in codes():
        matches = [match for match in matches if match[0] == setting] or [(setting, setting)]
    return _language(*matches[0]) if matches else ENGLISH
