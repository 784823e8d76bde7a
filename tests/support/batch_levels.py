"""Seeded puzzles of three pieces under any rules, for what plays many boards at once."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from game.engine.rules.clears import CLEARS
from game.engine.rules.goals import GOALS
from game.engine.rules.gravity import GRAVITIES
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.problems import BadInputError
from tests.support.reactive_levels import random_reaction

_LEVELS = Path(__file__).parents[2] / "levels"
_MODES = ("powder-keg", "geode", "cold-vault", "nest-egg", "ogre", "double-up", "downbeat", "dunes")
_COLORS = ["#e05252", "#52b0e0", "#3f7d62"]
_DRAWINGS = ["?", "??", "??", "???", "?. ??", "?.?", "?? ??", "??? .?.", "?. .?", "##", "#. ##"]
_TABLES = [
    *("chain", "chain", "retro", "pairs", "pairs-2"),
    {"clears": [3, 10], "phases": [1, 3], "combo": [0, 5], "all_clear": 30, "times_level": True},
    {"cell": 2, "cracked": 5, "shattered": 7, "group_bonus": [0, 1, 2], "color_bonus": [0, 2]},
]
_COUNTS = {"score": [5, 10, 20, 40, 80], "cells": [3, 4, 6, 8], "group": [3, 4], "height": [4, 6]}
_KINDS = [kind for kind in GOALS if kind not in ("outlast", "outlines")]


@cache
def bundled_reactions():
    """The specials and reactions of each mode and of the shelf, counting pieces for seconds."""
    paths = [_LEVELS / "modes" / f"{name}.json" for name in _MODES]
    found = {}
    for path in [*paths, *sorted((_LEVELS / "specials").glob("*.json"))]:
        data = json.loads(path.read_text())
        rules = data.get("rules", data)
        for one in rules["reactions"]:
            if one.pop("every_seconds", None):
                one["every"] = 2
        found[path.stem] = {name: rules.get(name, []) for name in ("specials", "reactions")}
    return found


def _reactive_rules(random):
    if random.random() < 0.5:
        return random.choice([*bundled_reactions().values()])
    flags = [{"inert": random.random() < 0.3, "anchored": random.random() < 0.15} for _ in "pq"]
    return {
        "specials": [{"name": "p", "next": "q", **flags[0]}, {"name": "q", **flags[1]}],
        "reactions": [random_reaction(random, name) for name in "abc"[: random.randint(1, 3)]],
    }


def _goal(random, kinds, rules, specials):
    traits = GOALS[kind := random.choice(kinds)]
    goal = {"kind": kind}
    if traits.is_counted:
        goal["count"] = random.choice(_COUNTS.get(kind, [1, 1, 2, 2, 3]))
        goal |= {"exact": random.random() < 0.25, "within": random.choice([None, *traits.scopes])}
    choices = {
        "color": [None] * 5 + [*_COLORS[:2], "inert", "colored"],
        "special": [None, *specials],
        "reaction": [one["name"] for one in rules.get("reactions", ())] or [None],
        "rows": [None, 0, 1, 2],
        "picture": [["##.."], ["#...", "##.."], ["###."]],
    }
    goal |= {name: random.choice(choices[name]) for name in traits.takes}
    return {name: value for name, value in goal.items() if value is not None}


def _rules(random):
    def sometimes(chance=0.2):
        return random.random() < chance

    rules = {
        "gravity": random.choice([*GRAVITIES, "piece", "sticky", "block"]),
        "clear": random.choice([*CLEARS, "rows", "rows", "rows", "groups", "runs"]),
        "entry": "place" if sometimes(0.07) else "drop",
        "fall": "after-clear" if sometimes() else "after-lock",
        "match": random.choice([2, 3, 3, 3, 4, 4, 5]),
        "colors": _COLORS[: random.choice([2, 2, 3])],
        "start_level": int(sometimes(0.1)),
        "rows_per_level": 1,
        "pieces_per_level": 2 * sometimes(),
        "tray": 2 * sometimes(0.08),
        "hidden_rows": int(sometimes(0.15)),
        "overflow": "vanish" if sometimes() else "keep",
        "scoring": random.choice(_TABLES),
        "spin": random.choice(["immobile", "corners", "both"]),
        "entry_at": [random.randrange(4), random.randrange(2)] if sometimes(0.15) else None,
    }
    switches = "diagonals", "hold", "flip", "half_turn", "double_turn", "half_kicks"
    return rules | {name: sometimes() for name in switches}


def _board(random, width, specials):
    legend = {char: {"color": color} for char, color in zip("RBG", _COLORS, strict=True)}
    legend["r"] = {"color": _COLORS[0], "bond": random.choice(["none", "all"])}
    rare = {"A": {"anchored": True}, "N": {"inert": True}, "H": {"tough": True}}
    legend |= {char: {"color": _COLORS[1], **kind} for char, kind in rare.items()}
    legend["="] = {"wall": True}
    cells = "RRBBGr" + "".join(random.sample("ANH=", random.randint(0, 3)))
    for char, name in zip("pq", specials, strict=False):
        legend[char], cells = {"color": random.choice(_COLORS), "special": name}, cells + char * 2
    cells += "." * random.choice([3, 6, 10])
    cells += "R" * 30 * (random.random() < 0.15)  # Large pieces.
    rows = ["".join(random.choices(cells, k=width)) for _ in range(random.randint(0, 4))]
    return {"rows": rows, "legend": legend}


def batch_data(seed, pieces=3):
    random = Random(seed)
    is_reactive = random.random() < 0.5
    while True:
        rules = _rules(random) | (_reactive_rules(random) if is_reactive else {})
        names = [one["name"] for one in rules.get("specials", ())]
        specials = random.sample(names[:5], min(2, len(names)))
        shapes = [
            {"name": name, "rows": rows.split(), "color": random.choice(_COLORS[:2])}
            | {"kicks": random.choice(["auto", "auto", "srs"])}
            | {"turn": random.choice(["rotate"] * 8 + ["cycle", "none"])}
            for name, rows in zip("AB", random.sample(_DRAWINGS, 2), strict=True)
        ]
        queue = [{"shape": random.choice("AB")} for _ in range(pieces)]
        for entry in queue if specials else ():
            entry["specials"] = [random.choice([*specials, "none", "none"])]
        width, kinds = random.choice([4, 4, 5]), [*_KINDS, *["set-off"] * 4 * is_reactive]
        data = {
            "version": 3,
            "shapes": {"shapes": shapes},
            "well": {"width": width, "height": random.choice([4, 5, 7, 12, 18])},
            "seed": random.randrange(100),
            "rules": rules,
            "board": _board(random, width, specials),
            "queue": queue,
            "goal": [
                _goal(random, kinds, rules, specials) for _ in range(random.choice([1, 1, 1, 2]))
            ],
            "fail": [_goal(random, kinds, rules, specials)] * (random.random() < 0.2),
        }
        if rules["entry"] == "place":
            data["well"]["height"] = 4
        with suppress(BadInputError):  # Many mixtures are refused, as they should be.
            read_data(data)
            return data


def batch_level(seed, pieces=3):
    return to_level(read_data(batch_data(seed, pieces)).document)
