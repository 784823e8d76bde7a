"""The faster copy of the colour rules and its evaluator, each against the engine."""

from collections import Counter
from random import Random

import pytest

from game.engine.board.grid import indices
from game.engine.inputs import Action, taps
from game.engine.pieces.placement import Spot
from game.engine.play.play import Play
from game.engine.rules.chain import resolve
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.lock import lock_piece
from game.engine.rules.steps import Fall
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.search.accelerators.colors import can_paint
from game.search.accelerators.colors.painted_board import PaintedBoard
from game.search.accelerators.colors.straight_drops import straight_drops
from game.search.bot.evaluators.color_placement import ColorEvaluator
from game.search.bot.evaluators.lanes import Lanes
from game.search.bot.evaluators.placement import PLAIN, Strategy
from game.search.bot.evaluators.shortlist import Shortlist
from game.search.bot.interface import Position
from game.search.bot.registry import BOTS
from game.search.movegen.placements import landings
from game.search.movegen.routes import actions_of
from game.search.playtest import play_out
from tests.support.boards import level

SHAPES = ["??", "? ? ?", "?. ??", "?.?", "??? ?.?", "?. .?", "?"]
LEGEND = {
    "=": {"wall": True},
    "A": {"anchored": True, "color": "purple"},
    "I": {"inert": True},
    "T": {"inert": True, "tough": True},
}
BOARDS = ["", "", "II.I.I", "..=... ......", ".A..I. ......", "T..T..", ".T..T. IT.TI."]
BOARDS += ["I...I. I...I. I...I. I...I. I...I. I...I. II..I. II..I."]
GOALS = [{"kind": "endless"}, {"kind": "clear-board"}, {"kind": "chain", "count": 3}]


def any_colour_level(random, gravity):
    board = random.choice(BOARDS)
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
        overflow=random.choice(["keep", "vanish"]),
        flip=random.random() < 0.3,
        double_turn=random.random() < 0.3,
        goal={"kind": "clear-anchored"} if "A" in board else random.choice(GOALS),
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


def painted(play):
    return PaintedBoard(play.rules, play.board, Position.of(play).in_hand)


def laid_everywhere(play, board):
    """With the engine's lock for each. The placements are checked on the way."""
    found = Shortlist(play.level, play.rules).best(board, 20 if play.hovers else 1000)
    for piece, start in Position.of(play).in_hand.items():
        by_state = landings(piece, play.solid, play.rules, start)
        reached = {(piece.parts(n), at) for n, one in enumerate(by_state) for at in indices(one)}
        own = [(piece.parts(state), at) for one, state, at, _ in found if one is piece]
        assert len(own) == len(set(own) & reached)
    for piece, state, at, added in found:
        yield added, lock_piece(play.level, play.board, play.tally, piece, state, at, False)


def falls(lock):
    return any(isinstance(step, Fall) for step in lock.chain.steps)


def colours_in(planes, paint):
    return sorted(filter(None, (paint >> start & planes.whole for start in planes.starts)))


def test_a_lock_on_paint_is_the_engines_where_it_plays_chains_or_nothing_falls():
    random, met = Random(0), Counter()
    for gravity in [*GRAVITIES, *["block"] * 4] * 5:
        game = any_colour_level(random, gravity)
        assert can_paint(game, 0)
        for play in positions(random, game):
            board, before = painted(play), play.board
            for added, lock in laid_everywhere(play, board):
                if falls(lock) and not board.plays_chains:
                    continue
                ours, (after, _, clears, *_) = (
                    board.lock(board.paint, before.filled, added),
                    lock.chain,
                )
                live = (cells & ~after.inert for cells in after.colors.values())
                assert (ours.filled, ours.clears) == (after.filled, sum(clears))
                assert ours.phases == len(clears)
                assert colours_in(board.planes, ours.paint) == sorted(filter(None, live))
                met[gravity] += 1
                met["chain"] += len(clears) > 1
                met["cracked"] += any(phase.cracked for phase in lock.chain.phases)
                met["shattered"] += any(one.cells & before.tough for one in lock.chain.phases)
                met["vanished"] += game.rules.loses_overflow and lock.cells > before.grid.well
                met["ended"] += bool(lock.end)
    assert min(met.values()) >= 10, met


def test_an_estimate_is_the_value_of_the_engines_lock():
    random, compared = Random(3), 0
    for gravity in [*GRAVITIES, *["block"] * 4] * 2:
        game = any_colour_level(random, gravity)
        evaluator = ColorEvaluator(game, 0, 3)
        for play in positions(random, game):
            board, strategy = painted(play), Strategy(waits_for_chain=random.random() < 0.5)
            for one in evaluator.estimates(board, strategy, 8):
                lock = lock_piece(
                    game, play.board, play.tally, one.piece, one.state, one.corner, False
                )
                # A win or a loss has a value of its own, which no estimate claims to know.
                if not lock.end and (board.plays_chains or not falls(lock)):
                    assert (
                        one.value
                        == evaluator.by_lock.of_one(Position.of(play), strategy, one).value
                    )
                    compared += 1
    assert compared > 500


def test_a_promised_chain_is_one_that_a_cell_sets_off():
    random, promised, possible = Random(1), 0, 0
    game = level("pairs", size=(6, 12), gravity="block", clear="groups", colors=3)
    evaluator = ColorEvaluator(game, 0, 1)
    for play in (one for _ in range(6) for one in positions(random, game, 30)):
        [best] = evaluator.estimates(painted(play), PLAIN, 1)
        placed = play.board.with_piece(best.piece.parts(best.state), best.corner)
        board, filled = resolve(placed, play.rules).board, best.filled
        surface = (filled << board.grid.stride | board.grid.floor) & ~filled & board.grid.well
        probes = (board.with_piece([(c, 1 << at)]) for at in indices(surface) for c in board.colors)
        lengths = {0, *(len(resolve(probe, play.rules).clears) for probe in probes)}
        promise = evaluator.promise(painted(play), best)
        assert promise in lengths
        promised, possible = promised + promise, possible + max(lengths)
    assert promised > 0.9 * possible > 100


def test_every_straight_drop_is_reached_by_its_keys():
    random, driven = Random(2), 0
    for _ in range(12):
        game = any_colour_level(random, "piece")
        for play in () if game.rules.hovers else positions(random, game, 6):
            drops = straight_drops(play.piece.form, play.rules, play.spot)
            shadow = play.board.grid.at_or_under(play.solid)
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
    game, bot = Game(jewels), BOTS["quick"].new_bot(jewels)
    for _ in range(20):
        for one in taps(*bot.plan(Position.of(game.play)).actions, Action.DROP):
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
