import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, HALF
from game.engine.pieces.placement import Form, Spot
from game.engine.play.play import Play
from game.formats.model import bundled
from game.formats.model.shape_set import to_shapes
from tests.support.boards import board, drawings, form, level, shape

TETROMINOES = {shape.name: shape for shape in to_shapes(bundled.shape_set("tetrominoes"))}
directions = st.sampled_from([CLOCKWISE, ANTICLOCKWISE, HALF])


def turn(form, filled, spot, direction):
    turned = form.turned(filled, *spot, direction)
    return turned and Spot(turned[0], spot.x + turned[1].dx, spot.y + turned[1].dy)


def test_srs_agrees_with_two_other_programs(outside_cases):
    cases = outside_cases("srs.json")
    assert len(cases) == 622
    for case in cases:
        well = board(" ".join(case["rows"]))
        grid = well.grid

        def points(cells, grid=grid):
            return [(x, grid.height - 1 - y) for x, y in cells]

        piece = Form(TETROMINOES[case["piece"]], grid)
        spot = Spot(case["state"], *map(min, zip(*points(case["cells"]), strict=True)))
        assert piece.cells(*spot) == grid.mask(points(case["cells"]))
        after = turn(piece, well.filled, spot, CLOCKWISE if case["turn"] == "cw" else ANTICLOCKWISE)
        assert (after and piece.cells(*after)) == (
            case["after"] and grid.mask(points(case["after"]))
        )


def test_srs_kicks_a_t_into_a_triple():
    well = board("XX.....  X......  X.XXXXX  X..XXXX  X.XXXXX")
    piece = Form(TETROMINOES["T"], well.grid)
    assert turn(piece, well.filled, Spot(0, 1, 3), CLOCKWISE) == Spot(1, 1, 0)


@given(drawings(12), st.sampled_from([CLOCKWISE, ANTICLOCKWISE]))
def test_four_turns_in_open_air_come_back(drawing, direction):
    piece = form(drawing, 40, 80)
    spot = start = Spot(0, 14, 30)
    for _ in range(4):
        spot = turn(piece, 0, spot, direction)
    assert spot == start


@given(drawings(8), st.integers(0, 3), directions, st.integers(0, 3), st.booleans())
def test_a_shape_that_fits_both_ways_turns_at_either_wall_on_the_floor(
    drawing, state, direction, spare, left
):
    piece = form(drawing, max(4, *shape(drawing).size) + spare)
    assert turn(piece, 0, Spot(state, 0 if left else piece.last_columns[state], 0), direction)


@settings(max_examples=400)
@given(drawings(4), st.integers(0, 3), directions, st.randoms(use_true_random=False))
def test_mirror_shapes_turn_in_mirror_ways(drawing, state, direction, random):
    piece = form(drawing, 8, 8)
    twin = form(" ".join(row[::-1] for row in drawing.split()), 8, 8)
    grid = piece.grid

    def mirror(cells):
        return grid.mask((7 - x, y) for x, y in grid.points(cells))

    spot = Spot(state, random.randint(0, piece.last_columns[state]), random.randint(0, 3))
    filled = random.getrandbits(72) & random.getrandbits(72) & grid.well & ~piece.cells(*spot)
    other = Spot(-state % 4, piece.last_columns[state] - spot.x, spot.y)
    after = turn(piece, filled, spot, direction)
    twin_after = turn(twin, mirror(filled), other, direction if direction == HALF else -direction)
    assert (after and mirror(piece.cells(*after))) == (twin_after and twin.cells(*twin_after))


@settings(max_examples=300)
@given(drawings(7), st.integers(0, 3), directions, st.integers(0, 2), st.integers(0, 6))
def test_no_piece_passes_through_a_solid_wall(drawing, state, direction, gap, pivot):
    piece = form(drawing, 30, 30, pivot=(pivot, 1))
    wall_x = piece.poses[state].width + gap
    after = turn(piece, piece.grid.left_edge << wall_x, Spot(state, 0, 10), direction)
    assert not after or after.x + piece.poses[after.state].width <= wall_x


def test_cells_keep_their_colours_as_they_turn():
    play = Play(level([{"rows": ["??"]}], queue=[{"shape": "A", "colors": ["red", "blue"]}]))
    play.turn(CLOCKWISE)
    play.hard_drop()
    points = {color: play.board.grid.points(cells) for color, cells in play.board.colors.items()}
    assert points == {"#e05252": [(5, 1)], "#52b0e0": [(5, 0)]}


@pytest.mark.parametrize(("kind", "top"), [("cycle", "#52b0e0"), ("none", "#e05252")])
def test_a_shape_that_does_not_rotate_stays_still(kind, top):
    queue = [{"shape": "A", "colors": ["red", "lime", "blue"]}]
    play = Play(level([{"rows": ["?", "?", "?"], "turn": kind}], queue=queue))
    play.turn(CLOCKWISE)
    play.hard_drop()
    assert play.board.grid.points(play.board.colors[top]) == [(4, 2)]


def test_a_turn_missing_from_a_table_is_automatic():
    piece = form("###", kicks={"0>R": [[2, 3]]})
    assert turn(piece, 0, Spot(0, 0, 0), CLOCKWISE) == Spot(1, 3, 2)
    assert turn(piece, 0, Spot(0, 0, 0), ANTICLOCKWISE) == Spot(3, 1, 0)
