"""Tiles in their colours and on their ground, each drawn once and then shown as a picture.

That is quicker with software OpenGL, unless they are so small that their number counts for more.
"""

from collections.abc import Callable, Iterable

from arcade.context import ArcadeContext
from pyglet import gl

from game.ui.platform.offscreen import new_surface, release
from game.ui.toolkit.quads import LOOK, POSITION, QUAD, Batch, Fill

_SMALLEST = 16
"""Pixels."""


class TintedTiles:
    def __init__(self, ctx: ArcadeContext, render: Callable[[Batch, bytes], None]) -> None:
        self._ctx, self._render = ctx, render
        self.surface = new_surface(ctx, (1, 1))
        self._atlas_age = 0
        self._clear()

    def _clear(self) -> None:
        self.quads: dict[tuple[str, bytes], bytes] = {}
        """By a ground and tiles on it, the quads that show them from the surface."""
        self._looks: dict[tuple[str, bytes], bytes] = {}
        self._x = self._y = self._bottom = 0
        self._is_full = False

    def resize(self, size: tuple[int, int]) -> None:
        release(self.surface)
        self.surface = new_surface(self._ctx, size)
        self._clear()

    def prepare(self, batches: Iterable[Batch], atlas_age: int) -> None:
        """Before a frame, with the atlas in use. Tiles that find no room are left out."""
        if self._is_full or atlas_age != self._atlas_age:
            self._atlas_age = atlas_age
            self._clear()
        before, self.quads = self.quads, {}
        for batch in (batch for batch in batches if batch.fill is Fill.TILES):
            new: list[bytes] = []
            for tiles in batch.quads:
                if tiles and QUAD.unpack_from(tiles)[2] >= _SMALLEST:
                    key = batch.ground, tiles
                    if quads := before.get(key) or self._quads_for(*key, new):
                        self.quads[key] = quads
            if new:
                with self.surface.activate():
                    gl.glScissor(0, 0, *self.surface.size)
                    self._render(batch, b"".join(new))

    def _quads_for(self, ground: str, tiles: bytes, new: list[bytes]) -> bytes:
        """Adds those that are still to be drawn to `new`."""
        parts: list[bytes] = []
        for start in range(0, len(tiles), QUAD.size):
            look = tiles[start + POSITION.size : start + QUAD.size]
            if (ground, look) not in self._looks:
                side = int(LOOK.unpack(look)[0])
                if not (place := self._room_for(side)):
                    return b""
                new.append(POSITION.pack(*place) + look)
                self._looks[ground, look] = LOOK.pack(side, side, *place, side, side, b"", 0)
            parts += tiles[start : start + POSITION.size], self._looks[ground, look]
        return b"".join(parts)

    def _room_for(self, side: int) -> tuple[int, int] | None:
        width, height = self.surface.size
        if self._x + side > width:
            self._x, self._y = 0, self._bottom
        if side > width or self._y + side > height:
            self._is_full = True
            return None
        self._x, self._bottom = self._x + side, max(self._bottom, self._y + side)
        return self._x - side, self._y
