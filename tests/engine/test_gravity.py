import json
from pathlib import Path
from random import Random

import pytest

from game.engine.rules.chain import resolve
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.rules import Rules
from game.formats.model.board import CellKind, to_rows
from game.formats.settle import answer
from tests.support.boards import board, settle, tangled_rows
from tests.support.simulation import bodies_of, fall_row_by_row, rows_of

CASES = Path(__file__).parents[1] / "cases"
SEEDS = range(300)


def random_rows(seed):
    random = Random(seed)
    return tangled_rows(random, random.randint(4, 9), random.randint(4, 14))


def fallen(rows, gravity, **fields):
    return settle(" ".join(rows), gravity=gravity, clear="none", **fields).split()


def test_a_cell_inside_a_ring_falls_further_than_the_ring():
    assert settle("AAA.  ABA.  A.A.  AAA.  ....") == "....  AAA.  A.A.  ABA.  AAA."


def test_hooks_that_rest_only_on_each_other_fall_together():
    assert settle("AAA..  ABBB.  AAAB.  .BBB.  .....") == ".....  AAA..  ABBB.  AAAB.  .BBB."


def test_walls_and_hidden_rows_match_the_stored_simulation():
    cases = [json.loads(line) for line in (CASES / "walls.jsonl").read_text().splitlines()]
    assert len(cases) > 200
    assert [case["given"] for case in cases if answer(case["given"]) != (case["want"], [])] == []


def test_a_cut_piece_breaks_into_its_parts():
    assert settle("A.A.  AAAB  C..D  C..D") == "....  A...  C..D  C.AD"


def test_piece_gravity_equals_a_row_by_row_simulation():
    legend = {"A": {"anchored": True}, **{char: {"bond": "all"} for char in "BDFHJ"}}
    for rows in map(random_rows, SEEDS):
        bodies = fall_row_by_row(bodies_of(rows, whole="BDFHJ"), len(rows), anchored="A")
        assert fallen(rows, "piece", legend=legend) == rows_of(bodies, len(rows[0]), len(rows))


@pytest.mark.parametrize("kind", ["large_40x80", "large_40x80_interlocked"])
def test_the_largest_wells_equal_the_simulation_too(kind):
    for rows in json.loads((CASES / "timing_boards.json").read_text())[kind]:
        assert fallen(rows, "piece") == rows_of(fall_row_by_row(bodies_of(rows), 80), 40, 80)


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_a_fall_loses_no_cell_overlaps_none_and_ends_at_rest(gravity):
    rules = Rules(gravity, clear="none")
    for rows in map(random_rows, SEEDS):
        before = board(" ".join(rows), {"A": CellKind(anchored=True)})
        after = resolve(before, rules).board
        assert sorted("".join(to_rows(after))) == sorted("".join(rows))
        assert after.anchored == before.anchored
        assert resolve(after, rules).steps == []


def test_pieces_stay_rigid():
    for rows in map(random_rows, SEEDS):
        before = board(" ".join(rows), dict.fromkeys("ACEG", CellKind(bond="all")))
        after = resolve(before, Rules(clear="none")).board
        for old, new in zip(before.pieces, after.pieces, strict=True):
            drop, sideways = divmod(old.bit_length() - new.bit_length(), before.grid.stride)
            assert (new << drop * before.grid.stride, sideways) == (old, 0)


def test_slab_equals_piece_on_rectangles():
    for random in map(Random, SEEDS):
        cells = [["."] * 8 for _ in range(12)]
        for char in "ABCDEFGHKMNPQ":
            x, y, w, h = (random.randrange(*span) for span in ((6,), (10,), (1, 4), (1, 4)))
            if all(c == "." for row in cells[y : y + h] for c in row[x : x + w]):
                for row in cells[y : y + h]:
                    row[x : x + w] = char * w
        rows = ["".join(row) for row in cells]
        assert fallen(rows, "slab") == fallen(rows, "piece")


def test_mass_equals_piece_once_each_touching_region_is_one_piece():
    def alike(rows):
        return ["".join("." if char == "." else "A" for char in row) for row in rows]

    for rows in map(random_rows, SEEDS):
        assert alike(fallen(rows, "mass")) == fallen(alike(rows), "piece")


def test_block_packs_each_column():
    for rows in map(random_rows, SEEDS):
        columns = [
            "".join(c).replace(".", "").rjust(len(rows), ".") for c in zip(*rows, strict=True)
        ]
        assert fallen(rows, "block") == ["".join(row) for row in zip(*columns, strict=True)]


def test_every_recorded_case():
    for line in (CASES / "gravity.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert answer(case["given"]) == (case["want"], []), case["name"]


def test_a_long_chain_scores_exactly():
    colors = "AB" * 20
    column = [*colors, *reversed(colors)]
    result, _ = answer({"rows": column, "gravity": "block", "clear": "groups", "match": 2})
    points = 0
    for phase in range(1, 41):
        points = (points + 10) * phase
    assert (result["clears"], result["score"]) == ([1] * 40, points)
