import pytest
from hypothesis import given

from game.engine.inputs import Action, taps
from game.engine.rules.lock import End
from game.physics.base_tower import HOLD_TICKS
from game.physics.bodies import body_of, rectangles
from game.physics.tower import Tower
from tests.support.boards import drawings, level, shape


def tower(shapes, board="", **fields):
    return Tower(level(shapes, board, mode="tower", start_level=0, **fields))


def wait(game, ticks):
    for _ in range(ticks):
        game.tick()


def press(game, *actions):
    for one in taps(*actions):
        game.apply(*one)


def drop(game, half_cells=0):
    while not game.piece:
        game.tick()
    press(game, *[Action.RIGHT] * half_cells, *[Action.LEFT] * -half_cells, Action.DROP)
    while game.piece:
        game.tick()


@given(drawings(8))
def test_a_body_covers_exactly_its_cells(drawing):
    cells = shape(drawing).cells
    covered = [
        (x, y)
        for left, bottom, right, top in rectangles(cells)
        for x in range(left, right)
        for y in range(bottom, top)
    ]
    assert sorted(covered) == sorted(cells)


def test_mass_and_inertia_come_from_the_cells():
    square, ring = (body_of(shape(text).cells) for text in ("### ### ###", "### #.# ###"))
    assert (square.mass, square.moment) == (9, pytest.approx(9 * (3**2 + 3**2) / 12))
    assert (ring.mass, ring.moment) == (8, pytest.approx(square.moment - 1 / 6))
    assert body_of(shape("##..#").cells).center_of_gravity.x == pytest.approx(6.5 / 3)


@pytest.mark.parametrize("drawing", ["####", "## ##", "#", "### #.# ###", "#.#"])
def test_a_neat_stack_of_forty_stands_still_for_a_minute(drawing):
    game = tower([drawing])
    for _ in range(40):
        drop(game)
    wait(game, 120)
    before = [block.transform for block in game.world.blocks]
    wait(game, 3600)
    assert game.lost == 0
    assert game.height == pytest.approx(40 * len(drawing.split()), abs=0.2)
    for block, transform in zip(game.world.blocks, before, strict=True):
        assert block.transform == pytest.approx(transform, abs=0.01)


@pytest.mark.parametrize(("half_cells", "lost"), [(3, 0), (5, 1), (-3, 0), (-5, 1)])
def test_an_overhang_topples_only_past_its_centre_of_mass(half_cells, lost):
    game = tower(["####"], "...XXXX...")
    drop(game, half_cells)
    wait(game, 400)
    assert game.lost == lost


@pytest.mark.parametrize("drawing", ["#", "####", "#.#", "# . . #"])
def test_nothing_tunnels_at_the_fastest_drop(drawing):
    for offset in range(15):
        game = tower([drawing])
        game.y += offset / 10
        drop(game)
        wait(game, 30)
        assert game.world.blocks[0].transform.y == pytest.approx(1, abs=0.02)


def test_nothing_tunnels_in_a_free_fall_from_a_great_height():
    for offset in range(5):
        game = tower(["#"])
        block = game.world.let_go(game.piece, 0, 3.2, 400 + offset / 5)
        wait(game, 900)
        assert block.transform.y == pytest.approx(1, abs=0.02)


def test_a_peg_passes_between_the_islands_of_a_piece():
    game = tower(["#.#"], "..X.. ..X.. XXXXX", size=(5, 10))
    drop(game)
    wait(game, 60)
    assert game.world.blocks[0].transform == pytest.approx((1, 1, 0), abs=0.03)


def test_a_cell_can_lie_in_the_hole_of_a_ring():
    game = tower(["### #.# ###", "#"], queue="AB")
    drop(game)
    assert not game.world.touches(((0, 0),), 4.5, 2)
    assert game.world.touches(((0, 0),), 4, 2)


def test_steering_is_in_half_cells_and_quarter_turns():
    game = tower(["###"])
    press(game, Action.RIGHT)
    assert game.x == 4
    press(game, Action.CLOCKWISE)
    assert (game.x, game.pose.width, game.pose.height) == (5, 1, 3)


def test_the_goal_height_must_be_held_for_three_seconds():
    game = tower(["## ##"], goal={"kind": "height", "count": 4})
    drop(game)
    drop(game)
    wait(game, HOLD_TICKS - 1)
    assert (game.end, game.piece) == (None, None)
    wait(game, 1)
    assert game.end == End(True, "goal")


def test_a_piece_that_reaches_the_goal_and_falls_does_not_win():
    game = tower(["####"], goal={"kind": "height", "count": 1})
    drop(game, 6)
    wait(game, 2 * HOLD_TICKS)
    assert (game.end, game.lost, game.best_height) == (None, 1, 0)


def test_the_third_lost_piece_ends_the_game_and_the_best_height_stays():
    game = tower(["##"])
    drop(game)
    for _ in range(3):
        assert not game.end
        drop(game, 8)
    wait(game, 1)
    assert (game.end, round(game.best_height)) == (End(False, "dropped"), 1)


def test_the_last_piece_of_a_queue_can_still_win():
    won, short = (tower(["##"], queue="A", goal={"kind": "height", "count": n}) for n in (1, 2))
    for game in (won, short):
        drop(game)
        wait(game, 2 * HOLD_TICKS)
    assert (won.end, short.end) == (End(True, "goal"), End(False, "pieces"))


@given(drawings(12))
def test_any_shape_can_be_turned_and_dropped_in_the_smallest_well(drawing):
    game = tower([drawing], size=(4, 4))
    press(game, Action.CLOCKWISE, Action.HOLD, Action.ANTICLOCKWISE)
    drop(game)
    wait(game, 20)
    assert game.lost + len(game.world.blocks) == 1


def test_a_wall_is_an_obstacle_that_is_neither_base_nor_height():
    game = tower(["##"], "====......  " + "..........  " * 3 + "....XXXX..")
    drop(game, -4)
    wait(game, 120)
    assert (game.floor, game.height, round(game.world.blocks[0].top)) == (1, 0, 6)
    drop(game, 3)
    wait(game, 120)
    assert round(game.height) == 1


def test_a_piece_appears_well_clear_of_obstacles():
    game = tower(["##"], "....==....  " + "..........  " * 6 + "....XXXX..")
    assert game.y == 12


@pytest.mark.parametrize("lives", [1, 5])
def test_a_tower_has_so_many_lives(lives):
    game = tower(["#"], "X", limits={"lives": lives})
    for _ in range(lives):
        assert not game.end
        drop(game)
        wait(game, 2)
    assert game.end.reason == "dropped"


def test_a_tower_has_trays_and_flips():
    game = tower("tetrominoes", queue="OL", tray=2, flip=True)
    press(game, Action.HOLD, Action.FLIP)
    assert set(game.pose.cells) == set(shape("#..  ###").cells)
