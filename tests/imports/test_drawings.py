from random import Random

import pytest

from game.formats.building import to_level
from game.formats.documents import bundled_mode, bundled_pack, read_data
from game.formats.importers.drawings.writing import to_text
from game.formats.model import bundled
from game.formats.model.level_parts import board_of
from game.search.prover import prove
from tests.support.foreign import notes_on, opened, png, reading, refusal, rows_in

HEART = [".rr.rr.", "rrrrrrr", "rrrrrrr", ".rrrrr.", "..rrr..", "...r..."]


def shapes_in(given, *answers):
    return [" ".join(one["rows"]) for one in opened(given, "shapes", *answers)["shapes"]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("#--#\n##-#", "X..X XX.X"),
        ("1001\n1101", "X..X XX.X"),
        ("1 0 0 1\n1 1 0 1", "X..X XX.X"),
        ("1,0,0,1\n1,1,0,1", "X..X XX.X"),
        ("■□□■\n■■□■", "X..X XX.X"),
        ("xoox\nxxox", "X..X XX.X"),
        ("[[1,0,0,1],\n [1,1,0,1]]", "X..X XX.X"),
        ("int b[2][4] = {{1,0,0,1},{1,1,0,1}};", "X..X XX.X"),
        ('[\n  "#..#",\n  "##.#"\n]', "X..X XX.X"),
        ("|#  #|\n|## #|\n+----+", "X..X XX.X"),
        ("2 | X . . X |\n1 | X X . X |", "X..X XX.X"),
        ("[] . .[]\n[][] .[]", "X..X XX.X"),
        ("██    ██\n████  ██", "X..X...... XX.X......"),
        ("> #..#\n> ##.#", "X..X XX.X"),
        ("How about this?\n```\n#..#\n##.#\n```\nGood luck", "X..X XX.X"),
        ("#..#\r\n    ##.#\r\n", "X..X XX.X"),
        ("⬜️⬛️⬛️🟪\n⬜️🟥⬛️🟪", "X..T XZ.T"),
        ("🟦⬜⬜🟩\n🟦🟧⬜🟩", "I..S IL.S"),
        ("⬛⬜⬜⬛\n⬛⬛⬜⬛", ".XX. ..X."),
        (":red_square::black_large_square::black_large_square::green_square:", "Z..S"),
        ("🔴⚫⚫⚫⚫⚫\n🔴🔵🟢⚪⚫⚫", "R..... RBGX.."),
        (" t\nttt\ngg ggggggg", ".T........ TTT....... XX.XXXXXXX"),
        ("g\nrgk\nrrgb", "G..... RGX... RRGB.."),
        ("gg\ng", "GG.... G....."),
        ("  t\n ttt\n\ngggg", "..T....... .TTT...... .......... XXXX......"),
        ("||     B       ||\n|| R R B       ||\n++=============++", "..B... RRB..."),
        ("bob: 🟥🟥⬛⬛\n⬛🟥🟥⬛", "ZZ.. .ZZ."),
        ("X..X\nX..X  <- the O goes here\nXX.X // and then", "X..X X..X XX.X"),
        ("10 X..X\n 9 XX.X\n   0123", "X..X XX.X"),
        ("|X  X| 2\n|XX X| 1\n 1234", "X..X XX.X"),
        ("|X| | |X|\n|X|X| |X|", "X..X XX.X"),
        ("<![] . .[]!>\n<![][] .[]!>", "X..X XX.X"),
        ("❤️🖤🖤🖤🖤🖤\n赤青緑・・・", "R..... RBG..."),
        ("aab.\nXXbb", "AAB. XXBB"),
    ],
)
def test_a_board_as_people_type_it(text, rows):
    assert rows_in(text) == rows


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("##\n##\n\n####\n\n#\n\n#.#", ["## ##", "####", "#", "#.#"]),
        (" #\n###\n\n#\n#", [".#. ###", "# #"]),
        ("#     ##\n###  ##", ["#.. ###", ".## ##."]),
        ("🟥🟥⬛🟩\n⬛🟥⬛🟩", ["## .#", "# #"]),
        ("🟥🟩\n🟥⬛", ["ZS Z."]),
        ("AAB\nABB\nCCC", ["## #.", ".# ##", "###"]),
        ("T = [[0,1,0],[1,1,1]]\nO = [[1,1],[1,1]]", [".#. ###", "## ##"]),
        ("[[[1,0],[1,1],[0,1]], [[1,1,1,1]]]", ["#. ## .#", "####"]),
        ("[(0,0),(1,0),(2,0),(1,1)]", ["### .#."]),
        ("[[0,0],[-1,0],[0,1]]\n\n[[0,0],[0,1]]", ["## .#", "# #"]),
    ],
)
def test_shapes_as_people_type_them(text, shapes):
    assert shapes_in(text) == shapes


def test_shapes_keep_their_names_and_colours():
    shapes = opened("Hook:\n🟥🟥\n🟥⬛\n\nBar:\n🟩🟩🟩\n\nwhat do you think of these?", "shapes")[
        "shapes"
    ]
    assert [(one["name"], one["color"]) for one in shapes] == [
        ("Hook", "#f2606c"),
        ("Bar", "#6fd46f"),
    ]
    assert "left out: 1 line of other text" in notes_on("Hook:\n##\n#.\n\nwhat do you think of it?")


def test_a_line_of_pieces_beside_a_board_is_its_queue():
    assert opened("XX....XXXX\nXX....XXXX\nqueue: I, i")["queue"] == ["I", "I"]
    assert len(opened("next: RG YB\nr\nrrgg")["queue"]) == 2
    assert "left out: the queue" in notes_on("XX..\nXX..\nnext: RG")


def test_the_ground_inside_a_sprite_may_be_part_of_it():
    sprite = png([".....", ".rrr.", ".r.r.", ".rrr.", "....."], 4, (255, 255, 255))
    assert shapes_in(sprite) == ["### #.# ###"]
    assert shapes_in(sprite, "no-holes") == ["aaa aba aaa"]
    assert "left out: the colours" in notes_on(sprite, "no-holes", "tiling")


def test_each_doubt_has_its_other_answers():
    assert rows_in("⬛⬜⬜⬛\n⬛⬛⬜⬛", "white") == "X..X XX.X"
    assert rows_in("gg\ng", "tetromino", "5") == "XX... X...."
    assert shapes_in("[(0,0),(1,0),(2,0),(1,1)]", "xy-up") == [".#. ###"]
    assert shapes_in("AAB\nABB\nCCC", "whole") == ["AAB ABB CCC"]
    assert rows_in("#...\n##..\n\n...#\n..##", page=2) == "...X ..XX"


@pytest.mark.parametrize(
    ("given", "form"),
    [
        ("🟥🟥\n🟥⬛\n\n🟩🟩🟩", "shapes"),
        (".#.\n###", "shapes"),
        ("#........#\n####.#####", "board"),
        ("g\nrgk\nrrgb", "board"),
        ("\n".join(HEART).replace("r", "#"), "tiling"),
        (png(HEART), "tiling"),
        (png(["rr..g..bbb.", "r...g...b.."]), "shapes"),
    ],
)
def test_the_window_guesses_and_a_command_takes_a_board(given, form):
    assert form in reading(given, guess=True).answers
    assert "board" in reading(given).answers


@pytest.mark.parametrize(
    "text",
    [
        *("hello", "lol", "so it is", "list\nlost", "ok\nno", "hmm...", "1.0.1", "2024\n2025"),
        *(
            "---",
            "***",
            "# Title\nSome words.",
            "- eggs\n- milk",
            "* one\n* two",
            "🟥",
            "good 🟩🟩 job",
        ),
        *(
            "name,age\nAda,36",
            "1,2,3\n4,5,6",
            "10.0.0.1\n10.0.0.2",
            "print((1, 2), (3, 4)) if ready else wait_for_a_long_time(now)",
        ),
        *("2024\n2025\n2026", "555 0101\n555 0110", "lol\nlol", "OK then...\nNO way..."),
        *("QUJD\nREVG\nR0hJ", "https://example.org/a", "a.txt\nb.txt", "TODO\nLIST", "I\nam\nhere"),
    ],
)
def test_other_text_is_no_drawing(text):
    assert "it is not JSON" in refusal(text)


@pytest.mark.parametrize(
    ("given", "form", "cause"),
    [
        ("#.........\n####.#####\n##", "board", "cut in its last row"),
        ("|| R     ||\n|| R R G ||\n|| R R", "board", 'line 3, "|| R R", is no whole row'),
        ("#..#\n#..#\n#?..#\n##.#", "board", "line 3"),
        ("[[1,0,1],[1,1,1],[1,", "board", "cut before its last bracket"),
        ("#." * 21 + "\n" + "#." * 21, "board", "42 by 2, and a well is at most"),
        ("#" * 13 + "\n#", "shapes", "12 by 12"),
        ("##\n#.", "tiling", "A tiling takes 8 to 300"),
        (png(HEART)[:-30], "board", "damaged or cut"),
        (png(["r"], 2049), "board", "limit of 2,048 pixels"),
        (png(["r." * 101]), "board", "finer than the 200 by 200"),
        (png(["r"], 30), "board", "one colour all over"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "png",
)
def test_a_refusal_names_its_cause(given, form, cause):
    assert cause in refusal(given, form)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"scale": 2},
        {"scale": 16, "mode": "P"},
        {"scale": 20, "margin": 7},
        {"scale": 8, "margin": 4},
        {"scale": 14.3},
        {"scale": 3, "ground": (255, 255, 255), "mode": "RGB"},
        {"ground": (9, 9, 20), "mode": "RGB"},
        {"ground": (255, 255, 255), "mode": "L"},
    ],
)
def test_pixel_art_is_read_at_any_scale_and_on_any_ground(options):
    assert shapes_in(png(HEART, **options)) == [" ".join(HEART).replace("r", "#")]


def test_a_picture_keeps_its_colours():
    picture = png(["r..g", "rb.g", "kkk."], 8)
    board = opened(picture)["board"]
    assert board["rows"] == ["a..b", "ac.b", "###."]
    assert [board["legend"][char]["color"] for char in "abc"] == ["#dc283c", "#3cbe5a", "#325ae6"]
    assert shapes_in(png(["rr", "rr"])) == ["## ##"]


@pytest.mark.parametrize("seed", range(6))
def test_any_outline_makes_a_tiling_that_can_be_filled(seed):
    random = Random(seed)
    rows = ["".join(random.choices("r.", (5, 1), k=6)) for _ in range(5)]
    level = to_level(reading(png(rows, 4), "tiling").loaded.document)
    free = level.board.grid.well & ~level.board.walls
    assert free.bit_count() == "".join(rows).count("r")
    assert prove(level, lambda: True, watchable=False).result == "solved"


def test_a_tiling_takes_its_pieces_from_the_colours_or_the_pentominoes():
    data = opened(png(["rrgg", "rbbg", "rbbg"]), "tiling")
    assert [one["rows"] for one in data["shapes"]["shapes"]] == [
        ["##", "##"],
        *[["###", "#.."]] * 2,
    ]
    assert opened("##########\n" * 6, "tiling", "pentominoes")["queue"] == list("FILNPTUVWXYZ")


@pytest.mark.parametrize("name", bundled.names("shapes"))
def test_a_written_set_reads_back(name):
    shapes = bundled.shape_set(name)
    drawn = [
        " ".join(one.rows).translate({ord(c): "#" for c in set("".join(one.rows)) - {"."}})
        for one in shapes.shapes
    ]
    assert shapes_in(to_text(shapes)[0]) == list(dict.fromkeys(drawn))


def test_every_bundled_board_reads_back():
    levels = [level for name in bundled.names("packs") for level in bundled_pack(name).levels]
    levels += map(bundled_mode, bundled.names("modes"))
    levels.append(read_data({"board": {"rows": ["#########."]}}).document)
    for level in (one for one in levels if one.board.rows):
        one, other = board_of(level), board_of(reading(to_text(level)[0]).loaded.document)
        assert (one.grid.width, one.filled, one.walls) == (
            other.grid.width,
            other.filled,
            other.walls,
        ), level.name
