"""The puzzles that the `counting` benchmark counts. They are drawn from seeds, not picked."""

import json
from random import Random

from tests.support.batch_levels import bundled_reactions

COLORS = ["#e05252", "#52b0e0", "#e0c452"]
KINDS = ("anchors", "walls", "rows", "colours")
_GOALS = {
    "anchors": [{"kind": "clear-anchored"}, {"kind": "chain", "count": 2}],
    "walls": [{"kind": "rows", "count": 3}, {"kind": "chain", "count": 2}, {"kind": "clear-board"}],
    "rows": [
        {"kind": "chain", "count": 2},
        {"kind": "rows", "count": 3},
        {"kind": "clear-board"},
        {"kind": "score", "count": 100},
    ],
    "colours": [{"kind": "chain", "count": 3}, {"kind": "clear-board"}, {"kind": "clear-anchored"}],
}


def _rows(random: Random, kind: str, width: int) -> list[str]:
    """A rough stack with no full row, and a few holes."""
    heights = [random.choice([0, 1, 2, 2, 3, 3, 4]) for _ in range(width)]
    heights[random.randrange(width)] = 0
    rare = {"anchors": "A", "walls": "=", "rows": "R", "colours": "A"}[kind]
    cells = "RRRBBBYYY." + rare * 2
    rows = [[random.choice(cells) if y < top else "." for top in heights] for y in range(4)]
    rows[0][heights.index(max(heights))] = rare
    return ["".join(row) for row in reversed(rows)]


def puzzle(kind: str, gravity: str, pieces: int, seed: int, hold: bool = False) -> dict:
    """Of tetrominoes, in a well 6 to 10 wide."""
    random = Random(f"{kind} {gravity} {pieces} {seed}")
    width = random.choice([6, 8, 10] if pieces < 5 else [6, 7, 8])
    legend = {char: {"color": color} for char, color in zip("RBY", COLORS, strict=True)}
    legend |= {"A": {"color": COLORS[0], "anchored": True}, "=": {"wall": True}}
    drawings = {"I": "####", "O": "## ##", "T": ".#. ###", "S": ".## ##.", "Z": "##. .##"}
    drawings |= {"J": "#.. ###", "L": "..# ###"}
    shapes = [
        {"name": name, "rows": rows.split(), "color": random.choice(COLORS), "kicks": "srs"}
        for name, rows in drawings.items()
    ]
    shapes[0]["kicks"] = "srs-i"
    by_color = {"clear": "groups", "match": 6} if kind == "colours" else {}
    return {
        "format": "blockfall-level",
        "shapes": {"shapes": shapes},
        "well": {"width": width, "height": 20},
        "rules": {"gravity": gravity, "hold": hold, "start_level": 0, **by_color},
        "board": {"rows": _rows(random, kind, width), "legend": legend},
        "queue": random.sample([*drawings], pieces),
        "goal": random.choice(_GOALS[kind]),
    }


def with_reactions(data: dict, source: str) -> dict:
    """Two cells of the board, and one of the third piece, become the first of its specials."""
    data, rules = json.loads(json.dumps(data)), bundled_reactions()[source]
    data["version"] = 3
    data["rules"] |= rules
    if rules["specials"]:
        name, board = rules["specials"][0]["name"], data["board"]
        board["legend"]["s"] = {"color": COLORS[1], "special": name}
        board["rows"] = " ".join(board["rows"]).replace("B", "s", 2).split()
        data["queue"][2] = {"shape": data["queue"][2], "specials": [name]}
    return data


def pairs(pieces: int, seed: int) -> dict:
    """Colours that match in groups of four, where each cell falls by itself."""
    random = Random(seed)
    heights = [random.randint(1, 4) for _ in range(6)]
    rows = ["".join(random.choice("RBY") if y < top else "." for top in heights) for y in range(4)]
    legend = {char: {"color": color} for char, color in zip("RBY", COLORS, strict=True)}
    rules = {"gravity": "block", "clear": "groups", "overflow": "vanish", "colors": COLORS}
    return {
        "format": "blockfall-level",
        "version": 2,
        "shapes": "pairs",
        "well": {"width": 6, "height": 13},
        "rules": rules | {"hold": False, "start_level": 0},
        "board": {"rows": rows[::-1], "legend": legend},
        "queue": [{"shape": "Pair", "colors": random.choices(COLORS, k=2)} for _ in range(pieces)],
        "goal": {"kind": "chain", "count": 3 + seed % 2} if seed % 3 else {"kind": "clear-board"},
    }
