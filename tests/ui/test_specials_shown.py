"""What a player sees and hears of specials and reactions."""

from itertools import combinations, pairwise
from random import Random
from string import ascii_letters

import pytest

from game.engine.board.board import Board
from game.engine.board.specials import Special
from game.engine.inputs import Action
from game.engine.play.play import Play
from game.engine.rules.chain import resolve
from game.engine.rules.steps import Reacted
from game.engine.timing.game import Game
from game.formats.model.specials import ICONS
from game.render import symbols
from game.render.alterations import Shift, alterations_of, gathered, waves_of
from game.render.ghost import ghost_of
from game.render.layers import animation_of
from game.render.outlines import outlines, piece_picture, special_picture
from game.render.sheet import Sheet
from game.render.signs import signs_of
from game.text.special_key import key_entries
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.quads import ATLAS_SIZE, Atlas
from game.ui.views.beats import Beats
from game.ui.views.cells import draw_special
from game.ui.views.danger import is_crowded
from tests.benchmarks.scenes import SLIDE
from tests.support.boards import level, level_doc
from tests.support.stage import NO_EFFECTS, Stage

RED = "#e05252"
BOMB = {"name": "bomb", "note": "It blasts its column."}
BLAST = {
    "name": "Blast",
    "when": "clear",
    "find": ["?", "?", "B"],
    "make": ["x", "x", "x"],
    "tests": {"B": {"special": "bomb", "clearing": True}},
    "say": "Boom!",
    "points": 500,
}
NUMBERS = [{"name": "2", "next": "4"}, {"name": "4", "next": "8"}, {"name": "8"}]
AGE = {"when": "turn", "find": ["N"], "make": ["+"], "tests": {"N": {"special": ["2", "4"]}}}
LEGEND = {char: {"color": RED, "special": name} for char, name in (("b", "bomb"), ("2", "2"))}


def with_specials(make, rows, *reactions, specials=(BOMB,), size=(4, 8), **fields):
    legend = {char: kind for char, kind in LEGEND.items() if char in rows}
    fields = {"start_level": 0, "gravity": "row"} | fields
    rules = {"specials": list(specials), "reactions": list(reactions)}
    return make([{"rows": ["#"], "color": RED}], rows, size, legend, **rules, **fields)


def steps_of(*arguments, **fields):
    one = with_specials(level, *arguments, **fields)
    return resolve(one.board, one.rules).steps


def on_top(user):
    user.app.build()
    return [text for text, *_ in user.app.ui.p.written]


def tile(symbol, size, color=RED):
    sheet = Sheet(size, size)
    sheet.cells(special_picture(Special("a", symbol=symbol), color), "piece", 0, size, size)
    return sheet.image.convert("L").tobytes()


@pytest.mark.parametrize("color", [RED, "#ffffff", "#000000"])
@pytest.mark.parametrize("size", [12, 22])
def test_symbols_differ_without_colour(size, color):
    pictures = {one: tile(one, size, color) for one in (*ICONS, "2", "2048", "Ж", ("#.", ".#"))}
    for one, other in combinations(pictures, 2):
        pairs = zip(pictures[one], pictures[other], strict=True)
        assert sum(abs(a - b) > 40 for a, b in pairs) >= size // 3, (one, other)


@pytest.mark.parametrize("symbol", [" ", "\u200b", "WWWW", ("",), ("#" * 16,), ("#",) * 16])
def test_any_symbol_can_be_drawn_at_any_size(symbol):
    for size in (1, 5, 6, 13, 96):
        assert symbols.symbol_stamp(symbol, size, size > 12, False).size == (size, size)


def test_the_most_symbols_in_the_largest_cells_take_a_small_part_of_the_atlas():
    p, random = Painter(Atlas(lambda pixels, region: None)), Random(0)
    for _ in range(32):
        rows = tuple("".join(random.choices("#.", k=16)) for _ in range(16))
        for side in (300, 900):
            draw_special(p, Special("a", symbol=rows), Box(0, 0, side, side))
    assert sum(w * h for _, _, w, h in p.atlas.regions.values()) < ATLAS_SIZE**2 / 10


def test_only_a_flag_of_the_cell_itself_is_marked_on_a_special():
    def signs(board):
        board = board.with_special(1, Special("ice", inert=True, symbol="ice"))
        return len(signs_of(board, outlines(board, "piece"), 24))

    cell = Board.empty(1, 1).painted({RED: 1})
    assert (signs(cell), signs(cell._replace(inert=1))) == (1, 2)


def test_a_piece_and_its_ghost_carry_their_special():
    play = Play(with_specials(level, "", sprinkle=[{"special": "bomb", "every": 1}]))
    for picture in (piece_picture(play.piece, 0), ghost_of(play)):
        assert picture.cells_of(["bomb"]) == picture.filled != 0


def test_a_blast_spreads_from_bomb_to_bomb():
    cause, clear = steps_of("X... X... b... X... bXXX", BLAST)[:2]
    assert [clear.board.grid.top(wave) for wave in waves_of(clear, cause)] == [1, 2, 3, 4, 5]


def test_a_cell_that_is_removed_and_made_again_slides():
    step = steps_of("S... S...", SLIDE, gravity="block", clear="none")[0]
    what = alterations_of(step)
    assert what.moves == [Shift(step.board.grid.bit(0, 1), 1, -1)]
    assert not (what.made or what.removed or what.changed)


@pytest.mark.parametrize("way", [".", "x"])
def test_a_number_merges_whether_it_is_removed_or_cleared(way):
    merge = {"when": "rest", "find": ["NN"], "make": [f"+{way}"], "tests": {"N": {"special": "2"}}}
    step, *later = steps_of("22..", merge, specials=NUMBERS)
    merges = gathered(later[0], step) if way == "x" else alterations_of(step).merges
    assert merges == [Shift(0b10, -1, 0)]


def shown(step, layers):
    sheet = Sheet(40, 80)
    for cells, right, up, style, opacity, own, scale in layers:
        left, floor = right * 10, 80 - up * 10
        sheet.cells(own or step.board, "block", left, floor, 10, cells, style, opacity, 0, scale)
    return sheet.image


def test_a_pass_ends_as_the_board_that_it_leaves():
    grow = {"when": "lock", "find": [".", "B"], "make": ["n", "+"]}
    grow |= {"tests": {"B": {"special": "bomb"}}, "changes": {"n": {"new": True, "color": RED}}}
    passes = steps_of("S... S.b.", grow, SLIDE, gravity="block", clear="none")
    passes = [step for step in passes if isinstance(step, Reacted)]
    assert len(passes) > 1
    for step in passes:
        after = Sheet(40, 80)
        after.cells(step.after, "block", 0, 80, 10)
        assert shown(step, animation_of(step)(1, 1)) == after.image
        assert shown(step, animation_of(step)(0.5, 1)) != after.image


def test_a_reaction_is_called_out_with_its_points_and_heard(user):
    stage = Stage(user, with_specials(level, "X..X b.XX", BLAST))
    stage.press("drop")
    stage.run(5)
    assert user.sees("Boom! +510")
    assert stage.heard == ["lock", "clear-1", "blast"]


def test_cells_that_only_a_reaction_clears_are_not_called_a_row(user):
    drill = BLAST | {"when": "lock", "tests": {"B": {"special": "bomb"}}, "say": ""}
    stage = Stage(user, with_specials(level, "X... b...", drill))
    stage.press("drop")
    stage.run(5)
    assert (user.sees("2 cells"), user.sees("Single")) == (True, False)


def test_with_effects_off_a_blast_has_no_words_rings_or_flashes(user):
    def effects():
        stage, p = Stage(user, with_specials(level, "X... b.XX", BLAST)), user.app.ui.p
        stage.press("drop")
        stage.run(8)
        p.forget()
        user.app.build()
        has_flash = any(key[0] == "flash" for key in p.atlas.regions)
        return "Boom!" in p.texts, has_flash, any(batch.clip for batch in p.batches)

    assert all(effects())
    user.app.library.settings.set(effects=NO_EFFECTS)
    assert not any(effects())


def test_sand_hisses_only_so_often(user):
    rows = " ".join(["S" + "." * 11] * 20)
    rules = {"gravity": "block", "clear": "none", "size": (12, 24)}
    stage, ticks = Stage(user, with_specials(level, rows, SLIDE, **rules)), 0
    stage.press("drop")
    while stage.game.step:
        stage.run(1)
        ticks += 1
    assert 1 <= stage.heard.count("hiss") <= 1 + ticks // 12


def test_a_restless_chain_neither_rattles_nor_flickers(user):
    spring = {"when": "rest", "find": [".", "B"], "make": ["n", "?"], "say": "More"}
    spring |= {"tests": {"B": {"special": "bomb"}}, "changes": {"n": {"new": True, "color": RED}}}
    burn = spring | {"find": ["#", "B"], "make": ["x", "?"], "changes": {}, "points": 1}
    stage = Stage(user, with_specials(level, "b" + "." * 19, spring, burn, size=(20, 40)))
    stage.press("drop")
    boards = []
    while stage.game.step:
        stage.run(1)
        boards.append(stage.well.reactions.still)
        user.app.build()
    assert stage.game.play.tally.rows > 300
    assert len(stage.heard) < 60
    assert sum(a is not b for a, b in pairwise(boards)) <= 6


def test_a_ladder_of_numbers_shares_a_line_and_sand_has_one():
    notes = ("Two make a 4.", "Two make an 8.", "It is the last.")
    specials = [one | {"note": note} for one, note in zip(NUMBERS, notes, strict=True)]
    entries = key_entries(with_specials(level, "2...", SLIDE, AGE, specials=specials))
    assert [entry[:2] for entry in entries] == [
        ("2, 4", "Two make a 4. And so on."),
        ("8", "It is the last."),
        ("Slide", "Cells slide down into empty places."),
    ]


def test_the_game_waits_on_its_key_which_the_pause_repeats(user):
    user.app.play(with_specials(level_doc, "b...", BLAST, start_level=1))
    game = user.app.screens[-2].session.game
    user.wait(0.2)
    assert (user.sees("Bomb It blasts its column."), game.ticks) == (True, 0)
    user.keys("Enter")
    user.wait(0.1)
    assert game.ticks > 0
    user.keys("R")
    assert user.screen_name == "GridScreen"
    user.keys("Esc")
    assert user.screen_name == "Pause"
    assert BOMB["note"] in on_top(user)


def test_esc_on_the_key_leaves_the_game(user):
    before = user.screen
    user.app.play(with_specials(level_doc, "b...", BLAST))
    user.keys("Esc")
    assert user.screen is before


def test_a_stage_on_a_new_board_tells_only_its_new_specials(user):
    first = {"goal": {"kind": "height", "count": 1}}
    legend = LEGEND | {"2": {"color": RED, "special": "egg"}}
    second = {"board": {"rows": ["b2.."], "legend": legend}, "rules": {"specials": [BOMB, "egg"]}}
    user.app.play(with_specials(level_doc, "b...", BLAST, stages=[first, second]))
    assert not user.sees("Egg")
    user.keys("Enter", "Space")
    user.wait(1.2)
    written = on_top(user)
    assert ("New in this stage" in written, "Egg" in written, "Bomb" in written) == (1, 1, 0)


def test_the_last_of_the_most_specials_can_be_reached(user):
    specials = [
        {"name": f"kind {a}{b}", "note": f"Note {a}{b}."} for a in "abcd" for b in "stuvwxyz"
    ]
    legend = {
        char: {"color": RED, "special": one["name"]}
        for char, one in zip(ascii_letters, specials, strict=False)
    }
    user.app.play(level_doc(["#"], "".join(legend) + ".", (33, 4), legend, specials=specials))
    user.click("key")
    user.keys("End")
    assert "Note dz." in on_top(user)


def test_a_loss_is_told_beforehand_and_named_afterwards(user):
    fail = [{"kind": "rows", "count": 9}, {"kind": "cells", "special": "bomb", "count": 1}]
    user.start(with_specials(level_doc, "b.XX", fail=fail))
    assert user.sees("You lose if")
    user.keys("Space")
    user.wait(1.5)
    assert user.sees("any “bomb” is cleared.")


def test_hits_are_counted_once_they_have_been_shown(user):
    goal = {"kind": "set-off", "reaction": "Blast", "count": 3}
    user.start(with_specials(level_doc, "X... b.XX", BLAST, goal=goal))
    user.keys("Space")
    assert user.sees("BLAST 0 / 3")
    user.wait(0.6)
    assert user.sees("BLAST 1 / 3")


@pytest.mark.parametrize("beat", [{"every": 3}, {"every_seconds": 1}])
def test_a_beat_is_due_just_when_the_next_lock_sets_it_off(beat):
    sweep = {"name": "Sweep", "when": "turn", "find": ["#"], "make": ["x"]} | beat
    game, seen = Game(with_specials(level, "", sweep)), set()
    for _ in range(8):
        for _ in range(23):
            game.tick()
        [shown], rows = Beats(game).shown, game.rows
        game.tick([(Action.DROP, True), (Action.DROP, False)])
        game.skip_chain()
        assert shown.is_due == (game.rows > rows)
        seen.add(shown.is_due)
    assert seen == {True, False}


@pytest.mark.parametrize(("column", "warns"), [("X...", False), (".X..", True)])
def test_the_warning_goes_by_the_marked_entry(column, warns):
    rows = " ".join([column] * 7)
    assert is_crowded(Game(with_specials(level, rows, entry_at=[1, 0]))) == warns


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ({"drop_key": "land"}, "Land, without locking", "Drop (hard drop)"),
        (
            {"drop_key": "none", "down_locks": True},
            "Lower (soft drop), and lock",
            "Drop (hard drop)",
        ),
        ({"drop_key": "none", "start_level": 0}, "Drop (hard drop)", "no hard drop"),
    ],
)
def test_the_help_follows_the_drop_keys(user, rules, said, unsaid):
    user.play(**{"start_level": 1} | rules)
    user.keys("F1")
    assert (user.sees(said), user.sees(unsaid)) == (True, False)


def test_a_mini_is_named_and_has_a_lesser_sound(user):
    rules = {"spin": "corners", "scoring": "modern-2", "gravity": "row", "start_level": 0}
    stage = Stage(user, level(board=".XXXX", size=(5, 8), queue="TT", **rules))
    stage.press("left" + " down" * 9 + " cw drop")
    stage.run(5)
    assert (user.sees("Mini T-spin single"), stage.heard[-1]) == (True, "mini")


def test_an_all_clear_is_shown_while_it_is_held(user):
    user.play(["#"], "X.XX", (4, 8), attack="pairs-2", clear="rows", start_level=0)
    well = user.screen.scene.own_well
    user.keys("Space")
    assert not well.holds_all_clear
    user.wait(2)
    assert user.sees("All clear")
    user.keys("Space", "Space", "Left", "Space", "Right", "Space", "Right", "Right", "Space")
    user.wait(0.05)
    assert not well.holds_all_clear
