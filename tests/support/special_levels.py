"""Small levels with specials, for the editor's tests."""

from game.formats.documents import read_data

BLAST = {
    "name": "Blast",
    "when": "clear",
    "find": ["???", "?B?", "???"],
    "tests": {"B": {"special": "bomb", "clearing": True}},
    "make": ["xxx", "xxx", "xxx"],
    "points": 7,
}
SPECIALS = [{"name": "bomb"}, {"name": "egg", "anchored": True, "inert": True}]
LEGEND = {"b": {"color": "red", "special": "bomb"}, "e": {"color": "red", "special": "egg"}}


def bomb_level(*rows, rules=(), **fields):
    """In a well 6 by 8. In the rows, b is a bomb and e an egg."""
    rules = {"specials": SPECIALS, "reactions": [BLAST], **dict(rules)}
    board = {"rows": rows, "legend": LEGEND} if rows else {}
    data = {"format": "blockfall-level", "version": 3, "well": {"width": 6, "height": 8}}
    return read_data({**data, "rules": rules, "board": board, **fields}).document


def specials_at(board):
    return {one.name: sorted(board.grid.points(cells)) for one, cells in board.specials.items()}
