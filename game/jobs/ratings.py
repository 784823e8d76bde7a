"""A level's simulated difficulty, worked out in a worker."""

from multiprocessing.connection import Connection

from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.replays.stored_moves import stored_moves
from game.search.difficulty import Rating, finished, rating_of


def rating_of_level(doc: LevelDoc) -> Rating | None:
    level = to_level(doc)
    return finished(rating_of(level, stored_moves(level, doc.solution)))


def send_chances(pipe: Connection, doc: LevelDoc) -> None:
    """There are none for a level with no known win."""
    rating = rating_of_level(doc)
    pipe.send(rating.chances if rating else ())
