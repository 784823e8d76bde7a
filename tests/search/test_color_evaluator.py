"""The bot's short cuts under colour rules, each against the plain way."""

from random import Random

import pytest

from game.engine.board.grid import indices
from game.engine.inputs import Action, taps
from game.engine.pieces.placement import Spot
from game.engine.play.play import Play
from game.engine.rules.chain import resolve
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.lock import lock_piece
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.search.bot.bot import Bot
from game.search.bot.color_evaluator import ColorEvaluator
from game.search.bot.lanes import Lanes
from game.search.bot.lock_evaluator import LockEvaluator
from game.search.bot.position import Position
from game.search.bot.straight_drops import straight_drops
from game.search.bot.weights import WEIGHTS
from game.search.movegen.placements import landings
from game.search.movegen.routes import actions_of
from game.search.playtest import actions_for, play_out
from tests.support.boards import level

SHAPES = ["??", "? ? ?", "?. ??", "?.?", "??? ?.?", "?. .?", "?"]
LEGEND = {
    "=": {"wall": True},
    "A": {"anchored": True, "color": "purple"},
    "I": {"inert": True},
    "T": {"inert": True, "tough": True},
}


def any_colour_level(random, gravity):
    board = random.choice(["", "", "II.I.I", "..=... ......", ".A..I. ......", "T..T.."])
    return level(
        random.sample(SHAPES, 2),
        board,
        size=(6, 9),
        legend=LEGEND,
        gravity=gravity,
        clear=random.choice(["groups", "runs"]),
        match=random.randint(2, 5),
        diagonals=random.random() < 0.5,
        colors=random.randint(2, 4),
        entry=random.choice(["drop", "drop", "place"]),
        fall=random.choice(["after-lock", "after-lock", "after-clear"]),
        hidden_rows=random.randint(0, 1),
        flip=random.random() < 0.3,
        double_turn=random.random() < 0.3,
        goal={"kind": "clear-anchored" if "A" in board else "endless"},
    )


def positions(random, game, count=14):
    """Of a game that is played at random."""
    play = Play(game, random.randrange(99))
    while not play.end and (count := count - 1):
        if places := [
            (state, at)
            for state, corners in enumerate(landings(play.piece, play.solid, play.rules))
            for at in indices(corners)
        ]:
            yield play
            play = play.after_placing(*random.choice(places))


def glance_at(play):
    scales, position = LockEvaluator(play.level, WEIGHTS, 1), Position.of(play)
    glance = ColorEvaluator(play.level, scales.judge, play.level.dealt_shapes)
    glance.look_at(position.board, position.at_rest, position.in_hand[:1])
    return glance, scales, position


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_a_glance_agrees_with_a_lock_where_it_plays_chains_or_nothing_falls(gravity):
    random, compared, chains = Random(gravity), 0, 0
    for _ in range(20 if GRAVITIES[gravity].packs_columns else 4):
        game = any_colour_level(random, gravity)
        for play in positions(random, game):
            glance, scales, position = glance_at(play)
            board, reached = play.board, landings(play.piece, play.solid, play.rules)
            for one in glance.glimpses(glance.sifted(12), scales.climb, scales.for_matches):
                value, piece, state, at, _, filled = one
                twins = (n for n in range(len(reached)) if piece.parts(n) == piece.parts(state))
                assert any(reached[twin] >> at & 1 for twin in twins)
                lock = lock_piece(game, board, play.tally, piece, state, at, False)
                only_clears = lock.chain.steps == lock.chain.phases
                if not lock.end and (glance.plays_chains or only_clears):
                    assert filled == lock.chain.board.filled or board.tough
                    plain = scales.weigh_one(position, piece, state, at)
                    assert value == pytest.approx(plain.value) or (board.tough and lock.points)
                    compared, chains = compared + 1, chains + (len(lock.chain.clears) > 1)
    assert compared > 50
    assert chains or not GRAVITIES[gravity].packs_columns


def test_a_promised_chain_is_one_that_a_cell_sets_off():
    random, promised, possible = Random(1), 0, 0
    game = level("pairs", size=(6, 12), gravity="block", clear="groups", colors=3)
    for play in (one for _ in range(6) for one in positions(random, game, 30)):
        glance = glance_at(play)[0]
        _, piece, state, at, paint, filled = glance.glimpses(glance.sifted(1), 0, max)[0]
        board = resolve(play.board.with_piece(piece.parts(state), at), play.rules).board
        surface = (filled << board.grid.stride | board.grid.floor) & ~filled & board.grid.well
        probes = (board.with_piece([(c, 1 << at)]) for at in indices(surface) for c in board.colors)
        lengths = {0, *(len(resolve(probe, play.rules).clears) for probe in probes)}
        assert glance.promise(paint, filled) in lengths
        promised, possible = promised + glance.promise(paint, filled), possible + max(lengths)
    assert promised > 0.9 * possible > 100


def test_every_straight_drop_is_reached_by_its_keys():
    random, driven = Random(2), 0
    for _ in range(12):
        game = any_colour_level(random, "piece")
        for play in () if game.rules.hovers else positions(random, game, 6):
            drops = straight_drops(play.piece.form, play.rules, play.spot)
            shadow = glance_at(play)[1].judge.shadow(play.solid)
            for state, corners in enumerate(drops.landings(shadow) * drops.pass_over(play.solid)):
                for x, y in play.board.grid.points(corners):
                    ticking = Game(game)
                    ticking.play = play.copy()
                    legs = drops.route(play.solid, Spot(state, x, y))
                    for one in taps(*actions_of(play.spot, legs)):
                        ticking.apply(*one)
                    assert (*ticking.play.spot[:2], ticking.play.landing_row()) == (state, x, y)
                    driven += 1
    assert driven > 300


@pytest.mark.parametrize("most", [1, 99, 127, 128, 5000])
def test_lanes_find_what_sorting_does(most):
    random, lanes = Random(most), Lanes(most)
    for _ in range(40):
        numbers = [random.randint(0, most) for _ in range(40)]
        places, count = random.getrandbits(random.randint(1, 40)), random.randint(1, 12)
        whole = sum(number << lanes.bits * place for place, number in enumerate(numbers))
        found = lanes.largest(whole, places, count)
        assert len(set(found) & set(indices(places))) == len(found)
        wanted = sorted(numbers[place] for place in indices(places))[-count:]
        assert sorted(numbers[place] for place in found) == wanted


def test_skipping_a_chain_is_like_ticking_through_it():
    jewels = to_level(bundled_mode("jewels"))
    game, bot = Game(jewels), Bot(jewels)
    for _ in range(20):
        for one in taps(*actions_for(bot.plan(Position.of(game.play))), Action.DROP):
            game.apply(*one)
        ticked = game.copy()
        while ticked.step:
            ticked.tick()
        game.skip_chain()
        assert (game.ticks, game.clock, game.score) == (ticked.ticks, ticked.clock, ticked.score)
    assert game.rows > 5


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_the_bot_clears_under_any_colour_rules(gravity):
    random = Random(gravity)
    games = [play_out(any_colour_level(random, gravity), seed, 20) for seed in range(3)]
    assert sum(game.rows for game in games) > 8


def test_the_bot_survives_squeeze():
    assert play_out(to_level(bundled_mode("squeeze")), 0, 1000).end == "stopped"
