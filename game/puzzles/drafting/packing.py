"""Building an area out of the set's own shapes."""

from collections.abc import Sequence
from functools import lru_cache

from game.engine.board.board import Board
from game.engine.board.grid import Grid
from game.engine.board.palette import INERT_COLOR
from game.engine.pieces.placement import Piece
from game.puzzles.drafting.draft import Effort
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import Cell, PuzzleSetting

MORTAR = Cell(INERT_COLOR)
"""What fills the places that no shape fits."""
_MOST_TRIES, _MOST_SHAPES = 120, 12

_Tile = tuple[Piece, int, int]
"""With its state and corner."""


@lru_cache(maxsize=1024)
def _poses(piece: Piece) -> list[tuple[int, int, int]]:
    """The different ones: state, cells, and the bit of the first cell."""
    masks = {mask: state for state, mask in enumerate(piece.form.masks)}
    fitting = (
        (state, mask) for mask, state in masks.items() if piece.form.last_columns[state] >= 0
    )
    return [(state, mask, (mask & -mask).bit_length() - 1) for state, mask in fitting]


def _tiles(
    area: int, grid: Grid, pieces: Sequence[Piece], rng: SeededRandom, effort: Effort
) -> tuple[_Tile, ...]:
    """Those that leave the fewest places, of what a short search finds."""
    poses = [(piece, *pose) for piece in pieces for pose in _poses(piece)]
    best, fewest, tries = tuple[_Tile, ...](), area.bit_count(), 0
    waiting = [(area, 0, best)]
    while waiting and fewest and tries < _MOST_TRIES + area.bit_count():
        rest, gaps, tiles = waiting.pop()
        if gaps >= fewest:
            continue
        if not rest:
            best, fewest = tiles, gaps
            continue
        tries, at = tries + 1, (rest & -rest).bit_length() - 1
        waiting.append((rest & rest - 1, gaps + 1, tiles))
        fitting = [
            (rest ^ mask << at - first, gaps, (*tiles, (piece, state, at - first)))
            for piece, state, mask, first in poses
            if at >= first
            and not mask << at - first & ~rest
            and (at - first) % grid.stride <= piece.form.last_columns[state]
        ]
        waiting += rng.shuffled(fitting) if len(fitting) > 1 else fitting
    effort.add(tries * (1 + len(poses) // 20))
    return best


def built(
    setting: PuzzleSetting,
    areas: Sequence[int],
    palette: list[str],
    rng: SeededRandom,
    effort: Effort,
) -> Board:
    """No body lies in two of the areas."""
    board, grid = setting.level.board, setting.grid
    shapes = [shape for shape in setting.shapes if len(shape.cells) > 1] or setting.shapes
    plain = (setting.piece(shape, rng, palette) for shape in rng.shuffled(shapes)[:_MOST_SHAPES])
    pieces = [setting.dressed(one.form.shape, one.colors, ()) for one in plain]
    mortar = MORTAR._replace(inert=setting.wants_garbage)
    for area in areas:
        # Where garbage is the point, it is the lower half.
        tiled = area & ~grid.below(setting.wants_garbage * (grid.top(area) + 1) // 2)
        for piece, state, corner in _tiles(tiled, grid, pieces, rng, effort):
            board = piece.laid_on(board, state, corner)
        for body in grid.regions(area & ~board.filled):
            board = mortar.laid_on(board, body)
    return board
