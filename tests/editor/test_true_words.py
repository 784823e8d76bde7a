"""What the editor says of reactions, files and stages must be what happens."""

import pytest

from editor.model.edit_session import EditSession, SpecialsView, Tab
from editor.model.shapes.edits import nudged
from editor.model.shapes.set_edits import with_shape
from editor.model.specials.edits import with_new_reaction, with_reactions, with_special_named
from editor.model.specials.loops import loop_with
from editor.model.specials.notes import without_stale_notes
from editor.model.specials.pictures import Pictures
from editor.model.specials.shelf import put_back, shelf, taken_from_shelf
from game.engine.rules.chain import resolve
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.formats.sources import read_file
from game.storage.custom_game import level_for
from game.storage.settings import CustomSetup
from game.text.reactions import sentence
from game.text.rules import clears_in
from tests.support.boards import level_doc

SHELF = {entry.name: entry for entry in shelf()}
LEGEND = {
    "r": {"color": "#e05252"},
    "b": {"color": "#52b0e0"},
    "G": {"color": "#e05252", "special": "crash gem"},
}


def having(name, **fields):
    return taken_from_shelf(level_doc(**fields), None, SHELF[name]).level


def reacting(*reactions, **fields):
    return to_level(level_doc(specials=["owl"], reactions=list(reactions), **fields)).rules


def test_a_clear_that_a_reaction_may_start_is_not_called_a_row():
    nouns = [clears_in(to_level(having(name))).title for name in ("Bomb", "Laser", "Drill", "Moss")]
    assert nouns == ["Rows", "Rows", "Clears", "Rows"]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        ("????? ?xxx? ?x?x? ?xxx? ?????", "8 cells around it"),
        ("?x?x? x???x ????? x???x ?x?x?", "8 cells a knight's move from it"),
        ("????? ??x?? ?x?x? ??x?? ?????", "cells on all four sides of it"),
        ("????? ??x?? ????? ??x?? ?????", "cells above and below it"),
        ("??x?? ????? x???x ????? ??x??", "cells on all four sides of it (2 steps away)"),
        ("x???x ?x?x? ????? ?x?x? x???x", "cells diagonally from it (up to 2 steps away)"),
        ("xxxxx x???x x???x x???x xxxxx", "16 cells in a pattern near it (2 steps away)"),
        ("????? ????? x???x ????? ?????", "cells on both sides of it (2 steps away)"),
        ("??x?? ??x?? ????? ????? ?????", "cells above it (up to 2 steps away)"),
    ],
)
def test_places_are_told_as_they_lie(make, words):
    find = ["?????", "?????", "??!??", "?????", "?????"]
    rules = reacting({"when": "clear", "find": find, "make": make.split()})
    told = sentence(rules.reactions[0], rules)
    assert told == f"When any cell clears, the {words} clear too."


def test_whole_rows_are_told_from_the_cell_and_take_in_the_picture():
    also = {"in": "row", "find": "#", "make": "x"}
    blast = {"when": "clear", "find": ["?", "!", "?"], "make": ["x", "x", "x"], "also": also}
    rules = reacting(blast)
    told = sentence(rules.reactions[0], rules)
    assert told == "When any cell clears, every cell in the 3 rows centred on it clears too."


def test_a_clear_that_spreads_is_told_in_few_words():
    rules = to_level(bundled_mode("geode")).rules
    told = [sentence(one, rules) for one in rules.reactions]
    assert "A clear spreads to touching cells of its colour." in told


@pytest.mark.parametrize(
    ("board", "clear", "left", "phases"),
    [
        ("r.... rr... rrbbb", "rows", 3, 1),
        ("G.... r.r.. rrrb. brbb.", "rows", 4, 1),
        ("G.... r.... rb...", "groups", 1, 1),
        ("G.... r.... rrrb.", "groups", 1, 1),
        ("G.... br...", "rows", 3, 0),
    ],
)
def test_only_the_crash_gem_spreads_and_its_patch_is_one_clear(board, clear, left, phases):
    specials = [one.name for one in SHELF["Crash gem"].specials]
    start = level_doc(board=board, size=(5, 8), legend=LEGEND, specials=specials).board
    level = to_level(having("Crash gem", size=(5, 8), clear=clear).changed(board=start))
    chain = resolve(level.board, level.rules)
    assert (chain.board.filled.bit_count(), len(chain.clears)) == (left, phases)
    assert {one.name for one, cells in chain.board.specials.items() if cells} <= {"crash gem"}


def test_the_helpers_of_the_crash_gem_go_with_it():
    assert put_back(having("Crash gem"), None, "crash gem").rules == level_doc().rules


def test_a_loop_is_found_for_just_the_reactions_in_it():
    owl = {"when": "rest", "find": ["?", "O", "#"], "tests": {"O": {"special": "owl"}}}
    grow = owl | {"make": ["n", "?", "?"], "changes": {"n": {"new": True, "color": "red"}}}
    idle = {"when": "clear", "find": ["!", "="], "make": ["k", "?"]}
    rules = reacting(grow, owl | {"make": ["x", "?", "?"]}, idle)
    assert [loop_with(index, rules) for index in range(3)] == [[0, 1], [0, 1], []]
    assert loop_with(0, reacting(grow)) == []


def test_a_note_from_the_shelf_goes_only_when_the_special_acts_otherwise():
    def note_after(level, **changes):
        edited = with_reactions(level, None, 0, level.rules.reactions[0].changed(**changes))
        return without_stale_notes(level, edited).rules.specials[0].note

    level = having("Bomb")
    own = level.rules.changed(specials=(level.rules.specials[0].changed(note="Mine."),))
    assert note_after(level, points=1) == SHELF["Bomb"].specials[0].note
    assert note_after(level, turns="all") == ""
    assert note_after(level.changed(rules=own), turns="all") == "Mine."


def test_reactions_that_are_named_after_a_special_follow_its_name():
    level = with_new_reaction(with_new_reaction(having("Bomb"), None, "bomb"), None, "bomb")
    names = [one.name for one in with_special_named(level, "bomb", "mine").rules.reactions]
    assert names == ["Blast", "Mine", "Mine 2"]


def test_also_takes_only_the_margins_that_would_widen_it_and_gives_them_back():
    rules = with_new_reaction(level_doc(), None).rules
    doc, finds = rules.reactions[0], []
    for within in ("row", "column", "well", ""):
        (pictures := Pictures(doc, rules)).set_also(within)
        doc = pictures.written().doc
        finds.append(doc.find)
    assert finds == [("?!?",), ("?", "!", "?"), *[rules.reactions[0].find] * 2]


def test_a_puzzle_that_loses_its_goal_with_a_special_is_no_longer_proven(user):
    goal, fail = {"kind": "set-off", "count": 1, "reaction": "Bore"}, {"kind": "height", "count": 5}
    fields = {"shapes": ["#"], "size": (4, 6), "queue": "A", "seed": 1}
    drill = [one.model_dump(exclude_defaults=True) for one in SHELF["Drill"].reactions]
    rules = {"specials": ["drill"], "sprinkle": [{"special": "drill", "every": 1}]}
    fields |= {"goal": goal, "fail": [fail], "solution": {"inputs": "drop 300"}}
    user.app.edit(level_doc(**fields, **rules, reactions=drill))
    editor = user.screen
    assert editor.session.proof_fault() == ""
    editor.show_tab(Tab.SPECIALS)
    editor.specials.open(SpecialsView.SPECIAL)
    user.click("remove-special")
    assert editor.session.proof_fault() is None
    assert 'the reaction "Bore"' in user.app.ui.notices[-1].text


def test_a_retitled_design_is_saved_beside_the_file_that_it_came_from(user, tmp_path):
    user.app.edit(level_doc())
    path = user.save_as(tmp_path / "Foam gap")
    user.enter("name", "Owl dinner")
    user.keys("Ctrl+S")
    assert user.sees("Foam gap.json")
    user.keys("Esc", "Esc", "Enter", "Enter")
    titles = [read_file(one).document.name for one in (path, tmp_path / "Owl dinner.json")]
    assert titles == ["Foam gap", "Owl dinner"]


def test_a_plain_level_has_its_ways_to_lose_in_the_chooser(user):
    user.app.edit(level_doc())
    user.click("tab:goal")
    assert not user.sees("Lose if")
    user.click("goal-kind", "lose-if")
    assert user.sees("What loses?")


def test_an_edit_says_when_it_gives_a_stage_shapes_or_moves_turns():
    far = {"rows": ["#"], "drawings": [["." * 8 + "#"], ["#"], ["#"]]}
    doc = level_doc([far], stages=[{}])
    shape = doc.shapes.shapes[0].changed(rows=("." * 20 + "#",))
    session = EditSession(with_shape(doc, 0, shape))
    session.select_stage(0)
    for _ in range(2):
        session.do("Nudge", with_shape(session.draft, 0, nudged(session.shape, 0, 1)))
    moved, own = session.news
    assert ("moved closer" in moved, "Stage 1 now has shapes" in own) == (True, True)


def test_custom_tells_of_a_special_that_comes_with_the_shapes():
    shapes = level_doc([{"rows": ["##"]}]).shapes
    ink = type(shapes).model_validate(
        {"legend": {"b": {"special": "bomb"}}, "shapes": [{"name": "A", "rows": ["b#"]}]}
    )
    assert level_for(CustomSetup(), shapes, "A")[1] == []
    assert '"bomb" cells' in str(level_for(CustomSetup(), ink, "A")[1][-1])
