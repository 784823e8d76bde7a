from random import Random

from editor.model.board.sketch import Chunk, Sketch, loose_cells, mirror_in
from editor.model.board.stamps import Stamp
from game.formats.documents import read_json, write_json
from game.formats.model.board_letters import Look
from game.formats.model.level_parts import board_of
from tests.support.boards import level_doc, stack, tangled_rows

RED = Look("#ff0000")


def sketch(text, **fields):
    return Sketch(level_doc(board=text, size=(len(text.split()[0]), 8), shapes=["#"], **fields))


def pieces(level):
    """As the saved level has them."""
    return sorted(board_of(read_json(write_json(level)).document).pieces)


def test_touching_strokes_of_one_colour_stay_separate_pieces():
    level = sketch("....").put([Chunk(0b0011, RED)])
    assert pieces(Sketch(level).put([Chunk(0b1100, RED)])) == [0b0011, 0b1100]


def test_cells_that_do_not_touch_can_be_joined_and_split():
    joined = sketch("A..B").joined(0b1111)
    assert (pieces(joined), len(board_of(joined).colors)) == ([0b1001], 2)
    assert pieces(Sketch(joined).split(0b1111)) == []


def test_splitting_cuts_the_selection_free_before_it_cuts_it_up():
    assert pieces(sketch("AAAA").split(0b0011)) == [0b0011, 0b1100]


def test_mirroring_twice_keeps_every_piece_and_colour():
    for random in map(Random, range(30)):
        start = sketch(
            " ".join(tangled_rows(random, 7, 7)),
            legend={
                "B": {"bond": "all"},
                "C": {"bond": "none"},
                "D": {"piece": "p"},
                "E": {"piece": "p"},
            },
        )
        mirror = mirror_in(start.grid, start.grid.well, upside_down=False)
        back = Sketch(start.mapped(start.grid.well, mirror)).mapped(start.grid.well, mirror)
        assert (pieces(back), board_of(back).colors) == (
            pieces(start.level),
            board_of(start.level).colors,
        )


def test_settling_does_not_merge_pieces_that_come_to_touch():
    start = sketch("AA..  ....  AA..")
    assert loose_cells(board_of(start.level), "piece") == 0b11 << 10
    assert pieces(start.settled(board_of(start.level))) == [0b11, 0b11 << 5]


def test_a_stamp_is_turned_and_pushed_inside_the_well():
    start = sketch("L...  LLL.")
    level = start.put(
        Stamp.copy_of(start, start.filled).turned().at(start.grid, (3, 0)), start.filled
    )
    assert stack(board_of(level)) == "..LL  ..L.  ..L."
