"""The wait before a lock, move by move. `test_game.py` has it in whole games."""

from game.engine.timing.lock_delay import LockDelay

ROW = 10


def after_waiting(delay, row, grounded, by_player=True):
    """What is left of five ticks of waiting once the piece has moved."""
    delay.waited = 5
    delay.moved(row, grounded, by_player)
    return delay.waited


def resets_left(delay, row):
    return [after_waiting(delay, row, True) for _ in range(40)].count(0)


def test_a_piece_on_the_ground_has_fifteen_resets():
    assert resets_left(LockDelay(ROW, grounded=True), ROW) == 15


def test_moves_before_the_first_touch_cost_nothing():
    delay = LockDelay(ROW, grounded=False)
    for _ in range(20):
        delay.moved(ROW, False, by_player=True)
    delay.moved(ROW, True, by_player=False)
    assert resets_left(delay, ROW) == 15


def test_only_the_player_resets_the_wait():
    assert after_waiting(LockDelay(ROW, grounded=True), ROW, True, by_player=False) == 5


def test_a_new_lowest_row_starts_afresh_once():
    delay = LockDelay(ROW, grounded=True)
    resets_left(delay, ROW)
    assert after_waiting(delay, ROW - 1, False, by_player=False) == 0
    delay.moved(ROW - 1, False, by_player=True)
    delay.moved(ROW - 1, True, by_player=False)
    assert resets_left(delay, ROW - 1) == 15


def test_touching_down_without_resets_locks_at_once_unless_it_is_lower():
    delay = LockDelay(ROW, grounded=True)
    resets_left(delay, ROW)
    assert not delay.spent
    delay.moved(ROW + 1, False, by_player=True)
    assert not delay.spent
    delay.moved(ROW, True, by_player=False)
    assert delay.spent
    delay.moved(ROW - 1, True, by_player=False)
    assert not delay.spent
