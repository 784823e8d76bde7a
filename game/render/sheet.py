"""Boards and text on a Pillow image, looking as they do in the window."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw

from game.engine.board.board import Board
from game.engine.board.grid import Point
from game.formats.problems import plain
from game.language import shown
from game.render import fonts, theme, tiles
from game.render.outlines import gallery_layout, outlines, tether_dots
from game.render.scenery.palettes import PLAIN
from game.render.signs import signs_of
from game.render.sprites import tinted

Area = tuple[int, int, int, int]
"""Left, top, width and height."""


@lru_cache(maxsize=2048)
def _tile(style: str, links: int, size: int, color: str, cell_style: str | None) -> Image.Image:
    return tinted(tiles.tile(style, links, size, cell_style), color)


@lru_cache(maxsize=16)
def _rounded(size: tuple[int, int], radius: int, opacity: int = 255) -> Image.Image:
    mask = Image.new("L", (2 * size[0], 2 * size[1]))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, mask.width - 1, mask.height - 1), 2 * radius, opacity
    )
    return mask.reduce(2)


def _step(size: int) -> int:
    return round(size * 1.3)


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), theme.GROUND)
        self.draw = ImageDraw.Draw(self.image)
        self.palette = PLAIN
        self.cell_style: str | None = None

    def panel(self, area: Area) -> None:
        x, y, w, h = area
        self.image.paste(self.palette.well, (x, y), _rounded((w, h), theme.LARGE_RADIUS, 215))

    def note_panel(self, area: Area) -> None:
        """Lighter than a well and with a rim, so that it is not taken for a part of one."""
        x, y, w, h = area
        fill = theme.mixed(self.palette.well, self.palette.rim, 0.3)
        for edge, color in ((0, self.palette.rim), (2, fill)):
            shape = _rounded((w - 2 * edge, h - 2 * edge), theme.LARGE_RADIUS - edge)
            self.image.paste(color, (x + edge, y + edge), shape)

    def shadow(self, area: Area) -> None:
        """Dark at its top and fading downwards, as a calm ground for a heading."""
        x, y, w, h = area
        ramp = Image.linear_gradient("L").point(lambda value: (255 - value) * 0.7)
        self.image.paste(self.palette.well, (x, y), ramp.resize((w, h), Image.Resampling.BILINEAR))

    def inset(self, picture: Image.Image, x: int, y: int, radius: int = theme.LARGE_RADIUS) -> None:
        self.image.paste(picture, (x, y), _rounded(picture.size, radius))

    def text_height(self, text: str, width: int, size: int, most_lines: int, bold: bool) -> int:
        return len(fonts.wrapped(plain(shown(text)[:600]), size, bold, width, most_lines)) * _step(
            size
        )

    def text(
        self,
        text: str,
        area: Area,
        size: int,
        color: str = theme.TEXT,
        bold: bool = False,
        align: float = 0,
    ) -> int:
        """Wrapped within the area. Gives the height used."""
        x, y, w, h = area
        step = _step(size)
        lines = fonts.wrapped(plain(shown(text)[:600]), size, bold, w, max(1, h // step))
        for index, line in enumerate(lines):
            mask = fonts.text_mask(line, size, bold)
            self.image.paste(color, (x + round((w - mask.width) * align), y + index * step), mask)
        return len(lines) * step

    def well(self, left: int, floor: int, cell: int, width: int, height: int) -> None:
        right, top = left + width * cell, floor - height * cell
        self.draw.rectangle((left - 3, top, right + 2, floor + 2), self.palette.rim)
        self.draw.rectangle((left, top, right - 1, floor - 1), self.palette.well)
        if cell >= 7:
            for x in range(left + cell, right, cell):
                self.draw.line((x, top, x, floor - 1), self.palette.grid)
            for y in range(top + cell, floor, cell):
                self.draw.line((left, y, right - 1, y), self.palette.grid)

    def hidden_rows(self, left: int, top: int, cell: int, width: int, rows: int) -> None:
        if rows:
            self.draw.rectangle(
                (left, top, left + width * cell - 1, top + rows * cell), theme.PANEL
            )

    def entry_mark(
        self, left: int, floor: int, cell: int, place: Point, opacity: float = 0.7
    ) -> None:
        mark = tinted(tiles.badge("entry", cell), theme.faded(theme.ERROR, opacity))
        self.image.paste(mark, (left + place[0] * cell, floor - (place[1] + 1) * cell), mark)

    def cells(
        self,
        board: Board,
        gravity: str,
        left: float,
        floor: float,
        cell: int,
        only: int = -1,
        style: str = "solid",
        opacity: float = 1,
        linked: int = 0,
        scale: float = 1,
    ) -> None:
        outline, side = outlines(board, gravity, linked), max(1, round(cell * scale))
        stamps = [
            (
                _tile(style, links, cell, theme.faded(color, round(opacity, 1)), self.cell_style),
                cells & only,
            )
            for links, color, cells in outline.tiles
            if cells & only
        ]
        stamps += [
            (tinted(make(), theme.faded(ink, opacity)), cells)
            for _, make, ink, cells in signs_of(board, outline, cell, only, style)
        ]
        if style == "solid":
            for ends in outline.tethers if only == -1 else ():
                for x, y in tether_dots(*ends):
                    centre = left + x * cell, floor - y * cell
                    self.draw.circle(centre, max(0.5, cell * theme.TETHER / 2), theme.MUTED)
        left, floor = left + (cell - side) // 2, floor + (cell - side) // 2
        for stamp, cells in stamps:
            picture = stamp.resize((side, side))
            for x, y in board.grid.points(cells):
                self.image.paste(
                    picture, (round(left) + x * cell, round(floor) - (y + 1) * cell), picture
                )

    def alone(self, board: Board, gravity: str, cell: int) -> Image.Image:
        """On a clear ground."""
        own = Sheet(board.grid.width * cell, board.grid.height * cell)
        own.image.putalpha(0)
        own.cell_style = self.cell_style
        own.cells(board, gravity, 0, own.image.height, cell)
        return own.image

    def gallery(
        self, pictures: Sequence[Board], area: Area, largest: int, gravity: str = "piece"
    ) -> None:
        x, y, w, h = area
        columns, cell = gallery_layout(pictures, w, h)
        size, rows = max(1, min(largest, int(cell))), ceil(len(pictures) / columns)
        for index, picture in enumerate(pictures):
            row, column = divmod(index, columns)
            left = x + (column + 0.5) * w / columns - picture.grid.width * size / 2
            self.cells(
                picture,
                gravity,
                left,
                y + (row + 0.5) * h / rows + picture.grid.height * size / 2,
                size,
            )
