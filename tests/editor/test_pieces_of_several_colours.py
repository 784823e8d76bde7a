import json

import pytest

from editor.model.board.sketch import Chunk, Sketch, mirror_in
from editor.model.board.stamps import Stamp
from game.formats.building import to_level
from game.formats.documents import read_json, write_json
from game.formats.model.board_letters import Look
from game.formats.model.level_parts import board_of
from game.formats.problems import BadInputError
from game.formats.settle import answer
from tests.support.boards import level_doc, stack

RED, BLUE = Look("#ff0000"), Look("#0000ff")
HALVES = {"a": {"color": "red", "piece": "p"}, "b": {"color": "blue", "piece": "p"}}


def sketch(text, legend=HALVES):
    return Sketch(level_doc(["#"], text, (6, 6), legend))


def saved(level):
    """Its pieces, its number of colours and whether a piece is named, as its file has them."""
    text = write_json(level)
    board = board_of(read_json(text).document)
    return sorted(board.pieces), len(board.colors), '"piece": ' in text


@pytest.mark.parametrize(
    ("legend", "rows"), [(HALVES, ["ab.", "X.."]), ({"a": {"color": "red"}}, ["a..", "Xb."])]
)
def test_a_named_piece_falls_as_one(legend, rows):
    result, warnings = answer({"rows": ["ab.", "X.."], "legend": legend})
    assert (result["rows"], warnings) == (rows, [])


def test_a_file_of_version_1_keeps_its_meaning():
    text = json.dumps({"version": 1, "board": {"rows": ["ab"], "legend": HALVES}})
    doc, warnings, _ = read_json(text)
    assert (board_of(doc).pieces, len(warnings)) == ((), 2)


def test_a_stamped_shape_of_two_colours_is_one_piece():
    shape = to_level(level_doc([{"rows": ["#?"], "color": "red"}])).shapes[0]
    stamp, level = Stamp.of_shape(shape, BLUE), sketch("......", {}).level
    for x in (0, 2):
        level = Sketch(level).put(stamp.at(Sketch(level).grid, (x, 0)))
    assert saved(level) == ([0b11, 0b1100], 2, True)


def test_a_piece_of_one_colour_needs_no_name():
    assert saved(sketch("TT.T", {}).joined(0b1111)) == ([0b1011], 1, False)
    assert saved(sketch("aab").put([], 0b100)) == ([0b11], 1, False)
    assert saved(sketch("aab").restyled(0b111, lambda _: RED)) == ([0b111], 1, False)


def test_recolouring_a_part_keeps_the_piece_whole():
    assert saved(sketch("TTT", {}).restyled(0b1, lambda _: RED)) == ([0b111], 2, True)


def test_it_is_cut_and_moved_like_any_piece():
    start = sketch("ababa")
    assert start.piece_at(0b10) == 0b11111
    assert saved(start.put([Chunk(0b100, RED)]))[0] == [0b11, 0b11000]
    assert saved(start.split(0b11))[0] == [0b11, 0b11100]
    assert saved(start.split(0b11111)) == ([], 2, False)
    mirror = mirror_in(start.grid, start.grid.well, upside_down=False)
    assert saved(start.mapped(start.filled, mirror)) == ([0b111110], 2, True)
    high = sketch("ab....  ......")
    assert saved(high.settled(board_of(high.level))) == ([0b11], 2, True)


def test_a_copy_comes_back_from_its_text():
    start = sketch("ab.T=.  ZZ.TT.", HALVES | {"=": {"wall": True}})
    copy = Stamp.from_text(Stamp.copy_of(start, start.filled).to_text())
    empty = sketch("......", {})
    pasted, board = board_of(empty.put(copy.at(empty.grid, (0, 0)))), board_of(start.level)
    assert (sorted(pasted.pieces), pasted.colors) == (sorted(board.pieces), board.colors)
    assert pasted.walls == board.walls != 0


@pytest.mark.parametrize("rest", ["", "{}", "[1]", '{"rows": ["%s"]}' % ("T" * 41)])
def test_a_damaged_copy_is_refused(rest):
    with pytest.raises(BadInputError):
        Stamp.from_text(f"BlockFall cells\n{rest}")


def test_a_selection_is_cut_and_pasted_with_the_usual_keys(user):
    user.app.edit(level_doc(["#"], "TT.Z..", (6, 6)))
    editor = user.screen
    user.keys("Ctrl+A", "Ctrl+C", "Ctrl+V", "Up", "Space")
    assert user.screen is editor
    assert stack(board_of(editor.session.level)) == "tt.z..  TT.Z.."
    user.keys("Ctrl+A", "Ctrl+X")
    assert editor.session.level.board.rows == ()
    user.app.edit(level_doc(["#"], size=(4, 4)))
    user.click("tool:select", "paste", "board")
    assert board_of(user.screen.session.level).filled.bit_count() == 6
    user.keys("Ctrl+E", "Enter", "Ctrl+C", "Esc", "Ctrl+V")
    assert user.screen_name == "ImportPreview"
