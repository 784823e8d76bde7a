"""The sequence of pieces that a level and a seed give."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache

from game.engine.board.grid import Grid
from game.engine.board.specials import PLAIN, Special, by_name
from game.engine.pieces.kicks import USUAL_TURNING, Turning
from game.engine.pieces.placement import Form, Piece
from game.engine.pieces.shapes import Shape
from game.engine.rng import Rng
from game.engine.rules.level import Level

_SPRINKLE_STREAM = 5


@lru_cache(maxsize=2048)
def form_of(shape: Shape, grid: Grid, turning: Turning = USUAL_TURNING) -> Form:
    return Form(shape, grid, turning)


@lru_cache(maxsize=4096)
def piece_of(
    shape: Shape,
    grid: Grid,
    colors: tuple[str, ...],
    turning: Turning = USUAL_TURNING,
    specials: tuple[Special | None, ...] = (),
) -> Piece:
    return Piece(form_of(shape, grid, turning), colors, specials)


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
        self._recent: deque[str] = deque(maxlen=level.rules.memory)
        """By name, since another stage has shapes of its own."""
        self._specials = by_name(level.rules.specials)
        self._sprinkling = Rng(self.seed, _SPRINKLE_STREAM) if level.rules.sprinkle else None
        self._always_alike: dict[Shape, Piece] = {}

    def begin_with(self, pieces: Sequence[Piece]) -> None:
        """Before any piece has been dealt."""
        self._pieces = [*pieces]
        self._recent.extend(piece.form.shape.name for piece in pieces)

    def piece(self, number: int) -> Piece | None:
        """None once a fixed queue has run out."""
        pieces = self._pieces
        if number < len(pieces):
            return pieces[number]
        queue = self._level.queue
        if queue is not None and number >= len(queue):
            return None
        while len(pieces) <= number:
            shape, fixed, specials = (self._draw(), (), ()) if queue is None else queue[len(pieces)]
            if not (piece := self._always_alike.get(shape)):
                colors = shape.fixed_colors or self._colors_of(shape, iter(fixed))
                piece = piece_of(shape, self._level.board.grid, colors, self._turning)
                if shape.fixed_colors:
                    self._always_alike[shape] = piece
            pieces.append(self._with_specials(piece, specials) if self._specials else piece)
        return pieces[number]

    def _colors_of(self, shape: Shape, given: Iterator[str]) -> tuple[str, ...]:
        return tuple([own or next(given, None) or self._any_color() for own in shape.colors])

    def _any_color(self) -> str:
        rules = self._level.rules
        colors = rules.colors
        if rules.opening_colors and len(self._pieces) < rules.opening_pieces:
            colors = colors[: rules.opening_colors]
        return colors[self._rng.below(len(colors))]

    def _with_specials(self, piece: Piece, given: tuple[str, ...]) -> Piece:
        """A piece that the queue gives specials is not sprinkled."""
        form = piece.form
        names = [*given, *(form.shape.specials or (PLAIN,) * len(piece.colors))[len(given) :]]
        if (rng := self._sprinkling) and not given:
            number = len(self._pieces) + 1
            for special, every, share in self._level.rules.sprinkle:
                plain = [at for at, name in enumerate(names) if name == PLAIN]
                if plain and (not number % every if every else rng.below(100) < share):
                    names[plain[rng.below(len(plain))]] = special
        specials = tuple(map(self._specials.get, names))
        if not any(specials):
            return piece
        return piece_of(form.shape, form.grid, piece.colors, form.turning, specials)

    def _draw(self) -> Shape:
        if bag := self._bag:
            return bag.pop(self._rng.below(len(bag)))
        rules, rng, pool = self._level.rules, self._rng, self._pool
        if not self._pieces:
            pool = [shape for shape in pool if not shape.never_first] or pool
        shape = pool[rng.below(len(pool))]
        if rules.deal == "bag":
            self._bag = self._pool.copy()
            self._bag.remove(shape)  # Its copies lie side by side, so any of them will do.
        elif rules.deal == "memory":
            for _ in range(rules.tries - 1):
                if shape.name not in self._recent:
                    break
                shape = pool[rng.below(len(pool))]
            self._recent.append(shape.name)
        return shape
