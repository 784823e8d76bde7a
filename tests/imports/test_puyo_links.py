from random import Random
from urllib.parse import quote

import pytest

from game.engine.play.play import Play
from game.formats.building import to_level
from game.formats.importers.puyo.level import level_of
from game.formats.problems import BadInputError
from game.formats.sources import read_text
from game.search.prover.solution_count import SolutionCounter
from tests.support.foreign import (
    ishikawa,
    nexus,
    notes_on,
    opened,
    pon2,
    puyop,
    random_stack,
    refusal,
    rows_in,
)
from tests.support.pair_moves import LETTERS, moves_from, played, puyo_rows

ROWS, PAIRS = ["G.....", "RG....", "RRGX.."], ["RG", "BY"]
RED, BLUE = "#e05252", "#52b0e0"


def pairs_in(data):
    return ["".join(LETTERS[c] for c in entry["colors"][::-1]) for entry in data.get("queue", [])]


def level_in(link):
    return to_level(read_text(link).document)


@pytest.mark.parametrize("seed", range(12))
def test_every_site_gives_the_board_and_the_pairs(seed):
    random = Random(seed)
    rows = random_stack(random, most=13)
    pairs = ["".join(random.choices("RGBYP", k=2)) for _ in range(random.randint(1, 9))]
    for write in (ishikawa, pon2, puyop):
        data = opened(write(rows, pairs))
        assert (data["board"]["rows"], pairs_in(data)) == (rows, pairs)
    assert rows_in(nexus(rows)) == " ".join(rows)


@pytest.mark.parametrize(
    ("letters", "numbers", "goal"),
    [
        ("200", "_0", {"kind": "clear-board"}),
        ("260", "_1", {"kind": "clear-board", "color": "inert"}),
        ("270", "_2", {"kind": "clear-board", "color": "colored"}),
        ("a02", "5_0_2_0_", {"kind": "colors", "count": 2, "exact": True}),
        ("d1c", "6_3_12_1_", {"kind": "cells", "count": 12, "color": RED}),
        ("v1.", "0_3_62_1_", {"kind": "chain", "count": 62}),
        (
            "x32",
            "0_0_2_1_5",
            [{"kind": "chain", "count": 2}, {"kind": "clear-board", "color": BLUE}],
        ),
        ("F02", "1_0_2_1_", {"kind": "colors", "count": 2, "within": "phase"}),
        ("H61", "2_1_1_1_", {"kind": "cells", "count": 1, "within": "phase", "color": "inert"}),
        ("J02", "3_0_2_1_", {"kind": "rows", "count": 2, "within": "phase"}),
        ("Q15", "4_3_5_0_", {"kind": "group", "count": 5, "exact": True, "color": RED}),
    ],
)
def test_every_kind_of_goal(letters, numbers, goal):
    assert opened(ishikawa(ROWS, PAIRS, letters))["goal"] == goal
    assert opened(pon2(ROWS, PAIRS, numbers))["goal"] == goal


@pytest.mark.parametrize("goal", ["u00", "I62", "Q03"])
def test_a_goal_that_cannot_be_met_is_left_out_and_named(goal):
    assert "left out: the goal, because" in notes_on(ishikawa(ROWS, PAIRS, goal))
    assert rows_in(ishikawa(ROWS, PAIRS, goal)) == " ".join(ROWS)


@pytest.mark.parametrize("write", [ishikawa, pon2, puyop, lambda rows, _: nexus(rows)])
@pytest.mark.parametrize(
    "dress",
    [
        "Try {}!".format,
        "<{}>".format,
        "({}).".format,
        "[{0}]({0})".format,
        "**{}**".format,
        "これ{}です".format,
        '<a href="{}">one</a>'.format,
        lambda link: link.replace("&", "&amp;").replace("_", r"\_"),
        lambda link: "https://example.org/go?to=" + quote(link, safe=""),
        lambda link: link.removeprefix("https://"),
    ],
)
def test_a_link_is_found_in_a_message(write, dress):
    link = write(ROWS, PAIRS)
    assert opened(dress(link)) == opened(link)


@pytest.mark.parametrize("write", [ishikawa, pon2])
def test_a_puzzle_that_was_wrapped_is_joined(write):
    link = write(ROWS, PAIRS)
    for at in range(link.index("?") + 1, len(link)):
        assert (
            opened(f"> {link[:at]}\n> {link[at:]}\nbye") == opened(f"{link}\nbye") == opened(link)
        )


@pytest.mark.parametrize("write", [ishikawa, pon2])
def test_a_cut_puzzle_is_refused_or_says_that_it_may_be_cut(write):
    link = write(random_stack(Random(1)), PAIRS)
    for end in range(link.index("?"), len(link)):
        try:
            assert "cut" in str(read_text(link[:end]).warnings), link[:end]
        except BadInputError as error:
            assert end == link.index("?") or "cut" in str(error) or "no pair" in str(error)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (ishikawa(ROWS, PAIRS).replace("__", "a2__"), "nuisance in the queue"),
        (pon2(ROWS, ["RG", "o1_0_0_0_0_0o"]), "nuisance in the queue"),
        (pon2(ROWS, PAIRS).replace("=0_", "=3_~"), "water"),
        (pon2(ROWS, PAIRS).replace("=0_", "=1_"), "spinner"),
        (pon2(["RQ"], PAIRS), '"q" is no cell'),
        (ishikawa(ROWS, PAIRS, "Z03"), "no goal that is known"),
        (ishikawa(["RRRRRR"] * 14), "84 places"),
        (puyop(ROWS) + "7", '"7" has no meaning'),
        (puyop(ROWS) + "_Z0", "no pair that is known"),
        (puyop(ROWS)[:-2] + "…", "cut where the dots are"),
        (nexus(ROWS, "w=99"), 'its w is "99"'),
        (nexus(["IIII..", "RGBY.."]), "iron"),
        ("https://puyonexus.com/chainsim/chain/Ab3dE", "only a key to that site's database"),
        ("https://jstris.jezevec10.com/map/123", "only a key to that site's database"),
    ],
)
def test_a_refusal_names_its_cause(link, cause):
    assert cause in refusal(link)


def test_nexus_has_other_wells_and_more_kinds_of_cell():
    data = opened(nexus(["R.......", "IIII=HX."], "w=8&h=10&hr=2"))
    assert (data["well"], data["rules"]["hidden_rows"]) == ({"width": 8, "height": 12}, 2)
    assert data["board"]["rows"] == ["R.......", "=====HX."]


def test_moves_that_were_played_are_left_out():
    assert "moves that were already played" in notes_on(
        pon2(ROWS, ["rg3", "by"]).replace("3by", "34by")
    )


def test_hard_cells_crack_shatter_and_score():
    link = "https://ishikawapuyo.net/simu/pn.html?~01.119.196_01__c08"
    assert rows_in(link) == ".R.... RRH... RHX..."
    [_, after] = played(level_in(link), ["RR"], ["3N"])
    assert (puyo_rows(after.board), after.tally.score) == (["..X..."], (60 + 2 * 80) * 3)
    [_, after] = played(level_in(link), ["RR"], ["1N"])
    assert (puyo_rows(after.board), after.tally.score) == (["..X...", "..X..."], (60 + 80 + 10) * 3)


def test_published_puzzles_open_from_both_links(outside_cases):
    for case in outside_cases("imports/puyo_puzzles.jsonl")[::7]:
        links = filter(None, (case["link"], case.get("other_link")))
        if "refuse" in case:
            assert all(case["refuse"] in refusal(link) for link in links)
        else:
            one, other = map(opened, links)
            assert one == other
            assert (one.get("board", {}).get("rows", []), pairs_in(one)) == (
                case["rows"],
                case["queue"],
            )


def test_published_solutions_give_their_chain_score_and_board(outside_cases):
    cases = [case for case in outside_cases("imports/puyo_puzzles.jsonl") if "solution" in case]
    for case in [*cases[::60], *[case for case in cases if "H" in "".join(case["rows"])][::10]]:
        *_, before, after = played(level_in(case["link"]), case["queue"], case["solution"])
        assert (after.end.won, puyo_rows(after.board)) == (True, case["after"]), case["id"]
        points = after.tally.score - before.tally.score
        assert (after.tally.longest_chain, points) == (case["chain"], case["score"]), case["id"]


def test_published_puzzles_have_as_many_solutions_as_pon2_finds(outside_cases):
    cases = [case for case in outside_cases("imports/puyo_puzzles.jsonl") if "solutions" in case]
    for case in [case for case in cases if len(case["queue"]) < 5][::40]:
        found = SolutionCounter(level_in(case["link"]), watchable=False, listed=1).run().findings
        assert (found.solutions, found.complete) == (case["solutions"], True), case["id"]


def columns_of(heights):
    return ["".join("X" if top > y else "." for top in heights) for y in range(max(heights))][::-1]


def moves_by_the_book(heights):
    """A column of 12 is crossed only from one of 11, or from between two of 12. One of 13 is
    never crossed, and the pivot never rises above row 13."""

    def open_up_to(most):
        return {x for x in range(6) if max(heights[min(x, 2) : max(x, 2) + 1]) <= most}

    can_climb = min(heights[1], heights[3]) >= 12 or any(heights[x] == 11 for x in open_up_to(11))
    columns = open_up_to(12 if can_climb else 11)
    moves = {f"{x + 1}N" for x in columns} | {f"{x + 1}S" for x in columns if heights[x] < 12}
    return moves | {f"{x + 1}{y + 1}" for x in columns for y in columns if abs(x - y) == 1}


def test_a_pair_crosses_a_high_column_only_by_climbing():
    random = Random(0)
    for _ in range(60):
        heights = random.choices([3, 10, 10, 11, 12, 12, 13], k=6)
        heights[2] = min(heights[2], random.choice([3, 10, 11]))
        play = Play(level_in(pon2(columns_of(heights), ["RB"])))
        found = set(moves_from(play, "RB"))
        assert found == moves_by_the_book(heights), heights


def test_filling_the_third_column_loses_unless_the_board_came_so():
    level = level_in(pon2(columns_of([0, 0, 10, 0, 0, 0]), ["RB", "RB"]))
    after = moves_from(Play(level), "RB")
    assert (after["3N"].end, after["34"].end) == ((False, "no-room"), None)
    assert Play(level_in(pon2(columns_of([0, 0, 12, 0, 0, 0]), ["RB"]))).piece


def test_the_counts_that_hang_on_the_way_in_are_pon2s(outside_cases):
    counts = {126: 1, 451: 354, 587: 1, 2054: 1, 2286: 1}
    for case in outside_cases("imports/puyo_puzzles.jsonl"):
        if count := counts.pop(case["id"], None):
            level = level_in(case["link"])
            found = SolutionCounter(level, watchable=False, listed=1).run().findings
            assert (found.solutions, found.complete) == (case["solutions"], True) == (count, True)
    assert not counts


def test_a_tall_stack_in_short_rows_leaves_the_entry_free():
    assert "entry_at" in level_of(["R", "G"] * 6)["rules"]
