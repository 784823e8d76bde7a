"""Seeded puzzles that are small enough to search without any memory."""

from random import Random

from game.engine.goals import GOALS
from tests.support.boards import level

LEGEND = {
    "R": {"color": "red"},
    "B": {"color": "blue"},
    "A": {"color": "red", "anchored": True},
    "N": {"color": "red", "inert": True},
}
_DRAWINGS = ["?", "??", "??", "???", "?. ??", "?.?", "?? ??", "? . ?", "?. .?"]


def puzzle(drawings, board, queue, kind, count=None, seed=0, **rules):
    """In a well 4 by 4, with pieces in red and blue, and matches of three."""
    goal = {"kind": kind, "count": count}
    rules = {"match": 3, "colors": ["red", "blue"], "start_level": 0, **rules}
    return level(drawings, board, (4, 4), LEGEND, queue=queue, goal=goal, seed=seed, **rules)


def random_fields(random, most_pieces=3):
    """For `puzzle`. Every goal in the table takes part."""
    kinds = [kind for kind, traits in GOALS.items() if not traits.needs_opponent]
    kind = random.choice([*kinds, "clear-board", "clear-board"])
    counts = [20, 40, 50, 100] if GOALS[kind].total == "score" else [1, 2, 2, 3, 4]
    rows = ("".join(random.choices("RRBXAN.....", k=4)) for _ in range(random.randint(0, 3)))
    return {
        "drawings": random.sample(_DRAWINGS, 2),
        "board": " ".join(rows),
        "queue": "".join(random.choices("AB", k=random.randint(1, most_pieces))),
        "kind": kind,
        "count": random.choice(counts) if GOALS[kind].is_counted else None,
        "seed": random.randrange(100),
        "clear": random.choice(["rows", "rows", "rows", "lines", "groups", "runs"]),
        "hold": random.random() < 0.5,
        "fall": random.choice(["after-lock", "after-clear"]),
        "entry": random.choice(["drop", "drop", "drop", "place"]),
    }


def small_level(gravity, seed):
    fields = random_fields(Random(f"{gravity} {seed}"))
    # With hold, a third piece makes the plain search take seconds.
    fields["hold"] &= len(fields["queue"]) < 3
    return puzzle(gravity=gravity, **fields)
