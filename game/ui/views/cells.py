"""Boards, pieces and shapes on the canvas."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, starmap
from math import ceil, cos, sin
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.board.grid import Grid, Point, indices
from game.engine.board.specials import Special
from game.engine.rules.steps import Reacted, Step
from game.physics.bodies import Transform
from game.render import theme, tiles
from game.render.layers import Layer, animation_of, links_in
from game.render.outlines import (
    Outlines,
    area_picture,
    entry_place,
    gallery_layout,
    outlines,
    special_picture,
    tether_dots,
)
from game.render.signs import signs_of
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.quads import (
    LOOK,
    POSITION,
    QUAD,
    QUAD_FLOATS,
    Fill,
    Region,
    see_through,
    shifted,
)

LARGEST_TILE = 128
"""Pixels. Larger cells stretch their tile, so that a few of them cannot fill the atlas."""
_Stamp = tuple[Region, str, int]
"""A picture, its colour, and the cells that get it."""


class Frame(NamedTuple):
    """Where a grid lies on the canvas."""

    left: float
    floor: float
    cell: float

    @classmethod
    def fitting(
        cls, p: Painter, box: Box, columns: float, rows: float, largest: float = 200
    ) -> "Frame":
        cell = p.snapped(min(box.w / columns, box.h / rows, largest))
        left, floor = box.cx - columns * cell / 2, box.cy + rows * cell / 2
        return cls(round(left * p.scale) / p.scale, round(floor * p.scale) / p.scale, cell)

    def moved(self, right: float, up: float) -> "Frame":
        return Frame(self.left + right * self.cell, self.floor - up * self.cell, self.cell)

    def box(self, x: float, y: float, width: float = 1, height: float = 1) -> Box:
        cell = self.cell
        return Box(
            self.left + x * cell, self.floor - (y + height) * cell, width * cell, height * cell
        )

    def cell_at(self, x: float, y: float) -> Point:
        return int((x - self.left) // self.cell), int((self.floor - y) // self.cell)


def tile_region(p: Painter, style: str, links: int, size: int) -> Region:
    key = style, links, size, p.cell_style
    return p.atlas.region(key, partial(tiles.tile, *key))


def _stamps(
    p: Painter, board: Board, outline: Outlines, size: int, only: int, style: str
) -> tuple[list[_Stamp], list[_Stamp]]:
    """The tiles, and the signs that go on them."""
    size = min(size, LARGEST_TILE)
    bodies = [
        (tile_region(p, style, links, size), color, shown)
        for links, color, cells in outline.tiles
        if (shown := cells & only)
    ]
    signs = signs_of(board, outline, size, only, style, p.patterns)
    return bodies, [(p.atlas.region(key, make), ink, cells) for key, make, ink, cells in signs]


@lru_cache(maxsize=1024)
def _quads(
    cells: int, stride: int, left: int, top: int, size: int, region: Region, ink: bytes
) -> bytes:
    """Remembered, since a lock or a stroke leaves most stamps of a large board as they were."""
    place, look = POSITION.pack, LOOK.pack(size, size, *region, ink, 0)
    places = [place(left + at % stride * size, top - at // stride * size) for at in indices(cells)]
    return look.join([*places, b""])


def _scaled(quads: bytes, size: int, scale: float) -> bytes:
    """Each about its middle."""
    side = round(size * scale)
    numbers = array("f", shifted(quads, (size - side) // 2, (size - side) // 2))
    for field in (2, 3):
        numbers[field::QUAD_FLOATS] = array("f", [side]) * (len(numbers) // QUAD_FLOATS)
    return numbers.tobytes()


def draw_cells(
    p: Painter,
    board: Board,
    gravity: str,
    frame: Frame,
    only: int = -1,
    style: str = "solid",
    opacity: float = 1,
    *,
    linked: int = 0,
    ground: str = "",
    moved: tuple[float, float] = (0, 0),
    scale: float = 1,
) -> None:
    """`linked` is as for `outlines`. Cells on a known, plain `ground` are quicker to draw, and so
    are falling ones that are `moved`, right and up, from a frame that stays."""
    outline = p.derived(board, (gravity, linked), lambda: outlines(board, gravity, linked))
    size, stride = round(frame.cell * p.scale), board.grid.stride
    left, top = round(frame.left * p.scale), round(frame.floor * p.scale) - size

    def make() -> list[bytes]:
        return [
            b"".join(
                _quads(cells, stride, left, top, size, region, theme.rgba(color))
                for region, color, cells in stamps
            )
            for stamps in _stamps(p, board, outline, size, only, style)
        ]

    if style == "solid" and outline.tethers:
        for x, y in p.derived(outline, only, lambda: _tether_dots(board, outline, only)):
            _draw_dot(p, *frame.moved(x, y).moved(*moved)[:2], frame, opacity)
    key = gravity, left, top, size, only, style, linked, p.patterns, p.cell_style
    bodies, signs = p.derived(board, key, make)
    if opacity != 1:
        bodies, signs = see_through(bodies, opacity), see_through(signs, opacity)
    if any(moved):
        right, down = round(moved[0] * size), -round(moved[1] * size)
        bodies, signs = shifted(bodies, right, down), shifted(signs, right, down)
    if scale != 1:
        bodies, signs = _scaled(bodies, size, scale), _scaled(signs, size, scale)
    if ground and opacity == scale == 1 and size <= LARGEST_TILE:
        p.opaque(Fill.TILES, bodies, ground)
    else:
        p.quads.append(bodies)
    if signs:
        p.quads.append(signs)


def draw_turned(
    p: Painter,
    board: Board,
    gravity: str,
    frame: Frame,
    transform: Transform,
    only: int = -1,
    flash: float = 0,
) -> None:
    """Cells that physics has moved. `transform` is where their board's corner is in `frame`."""
    outline = p.derived(board, (gravity, 0), lambda: outlines(board, gravity))
    size = round(frame.cell * p.scale)
    across, up = cos(transform.angle) * size, sin(transform.angle) * size
    left, floor = (
        frame.left * p.scale + transform.x * size,
        frame.floor * p.scale - transform.y * size,
    )

    def pixel(x: float, y: float) -> tuple[float, float]:
        return left + x * across - y * up, floor - x * up - y * across

    def looks() -> list[tuple[int, int, Region, bytes]]:
        return [
            (x, y, region, theme.rgba(color))
            for region, color, cells in chain(*_stamps(p, board, outline, size, only, "solid"))
            for x, y in board.grid.points(cells)
        ]

    for x, y in starmap(pixel, _tether_dots(board, outline, only)):
        _draw_dot(p, x / p.scale, y / p.scale, frame, 1)
    half, angle = size / 2, -transform.angle
    key = gravity, size, only, p.patterns, p.cell_style
    for column, row, region, color in p.derived(board, key, looks):
        x, y = pixel(column + 0.5, row + 0.5)
        p.quads.append(QUAD.pack(x - half, y - half, size, size, *region, color, angle))
    for column, row in board.grid.points(board.filled & only) if flash > 0 else ():
        x, y = pixel(column + 0.5, row + 0.5)
        p.chip(x / p.scale, y / p.scale, frame.cell, angle, theme.faded(theme.TEXT, flash))


def _tether_dots(board: Board, outline: Outlines, only: int) -> list[tuple[float, float]]:
    within = (ends for ends in outline.tethers if not board.grid.mask(ends) & ~only)
    return [dot for ends in within for dot in tether_dots(*ends)]


def _draw_dot(p: Painter, x: float, y: float, frame: Frame, opacity: float) -> None:
    size = max(frame.cell * theme.TETHER, 1.5 / p.scale)
    p.chip(x, y, size, 0, theme.faded(theme.TEXT, opacity * 0.6))


def draw_layers(
    p: Painter,
    board: Board,
    layers: Sequence[Layer],
    gravity: str,
    frame: Frame,
    linked: int = 0,
    ground: str = "",
) -> None:
    for cells, right, up, style, opacity, own, scale in layers:
        if cells:
            shown = own or board
            # Above the well there is no ground, and a cell that a reaction moves may cross others.
            is_inside = not cells & shown.filled & ~board.grid.well
            is_alone = not (own and (right or up))
            draw_cells(
                p,
                shown,
                gravity,
                frame,
                cells,
                style,
                opacity,
                linked=linked,
                ground=ground if style == "solid" and is_inside and is_alone else "",
                moved=(right, up),
                scale=scale,
            )


def draw_step(
    p: Painter,
    step: Step,
    progress: float,
    gravity: str,
    frame: Frame,
    linked: int,
    before: Step | None = None,
) -> None:
    """One step of a chain, `progress` of the way through. With the step `before` it, a blast
    spreads from the cell that set it off."""
    cause = before if isinstance(before, Reacted) else None
    layers = p.derived(step, "animation", lambda: animation_of(step, cause))(progress, not p.calm)
    draw_layers(p, step.board, layers, gravity, frame, links_in(step, linked))


def draw_well(p: Painter, frame: Frame, width: int, height: int, rim: str = theme.LINE) -> None:
    """The empty well: its ground, grid and walls."""
    box = frame.box(0, 0, width, height)
    p.rect(box, theme.WELL)
    draw_grid(p, box, frame.cell, theme.GRID)
    draw_walls(p, box, frame.cell, rim)


def draw_grid(p: Painter, well: Box, cell: float, color: str) -> None:
    def lines() -> Iterator[tuple[Box, str]]:
        hair = 1 / p.scale
        for x in range(1, round(well.w / cell)):
            yield Box(well.x + x * cell, well.y, hair, well.h), color
        for y in range(1, round(well.h / cell)):
            yield Box(well.x, well.y + y * cell, well.w, hair), color

    if cell * p.scale >= 7:
        p.opaque_boxes(well, (cell, color), lines)


def draw_walls(p: Painter, well: Box, cell: float, color: str) -> None:
    p.keep_clear(well)
    wall = theme.OUTLINE if cell < 12 else theme.WALL

    def walls() -> Iterator[tuple[Box, str]]:
        yield Box(well.x - wall, well.y, wall, well.h + wall), color
        yield Box(well.right, well.y, wall, well.h + wall), color
        yield Box(well.x, well.bottom, well.w, wall), color

    p.opaque_boxes(well, ("walls", wall, color), walls)


def draw_hidden_rows(p: Painter, frame: Frame, grid: Grid, rows: int, in_view: int = 0) -> None:
    """A band over the rows in which nothing clears. `in_view` cuts the well short."""
    top, first = in_view or grid.height, max(0, grid.height - rows)
    if first < top:
        band = frame.box(0, first, grid.width, top - first)
        p.rect(band, theme.faded(theme.LINE, 0.35))
        p.rect(band.cut_bottom(theme.OUTLINE)[0], theme.FAINT)


def draw_cross(p: Painter, box: Box, opacity: float = 1) -> None:
    key = "entry", min(round(box.w * p.scale), LARGEST_TILE)
    region = p.atlas.region(key, partial(tiles.badge, *key))
    ink = theme.faded(theme.ERROR, opacity)
    p.quads.append(QUAD.pack(*p.pixels(box), *region, theme.rgba(ink), 0))


def draw_entry_mark(
    p: Painter, frame: Frame, grid: Grid, entry_at: Point | None, opacity: float = 0.7
) -> None:
    """The cross on the place where pieces enter."""
    if entry_at and opacity:
        draw_cross(p, frame.box(*entry_place(grid, entry_at)), opacity)


def draw_area(p: Painter, grid: Grid, cells: int, color: str, frame: Frame) -> None:
    """An outline around some places."""
    if cells:
        draw_cells(p, area_picture(grid, cells, color), "mass", frame, style="ghost")


def draw_centred(
    p: Painter, picture: Board, box: Box, largest: float, gravity: str = "piece", opacity: float = 1
) -> None:
    grid = picture.grid
    frame = Frame.fitting(p, box, grid.width, grid.height, largest)
    draw_cells(p, picture, gravity, frame, opacity=opacity)


def draw_special(p: Painter, special: Special, box: Box, color: str | None = None) -> None:
    """One tile, as large as the box allows. Without a colour it is a neutral grey."""
    draw_centred(p, special_picture(special, color), box, min(box.w, box.h))


def draw_gallery(
    p: Painter,
    pictures: Sequence[Board],
    box: Box,
    largest: float = theme.CELL_S,
    gravity: str = "piece",
) -> None:
    """Shapes side by side at one scale, in the arrangement that shows them largest."""
    if not pictures:
        return
    columns, cell = gallery_layout(pictures, box.w, box.h)
    slots = box.grid(columns, ceil(len(pictures) / columns))
    for picture, slot in zip(pictures, slots, strict=False):
        draw_centred(p, picture, slot, min(largest, cell), gravity)


def draw_board_picture(
    p: Painter, board: Board, gravity: str, box: Box, rows: int = 0, linked: int = 0
) -> Frame:
    """A still well. With `rows`, only that many from the floor up; any above it get no ground."""
    grid: Grid = board.grid
    rows = rows or grid.height
    frame = Frame.fitting(p, box.inset(theme.WALL), grid.width, rows, theme.CELL_XL)
    draw_well(p, frame, grid.width, min(rows, grid.height))
    draw_cells(p, board, gravity, frame, grid.below(rows), linked=linked)
    return frame
