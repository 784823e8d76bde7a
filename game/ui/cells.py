"""Boards, pieces and shapes on the canvas."""

from collections.abc import Sequence
from functools import partial
from math import ceil, hypot
from typing import NamedTuple

from game.engine.board import Board
from game.engine.chain import Step
from game.engine.grid import Grid, Point, indices
from game.render import theme, tiles
from game.render.layers import step_layers
from game.render.outlines import gallery_layout, outlines
from game.ui.box import Box
from game.ui.painter import Painter
from game.ui.quads import LOOK, POSITION, Region

_LARGEST_TILE = 128
"""Pixels. Larger cells stretch their tile, so that a few of them cannot fill the atlas."""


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
    size = min(size, _LARGEST_TILE)
    return p.atlas.region((style, links, size), partial(tiles.tile, style, links, size))


def draw_cells(
    p: Painter,
    board: Board,
    gravity: str,
    frame: Frame,
    only: int = -1,
    style: str = "solid",
    opacity: float = 1,
) -> None:
    outline = p.derived(board, gravity, lambda: outlines(board, gravity))

    def make() -> bytes:
        size, stride = round(frame.cell * p.scale), board.grid.stride
        left, top = round(frame.left * p.scale), round(frame.floor * p.scale) - size
        stamps = [
            (tile_region(p, style, links, size), color, shown)
            for links, color, cells in outline.tiles
            if (shown := cells & only)
        ]
        if style == "solid":
            small = min(size, _LARGEST_TILE)
            for kind, cells in outline.badges:
                region = p.atlas.region((kind, small, 0), partial(tiles.badge, kind, small))
                stamps.append((region, theme.TEXT, cells & only))
        place = POSITION.pack
        quads = []
        for region, color, cells in stamps:
            look = LOOK.pack(size, size, *region, theme.rgba(theme.faded(color, opacity)), 0)
            quads += [
                place(left + at % stride * size, top - at // stride * size) + look
                for at in indices(cells)
            ]
        return b"".join(quads)

    if style == "solid":
        for start, end in outline.tethers:
            if only & board.grid.bit(*start) and only & board.grid.bit(*end):
                _draw_tether(p, frame, start, end, opacity)
    p.quads.append(p.derived(board, (gravity, frame, only, style, opacity), make))


def _draw_tether(p: Painter, frame: Frame, start: Point, end: Point, opacity: float) -> None:
    one, other = frame.box(*start), frame.box(*end)
    length = hypot(end[0] - start[0], end[1] - start[1])
    color = theme.faded(theme.TEXT, opacity * (0.6 if length < 4 else 0.3))
    p.line(one.cx, one.cy, other.cx, other.cy, frame.cell * 0.11, color)


def draw_step(p: Painter, step: Step, progress: float, gravity: str, frame: Frame) -> None:
    """One step of a chain, `progress` of the way through."""
    for cells, right, up, style, opacity in step_layers(step, progress):
        draw_cells(p, step.board, gravity, frame.moved(right, up), cells, style, opacity)


def draw_well(p: Painter, frame: Frame, width: int, height: int, rim: str = theme.LINE) -> None:
    """The empty well: its ground, grid and walls."""
    box = frame.box(0, 0, width, height)

    def make() -> bytes:
        start = len(p.quads)
        wall = 2 if frame.cell < 12 else 3
        p.rect(box, theme.WELL)
        hair = 1 / p.scale
        if frame.cell * p.scale >= 7:
            for x in range(1, width):
                p.rect(Box(box.x + x * frame.cell, box.y, hair, box.h), theme.GRID)
            for y in range(1, height):
                p.rect(Box(box.x, box.y + y * frame.cell, box.w, hair), theme.GRID)
        p.rect(Box(box.x - wall, box.y, wall, box.h + wall), rim)
        p.rect(Box(box.right, box.y, wall, box.h + wall), rim)
        p.rect(Box(box.x, box.bottom, box.w, wall), rim)
        made = b"".join(p.quads[start:])
        del p.quads[start:]
        return made

    p.quads.append(p.kept((box, width, rim), make))


def draw_centred(
    p: Painter, picture: Board, box: Box, largest: float, gravity: str = "piece", opacity: float = 1
) -> None:
    grid = picture.grid
    frame = Frame.fitting(p, box, grid.width, grid.height, largest)
    draw_cells(p, picture, gravity, frame, opacity=opacity)


def draw_gallery(
    p: Painter, pictures: Sequence[Board], box: Box, largest: float = 14, gravity: str = "piece"
) -> None:
    """Shapes side by side at one scale, in the arrangement that shows them largest."""
    if not pictures:
        return
    columns, cell = gallery_layout(pictures, box.w, box.h)
    slots = box.grid(columns, ceil(len(pictures) / columns))
    for picture, slot in zip(pictures, slots, strict=False):
        draw_centred(p, picture, slot, min(largest, cell), gravity)


def draw_board_picture(p: Painter, board: Board, gravity: str, box: Box, rows: int = 0) -> Frame:
    """A still well. With `rows`, only that many from the floor up."""
    grid: Grid = board.grid
    rows = rows or grid.height
    frame = Frame.fitting(p, box.inset(3), grid.width, rows, 40)
    draw_well(p, frame, grid.width, rows)
    draw_cells(p, board, gravity, frame, grid.below(rows))
    return frame
