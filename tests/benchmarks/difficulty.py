"""The simulated difficulty against a player that shares only the engine with it.

That player is `tests/support/backtracker.py`. Its effort is the number of moves that it makes for
each move of its win, over three sittings of at most 300 moves. The table gives Spearman's rank
correlation of that effort with the difficulty and, as the baseline, with the number of pieces.
The puzzles are the bundled ones, and three generated packs of nine. Times are processor time.
"""

from statistics import median
from time import process_time
from typing import NamedTuple

from game.formats.building import to_level
from game.formats.sources import read_bundled
from game.jobs.ratings import rating_of_level
from game.puzzles.generator import pack_generator
from tests.benchmarks.rows import Row
from tests.support.backtracker import effort, rank_correlation
from tests.support.documents import bundled_packs

SOURCES = "tetrominoes", "pentominoes", "pairs"
LEAST = 0.7


class Trial(NamedTuple):
    pieces: int
    figure: float
    effort: float
    seconds: float


def trial(doc) -> Trial:
    start = process_time()
    figure, seconds = rating_of_level(doc).difficulty, process_time() - start
    return Trial(len(doc.queue), figure, effort(to_level(doc), 300, 3), seconds)


def agreement(name: str, trials: list[Trial]) -> Row:
    pieces, figures, efforts, _ = zip(*trials, strict=True)
    ours, work = rank_correlation(figures, efforts), f"{len(trials)} {name}"
    if len(set(pieces)) == 1:
        return Row(work, f"{ours:.2f}")
    by_pieces = rank_correlation(pieces, efforts)
    return Row(work, f"{ours:.2f}", f"{by_pieces:.2f}", "", f"{LEAST}", ours >= LEAST)


def report() -> list[Row]:
    bundled = [trial(doc) for pack in bundled_packs() for doc in pack.levels]
    packs = (pack_generator(read_bundled(one).document, 9, (2, 4), 1).run() for one in SOURCES)
    generated = [trial(puzzle.doc) for pack in packs for puzzle in pack.puzzles]
    every, seconds = bundled + generated, [one.seconds for one in bundled + generated]
    return [
        agreement("puzzles in all", every),
        agreement("bundled", bundled),
        agreement("generated", generated),
        *(agreement(f"of {n} pieces", [t for t in every if t.pieces == n]) for n in range(2, 6)),
        Row("Rating one: median, longest", f"{median(seconds):.2f} s, {max(seconds):.1f} s"),
    ]
