from random import Random

import pytest

from game.engine.board.grid import grid_of
from game.engine.rules.clears import CLEARS
from game.engine.rules.rules import Rules
from game.formats.model.board import CellKind, to_board
from tests.support import plain_clears

LEGEND = {
    "r": CellKind(color="red"),
    "b": CellKind(color="blue"),
    "n": CellKind(color="red", inert=True),
    "h": CellKind(tough=True),
    "=": CellKind(wall=True),
}


def plainly(rows, rules, width, height):
    def cells_of(chars):
        return {(x, y) for y, row in enumerate(rows[::-1]) for x, c in enumerate(row) if c in chars}

    filled, colors = cells_of("rbnh="), (cells_of("r"), cells_of("b"))
    clears = {
        "none": [],
        "rows": plain_clears.full_rows(filled, width),
        "lines": plain_clears.full_rows(filled, width)
        + plain_clears.full_columns(filled, width, height),
        "groups": [one for cells in colors for one in plain_clears.groups(cells, rules.match)],
        "runs": [
            one
            for cells in colors
            for one in plain_clears.runs(cells, rules.match, rules.diagonals)
        ],
    }[rules.clear]
    clears = [left for one in clears if (left := one - cells_of("="))]
    cells = set().union(*clears)
    if rules.clear in ("groups", "runs"):
        broken = {one for one in cells_of("h") if len(plain_clears.with_touching({one}, cells)) > 2}
        cells = plain_clears.with_touching(cells, cells_of("n")) | broken
    return cells, len(clears)


@pytest.mark.parametrize("clear", ["rows", "lines", "groups", "runs", "none"])
def test_a_clear_rule_finds_what_a_look_at_each_cell_finds(clear):
    cleared = 0
    for seed in range(600):
        random = Random(seed)
        width, height = random.randint(4, 7), random.randint(4, 6)
        chars = random.choice(
            ["rrbn.", "rrrrbbn.", "rb...", "r.", "rrrrrrbbbn.", "rrrbh", "rrb=", "r===."]
        )
        # A stack can reach above the well.
        rows = [
            "".join(random.choices(chars, k=width)) for _ in range(random.randint(1, height + 1))
        ]
        rules = Rules(clear=clear, match=random.randint(1, 6), diagonals=random.random() < 0.5)
        board = to_board(rows, LEGEND, grid_of(width, height))
        cells, count = CLEARS[clear].find(board, rules)
        assert (set(board.grid.points(cells)), count) == plainly(rows, rules, width, height), rows
        cleared += bool(count)
    assert cleared > 100 or clear == "none"


@pytest.mark.parametrize("rows", ["rrr  .r.", ".r.  rrr", "r..  rr.  r..", ".r.  rr.  .r."])
def test_a_group_around_one_cell_is_found(rows):
    board = to_board(rows.split(), LEGEND, grid_of(4, 4))
    assert CLEARS["groups"].find(board, Rules()) == (board.filled, 1)
