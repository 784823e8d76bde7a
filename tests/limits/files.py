"""The limits of any document, of pictures and replays, and of the commands."""

import json
from io import BytesIO

from PIL import Image

from game.engine import cues
from game.engine.rules.tally import TICKS_PER_SECOND
from game.formats import limits as of
from game.formats.codecs import codes, png_data
from tests.formats.oversize import AT_THE_LIMITS, as_json, card, chunk, distinct_characters, replay
from tests.fuzz.samples import STORED
from tests.limits.limit import FILE, Limit, span

_MIB, _MINUTE = 1 << 20, 60 * TICKS_PER_SECOND
_HOUR = 60 * _MINUTE
_SETTLE = "settle", FILE
_document = AT_THE_LIMITS["bytes in a document"].make


def _padded_card(size):
    data = card(b"tEXt", codes.pack(b'{"seed":1}').encode())
    at = len(png_data.SIGNATURE) + 25  # After the header.
    return data[:at] + chunk(b"paDd", bytes(size - len(data) - 12)) + data[at:]


def _screenshot(pixels):
    picture = Image.new("RGB", (8000, pixels // 8000), "white")
    picture.paste(Image.open(STORED / "version-3/posted-card.jpg"), (3000, 2000))
    picture.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def _beside(text):
    return b'{"seed":1,"a":%s}' % text


def _solutions(ticks):
    return {"levels": [{"solution": {"inputs": str(n)}} for n in (ticks // 2, ticks - ticks // 2)]}


def _match(player, mode="versus", players=2, **more):
    others = [{}] * (players - 1)
    match = json.loads(replay("", mode=mode)) | {"players": [player, *others], "rules_version": 2}
    return match | {"online": True} | more


def _lasting(mode):
    """A log's last tick is the one in which its round is ended."""
    return lambda ticks: _match({"inputs": str(ticks + 1)}, mode)


def _report(pattern):
    return lambda n: _match({"inputs": "60", "cues": pattern.format(n)}, "tower")


def _reported(name, word, place, says):
    numbers = cues.REPORTS[word]
    pattern = ",".join("{}" if n == place else "0" for n in range(len(numbers)))
    make, allowed = _report(f"{word}:{pattern}"), numbers[place]
    if says.count("{}") == 1:
        return {name: Limit(allowed[-1], says, make)}
    return span(name, allowed[0], allowed[-1], says, make)


def _grid(characters):
    cells = "".join(distinct_characters(characters))
    return {"rows": [cells[at : at + 200] for at in range(0, characters, 200)]}


_GRID = "| A grid for `blockfall settle` | {0} by {0}"

_DOCUMENTS = {
    "bytes": Limit(of.DOCUMENT_BYTES, "unpacking | {} MiB", _document, unit=_MIB),
    "bytes in a code": Limit(
        of.DOCUMENT_BYTES,
        "| Document, also after unpacking | {} MiB",
        lambda n: codes.pack(_document(n)).encode(),
        unit=_MIB,
    ),
    "bytes of a card": Limit(of.PICTURE_BYTES, "cards in it | {} MiB", _padded_card, unit=_MIB),
    "pixels": Limit(of.PICTURE_PIXELS, "and {} million pixels", _screenshot, 8000, unit=10**6),
    "nesting": Limit(
        of.NESTING, "| Nesting | {} deep", lambda n: _beside(b"[" * (n - 1) + b"]" * (n - 1))
    ),
    "values": Limit(
        of.VALUES, "document | {} keys and values", lambda n: _beside(as_json([0] * (n - 4)))
    ),
    "objects": Limit(of.OBJECTS, "; {} objects", lambda n: _beside(as_json([{}] * (n - 1)))),
    "comments": Limit(
        of.COMMENTS, "; {} comments", lambda n: _beside(b"[" + b"0, // a\n" * n + b"0]")
    ),
    "keys": Limit(
        of.KEYS,
        "| Keys in one object | {} |",
        lambda n: _beside(as_json(dict.fromkeys(range(n), 0))),
    ),
}

_REPLAYS = {
    **span("countdown", 0, 180, "| `countdown` | {} to {}", lambda n: _match({}, countdown=n)),
    "hours": Limit(
        of.INPUT_HOURS * _HOUR, "| Input text | {} hours", lambda n: replay(str(n)), unit=_HOUR
    ),
    "words": Limit(of.INPUT_WORDS, "hours and {} words", lambda n: replay("cw " * n)),
    "hours of a pack's solutions": Limit(
        of.INPUT_HOURS * _HOUR, "solutions share the {} hours", _solutions, unit=_HOUR
    ),
    "cues": Limit(of.CUE_WORDS, "can have {} words", lambda n: _match({"cues": "aim:1 " * n})),
    "players": Limit(cues.MOST_PLAYERS, "Two to {} for", lambda n: _match({}, players=n)),
    "a match": Limit(30 * _MINUTE, "at most {} minutes", _lasting("versus"), unit=_MINUTE),
    "a race of towers": Limit(10 * _MINUTE, "one of towers {}.", _lasting("tower"), unit=_MINUTE),
    **_reported("a report's x", cues.MOVE, 1, "left corner | {} to {} |"),
    **_reported("a report's y", cues.MOVE, 2, "that corner | {} to {} |"),
    **_reported("a report's angle", cues.MOVE, 3, "about that corner | {} to {} |"),
    **_reported("a report's height", cues.HEIGHT, 0, "the base | {} to {} |"),
    **_reported("a report's state", cues.STEER, 0, "the others. | {} to {} |"),
    **_reported("a report's block", cues.GONE, 0, "| {} to {}; to"),
    **_reported("a report's slot", cues.PICK, 0, "; to {}; to"),
    **_reported("a report's rows", cues.BEST, 1, "; to {}; to"),
    **_reported("a report's ticks", cues.STEADY, 0, "; to {} |"),
}

_COMMANDS = {
    "a grid's width": Limit(of.GRID_SIDE, _GRID, lambda n: {"rows": ["A" * n]}, command=_SETTLE),
    "a grid's height": Limit(of.GRID_SIDE, _GRID, lambda n: {"rows": ["A"] * n}, command=_SETTLE),
    "a grid's characters": Limit(3200, "with {} different characters", _grid, command=_SETTLE),
}

LIMITS = _DOCUMENTS | _REPLAYS | _COMMANDS
