"""Levels for the outside cases."""

from game.engine.palette import MATCH_COLORS

_COLORS = dict(zip("RGBYP", MATCH_COLORS, strict=False))
_CLASSES = {"all": None, "nuisance": "inert", "coloured": "colored"} | _COLORS
_KINDS = {
    "chain": ("chain", None),
    "colours-at-once": ("colors", "phase"),
    "count-at-once": ("cells", "phase"),
    "places-at-once": ("rows", "phase"),
    "connected": ("group", None),
    "total-colours": ("colors", None),
    "total-count": ("cells", None),
}


def perfect_clear(board, queue):
    return {
        "shapes": "tetrominoes",
        "rules": {"gravity": "row", "hold": board["hold"], "start_level": 0},
        "board": {"rows": board.get("rows", [])},
        "queue": list(queue),
        "goal": {"kind": "clear-board"},
    }


def pentomino_tiling(rows):
    """A well is at least four high, so a lower one gets a lid."""
    rows = ["=" * len(rows[0])] * (4 - len(rows)) + rows
    still = {"gravity": "none", "entry": "place", "clear": "none", "start_level": 0}
    return {
        "shapes": "pentominoes",
        "well": {"width": len(rows[0]), "height": len(rows)},
        "rules": still | {"tray": 12, "flip": True, "hold": False},
        "board": {"rows": rows, "legend": {"=": {"wall": True}}},
        "queue": list("FILNPTUVWXYZ"),
        "goal": {"kind": "fill"},
    }


def pair_puzzle(case):
    goal, conditions = case["goal"], []
    if "kind" in goal:
        kind, within = _KINDS[goal["kind"]]
        condition = {"kind": kind, "count": goal["count"], "exact": goal["exact"], "within": within}
        conditions.append(condition | {"color": _CLASSES[goal.get("colour", "all")]})
    if "clear" in goal:
        conditions.append({"kind": "clear-board", "color": _CLASSES[goal["clear"]]})
    legend = {char: {"color": color} for char, color in _COLORS.items()} | {"H": {"tough": True}}
    rules = {"gravity": "block", "clear": "groups", "colors": 5, "hold": False, "start_level": 0}
    return {
        "shapes": "pairs",
        "well": {"width": 6, "height": 13},
        "rules": rules | {"hidden_rows": 1, "overflow": "vanish", "double_turn": True},
        "board": {"rows": case["rows"], "legend": legend},
        "queue": [
            {"shape": "Pair", "colors": [_COLORS[c] for c in p[::-1]]} for p in case["queue"]
        ],
        "goal": conditions,
    }
