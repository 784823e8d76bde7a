"""Good inputs for the fuzzer to start from."""

import json
from functools import cache
from pathlib import Path

from game.formats.model import bundled

_EVERY_FIELD = {
    "name": "Café",
    "author": "Zoë",
    "note": {"b": [1, 2.5, None], "a": "x"},
    "shapes": {
        "legend": {"r": {"color": "red"}, "é": {"color": "#0f0"}},
        "shapes": [
            {"name": "Hook", "rows": ["###", "#..", "#?."], "weight": 2, "turn": "cycle"},
            {"rows": ["é.r"], "pivot": [1, 0], "kicks": {"0>R": [[0, 0], [-1, 2]], "R>0": []}},
        ],
    },
    "well": {"width": 6, "height": 8},
    "rules": {"clear": "runs", "match": 3, "colors": ["red", "tan"], "max_level": 3},
    "board": {
        "rows": ["a.a..b", "XXé.II"],
        "legend": {"a": {"bond": "all", "anchored": True}, "b": {"inert": True, "color": "tan"}},
    },
    "queue": ["hook", {"shape": "Hook", "colors": ["red"]}, "Shape 2"],
    "seed": 5,
    "goal": {"kind": "score", "count": 10},
    "limits": {"pieces": 9, "seconds": 60},
    "solution": {"seed": 1, "handling": {"soft_drop": 0}, "inputs": "+left 20 -left cw drop 99"},
}
_LATER_FIELDS = _EVERY_FIELD | {
    "rules": {"clear": "groups", "tray": 2, "flip": True, "hidden_rows": 1, "overflow": "vanish"}
    | {"scoring": {"clears": [1, 5], "cell": 2, "group_bonus": [0, 1]}, "attack": "modern"},
    "board": {"rows": ["=H...=", "=a..a="], "legend": {"=": {"wall": True}, "H": {"tough": True}}},
    "garbage": {"start": 1, "every_pieces": 2, "anchored": 2},
    "goal": [
        {"kind": "chain", "count": 2, "exact": True},
        {"kind": "clear-board", "color": "inert"},
    ],
    "repeat": True,
    "medals": {"by": "time", "bronze": 90, "gold": 30},
    "stages": [
        {"text": "One\nTwo", "weights": {"Hook": 0}, "outlines": [["##"]], "on_fail": "retry"},
        {"shapes": "gentle", "rules": {"clear": "rows"}, "board": {}, "limits": {"seconds": 1}}
        | {"goal": {"kind": "picture", "picture": ["#.#"]}},
    ],
}
_TOWER = {"mode": "tower", "goal": {"kind": "height", "count": 5}}


def _bundled(folder):
    return [json.loads(bundled.text(folder, name)) for name in bundled.names(folder)]


@cache
def levels():
    puzzles = [level for pack in _bundled("packs") for level in pack["levels"][::3]]
    return [
        *_bundled("modes"),
        *puzzles,
        *[_EVERY_FIELD, _LATER_FIELDS] * 12,
        _EVERY_FIELD | _TOWER,
    ]


@cache
def documents():
    packs = [pack | {"levels": pack["levels"][:2]} for pack in _bundled("packs")]
    return [*levels(), *_bundled("shapes"), *packs, *[_EVERY_FIELD["shapes"]] * 4]


@cache
def fumens():
    path = Path(__file__).parents[1] / "cases/fumen_written.json"
    written = json.loads(path.read_text(encoding="utf-8"))
    return [written["quiz"], *(case["text"] for case in written["cases"])]
