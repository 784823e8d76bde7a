"""Inputs made from what each release has stored, and from what people type into a document."""

import json
import re
from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image

from game.engine.cues import CUE_NUMBERS
from tests.fuzz.mutation import drawing, mutate_bytes, mutate_value, odd_text

STORED = Path(__file__).parents[1] / "compatibility"
_KINDS = "levels", "shapes", "packs", "replays", "daily", "unfinished"
_LONGEST = 20_000
"""Bytes. A longer sample takes the time of many short ones."""


@cache
def samples(*patterns):
    paths = sorted(path for pattern in patterns for path in STORED.glob(pattern))
    return [path.read_bytes() for path in paths]


def stored_input(rng):
    found = samples(*(f"version-*/{kind}/*.json" for kind in _KINDS))
    value = json.loads(rng.choice([one for one in found if len(one) < _LONGEST]))
    if rng.random() < 0.1:
        value["version"] = rng.randint(1, 3)
    return json.dumps(mutate_value(rng, value)).encode()


def _cue(rng):
    word, numbers = rng.choice([*CUE_NUMBERS.items()])
    values = [rng.choice((0, 1, 1, 2, 6, 299, rng.randint(-4001, 20_001))) for _ in range(numbers)]
    return word + ":" * bool(values) + ",".join(map(str, values))


def cues_input(rng):
    found = samples("version-3/tower-race.json", "version-3/replays/online-battle.json")
    replay = json.loads(rng.choice(found))
    for _ in range(rng.choice((1, 1, 2, 8))):
        player = rng.choice(replay["players"])
        words = player.get("cues", "").split()
        at = rng.randint(0, min(len(words), rng.choice((10, 100, 1000))))
        other = re.sub(r"\d+", lambda _: str(rng.randrange(3)), "".join(words[at : at + 1]))
        new = rng.choice((*[_cue(rng)] * 12, other, other, "", "", "1", "200", odd_text(rng)))
        words[at : at + rng.randrange(2)] = [new]
        player["cues"] = " ".join(words)
    return json.dumps(mutate_value(rng, replay) if rng.random() < 0.2 else replay).encode()


def rows_input(rng):
    """Each place of a level that takes a drawing."""

    def rows():
        drawn = drawing(rng)
        return rng.choice((drawn, drawn, "\n".join(drawn), [*drawn, odd_text(rng)]))

    parts = [
        {"shapes": {"shapes": [{"name": odd_text(rng), "rows": rows()}]}},
        {"shapes": {"shapes": [{"rows": rows(), "drawings": [rows()]}]}},
        {"board": {"rows": rows()}},
        {"goal": {"kind": "picture", "picture": rows()}},
        {"stages": [{"outlines": [rows()]}]},
        {"rules": {"specials": [{"name": "s", "symbol": rows()}]}},
    ]
    return json.dumps(rng.choice(parts) | rng.choice(parts), ensure_ascii=True).encode()


def posted_input(rng):
    """A card with only its pixels, as a chat program or a screenshot leaves it."""
    (data,) = samples("version-3/posted-card.jpg")
    if rng.random() < 0.5:
        card = Image.open(BytesIO(data))
        x, y, side = rng.randrange(card.width), rng.randrange(card.height), rng.choice((9, 200))
        card.paste(rng.choice(("white", "black")), (x, y, x + side, y + side))
        card = card.crop((rng.choice((0, 0, x)), 0, *card.size)).reduce(rng.choice((1, 1, 2)))
        card.save(file := BytesIO(), rng.choice(("JPEG", "JPEG", "WEBP")), quality=40, method=0)
        data = file.getvalue()
    at = rng.choice((0, 600, len(data)))
    return mutate_bytes(rng, data[:at]) + data[at:] if at else data
