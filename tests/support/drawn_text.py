"""The text of a frame, read back from its quads, and what a larger size must not do to it."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.quads import QUAD


class Drawn(NamedTuple):
    text: str
    points: int
    ink: Box
    scrolls: bool


def drawn_text(app, text_size):
    """That of the top screen, in pixels."""
    app.library.settings.set(text_size=text_size)
    app.build()
    p, found = app.ui.p, []
    lines = {
        region: key[:2]
        for key, region in p.atlas.regions.items()
        if isinstance(key, tuple) and [*map(type, key[:3])] == [str, int, bool]
    }
    for batch in (batch for batch in p.batches if not batch.inks):
        for x, y, w, h, *region, color, _ in QUAD.iter_unpack(b"".join(batch.quads)):
            if color == theme.rgba(theme.VEIL):
                found = []
            elif line := lines.get(tuple(region)):
                tall = round(line[1] * theme.LINE_HEIGHT)
                ink = Box(x + 2, y + h / 2 - 0.24 * tall, w - 4, 0.6 * tall)
                ink = ink.within(Box(*batch.clip)) if batch.clip else ink
                found.append(Drawn(*line, ink, bool(batch.clip)))
    return found


def _overlaps(drawn):
    pairs = combinations(drawn, 2)
    return [(a.text, b.text) for a, b in pairs if min(a.ink.within(b.ink)[2:]) > 1]


def _words(drawn):
    return Counter(word for one in drawn if not one.scrolls for word in one.text.split())


def harm_of_larger_text(app, text_size=130):
    """Gives what is wrong, and how many times as large the letters are on average."""
    app.ui.notices = []
    app.ui.hide_tip()
    usual, large = drawn_text(app, 100), drawn_text(app, text_size)
    faults = [f"{word} is lost" for word in _words(usual) - _words(large) if "…" not in word]
    if len(_overlaps(large)) > len(_overlaps(usual)):
        faults.append(f"these overlap: {_overlaps(large)}")
    cut = [[one.text for one in each if one.text.endswith("…")] for each in (usual, large)]
    if len(cut[1]) > len(cut[0]):
        faults.append(f"these are cut: {cut[1]}")

    def mean(drawn):
        return sum(one.points * len(one.text) for one in drawn) / sum(len(d.text) for d in drawn)

    return faults, mean(large) / mean(usual) if usual and large else 1
