"""A made-up language that is 40% longer, and a reader who looks for what a language breaks."""

import re
from functools import cache
from gettext import NullTranslations
from itertools import combinations
from math import ceil

from game.language.choice import language_for
from game.language.compiling import BUNDLED
from game.language.text import ENGLISH, Language
from game.render import fonts
from game.ui import app as app_module
from game.ui.toolkit.text_fit import straddles, touches
from game.ui.toolkit.text_painter import TextPainter
from game.ui.toolkit.ui import Ui

_PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ACCENTED = str.maketrans(_PLAIN, "áбçďéřğħíĵķĺмñóþφŕšţúνŵхýžÁВÇĎÉГĞĦÍĴĶĹМÑÓÞØŔŠŢÚУŴХÝŽ")
_WORD = re.compile(r"(?<![\w./+-])[A-Za-z][a-z']+(?![\w/+]|[.-]\w)|\b[A-Z]{4,}\b")
"""Not a part of a path, a code or a shortcut."""
_KEYS = "esc enter tab shift ctrl alt backspace delete home end page space start pad back cmd"
_SAME_EVERYWHERE = "ms tetr io"
_SMALLEST = 960, 540


def _real():
    """Any one will do, as each has every message."""
    return language_for("ja", ()).catalogue


@cache
def _stretched(pattern):
    parts, owed = re.split(r"(\{\w+\})", pattern), ceil(0.4 * len(re.sub(r"\{\w+\}", "", pattern)))
    letters = sum(char in _PLAIN for part in parts[::2] for char in part)
    seen = 0

    def longer(word):
        nonlocal seen
        before, seen = seen, seen + len(word[0])
        extra = owed * seen // letters - owed * before // letters
        return (word[0] + word[0].lower() * extra)[: len(word[0]) + extra].translate(_ACCENTED)

    parts[::2] = [re.sub("[A-Za-z]+", longer, part) for part in parts[::2]]
    return "".join(parts)


class _Stretching(NullTranslations):
    def gettext(self, message):
        return _stretched(message)

    def ngettext(self, one, many, count):
        return _stretched(one if count == 1 else many)

    def pgettext(self, context, message):
        is_users = context.startswith(BUNDLED) and f"{context}\4{message}" not in _real()._catalog
        return message if is_users else _stretched(message)


MADE_UP = Language("ja", "ru", _Stretching())
"""A worker knows only real languages, and names what it imports in Japanese."""


def language_named(code):
    return MADE_UP if code == "xx" else language_for(code, ())


def in_catalogue(code, message):
    """So that a test outlives a correction of the translation."""
    translation = language_named(code).catalogue.gettext(message)
    assert translation != message
    return translation


def words_in(text):
    return {word.lower() for word in re.findall(r"[A-Za-z][A-Za-z']+", text)}


@cache
def _english_words(language):
    """Those that the game says, but for any that this language has taken over."""
    keys = (key[0] if isinstance(key, tuple) else key for key in _real()._catalog if key)
    said = words_in(" ".join(key.rpartition("\4")[2] for key in keys))
    own = " ".join(text for key, text in getattr(language.catalogue, "_catalog", {}).items() if key)
    return said - words_in(f"{own} {_KEYS} {_SAME_EVERYWHERE}")


class Proofreader:
    """It makes the window speak its language, whatever the settings say."""

    def __init__(self, patch, language):
        self.language = self.spoken = language
        self.users_words = set()
        self.file_names = set()
        """They are shown as they are on the disk."""
        self.findings = {}
        """Each fault, with the screen on which it was first seen."""
        self._lines, self._cut, self._grounds, self._excused = [], [], [], set()
        patch.setattr(app_module, "language_for", lambda *_: self.spoken)
        floating, write = Ui.build_floating, TextPainter._write_lines

        def before_floating(ui, at_top):
            self._lines, self._grounds = [*ui.p.drawn_lines()], [ui.p.canvas, *ui.p.grounds]
            floating(ui, at_top)

        def writing(p, found, *rest):
            if not (found.is_whole or p.is_rehearsing):
                self._cut.append(" ".join(found.lines))
            write(p, found, *rest)

        patch.setattr(Ui, "build_floating", before_floating)
        patch.setattr(TextPainter, "_write_lines", writing)

    def _layout_faults(self, app, language):
        self.spoken, self._cut = language, []
        app.build()
        setter, lines = app.ui.p.typesetter, [one for one in self._lines if not one[0].is_figure]
        cut = [one.text for one, points in lines if setter.shown(one, points).endswith("…")]
        cut = [text for text in cut if not text.endswith("…")] + self._cut
        inks = [(line.text, setter.ink(line, points)) for line, points in self._lines]
        inks = [(text, ink) for text, ink in inks if min(ink.w, ink.h) > 1]
        pairs = (pair for pair in combinations(inks, 2) if pair[0][0] != pair[1][0])
        overlaps = [f"{one[0]} / {other[0]}" for one, other in pairs if touches(one[1], other[1])]
        overlaps += (text for text, ink in inks if any(straddles(ink, g) for g in self._grounds))
        return {"clipped": cut, "overlapping": overlaps}

    def _new(self, kind, texts):
        findings = {(kind, re.sub(r"\d+", "0", text)) for text in texts}
        return findings - self.findings.keys() - self._excused

    def read(self, app):
        """Builds the top screen, and gives what is newly found on it. What is cut or overlaps in
        English too, such as a user's long name, is not the language's doing."""
        faults = self._layout_faults(app, self.language)
        texts, english = app.ui.p.texts, _english_words(self.language) - self.users_words
        left = (text for text in texts if english & {word.lower() for word in _WORD.findall(text)})
        # A notice may have wrapped one.
        of_files = words_in(" ".join(name for name in self.file_names if name in " ".join(texts)))
        left = (text for text in left if (words_in(text) & english) - of_files)
        found = self._new("untranslated", left)
        if self.language is not MADE_UP:
            unknown = (c for text in texts for c in text if not (c.isspace() or _has_glyph(c)))
            found |= self._new("missing", set(unknown) - set("".join(self.users_words)))
        is_roomy = all(side >= least for side, least in zip(app.size, _SMALLEST, strict=True))
        if is_roomy and any(self._new(*one) for one in faults.items()):
            usual = self._layout_faults(app, ENGLISH)
            for kind in (kind for kind in faults if len(faults[kind]) > len(usual[kind])):
                own = (text for text in faults[kind] if text not in usual[kind])
                found |= self._new(kind, own)
            self._excused = self._excused.union(*(self._new(*one) for one in faults.items()))
            self._layout_faults(app, self.language)
        self.findings |= dict.fromkeys(found, type(app.top).__name__)
        return found

    def report(self):
        return sorted(
            f"{kind} on {screen}: {text}" for (kind, text), screen in self.findings.items()
        )


_has_glyph = cache(fonts.is_bundled)
