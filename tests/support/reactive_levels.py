"""Seeded puzzles with specials and reactions drawn at random, as small as `small_levels`."""

from contextlib import suppress
from random import Random

from game.engine.rules.gravity import GRAVITIES
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.problems import BadInputError

_LEGEND = {
    "R": {"color": "red"},
    "B": {"color": "blue"},
    "p": {"color": "red", "special": "p"},
    "q": {"color": "blue", "special": "q"},
    "=": {"wall": True},
}
_TESTS = {
    "P": {"special": "p"},
    "Q": {"special": ["p", "q"]},
    "M": {"special": "p", "clearing": True},
    "S": {"same": "special"},
    "C": {"color": "red"},
    "I": {"inert": True},
}
_CHANGES = {
    "P": {"special": "p"},
    "N": {"new": True, "color": "blue", "special": "q"},
    "C": {"color": "red"},
}
_T = {"rows": ["???", ".?."], "pivot": [1, 0]}
_SHAPES = [
    *({"rows": rows.split()} for rows in ("?", "??", "??", "s?", "?s?", "s. ??", "?? ??", "?.?")),
    {"rows": ["?", "?"], "pivot": [0, 1]},
    {"rows": ["s?"], "drawings": [["s", "?"], ["s?"], ["s", "?"]]},
    {"rows": ["??", "?."], "drawings": [["??", ".?"], ["?..", "..?", "..?"], ["???"]]},
]
_SLOTS = ["RR.. R... RB.R", "..RR ...R p.RR", "R... R.BB", "...R RR.R"]
_TABLES = [
    "chain",
    "retro",
    "pairs",
    {"clears": [2], "spins": [20, 40], "minis": [5, 10], "times_level": True},
]
_WHENS = ["lock", "rest", "rest", "turn", "clear", "clear"]
_KINDS = [
    *("clear-board", "clear-board", "have", "set-off", "cells", "rows"),
    *("score", "chain", "height", "spins", "level"),
]


def random_reaction(random, name, whens=_WHENS):
    width, height = random.choice([(1, 1), (2, 1), (2, 1), (1, 2), (1, 2), (3, 1), (2, 2)])
    when = random.choice(whens)
    tests = random.choice(["??##..=PPQS", "??##..=PPQS", "?#.aaaPCI"])
    find = random.choices(tests, k=width * height)
    if when == "clear" or not set(find) & set("PQaSCI"):
        find[random.randrange(len(find))] = random.choice("M!" if when == "clear" else "PQ")
    changes = random.choice(["?xxx.+P-", "?xxx.+P-", "?xkC"])
    make = [random.choice("?N" if char == "." else changes) for char in find]

    def picture(chars):
        return ["".join(chars[row * width :][:width]) for row in range(height)]

    reaction = {"name": name, "when": when, "find": picture(find), "make": picture(make)}
    reaction |= {"tests": _TESTS, "changes": _CHANGES, "points": random.choice([0, 0, 7])}
    reaction["turns"] = random.choice(["none", "mirror", "all"])
    if when == "turn":
        reaction["every"] = random.choice([1, 2, 2, 3])
    if random.random() < 0.15:
        reaction["also"] = {
            "in": random.choice(["row", "column", "well"]),
            "find": "Q",
            "make": "x",
        }
    return reaction


def _condition(random, kind):
    goal = {"kind": kind}
    if kind != "clear-board":
        counts = {"score": [5, 10, 20, 60], "height": [3, 4], "level": [2, 3], "spins": [1]}
        goal["count"] = random.choice(counts.get(kind, [1, 2, 2, 3, 4]))
        goal["exact"] = random.random() < 0.2
    if kind in ("clear-board", "have", "cells"):
        goal["special"] = random.choice(["p", "p", "q", "none", None])
        goal["color"] = random.choice([None, None, None, "red"])
    if kind == "set-off":
        goal["reaction"] = "first"
    return {name: value for name, value in goal.items() if value}


def _entry(random, shape):
    entry = {"shape": shape["name"]}
    if random.random() < 0.35:
        cells = len("".join(shape["rows"]).replace(".", ""))
        entry["specials"] = random.choices(["none", "p", "q"], k=cells)
    return entry


def _part(random, kind, shapes, pieces):
    cells = "RRBBppq=" + "." * random.choice([4, 9])
    rows = ["".join(random.choices(cells, k=4)) for _ in range(random.randint(1, 2))]
    if any(shape.get("pivot") == _T["pivot"] for shape in shapes):
        rows = random.choice(_SLOTS).split()
    part = {
        "goal": [_condition(random, one) for one in (kind, *random.sample(_KINDS, 1))],
        "board": {"rows": rows, "legend": _LEGEND},
        "queue": [_entry(random, random.choice(shapes)) for _ in range(pieces)],
    }
    del part["goal"][1 + (random.random() < 0.15) :]
    if random.random() < 0.35:
        part["fail"] = [_condition(random, random.choice(_KINDS))]
    if random.random() < 0.1:
        part["garbage"] = {"every_pieces": 1, "special": "p", "special_share": 30}
        part["garbage"]["colored"] = random.random() < 0.5
    return part


def _rules(random, kind):
    def sometimes(chance=0.3):
        return random.random() < chance

    flags = [{"inert": sometimes(), "anchored": sometimes(0.15)} for _ in "pq"]
    return {
        "gravity": random.choice([*GRAVITIES]),
        "clear": random.choice(["rows", "rows", "rows", "groups", "runs", "bridges", "none"]),
        "entry": "place" if sometimes(0.1) else "drop",
        "fall": "after-clear" if sometimes() else "after-lock",
        "match": 3,
        "colors": ["red", "blue"],
        "start_level": int(kind == "level" or sometimes(0.1)),
        "rows_per_level": 1,
        "pieces_per_level": 2 * sometimes(),
        "hold": sometimes(0.2),
        "tray": 2 * sometimes(0.1),
        "flip": sometimes(0.15),
        "double_turn": sometimes(0.2),
        "hidden_rows": int(sometimes(0.15)),
        "overflow": "vanish" if sometimes() else "keep",
        "scoring": _TABLES[-1] if kind == "score" and sometimes(0.5) else random.choice(_TABLES),
        "spin": random.choice(["immobile", "corners", "both"]),
        "entry_at": [random.randrange(4), random.randrange(2)] if sometimes() else None,
        "specials": [{"name": "p", "next": "q", **flags[0]}, {"name": "q", **flags[1]}],
        "sprinkle": [{"special": "p", "share": 60}] * sometimes(0.2),
        "reactions": [
            random_reaction(random, name) for name in ("first", "second")[: 1 + sometimes()]
        ],
    }


def _by_rows_alone(random):
    """Rules under which nothing happens until a row is full, and colours seldom matter."""
    reactions = [random_reaction(random, "first", ["clear"])]
    return {"clear": "rows", "overflow": "keep", "scoring": "chain", "reactions": reactions}


def reactive_data(seed, most_pieces=2):
    random = Random(seed)
    while True:
        kind = random.choice(_KINDS)
        shapes = random.sample(_SHAPES, 2)
        if kind == "spins" or (kind == "score" and random.random() < 0.5):
            shapes[0] = _T | {"kicks": random.choice(["auto", "srs"])}
        shapes = [{"name": name, **shape} for name, shape in zip("AB", shapes, strict=True)]
        data = {
            "version": 3,
            "shapes": {"shapes": shapes, "legend": {"s": {"random": True, "special": "p"}}},
            "well": {"width": 4, "height": 5},
            "seed": random.randrange(100),
            "rules": _rules(random, kind),
        }
        if random.random() < 0.3:
            data["rules"] |= _by_rows_alone(random)
        if random.random() < 0.15:
            first = _part(random, random.choice(["height", "set-off", "cells"]), shapes, 1)
            second = _part(random, kind, shapes, most_pieces - 1)
            if random.random() < 0.5:
                second["rules"] = {"reactions": [random_reaction(random, "first")]}
            if random.random() < 0.6:
                del second["board"]
            data["stages"] = [first, second]
        else:
            data |= _part(random, kind, shapes, random.choice([1, *[most_pieces] * 3]))
        with suppress(BadInputError):  # Many mixtures are refused, as they should be.
            read_data(data)
            return data


def reactive_level(seed, most_pieces=2):
    return to_level(read_data(reactive_data(seed, most_pieces)).document)
