from dataclasses import replace
from itertools import product
from random import Random

import pytest

from game.engine.board.board import Board
from game.engine.inputs import Action, Handling, taps
from game.engine.match import Match
from game.engine.rng import Rng
from game.engine.rules.attack import phase_attack
from game.engine.rules.chain import resolve
from game.engine.rules.garbage import deliver
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.level import GarbagePlan
from game.engine.rules.lock import End
from game.engine.rules.rules import Rules
from game.engine.rules.steps import Clear
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.search.bot.registry import VERSUS_BOTS
from tests.support.boards import board, level, stack, tangled_rows
from tests.support.bots import play_in_real_time


def versus(*arguments, **fields):
    return Match(
        level(*arguments, mode="versus", goal={"kind": "outlast"}, **fields), 1, [Handling()] * 2
    )


def drop(match, player, *moves):
    for one in taps(*moves, Action.DROP):
        match.apply(player, *one)
    for _ in range(60):
        match.tick()


def test_the_attack_table_for_rows():
    def sent(clears, phase):
        return phase_attack(Clear(Board.empty(10, 20), 0, clears, phase), Rules())

    assert [sent(clears, 1) for clears in range(1, 7)] == [0, 1, 2, 4, 5, 6]
    assert [sent(1, phase) for phase in range(1, 6)] == [0, 2, 4, 6, 8]


def test_the_attack_table_for_colours_lets_a_chain_of_six_bury_a_well():
    def sent(cells, phase):
        return phase_attack(
            Clear(Board.empty(6, 12), (1 << cells) - 1, 1, phase), Rules(clear="groups")
        )

    assert [sent(4, phase) for phase in range(1, 8)] == [1, 4, 9, 16, 26, 38, 50]
    assert sent(8, 1) == 3
    assert sum(sent(4, phase) for phase in range(1, 7)) > 6 * 12


def test_garbage_cancels_first_then_waits_then_rises_with_a_gap():
    match = versus(["# # # #"], "X.XX " * 4, (4, 12), start_level=0, gravity="row")
    first, second = match.games
    first.waiting_garbage = 1
    drop(match, 0)
    assert (first.waiting_garbage, second.waiting_garbage) == (0, 3)
    drop(match, 1, Action.LEFT)
    garbage = stack(second.board).split()[-3:]
    assert (second.waiting_garbage, len(set(garbage)), garbage[0].count(".")) == (0, 1, 1)


def test_both_wells_get_the_same_pieces_and_one_loss_is_the_others_win():
    match = versus(size=(10, 4), start_level=0)
    assert match.games[0].play.hand.upcoming(30) == match.games[1].play.hand.upcoming(30)
    while not match.over:
        drop(match, 0)
    assert (match.winner, match.games[1].end) == (1, End(True, "outlasted"))


@pytest.mark.parametrize(
    ("gravity", "clear"), list(product(GRAVITIES, ["rows", "lines", "groups", "runs"]))
)
def test_garbage_never_clears_itself(gravity, clear):
    for seed, fall, entry in product(range(12), ["after-lock", "after-clear"], ["drop", "place"]):
        rules = Rules(gravity, fall, entry, clear, match=3)
        falling = replace(rules, fall="after-lock")
        random = Random(seed)
        width = random.randint(4, 8)
        rows = ["." * width] * 16 + tangled_rows(random, width, 4, "ABCDEF"[: seed % 7])
        well, rng = resolve(board(" ".join(rows)), falling).board, Rng(seed)
        for waiting in (1, 3, 2, 1):
            delivery = deliver(well, waiting, rules, GarbagePlan(), rng)
            assert delivery.amount == waiting
            assert delivery.board.inert.bit_count() > well.inert.bit_count()
            assert resolve(delivery.board, falling).clears == []
            well = delivery.board


@pytest.mark.parametrize("mode", ["versus", "pairs"])
@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "medium"), ("medium", "hard")])
def test_the_stronger_bot_wins(mode, weaker, stronger):
    match = Match(to_level(bundled_mode(mode)), 1, [Handling()] * 2)
    play_in_real_time(match, [VERSUS_BOTS[weaker], VERSUS_BOTS[stronger]], ticks=60 * 60 * 10)
    assert (match.over, match.winner) == (True, 1)
