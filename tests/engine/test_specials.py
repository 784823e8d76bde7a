"""Special cells in a game: how they get in, travel, win and lose."""

import pytest

from game.engine.inputs import DEFAULT_HANDLING, Action, taps
from game.engine.match import Match
from game.engine.pieces.kicks import CLOCKWISE, FLIP
from game.engine.play.play import Play
from game.engine.play.stages import play_of
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.lock import FAILED, REACHED_GOAL
from game.engine.timing.events import EventKind
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.model.board import to_rows
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.play.positions import position_as_level
from tests.support.boards import level, level_doc

BLAST = {
    "name": "Blast",
    "when": "clear",
    "find": ["???", "?B?", "???"],
    "make": ["xxx", "xxx", "xxx"],
    "tests": {"B": {"special": "bomb", "clearing": True}},
    "points": 7,
}
AGE = {"name": "Age", "when": "turn", "find": ["#"], "make": ["+"]}
SPECIALS = ["bomb", "egg", {"name": "ice", "inert": True, "anchored": True}]
LEGEND = {
    char: {"color": "#3050d0", "special": name}
    for char, name in zip("bei", ("bomb", "egg", "ice"), strict=True)
}


def shown(board):
    """Each special as its initial."""
    marks = {special.name[0]: cells for special, cells in board.specials.items()}
    return " ".join(to_rows(board._replace(marks=marks), board.grid.top(board.filled)))


def small(shapes=("#",), board="", **fields):
    fields = {"specials": SPECIALS, "start_level": 0, "hold": False} | fields
    return level(shapes, board, (4, 8), LEGEND, **fields)


def with_bomb(rows, **fields):
    shapes = {"legend": {"b": {"special": "bomb"}}, "shapes": [{"name": "A", "rows": rows}]}
    doc = level_doc(size=(4, 8), specials=SPECIALS, flip=True, **fields)
    return to_level(doc.changed(shapes=ShapeSetDoc.model_validate(shapes)))


@pytest.mark.parametrize(
    ("turns", "stack"), [((), "b... ##.."), ((CLOCKWISE,), "#b.. #..."), ((FLIP,), ".b.. ##..")]
)
def test_a_special_turns_and_flips_with_its_cell(turns, stack):
    play = Play(with_bomb(["b.", "##"]))
    for direction in turns:
        assert play.turn(direction)
    while play.move(-1):
        pass
    play.hard_drop()
    assert shown(play.board) == stack


@pytest.mark.parametrize("gravity", [name for name in GRAVITIES if name != "none"])
def test_a_special_falls_with_its_cell(gravity):
    play = Play(small(board="b... .... ....", gravity=gravity))
    play.hard_drop()
    assert shown(play.board) == ("b... .#.." if GRAVITIES[gravity].keeps_rows else "b#..")


def test_a_cell_has_its_specials_flags_only_while_it_is_that_special():
    play = Play(small(board="i... .... ....", reactions=[AGE | {"every": 2}]))
    play.hard_drop()
    assert (shown(play.board), play.board.inert.bit_count()) == ("i... .... .#..", 1)
    play.hard_drop()
    assert (shown(play.board), play.board.inert, play.board.anchored) == (".#.. ##..", 0, 0)


def dealt(count, seed=0, **fields):
    hand = Play(small(["###"], **fields), seed).hand
    pieces = [hand.deal.piece(number) for number in range(count)]
    return ["".join(one.name[0] if one else "#" for one in piece.specials) for piece in pieces]


def test_every_third_piece_has_one_sprinkled_cell():
    pieces = dealt(30, sprinkle={"special": "bomb", "every": 3})
    assert [one.count("b") for one in pieces] == [0, 0, 1] * 10
    assert set(pieces) == {"", "b##", "#b#", "##b"}


def test_a_share_of_pieces_is_sprinkled_from_the_seed():
    sprinkle = [{"special": "bomb", "share": 25}, {"special": "egg", "share": 100}]
    pieces = dealt(400, sprinkle=sprinkle)
    assert 70 < sum("b" in one for one in pieces) < 130
    assert all(one.count("e") == 1 for one in pieces)
    assert pieces == dealt(400, sprinkle=sprinkle) != dealt(400, 1, sprinkle=sprinkle)


def test_sprinkling_leaves_the_shapes_of_a_seed_as_they_were():
    def names(**rules):
        return [one.form.shape.name for one in Play(level(**rules), 3).hand.upcoming(30)]

    assert names(specials=["bomb"], sprinkle={"special": "bomb", "share": 50}) == names()


def test_a_queue_entry_gives_its_cells_their_specials():
    queue = [{"shape": "A", "specials": ["none", "egg"]}, "A"]
    assert dealt(2, queue=queue) == ["#e#", ""]


def test_each_row_of_garbage_has_its_share_of_the_special():
    board = Play(small(garbage={"start": 3, "special": "bomb", "special_share": 10})).board
    assert [(row.count("b"), row.count("#")) for row in shown(board).split()] == [(1, 2)] * 3


def test_an_opponents_garbage_can_be_coloured_cells_of_a_special():
    garbage = {"special": "ice", "colored": True}
    duel = small(mode="versus", clear="none", gravity="block", reactions=[BLAST], garbage=garbage)
    game = Game(duel)
    game.threaten(6)
    game.tick(taps(Action.DROP))
    board = game.play.board
    assert board.cells_of(["ice"]).bit_count() == 6
    assert board.inert == board.lent_inert == board.cells_of(["ice"])
    assert all(
        color in duel.rules.colors for color, cells in board.colors.items() if cells & board.inert
    )


def test_garbage_that_rises_sets_off_no_reaction_and_clears_no_row_that_one_holds():
    hold = {"when": "clear", "find": ["!"], "make": ["k"]}
    game = Game(small(board="bbbb", mode="versus", reactions=[hold]))
    game.threaten(1)
    game.tick(taps(Action.DROP))
    assert shown(game.play.board).split()[:2] == [".#..", "bbbb"]
    assert game.play.board.inert.bit_count() == 3


def end_after(locks, board, **fields):
    play = Play(small(board=board, reactions=[BLAST], **fields))
    for _ in range(locks):
        assert not play.end
        play.hard_drop()
    return play.end


@pytest.mark.parametrize(
    ("goal", "end"),
    [
        ({"kind": "cells", "special": "egg", "count": 1}, REACHED_GOAL),
        ({"kind": "cells", "special": "egg", "count": 2}, None),
        ({"kind": "clear-board", "special": "bomb"}, REACHED_GOAL),
        ({"kind": "clear-board", "special": "egg"}, None),
        ({"kind": "have", "special": "egg", "count": 1, "exact": True}, REACHED_GOAL),
        ({"kind": "have", "special": "egg", "count": 2}, None),
        ({"kind": "set-off", "reaction": "Blast", "count": 1}, REACHED_GOAL),
        ({"kind": "set-off", "reaction": "Blast", "count": 2}, None),
        ({"kind": "score", "count": 17, "exact": True}, REACHED_GOAL),
    ],
    ids=str,
)
def test_goals_count_specials_and_reactions(goal, end):
    assert end_after(1, "e..e b.XX", goal=goal) == end


def test_a_condition_that_loses_outweighs_the_goal():
    goal, fail = {"kind": "rows", "count": 1}, {"kind": "cells", "special": "egg", "count": 1}
    assert end_after(1, "e... b.XX", goal=goal, fail=fail) == FAILED
    assert end_after(1, "...e b.XX", goal=goal, fail=fail) == REACHED_GOAL


def test_any_one_of_the_conditions_loses():
    fail = [{"kind": "clear-board", "special": "egg"}, {"kind": "height", "count": 3}]
    assert end_after(3, "e...", fail=fail) == FAILED


def test_a_stage_has_its_own_specials_and_beat():
    stages = [
        {"limits": {"pieces": 1}},
        {"limits": {"pieces": 1}, "rules": {"specials": ["bomb"]}},
        {"board": {"rows": ["b"], "legend": LEGEND}, "rules": {"reactions": [AGE | {"every": 3}]}},
    ]
    play, stacks = play_of(small(board="i..b", stages=stages)), []
    for _ in range(5):
        play.hard_drop()
        stacks.append(shown(play.board).split()[-1])
    assert stacks == ["##.b", "b...", "b#..", "b#..", "##.."]


def test_points_appear_as_their_steps_are_shown_and_are_sent_in_a_duel():
    duel = small(board="e..e b.XX", reactions=[BLAST], mode="versus", attack={"points": 4})
    match, seen = Match(duel, handlings=[DEFAULT_HANDLING] * 2), []
    match.apply(0, Action.DROP)
    for _ in range(60):
        seen += [event.what for event in match.tick()[0]]
    assert seen[:3] == [EventKind.LOCK, EventKind.REACT, EventKind.CLEAR]
    assert (match.games[0].score, match.games[1].waiting_garbage) == (17, 4)


def test_a_position_keeps_its_specials_as_a_level():
    doc = level_doc(
        ["##"], "i..b", (4, 8), LEGEND, specials=SPECIALS, sprinkle={"special": "egg", "every": 2}
    )
    play = Play(to_level(doc))
    play.hard_drop()
    again = Play(to_level(position_as_level(doc, play)))
    assert again.board.specials == play.board.specials
    assert again.board.lent_anchored == play.board.anchored
    assert [one.specials for one in again.hand.upcoming(5)] == [
        one.specials for one in play.hand.upcoming(5)
    ]
