"""Boards, shapes and levels written as text."""

from hypothesis import strategies as st

from game.engine.board.grid import grid_of
from game.engine.pieces.placement import Form
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.model.board import to_board, to_rows
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import ShapeDoc, to_shape
from game.formats.settle import answer

SAMPLE = {
    "format": "blockfall-level",
    "version": 3,
    "name": "Thousand and fifty",
    "shapes": "tetrominoes",
    "well": {"width": 10, "height": 20},
    "rules": {"gravity": "piece", "clear": "rows", "start_level": 0},
    "board": {
        "rows": ["....a.....", *["DDDDDDDDD."] * 4, "........CE", "BBBB.BBBCC", "AAAAAAAA.A"]
    },
    "queue": ["I"],
    "goal": {"kind": "score", "count": 1050},
}


def settle(text, **rules):
    return "  ".join(answer({"rows": text.split(), **rules})[0]["rows"])


def board(text, legend=None):
    rows = text.split()
    return to_board(rows, legend or {}, grid_of(len(rows[0]), len(rows)))


def stack(board):
    """The rows that hold cells, as text."""
    return "  ".join(to_rows(board, board.grid.top(board.filled)))


def shape(text, **fields):
    return to_shape(ShapeDoc(rows=text.split(), color="#ffffff", **fields), {})


def form(text, width=10, height=20, **fields):
    return Form(shape(text, **fields), grid_of(width, height))


WALLS = {"=": {"wall": True}}


def level_doc(shapes="tetrominoes", board="", size=(10, 20), legend=None, **fields):
    """`shapes` may be a list of drawings, which are named A, B, ... Rules go in with the rest."""
    if not isinstance(shapes, str):
        drawn = [s if isinstance(s, dict) else {"rows": s.split()} for s in shapes]
        shapes = {"shapes": [{"name": chr(65 + n), **s} for n, s in enumerate(drawn)]}
    top = {k: fields.pop(k) for k in list(fields) if k in LevelDoc.model_fields}
    if "queue" in top:
        top["queue"] = list(top["queue"])
    well = {"width": size[0], "height": size[1]}
    board = {"rows": board.split(), "legend": legend or (WALLS if "=" in board else None)}
    return read_data(
        {"version": 3, "shapes": shapes, "well": well, "board": board, "rules": fields, **top}
    ).document


def level(*arguments, **fields):
    return to_level(level_doc(*arguments, **fields))


@st.composite
def drawings(draw, largest=5, chars="#"):
    """Any shape: holes and islands come by themselves."""
    width, height = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    row = st.text(chars + ".", min_size=width, max_size=width)
    rows = draw(st.lists(row, min_size=height, max_size=height))
    return " ".join(rows) if "".join(rows).strip(".") else chars[0]


_TANGLES = (
    "### #.# ###",
    "### #.. ###",
    "### ..# ###",
    "#### #..# #..# ####",
    "#.#",
    "#",
    "##",
    "# # #",
)


def tangled_rows(random, width, height, chars="ABCDEFGHIJKLMNOP"):
    """Rings, hooks and islands thrown in wherever they fit, so that many interlock."""
    cells = {}
    for char in chars:
        rows = random.choice(_TANGLES).split()
        for _ in range(6):
            left, top = random.randrange(width), random.randrange(height)
            new = [
                (left + x, top + y) for y, r in enumerate(rows) for x, c in enumerate(r) if c == "#"
            ]
            if all(x < width and y < height and (x, y) not in cells for x, y in new):
                cells |= dict.fromkeys(new, char)
                break
    return ["".join(cells.get((x, y), ".") for x in range(width)) for y in range(height)]
