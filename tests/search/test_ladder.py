from functools import cache
from itertools import pairwise

import pytest

from game.engine.match import Match
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.search.bot.interface import Position
from game.search.bot.lookahead_bot import LookaheadBot
from game.search.bot.registry import VERSUS_BOTS
from game.session.bot_seat import BotSeat
from tests.support.boards import level
from tests.support.bots import Seat
from tests.support.desktop import wait_for
from tests.support.sparring import Bout, spar

MASTER, EXPERT, HARD = VERSUS_BOTS["master"], VERSUS_BOTS["expert"], VERSUS_BOTS["hard"]
BRISK = HARD._replace(pace=2)
VERSUS = {"mode": "versus", "goal": {"kind": "outlast"}}
MODERN = {"gravity": "row", "attack": "modern", **VERSUS}


@cache
def mode(name):
    return to_level(bundled_mode(name))


@cache
def master_in_duel():
    return spar(mode("duel"), MASTER, 1, 15)


def test_each_bot_sends_clearly_more_than_the_one_below():
    def rate(*bouts):
        return sum(bout.sent for bout in bouts) / sum(bout.match.ticks for bout in bouts)

    # A weak bot's attacks are few and far between, so one game says little.
    *weak, expert, _ = VERSUS_BOTS.values()
    rates = [rate(*(spar(mode("duel"), s, seed, 6 * s.pace) for seed in (1, 2, 3))) for s in weak]
    rates += [rate(spar(mode("duel"), expert, 1, 30)), rate(master_in_duel())]
    assert len(rates) >= 5
    assert all(1.3 < upper / below < 3.5 for below, upper in pairwise(rates))


def test_each_bot_has_its_own_description():
    assert len({skill.about for skill in VERSUS_BOTS.values()} - {""}) == len(VERSUS_BOTS)


def test_the_strongest_sends_100_rows_a_minute_by_spins_back_to_back():
    bout = master_in_duel()
    assert bout.sent * 4 >= 100
    assert sum(lock.is_spin and lock.tally.streak > 1 for lock in bout.clears) >= 4  # Of 6 Ts.


def test_no_hand_is_quicker_than_three_pieces_a_second():
    ticks = spar(mode("duel"), VERSUS_BOTS["novice"]._replace(pace=0), 1, 10).lock_ticks
    assert min(later - earlier for earlier, later in pairwise(ticks)) * 3 == TICKS_PER_SECOND


def test_the_strongest_builds_a_chain_of_eight():
    assert max(spar(mode("pairs"), MASTER, 1, 12).chains) >= 8


def test_a_strong_bot_digs_out_garbage():
    bout = Bout(match := Match(mode("duel"), 1))
    seat, game = Seat(match, EXPERT), match.games[0]
    game.threaten(10)
    deepest = 0
    while len(bout.locks) < 50 and not match.over:
        bout.tick(seat)
        deepest = max(deepest, game.board.inert.bit_count())
    assert (match.over, deepest >= 54, game.board.inert) == (False, True, 0)
    assert any(lock.tally.combo > 1 for lock in bout.clears)


def test_a_bot_plays_for_what_the_table_pays():
    def bout(**table):
        return spar(level(**MODERN | {"attack": table}), BRISK, 1, 30)

    by_spins, by_fours = bout(spins=[3, 6]), bout(clears=[0, 0, 0, 8])
    assert sum(lock.is_spin for lock in by_spins.clears) >= 10
    assert sum(lock.chain.clears == [4] for lock in by_fours.clears) >= 4


def test_a_bot_spins_shapes_that_it_has_never_seen():
    shapes = ["##. .## ..#", "#.# ###", "## #.", "###"]
    bout = spar(level(shapes, size=(8, 18), **MODERN), BRISK, 1, 25)
    assert not bout.match.over
    assert sum(lock.is_spin for lock in bout.clears) >= 8


@pytest.mark.parametrize(
    "game",
    [
        mode("versus"),
        level("pairs", size=(6, 13), clear="groups", gravity="sticky", **VERSUS),
        level("pairs", size=(6, 13), clear="runs", match=3, gravity="block", **VERSUS),
        level("pairs", "==....", size=(6, 13), clear="groups", gravity="block", **VERSUS),
    ],
    ids=["rows", "bodies", "runs", "walls"],
)
def test_a_bot_builds_chains_under_other_rules(game):
    bout = spar(game, BRISK, 1, 25)
    assert (bout.match.over, max(bout.chains) >= 3) == (False, True)


@pytest.mark.parametrize(
    "rules",
    [
        {"previews": 0, "hold": False},
        {"tray": 3, "hold": False},
        {"start_level": 20},
        {"size": (4, 20)},
        {"size": (10, 8)},
        {"entry": "place", "size": (8, 8), "gravity": "none", "clear": "lines"},
        {"goal": {"kind": "rows", "count": 100}},
    ],
    ids=lambda rules: next(iter(rules)),
)
def test_a_bot_survives_and_clears_under_odd_rules(rules):
    bout = spar(level(**MODERN | rules), BRISK, 1, 20)
    assert (bout.match.over, bout.match.games[0].rows >= 6) == (False, True)


@pytest.mark.parametrize("name", ["duel", "pairs"])
def test_thinking_ahead_changes_no_move(name):
    class PonderingBot(LookaheadBot):
        def plan(self, position):
            plan = super().plan(position)
            self.ponder()
            return plan

    plain, pondering = (
        spar(mode(name), skill, 2, 15, garbage_a_minute=30).match.logs
        for skill in (BRISK, BRISK._replace(bot=PonderingBot))
    )
    assert pondering == plain


def test_a_bot_plans_alike_whatever_game_it_played_before():
    first, second = (Position.of(Match(mode("duel"), seed).games[0].play) for seed in (1, 2))
    used = EXPERT.new_bot(mode("duel"))
    used.plan(first)
    assert used.plan(second) == EXPERT.new_bot(mode("duel")).plan(second)


def test_a_seat_takes_over_a_game_in_progress_and_an_earlier_state_of_it():
    earlier = spar(mode("duel"), VERSUS_BOTS["easy"], 1, 21).match
    pieces, warnings = earlier.games[0].play.tally.pieces, []
    seat = BotSeat(earlier.level, HARD, 0, warnings.append)

    def has_played_on(match):
        for _ in range(10):
            seat.tick()
            match.tick()
        return match.games[0].play.tally.pieces >= pieces + 5

    try:
        for match in (earlier.copy(), earlier.copy()):
            seat.sit(match, 0)
            wait_for(lambda match=match: has_played_on(match), "the bot's moves")
            taken_over = [one for tick, one in match.logs[0] if tick >= earlier.ticks]
            assert (match.over, warnings, len(taken_over) >= 10) == (False, [], True)
    finally:
        seat.close()
