"""The table of other communities' formats. Whatever is in it opens by paste, drop or command."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.formats.codecs import png_data
from game.formats.importers import links, solution_finder, techmino, tetrio
from game.formats.importers.drawings import pixel_art, typed, wiki
from game.formats.importers.fumen import levels as fumen
from game.formats.importers.imported import Sheet
from game.formats.importers.puyo import ishikawa, nexus, pon2, puyop
from game.language import tr, trn


class Importer(NamedTuple):
    name: str
    """As in "it is a fumen"."""
    read: Callable[[Any], Sequence[Sheet]]
    """Gives the pages, or none if this is not its format after all. It raises `UnreadableError`
    for what is damaged or cannot be played."""
    pattern: str = ""
    """Picks it out of a longer text. Without one, `read` gets the whole text."""
    wraps: bool = False
    """It may go on in the next line, so `read` also gets what follows the match."""
    suffixes: tuple[str, ...] = ()
    signature: bytes = b""
    """Of a file that is no text. `read` gets its bytes."""
    packs: bool = True
    """Whether a text that holds several becomes a pack, unless the user says otherwise."""
    several: Callable[[int], str] | None = None
    """As in "2 fumens", for one that a text may hold several of."""


FUMEN = Importer(
    tr("a fumen"),
    fumen.read,
    fumen.PATTERN,
    wraps=True,
    suffixes=(".fumen",),
    packs=False,
    several=lambda n: trn("{count} fumen", "{count} fumens", n),
)
IMPORTERS = [
    FUMEN,
    Importer(
        tr("an ishikawapuyo link"),
        ishikawa.read,
        ishikawa.PATTERN,
        wraps=True,
        several=lambda n: trn("{count} ishikawapuyo link", "{count} ishikawapuyo links", n),
    ),
    Importer(
        tr("a pon2 link"),
        pon2.read,
        pon2.PATTERN,
        wraps=True,
        several=lambda n: trn("{count} pon2 link", "{count} pon2 links", n),
    ),
    Importer(
        tr("a puyop link"),
        puyop.read,
        puyop.PATTERN,
        several=lambda n: trn("{count} puyop link", "{count} puyop links", n),
    ),
    Importer(
        tr("a Puyo Nexus link"),
        nexus.read,
        nexus.PATTERN,
        several=lambda n: trn("{count} Puyo Nexus link", "{count} Puyo Nexus links", n),
    ),
    Importer(tr("a Jstris link"), links.refuse_key, links.JSTRIS),
    Importer(
        tr("a Techmino code"),
        techmino.read,
        techmino.PATTERN,
        wraps=True,
        several=lambda n: trn("{count} Techmino code", "{count} Techmino codes", n),
    ),
    Importer(
        tr("a TETR.IO map"),
        tetrio.read,
        tetrio.PATTERN,
        several=lambda n: trn("{count} TETR.IO map", "{count} TETR.IO maps", n),
    ),
    Importer(
        tr("a wiki diagram"),
        wiki.read,
        wiki.PATTERN,
        several=lambda n: trn("{count} wiki diagram", "{count} wiki diagrams", n),
    ),
    Importer(tr("a solution-finder field"), solution_finder.read),
    Importer(tr("a drawing"), typed.read, suffixes=(".csv", ".tsv")),
    Importer(tr("a picture"), pixel_art.read, signature=png_data.SIGNATURE),
]
"""Those without a pattern are tried in this order."""


def readable_formats() -> list[str]:
    return [one.name for one in IMPORTERS if one.read is not links.refuse_key]
