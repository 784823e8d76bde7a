"""The sequence of pieces that a level and a seed give."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from game.engine.board.grid import Grid
from game.engine.pieces.kicks import USUAL_TURNING, Turning
from game.engine.pieces.placement import Form, Piece
from game.engine.pieces.shapes import Shape
from game.engine.rng import Rng
from game.engine.rules.level import Level


@lru_cache(maxsize=2048)
def form_of(shape: Shape, grid: Grid, turning: Turning = USUAL_TURNING) -> Form:
    return Form(shape, grid, turning)


@lru_cache(maxsize=4096)
def piece_of(
    shape: Shape, grid: Grid, colors: tuple[str, ...], turning: Turning = USUAL_TURNING
) -> Piece:
    return Piece(form_of(shape, grid, turning), colors)


class Deal:
    """Pieces by their number. Copies of a game can share one, as it only ever grows."""

    def __init__(self, level: Level, seed: int) -> None:
        self._level = level
        self.seed = seed if level.seed is None else level.seed
        self._rng = Rng(self.seed)
        self._turning = level.rules.turning
        self._pieces: list[Piece] = []
        self._pool = [shape for shape in level.shapes for _ in range(shape.weight)]
        self._bag: list[Shape] = []
        self._always_alike: dict[Shape, Piece] = {}

    def begin_with(self, pieces: Sequence[Piece]) -> None:
        """Before any piece has been dealt."""
        self._pieces = [*pieces]

    def piece(self, number: int) -> Piece | None:
        """None once a fixed queue has run out."""
        pieces = self._pieces
        if number < len(pieces):
            return pieces[number]
        queue = self._level.queue
        if queue is not None and number >= len(queue):
            return None
        while len(pieces) <= number:
            shape, fixed = (self._draw(), ()) if queue is None else queue[len(pieces)]
            if not (piece := self._always_alike.get(shape)):
                colors = shape.fixed_colors or self._colors_of(shape, iter(fixed))
                piece = piece_of(shape, self._level.board.grid, colors, self._turning)
                if shape.fixed_colors:
                    self._always_alike[shape] = piece
            pieces.append(piece)
        return pieces[number]

    def _colors_of(self, shape: Shape, given: Iterator[str]) -> tuple[str, ...]:
        return tuple([own or next(given, None) or self._any_color() for own in shape.colors])

    def _any_color(self) -> str:
        colors = self._level.rules.colors
        return colors[self._rng.below(len(colors))]

    def _draw(self) -> Shape:
        if not self._bag:
            if self._level.rules.deal == "random":
                return self._pool[self._rng.below(len(self._pool))]
            self._bag = self._pool.copy()
        return self._bag.pop(self._rng.below(len(self._bag)))
