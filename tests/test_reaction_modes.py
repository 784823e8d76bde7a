"""The idea of each bundled mode that is made of reactions, under that mode's own rules."""

from random import Random

import pytest

from editor.model.templates import with_own_shapes
from game.engine.board.grid import grid_of
from game.engine.board.specials import by_name
from game.engine.pieces.kicks import CLOCKWISE
from game.engine.play.stages import play_of
from game.engine.rng import Rng
from game.engine.rules.chain import resolve
from game.engine.rules.reactions.reaction import LockTime
from game.engine.rules.scoring import points_alone
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.documents import bundled_mode, problems_of
from game.formats.families import families
from game.formats.model import bundled
from game.formats.model.board import CellKind, to_board
from game.search.playtest import play_out

RED, GREEN, BLUE = "#e05252", "#6cc551", "#52b0e0"
PLAIN = {"r": (RED, ""), "g": (GREEN, ""), "b": (BLUE, "")}


def mode(name):
    return to_level(bundled_mode(name))


class Table:
    """Boards as text under a mode's rules. Each character stands for a colour and a special."""

    def __init__(self, name, **cells):
        self.rules, self.cells = mode(name).parts[0].rules, PLAIN | cells

    def chain(self, text, lock=1, seconds=0):
        rows, specials = text.split(), by_name(self.rules.specials)
        legend = {
            char: CellKind(color=color, special=special, bond="none")
            for char, (color, special) in self.cells.items()
        }
        grid = grid_of(len(rows[0]), len(rows))
        board = to_board(rows, legend | {"=": CellKind(wall=True)}, grid, specials=specials)
        return resolve(board, self.rules, moment=LockTime(lock, seconds * TICKS_PER_SECOND))

    def after(self, text, **moment):
        board = self.chain(text, **moment).board
        grid, chars = board.grid, dict.fromkeys(board.grid.points(board.walls), "=")
        chars |= dict.fromkeys(grid.points(board.filled), "?")
        for char, (color, special) in self.cells.items():
            cells = board.colors.get(color, 0) & board.cells_of((special or "none",))
            chars |= dict.fromkeys(grid.points(cells), char)
        rows = reversed(range(grid.top(board.solid)))
        return " ".join("".join(chars.get((x, y), ".") for x in range(grid.width)) for y in rows)

    def points(self, text, **moment):
        chain = self.chain(text, **moment)
        return chain.reaction_points + max(points_alone(chain, self.rules), default=0)


def test_a_full_row_sets_off_its_bomb_and_that_the_next():
    keg = Table("powder-keg", B=(RED, "bomb"))
    assert keg.after("Bggggggg. rrrrrrrr.") == "Bggggggg. rrrrrrrr."
    assert keg.after("rrrrrrrr. Bgggggggg") == "...rrrrr."
    assert keg.after("rrBrrrrr. Bgggggggg") == ".....rrr."


GEMS = {"R": (RED, "spark"), "B": (BLUE, "spark"), "P": (GREEN, "prism")}


@pytest.mark.parametrize("name", ["geode", "geode-duel"])
def test_only_a_spark_of_their_colour_or_a_prism_clears_gems(name):
    geode = Table(name, **GEMS)
    assert geode.after("B... rrrg rrrg") == "B... rrrg rrrg"
    assert geode.after("R... rrbg rrbr") == "..bg ..br"
    assert geode.after("P... rgbr") == ".gb."
    assert geode.after("P.br") == "..br"


def test_a_chain_of_gems_is_worth_more_than_its_links_apart():
    geode = Table("geode", **GEMS)
    chain, apart = "B...... rR..... rr..... bbbb..g", ("rR... rr..g", "B.... bbbbg")
    assert geode.after(chain) == "......g"
    assert geode.points(chain) > 2 * sum(map(geode.points, apart))


def test_an_opponents_counters_thaw_into_gems_after_four_pieces():
    play = play_of(mode("geode-duel"))
    play.take_garbage(6, Rng(0))
    assert play.board.cells_of(("counter 4",)).bit_count() == 6
    duel = Table(
        "geode-duel", **GEMS, **{c: (BLUE, f"counter {n}") for n, c in enumerate("wxyz", 1)}
    )
    assert duel.after("wxyz") == "bwxy"
    assert duel.after("Bz.g") == "By.g"
    assert duel.after("Rrzz") == "...y"


def test_squares_light_up_and_wait_for_the_beat():
    beat = Table("downbeat", R=(RED, "lit"))
    assert beat.after("b... rrrb rrrg", seconds=5) == "b... RRRb RRRg"
    assert beat.after("g... rrrb rrrg", seconds=6) == "...b g..g"
    assert beat.points("rrrr rrrr b...", seconds=6) > 2 * beat.points("rr.. rr.b", seconds=6)


def test_sand_runs_into_a_heap_and_clears_from_wall_to_wall():
    dunes = Table("dunes")
    heap = dunes.after(" ".join(["......rr......"] * 6)).split()
    heights = [sum(row[x] == "r" for row in heap) for x in range(14)]
    assert sum(heights) == 12
    assert max(heights) > 1
    assert all(abs(heights[x] - heights[x + 1]) <= 1 for x in range(13))
    assert dunes.after("rrrb rrrb") == "rrrb rrrb"
    assert dunes.after(".rr. .rr. bbgg") == "bbgg"


def test_numbers_merge_down_and_left_and_larger_ones_score_more():
    colors = {"2": "#8fb8de", "4": "#5fc9b5", "8": "#8fd05c"}
    numbers = Table("double-up", **{n: (color, n) for n, color in colors.items()})
    assert numbers.after("2... 2.44") == "4.8."
    assert numbers.after(".2.. 42..") == "8..."
    assert numbers.after("2... 22..") == "42.."
    assert (numbers.points("22.."), numbers.points("44..")) == (4, 8)


def test_every_number_has_a_double_and_the_last_pair_pays_out():
    names = [special.name for special in mode("double-up").parts[0].rules.specials]
    for number, name in enumerate(names):
        chain = Table("double-up", N=(RED, name)).chain("NN..")
        assert [special.name for special in chain.board.specials] == names[number + 1 :][:1]
        assert chain.reaction_points == 4 << number


def test_ice_thaws_by_steps_and_only_the_right_key_opens_a_lock():
    kinds = {"i": "ice", "I": "thick ice", "k": "key", "L": "lock"}
    vault = Table("cold-vault", M=(RED, "lock"), **{c: (BLUE, name) for c, name in kinds.items()})
    assert vault.after("rrrr iILM") == "biLM"
    assert vault.after("bbbk. LMgML") == ".MgM."


def test_moss_creeps_on_its_beat_and_the_egg_cracks_once_a_piece():
    shell = {"E": "egg", "C": "cracked egg", "X": "broken egg"}
    cells = {char: ("#f4ead2", name) for char, name in shell.items()}
    nest = Table("nest-egg", m=("#5da843", "moss"), **cells)
    assert nest.after(".mr.E", lock=3) == ".mr.E"
    assert nest.after(".mr.E", lock=4) == "mmm.E"
    assert nest.after("mrrr.E") == ".....E"
    assert nest.after("m.rrrE") == "m....C"
    assert nest.after(".mEm") in (".mC.", "..Cm")
    assert nest.after("..mC") == "...X"


def test_the_egg_is_lost_if_nothing_stops_the_moss():
    play = play_of(mode("nest-egg").stages[2].level)
    while not play.end:
        while play.move(1):
            pass
        play.hard_drop()
        play.board = play.board.without(play.board.cells_of(("none",)))
        play.solid = play.board.solid
    assert play.end.reason == "failed"


OGRE = {
    "o": ("#3f7d62", ""),
    "w": ("#3f7d62", "wound"),
    "H": ("#f2606c", "heart"),
    "S": ("#5f88f5", "shield"),
    "T": ("#2b2233", "fangs"),
    "R": ("#9a8f84", "rock in 2"),
    "Q": ("#9a8f84", "rock in 1"),
    "x": ("#9a8f84", ""),
}


def test_a_full_row_strikes_the_ogre_at_that_height():
    ogre = Table("ogre", **OGRE)
    assert ogre.after("rr.oHo rrroHo") == "...oHo rr.owo"
    assert ogre.after("rrroSo rrrowo") == "...oHo ...owo"


def test_the_ogres_rock_hangs_for_two_pieces_and_then_falls():
    ogre = Table("ogre", **OGRE)
    assert ogre.after(".......oT .......==", lock=4) == ".......oT .......=="
    assert ogre.after(".......oT .......==", lock=5) == ".....R.oT .......=="
    assert ogre.after(".R.= ...=") == ".Q.= ...="
    assert ogre.after(".Q.= ...=") == "...= .x.="


@pytest.mark.parametrize("name", ["cold-vault", "nest-egg", "ogre"])
def test_the_bot_wins_every_stage(name):
    assert any(play_out(mode(name), seed, 250).end == "won" for seed in range(3))


@pytest.mark.parametrize("name", ["powder-keg", "geode", "downbeat", "dunes", "double-up"])
def test_the_bot_scores_within_twenty_pieces(name):
    assert play_out(mode(name), 0, 20).score > 0


@pytest.mark.parametrize("name", families()["reactions"].modes)
def test_careless_play_loses_and_every_chain_comes_to_rest(name):
    level, random = mode(name), Random(0)
    play, reach = play_of(level.parts[-1]), level.board.grid.width // 2
    for _ in range(200):
        if play.end:
            break
        for _ in range(random.randrange(4)):
            play.turn(CLOCKWISE)
        side = random.choice((-1, 1))
        for _ in range(random.randint(0, reach)):
            play.move(side)
        assert not play.hard_drop().chain.is_restless
    assert play.end
    assert not play.end.won


def test_own_shapes_can_spin_in_a_mode_that_goes_by_corners():
    made = with_own_shapes(bundled_mode("duel"), bundled.shape_set("trios"))
    assert (made.rules.spin, problems_of(made)) == ("both", [])
