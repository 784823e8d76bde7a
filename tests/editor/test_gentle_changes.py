"""Make it unique offers first what a player can see, and spares what was drawn."""

import pytest

from editor.model.puzzle.uniqueness import UniquenessSearch
from editor.model.specials.shelf import shelf
from game.engine.play.play import Play
from game.formats.building import to_level
from game.search.prover.solution_count import SolutionCounter
from tests.support.boards import level_doc
from tests.support.plain_search import solutions

UNTIMED = {"start_level": 0, "hold": False}
PLACED = {"gravity": "none", "entry": "place", "clear": "none", "flip": True, **UNTIMED}
PAIRS = {"gravity": "block", "clear": "groups", "match": 3, "colors": ["red", "blue"], **UNTIMED}
BOMB = [
    one.model_dump(exclude_defaults=True, by_alias=True)
    for entry in shelf()
    for one in entry.reactions * (entry.name == "Bomb")
]
RED = {"shape": "A", "colors": ["red", "red"]}


def picture(rows, queue, board="", **rules):
    goal = {"kind": "picture", "picture": rows.split()}
    return level_doc(["##", "#", "###"], board, (4, 4), queue=queue, goal=goal, **UNTIMED | rules)


LEVELS = {
    "picture": picture("##.. ###.", "AAB"),
    "picture after a clear": picture("#...", "BAA", "XX.. XX..", gravity="row"),
    "picture that takes two changes": picture("#... #...", "AAA", "XX.. XX..", gravity="row"),
    "two pieces": picture(".##. .##.", "AA"),
    "outline": level_doc(
        ["##"], "==== ==== ...= ...=", (4, 4), queue="AAA", goal={"kind": "fill"}, **PLACED
    ),
    "score": level_doc(
        ["##"], "X..X X..X", (4, 4), queue="AA", goal={"kind": "score", "count": 10}, **UNTIMED
    ),
    "reaction": level_doc(
        ["##", "#"], "X... XXX.", (4, 5), queue=[{"shape": "B", "specials": ["bomb"]}, "A", "B"],
        goal={"kind": "cells", "count": 5}, specials=["bomb"], reactions=BOMB, **UNTIMED,
    ),
    "colours": level_doc(
        ["??"], "R..B", (4, 4), {"R": {"color": "red"}, "B": {"color": "blue"}},
        queue=[RED], goal={"kind": "rows", "count": 1}, **PAIRS,
    ),
}  # fmt: skip


def is_unseen(offer):
    return "point" in offer.label or " off" in offer.label.replace("special off", "")


@pytest.mark.parametrize("kind", LEVELS)
def test_the_first_offer_can_be_seen_and_a_drawing_stays_as_it_is(kind):
    level = to_level(doc := LEVELS[kind])
    found = SolutionCounter(level).run().findings
    offers = UniquenessSearch(doc, found.verdict.moves, found).run().offers
    unseen = [*map(is_unseen, offers)]
    assert (found.solutions > 1, unseen[0], unseen) == (True, False, sorted(unseen))
    assert len(solutions(Play(to_level(offers[0].level)))) == 1
    if kind in ("picture", "picture after a clear", "outline"):
        for offer in offers:
            board = to_level(offer.level).board
            laid = board.filled & ~level.board.filled
            assert (board.walls, board.inert & laid) == (level.board.walls, 0), offer.label
