"""A board that clears or reacts at the first lock gets a warning that points at the cells."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.rules.chain import resolve
from game.formats.building import to_level
from game.formats.checks.ready_cells import ready_cells
from game.formats.documents import bundled_mode, problems_of
from game.formats.model.board import BoardDoc, CellKind, drawing_of
from tests.support.boards import level_doc

LEGEND = {"R": {"color": "red"}, "B": {"color": "blue"}}
PAIRS = {"gravity": "block", "clear": "groups", "match": 3, "colors": ["red", "blue"]}


def warnings(doc):
    return [
        str(one)
        for one in problems_of(doc)
        if "first piece lands" in one.cause and not one.is_error
    ]


def ready(doc):
    level = to_level(doc)
    cells = ready_cells(level.board, level.rules).cells
    return " ".join(drawing_of(cells, level.board.grid))


def pairs(board, **fields):
    return level_doc(["??"], board, (4, 6), LEGEND, **PAIRS | fields)


def test_a_ready_match_is_pointed_at():
    assert warnings(pairs("..R. BBRR")) == [
        "board.rows[1][2]: 3 cells will clear when the first piece lands, whatever the player does "
        "(columns 3 to 4, rows 1 to 2 from the floor)"
    ]


@pytest.mark.parametrize(
    ("doc", "cells"),
    [
        (level_doc(["#"], "X... XXXX", (4, 6)), "####"),
        (pairs("R... .... .RRB"), "#... .... .##."),
        (pairs("R... .... .RRB", fall="after-clear"), ""),
        (pairs("RRR. B..."), ""),
        (pairs("RR.R BB.B"), ""),
    ],
)
def test_cells_are_marked_where_they_are_drawn(doc, cells):
    assert (ready(doc), len(warnings(doc))) == (cells, bool(cells))


def test_a_reaction_that_is_ready_counts():
    mode = bundled_mode("double-up")
    two = {"a": CellKind(special=mode.rules.specials[0].name, bond="none")}
    for row, count in (("aa", 1), ("a.a", 0)):
        doc = mode.changed(stages=(), board=BoardDoc(rows=(row,), legend=two))
        assert len(warnings(doc)) == count


def test_each_stage_answers_for_its_own_board():
    goal = {"kind": "rows", "count": 1}
    stages = [
        {"goal": goal},
        {"goal": goal, "board": {"rows": ["XXXX"]}},
        {"rules": {"hold": False}},
    ]
    [found] = warnings(level_doc(["#"], "", (4, 6), stages=stages))
    assert found.startswith("stages[1].board.rows[0][0]: 4 cells will clear")


@settings(max_examples=25)
@given(
    st.lists(st.text("RB.", min_size=4, max_size=4), min_size=1, max_size=4),
    st.sampled_from(["none", "row", "row-column", "block", "piece", "sticky"]),
    st.sampled_from(["rows", "groups", "runs"]),
)
def test_it_agrees_with_the_engine(rows, gravity, clear):
    level = to_level(pairs(" ".join(rows), gravity=gravity, clear=clear))
    cells = ready_cells(level.board, level.rules).cells
    phases = resolve(level.board._replace(marks={"ready": cells}), level.rules).phases
    first = next(iter(phases), None)
    assert (first.cells == first.board.marks.get("ready")) if first else not cells
