"""A board as tiles: cells that will fall together share one outline."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist
from random import Random
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.bodies import Bonds, by_color
from game.engine.board.grid import Grid, Point, grid_of
from game.engine.board.palette import INERT_COLOR, MATCH_COLORS
from game.engine.board.specials import Special, by_name
from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Pose, Shape
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.formats.model.level import LevelDoc, entry_of
from game.formats.model.level_parts import set_of
from game.formats.model.shape_set import ShapeSetDoc, to_shape
from game.render import theme, tiles
from game.render.symbols import is_text

WILD_MARK = "wild"
AREA_MARK = "area"
"""Of places that are only outlined or tinted, and so get no pattern."""
SAND = "sand"
"""Stands in for the gravity where cells are drawn as grains."""
_FINE_WELL = 20, 30
"""The least columns and rows."""
_NO_BONDS = Bonds()
_DOTS_IN_A_CELL = 3


class Outlines(NamedTuple):
    tiles: list[tuple[int, str, int]]
    """Links, colour, and the cells that have both."""
    badges: list[tuple[str, int]]
    tethers: list[tuple[Point, Point]]
    """Lines between the separate parts of one body."""


def _by_links(
    cells: int, east: int, north: int, stride: int, necks: Bonds = _NO_BONDS
) -> list[tuple[int, int]]:
    """The cells that have each set of links."""
    square = east & north & east >> stride & north >> 1
    having = {
        tiles.N: north,
        tiles.E: east,
        tiles.S: north << stride,
        tiles.W: east << 1,
        tiles.NE: square,
        tiles.NW: square << 1,
        tiles.SE: square << stride,
        tiles.SW: square << stride + 1,
        tiles.N << tiles.NECK: necks.up,
        tiles.E << tiles.NECK: necks.right,
        tiles.S << tiles.NECK: necks.up << stride,
        tiles.W << tiles.NECK: necks.right << 1,
    }
    groups = [(0, cells)]
    for link, linked in having.items():
        if not linked:
            continue
        halves = (
            ((links | link, part & linked), (links, part & ~linked)) for links, part in groups
        )
        groups = [half for pair in halves for half in pair if half[1]]
    return groups


def _is_garbage_row(board: Board, body: int) -> bool:
    """A tether would make its gap look blocked."""
    return not body & ~board.inert and board.grid.rows_used(body) == 1


def matchable(grid: Grid, rules: Rules) -> int:
    """The places in which cells of one colour are shown linked."""
    return grid.below(grid.height - rules.hidden_rows) if rules.matches_colors else 0


def drawn_as(grid: Grid, rules: Rules) -> str:
    """What to give `outlines` as the gravity. Loose cells in a fine well are sand."""
    is_fine = grid.width >= _FINE_WELL[0] and grid.height >= _FINE_WELL[1]
    return SAND if is_fine and rules.gravity_traits.packs_columns else rules.gravity


@lru_cache(maxsize=64)
def _patches(stride: int, rows: int) -> list[tuple[int, int]]:
    """Each patch of sand has scattered places, so that no pattern shows."""
    random, left, found = Random(stride), (1 << stride * rows) - 1, []
    for number in range(1, tiles.GRAINS):
        cells = left & random.getrandbits(stride * rows)
        found.append((number * tiles.GRAIN, cells))
        left ^= cells
    return [*found, (tiles.GRAINS * tiles.GRAIN, ~sum(cells for _, cells in found))]


def entry_place(grid: Grid, entry_at: Point) -> Point:
    """From the bottom left. A draft may name a place outside its well."""
    column, row = entry_at
    return min(column, grid.width - 1), max(0, grid.height - 1 - row)


def _necks(board: Board, linked: int, east: int, north: int) -> Bonds:
    if not (live := linked & ~board.inert):
        return _NO_BONDS
    alike, stride = by_color(board), board.grid.stride
    return Bonds(alike.right & live & live >> 1 & ~east, alike.up & live & live >> stride & ~north)


def outlines(board: Board, gravity: str, linked: int = 0) -> Outlines:
    """Among the `linked` places, touching cells of one colour are joined by a neck."""
    stride, walls = board.grid.stride, board.walls
    if gravity == SAND:
        groups, whole = _patches(stride, board.grid.height), _NO_BONDS.whole
    else:
        east, north, whole = GRAVITIES[gravity].bonds(board)
        groups = _by_links(board.filled, east, north, stride, _necks(board, linked, east, north))
    stones = _by_links(walls, walls & walls >> 1, walls & walls >> stride, stride) if walls else []
    badges = [
        ("tough", board.tough),
        ("inert", board.inert & ~board.anchored),
        ("anchored", board.anchored),
        ("loose", board.marks.get("loose", 0)),
        ("wild", board.marks.get(WILD_MARK, 0)),
        *((arrow, board.marks.get(arrow, 0)) for arrow in tiles.ARROWS.values()),
    ]
    return Outlines(
        [
            (links, color, both)
            for color, colored in board.colors.items()
            for links, cells in groups
            if (both := cells & colored)
        ]
        + [(links | tiles.BRICKS, theme.STONE, cells) for links, cells in stones],
        [badge for badge in badges if badge[1]],
        [
            tether
            for body in whole
            if not _is_garbage_row(board, body)
            for tether in _tethers(board.grid, body)
        ],
    )


@lru_cache(maxsize=4096)
def _tethers(grid: Grid, body: int) -> tuple[tuple[Point, Point], ...]:
    def nearest(one: int, other: int) -> tuple[Point, Point]:
        def ends(part: int) -> Iterator[Point]:
            return iter(grid.points(part)[:: 1 + part.bit_count() // 12])

        pairs = ((a, b) for a in ends(one) for b in ends(other))
        return min(pairs, key=lambda p: (p[0][0] - p[1][0]) ** 2 + (p[0][1] - p[1][1]) ** 2)

    return tuple(nearest(one, other) for one, other in pairwise(grid.regions(body)))


def tether_dots(start: Point, end: Point) -> list[tuple[float, float]]:
    """In cells from the board's corner. A solid line would make the gap look blocked."""
    count = round(dist(start, end) * _DOTS_IN_A_CELL)
    (x, y), right, up = start, end[0] - start[0], end[1] - start[1]
    return [(x + 0.5 + right * n / count, y + 0.5 + up * n / count) for n in range(2, count - 1)]


@lru_cache(maxsize=256)
def piece_picture(piece: Piece, state: int) -> Board:
    """The piece alone on a board of its own size."""
    return pose_picture(piece.form.poses[state], piece.colors, piece.specials)


@lru_cache(maxsize=1024)
def shape_picture(
    shape: Shape,
    state: int = 0,
    palette: tuple[str, ...] = MATCH_COLORS,
    fixed: tuple[str, ...] = (),
    specials: tuple[Special, ...] = (),
    given_specials: tuple[str, ...] = (),
) -> Board:
    """`fixed` colours its first `?` cells; the others show the palette and a question mark.

    `specials` are those of the rules. `given_specials` are a queue entry's, for its first cells.
    """
    pose = shape.poses[state % len(shape.poses)]
    given = iter(fixed)
    known = [color or next(given, None) for color in shape.colors]
    colors = tuple(color or palette[n % len(palette)] for n, color in enumerate(known))
    names = (*given_specials, *shape.specials[len(given_specials) :])
    board = pose_picture(pose, colors, map(by_name(specials).get, names))
    wild = (cell for cell, color in zip(pose.cells, known, strict=True) if color is None)
    return board._replace(marks={WILD_MARK: board.grid.mask(wild)})


def specials_of(level: LevelDoc) -> tuple[Special, ...]:
    return tuple(level.rules.named_specials.values())


@lru_cache(maxsize=256)
def special_picture(special: Special, color: str | None = None) -> Board:
    """Without a colour it is grey, or pale under a text, which has no edge to set it off."""
    neutral = theme.TEXT if is_text(special.symbol) else INERT_COLOR
    return Board.empty(1, 1).painted({color or neutral: 1}).with_special(1, special)


def set_pictures(shapes: ShapeSetDoc, most: int, level: LevelDoc | None = None) -> list[Board]:
    """With a level they show its specials, and one of each that it sprinkles."""
    specials = specials_of(level) if level else ()
    sprinkled = [one.special for one in level.rules.sprinkle] if level else []
    drawn = [to_shape(shape, shapes.legend) for shape in shapes.shapes[:most]]
    return [
        shape_picture(shape, specials=specials, given_specials=tuple(sprinkled[n : n + 1]))
        for n, shape in enumerate(drawn)
    ]


def queue_pictures(level: LevelDoc, most: int) -> list[Board]:
    most = min(most, level.rules.previews + 1) if level.rules.hide_queue else most
    shapes = set_of(level)
    named = {shape.name: shape for shape in shapes.shapes}
    entries = map(entry_of, (level.queue or ())[:most])
    palette, specials = level.rules.palette, specials_of(level)
    return [
        shape_picture(
            to_shape(named[e.shape], shapes.legend), 0, palette, e.colors, specials, e.specials
        )
        for e in entries
    ]


def pose_picture(pose: Pose, colors: tuple[str, ...], specials: Iterable[Special | None]) -> Board:
    grid = grid_of(pose.width, pose.height)
    cells = [grid.bit(*cell) for cell in pose.cells]
    board = Board(grid).with_piece(zip(colors, cells, strict=True))
    for special, cell in zip(specials, cells, strict=False):
        if special:
            board = board.with_special(cell, special)
    return board


def gallery_layout(pictures: Sequence[Board], width: float, height: float) -> tuple[int, float]:
    """The number of columns that shows the pictures largest, and the cell size it gives."""
    across = max(picture.grid.width for picture in pictures) + 0.8
    high = max(picture.grid.height for picture in pictures) + 0.8

    def cell_with(columns: int) -> float:
        return min(width / (columns * across), height / (ceil(len(pictures) / columns) * high))

    columns = max(range(1, len(pictures) + 1), key=cell_with)
    return columns, cell_with(columns)


@lru_cache(maxsize=64)
def area_picture(grid: Grid, cells: int, color: str) -> Board:
    """Places to be drawn as one outline."""
    return Board(grid, cells, colors={color: cells}, marks={AREA_MARK: cells})


def wanted_picture(level: Level) -> int:
    return next((goal.picture for goal in level.goals if goal.picture), 0)
