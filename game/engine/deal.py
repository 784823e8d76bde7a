"""The sequence of pieces that a level and a seed give."""

from functools import lru_cache

from game.engine.grid import Grid
from game.engine.level import Level, Queued
from game.engine.placement import Form, Piece
from game.engine.rng import Rng
from game.engine.shapes import Shape


@lru_cache(maxsize=2048)
def form_of(shape: Shape, grid: Grid) -> Form:
    return Form(shape, grid)


@lru_cache(maxsize=4096)
def _piece_of(shape: Shape, grid: Grid, wild_colors: tuple[str, ...]) -> Piece:
    wild = iter(wild_colors)
    return Piece(form_of(shape, grid), tuple(color or next(wild) for color in shape.colors))


class Deal:
    """Pieces by their number. Copies of a game can share one, as it only ever grows."""

    def __init__(self, level: Level, seed: int) -> None:
        self._level = level
        self._rng = Rng(seed)
        self._pieces: list[Piece] = []
        self._pool = [shape for shape in level.shapes for _ in range(shape.weight)]
        self._bag: list[Shape] = []

    def piece(self, number: int) -> Piece | None:
        """None once a fixed queue has run out."""
        queue = self._level.queue
        if queue is not None and number >= len(queue):
            return None
        pieces = self._pieces
        while len(pieces) <= number:
            shape, fixed = Queued(self._draw()) if queue is None else queue[len(pieces)]
            if None in shape.colors:
                colors = self._level.rules.colors
                missing = shape.colors.count(None) - len(fixed)
                fixed += tuple(colors[self._rng.below(len(colors))] for _ in range(missing))
            pieces.append(_piece_of(shape, self._level.board.grid, fixed))
        return pieces[number]

    def _draw(self) -> Shape:
        if self._level.rules.deal == "random":
            return self._pool[self._rng.below(len(self._pool))]
        if not self._bag:
            self._bag = self._pool.copy()
        return self._bag.pop(self._rng.below(len(self._bag)))
