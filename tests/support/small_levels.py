"""Seeded puzzles that are small enough to search without any memory."""

from contextlib import suppress
from random import Random

from game.engine.rules.goals import GOALS
from game.engine.rules.gravity import GRAVITIES
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.model.json_data import to_data
from game.formats.problems import BadInputError
from tests.support.boards import level

LEGEND = {
    "R": {"color": "red"},
    "B": {"color": "blue"},
    "A": {"color": "red", "anchored": True},
    "N": {"color": "red", "inert": True},
    "H": {"tough": True},
    "=": {"wall": True},
}
PLAIN_KINDS = [
    kind for kind, traits in GOALS.items() if traits.can_be_met and kind not in ("have", "set-off")
]
"""The kinds of goal that can be met, apart from those that are made for reactions."""
_DRAWINGS = ["?", "??", "??", "???", "?. ??", "?.?", "?? ??", "? . ?", "?. .?"]


def puzzle(drawings, board, queue, kind, count=None, seed=0, **rules):
    """In a well 4 by 4, with pieces in red and blue, and matches of three."""
    goal = {"kind": kind, "count": count}
    rules = {"match": 3, "colors": ["red", "blue"], "start_level": 0, **rules}
    return level(drawings, board, (4, 4), LEGEND, queue=queue, goal=goal, seed=seed, **rules)


def random_fields(random, most_pieces=3):
    """For `puzzle`, under the rules of the first release."""
    kinds = ["endless", "clear-board", "clear-anchored", "rows", "score", "chain", "height"]
    kind = random.choice([*kinds, "clear-board", "clear-board"])
    counts = [20, 40, 50, 100] if kind == "score" else [1, 2, 2, 3, 4]
    rows = ("".join(random.choices("RRBXAN.....", k=4)) for _ in range(random.randint(0, 3)))
    return {
        "drawings": random.sample(_DRAWINGS, 2),
        "board": " ".join(rows),
        "queue": "".join(random.choices("AB", k=random.randint(1, most_pieces))),
        "kind": kind,
        "count": random.choice(counts) if GOALS[kind].is_counted else None,
        "seed": random.randrange(100),
        "clear": random.choice(["rows", "rows", "rows", "lines", "groups", "runs"]),
        "hold": random.random() < 0.5,
        "fall": random.choice(["after-lock", "after-clear"]),
        "entry": random.choice(["drop", "drop", "drop", "place"]),
    }


def small_level(gravity, seed):
    fields = random_fields(Random(f"{gravity} {seed}"))
    # With hold, a third piece makes the plain search take seconds.
    fields["hold"] &= len(fields["queue"]) < 3
    return puzzle(gravity=gravity, **fields)


_SPINNERS = ["???  .?.", ".??  ??.", "?.  ??", "?.  ?.  ??", "?  ?", "?.?"]
_SLOTS = [
    "XX..  X...  XX.X",
    "..XX  ...X  X.XX",
    "X..X  ..XX",
    "X.XX  X..X",
    "X.XX  X.XX",
    "X...  X.XX  ..XX",
]
_TABLES = [
    "chain",
    "retro",
    "pairs",
    {"clears": [1], "spins": [3, 9], "combo": [0, 5], "back_to_back": 100},
]


def _random_goal(random, kind):
    traits = GOALS[kind]
    counts = (
        [1, 6, 10, 40, 90]
        if kind == "score"
        else [2, 3, 4, 5]
        if kind in ("cells", "group")
        else [1, 1, 2]
    )
    goal = {"kind": kind}
    if traits.is_counted:
        goal |= {"count": random.choice(counts), "exact": random.random() < 0.3}
        goal["within"] = random.choice([None, *traits.scopes])
    if "color" in traits.takes:
        goal["color"] = random.choice([None, None, "red", "blue", "inert", "colored"])
    if "rows" in traits.takes:
        goal["rows"] = random.choice([None, 0, 1, 2])
    if "picture" in traits.takes:
        goal["picture"] = random.choice([["##.."], ["#...", "##.."], ["####"], ["#.#."]])
    return goal


def _random_part(random, kind, pieces):
    """What a level and a stage both have."""
    kinds = [kind, *random.sample(PLAIN_KINDS, random.random() < 0.25)]
    cells = "RRBXANH==" + "." * random.choice([4, 9])
    rows = ["".join(random.choices(cells, k=4)) for _ in range(random.randint(0, 3))]
    if kind == "spins" or random.random() < 0.2:
        rows = random.choice(_SLOTS).split()
    elif kind == "fill":
        rows = [random.choice(["=..=", "==.=", "=..."]), random.choice(["====", "=.==", "=..="])]
        rows += ["=X==", "===="]
    elif kind in ("picture", "all-clears", "outlines"):
        rows = random.choice([[], ["RR.."], ["R.RR"]])
    garbage = [{"start": 1}, {"keep": 1}, {"every_pieces": 1, "gap_moves": 50}, {"anchored": 2}]
    return {
        "goal": [_random_goal(random, one) for one in kinds],
        "board": {"rows": rows, "legend": LEGEND},
        "queue": random.choices("AB", k=pieces),
        "garbage": random.choice(garbage) if random.random() < 0.2 else {},
    }


def _random_rules(random, gravity, kind):
    def sometimes(chance=0.3):
        return random.random() < chance

    clears = ["none"] if kind == "fill" else ["rows", "rows", "lines", "groups", "runs"]
    return {
        "gravity": gravity,
        "clear": random.choice(clears),
        "entry": "place" if sometimes(0.8 if kind == "fill" else 0.15) else "drop",
        "fall": "after-clear" if sometimes() else "after-lock",
        "match": 3,
        "colors": ["red", "blue"],
        "start_level": int(kind == "level"),
        "rows_per_level": 1,
        "hold": sometimes(0.2),
        "tray": 2 * sometimes(0.8 if kind == "fill" else 0.2),
        "flip": sometimes(),
        "half_turn": sometimes(0.15),
        "double_turn": sometimes(),
        "half_kicks": sometimes(),
        "hidden_rows": random.choice([0, 0, 1, 2]),
        "overflow": "vanish" if sometimes() else "keep",
        "scoring": random.choice(_TABLES),
    }


def later_doc(kind, seed):
    """With that kind of goal, under any gravity and any of the rules of version 2."""
    random = Random(f"{kind} {seed}")
    while True:
        drawings = random.sample(
            _SPINNERS if kind == "spins" or random.random() < 0.3 else _DRAWINGS, 2
        )
        gravity = (
            "none" if kind == "fill" and random.random() < 0.7 else random.choice([*GRAVITIES])
        )
        data = {
            "shapes": {
                "shapes": [
                    {"name": n, "rows": d.split()} for n, d in zip("AB", drawings, strict=True)
                ]
            },
            "well": {"width": 4, "height": 4},
            "seed": random.randrange(100),
            "rules": _random_rules(random, gravity, kind),
        }
        if kind == "outlines" or random.random() < 0.2:
            first = _random_part(random, random.choice(["endless", "rows", "height"]), 1)
            second = _random_part(random, kind, 1) | {
                "rules": {"gravity": random.choice([*GRAVITIES])}
            }
            if random.random() < 0.6:
                del second["board"]
            second["outlines"] = [random.choice([["##"], ["#", "#"], [".##"], ["#.#"], ["###"]])]
            data["stages"] = [first, second]
        else:
            data |= _random_part(random, kind, random.randint(1, 2))
        with suppress(BadInputError):  # Many mixtures are refused, as they should be.
            return read_data(data).document


def later_level(kind, seed):
    return to_level(later_doc(kind, seed))


def lively_doc(seed):
    """As `later_doc`, but in a larger well, without end, and with time in it."""
    random = Random(seed)
    while True:
        data = to_data(
            later_doc(random.choice(["rows", "score", "spins", "combo", "cells"]), random.random())
        )
        data["well"] = {"width": random.randint(4, 7), "height": random.randint(6, 10)}
        data["rules"] |= {"start_level": random.choice([0, 5, 20]), "fade": random.choice([0, 99])}
        data["rules"]["attack"] = random.choice(["chain", "modern", "pairs"])
        data["mode"] = random.choice(["solo", "solo", "versus"])
        for part in (data, *data.get("stages", ())):
            if random.random() < 0.7:
                part.pop("queue", None)
            if random.random() < 0.3:
                part["garbage"] = {"every_seconds": 1, "start": random.randint(0, 2)}
        for stage in data.get("stages", ()):
            stage |= {
                "on_fail": random.choice(["end", "retry"]),
                "limits": {"seconds": random.choice([1, None])},
            }
            stage["rules"] = stage.get("rules", {}) | {
                "tray": random.choice([0, 3]),
                "flip": random.random() < 0.5,
            }
            stage["rules"]["entry"] = random.choice(["drop", "drop", "place"])
        data["repeat"] = "stages" in data
        with suppress(BadInputError):
            if "stages" in data or random.random() < 0.3:
                return read_data(data).document
