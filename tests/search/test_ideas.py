"""What a solution is about: one small board for each motif."""

import re

import pytest

from game.formats.building import to_level
from game.search.ideas import Idea, Motif, ideas_in
from game.search.prover import prove
from game.text.ideas import hint
from game.text.puzzle_titles import title
from tests.support.boards import level
from tests.support.special_levels import bomb_level

PLAIN = {"start_level": 0, "hold": False, "gravity": "row"}
EMPTY = {"kind": "clear-board"}
COLORS = {"R": {"color": "#e05252"}, "B": {"color": "#52b0e0"}}


def rows(count):
    return {"kind": "rows", "count": count}


def puzzle(board, queue, goal=EMPTY, shapes="tetrominoes", **rules):
    size = len(board.split()[0]), 8
    return level(shapes, board, size, queue=queue, goal=goal, **PLAIN | rules)


def tiling(board, *shapes, **rules):
    rules |= {"gravity": "none", "entry": "place", "clear": "none", "tray": len(shapes)}
    queue = "AB"[: len(shapes)]
    return level(list(shapes), board, (4, 4), queue=queue, goal={"kind": "fill"}, **rules)


def bombs(*board, queue):
    return to_level(
        bomb_level(*board, queue=list(queue), goal=EMPTY | {"special": "bomb"}, rules=PLAIN)
    )


SQUARE = "==== ...= ...= ...="
CASES = {
    Motif.SPIN: (lambda: puzzle("XX.... X...XX XX.XXX", "T", rows(2)), "T"),
    Motif.HOLD: (lambda: puzzle("XX..XX XX..XX", "SO", hold=True), "S"),
    Motif.TUCK: (lambda: puzzle("X..... ....XX", "AA", rows(1), ["##"]), "A"),
    Motif.TWICE: (lambda: bombs("b.XXXX", *["X.XXX."] * 3, "b.XXXX", queue="II"), ""),
    Motif.CHAIN: (
        lambda: puzzle("a..... XXXXX. .XXXXX", "A", rows(2), ["#"], gravity="piece"),
        "A",
    ),
    Motif.SACRIFICE: (
        lambda: puzzle("XXXX.. XXXX..", "AA", rows(2) | {"within": "phase"}, ["##"]),
        "A",
    ),
    Motif.ROOF: (lambda: puzzle("X.XXX.", "AA", rows(1), [{"rows": ["###"], "turn": "none"}]), "A"),
    Motif.REACTION: (lambda: bombs("X.....", "bX....", queue="I"), ""),
    Motif.ALL_AT_ONCE: (lambda: puzzle("XX..XX XX..XX", "O"), "O"),
    Motif.COMBO: (lambda: puzzle("XX.... XXX.XX", "AB", EMPTY, ["####", "#"]), ""),
    Motif.CORE: (lambda: tiling(SQUARE, "### #.# ###", "#"), "B"),
    Motif.EMBRACE: (lambda: tiling(SQUARE, "### #.# #.#", "# #"), "AB"),
    Motif.FLIP: (lambda: tiling("==== ==== ..== =..=", ".## ##.", flip=True), "A"),
    Motif.MATCH: (
        lambda: puzzle(
            "RR....",
            "A",
            EMPTY,
            [{"rows": ["##"], "color": "#e05252"}],
            legend=COLORS,
            clear="groups",
            gravity="block",
        ),
        "",
    ),
    Motif.FIT: (lambda: puzzle("XX....", "I"), ""),
}


def idea_of(subject):
    return ideas_in(subject, prove(subject, lambda: True).moves)[0]


@pytest.mark.parametrize("motif", Motif)
def test_each_motif_is_found_with_the_pieces_that_it_is_about(motif):
    make, shapes = CASES[motif]
    idea = idea_of(make())
    assert (idea.motif, sorted(idea.shapes)) == (motif, list(shapes))
    assert len(idea.portraits) == (1 if idea.trigger else len(shapes))
    assert bool(re.search(r"this piece|piece \d|these", hint(idea, True).lower())) == bool(
        idea.portraits
    )


@pytest.mark.parametrize(
    ("make", "name", "said"),
    [
        (lambda: bombs("X.....", "bb....", queue="I"), "Bomb ×2", "set off 2 “bomb” cells."),
        (CASES[Motif.TWICE][0], "Bomb ×2", "1 “bomb” cell. 1 more follows, with piece 2."),
        (CASES[Motif.HOLD][0], "Hold the S", "put piece 1 in hold"),
        (CASES[Motif.TUCK][0], "Tuck the A", "lower piece 1"),
    ],
)
def test_an_idea_speaks_of_what_the_player_sees(make, name, said):
    assert title(idea := idea_of(make())) == name
    assert said in hint(idea, True)


def test_a_place_that_no_slide_reaches_is_a_spin_though_the_piece_is_loose_in_it():
    bottle = puzzle("XX.XXX X....X X....X X....X", "AB", rows(1), ["###", "#"])
    assert idea_of(bottle).motif is Motif.SPIN


def test_a_hold_that_changes_nothing_is_no_idea():
    subject = puzzle("XX....", "II", hold=True)
    moves = [move._replace(hold=1) for move in prove(subject, lambda: True).moves]
    assert [idea.motif for idea in ideas_in(subject, moves)] == [Motif.FIT]


def test_moves_that_do_not_win_have_no_idea():
    moves = prove(puzzle("XX....", "I"), lambda: True).moves
    assert ideas_in(puzzle("XX....", "I", rows(2)), moves) == []


def test_a_hint_names_a_piece_that_is_not_pictured():
    assert hint(Idea(Motif.EMBRACE, ("T", "Shape 3"))) == "“T” and “Shape 3” lock into each other."
