from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.inputs import Action, taps
from game.engine.pieces.placement import Spot
from game.engine.play.play import Play
from game.engine.timing.game import Game
from game.search.movegen.placements import directions, landings
from game.search.movegen.routes import actions_of, route
from tests.support.boards import drawings, level


def placements(piece, filled, rules):
    by_state = enumerate(landings(piece, filled, rules))
    return [Spot(n, *at) for n, corners in by_state for at in piece.form.grid.points(corners)]


@st.composite
def situations(draw):
    shape = {
        "rows": draw(drawings(4, "#?")).split(),
        "kicks": draw(
            st.sampled_from(["auto", "auto", "srs", "none", {"0>R": [[5, 1], [-4, 2], [0, 0]]}])
        ),
        "turn": draw(st.sampled_from(["rotate"] * 4 + ["cycle", "none"])),
    }
    width, height = draw(st.integers(4, 9)), draw(st.integers(4, 9))
    random = draw(st.randoms(use_true_random=False))
    rows = [
        "".join(random.choice("X...") for _ in range(width))
        for _ in range(random.randint(0, height))
    ]
    rules = {
        "half_turn": draw(st.booleans()),
        "entry": draw(st.sampled_from(["drop"] * 4 + ["place"])),
    }
    return level([shape], " ".join(rows), (width, height), start_level=0, seed=1, **rules)


def landed(play):
    at = play.landing_row() * play.board.grid.stride + play.x
    return tuple((color, cells << at) for color, cells in play.piece.parts(play.state))


def by_trying_every_move(start):
    moves = [lambda p, d=d: p.turn(d) for d in directions(start.rules)]
    moves += [lambda p, s=s: p.move(*s) for s in ((1, 0), (-1, 0), (0, -1), (0, 1))]
    seen, waiting = {start.spot: start}, [start]
    while waiting:
        play = waiting.pop()
        for move in moves:
            move(after := play.copy())
            if after.spot not in seen:
                seen[after.spot] = after
                waiting.append(after)
    return {landed(play) for play in seen.values() if play.can_lock()}


@settings(max_examples=300)
@given(situations())
def test_the_generator_finds_exactly_what_a_player_can_reach_and_its_inputs_get_there(situation):
    play = Play(situation)
    if not play.piece:
        return
    found = []
    for target in placements(play.piece, play.board.filled, play.rules):
        game = Game(situation)
        legs = route(play.piece, play.board.filled, play.rules, play.spot, target)
        game.tick(taps(*actions_of(play.spot, legs)))
        found.append(landed(game.play))
        assert game.tick(taps(Action.DROP))[0].lock.cells == play.piece.form.cells(*target)
    assert sorted(found) == sorted(by_trying_every_move(play))


def test_a_t_is_spun_into_a_triple():
    play = Play(level(board="XX..... X...... X.XXXXX X..XXXX X.XXXXX", size=(7, 10), queue="T"))
    assert (1, 1, 0) in placements(play.piece, play.board.filled, play.rules)
