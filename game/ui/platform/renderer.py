"""Draws a frame's quads with OpenGL, on a surface that is then copied to the window.

The window has a depth buffer. Where there is none, software OpenGL fills a box four times as fast.
"""

from collections.abc import Sequence

from arcade.context import ArcadeContext
from arcade.gl import BufferDescription, Program
from pyglet import gl

from game.render.mesh import VERTEX, Inks
from game.render.theme import rgba, shares
from game.ui.platform.offscreen import copy_from, new_surface, release
from game.ui.platform.pictures import PictureCache
from game.ui.platform.shaders import POINT_MARGIN, QUAD_VERTICES, shaders
from game.ui.platform.still_layer import StillLayer
from game.ui.platform.tinted_tiles import TintedTiles
from game.ui.toolkit.damage import Damage, overlap
from game.ui.toolkit.quads import ATLAS_SIZE, QUAD, Atlas, Batch, Fill, Region

_QUAD_FORMAT = "4f 4f 4f1 1f"


def _place_of(picture: Batch) -> Region:
    return int(picture.place[0]), int(picture.place[1]), *picture.size


class QuadRenderer:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self.texture = ctx.texture((ATLAS_SIZE, ATLAS_SIZE))
        self.atlas = Atlas(lambda pixels, region: self.texture.write(pixels, viewport=region))
        self._is_software = is_software = ctx.info.RENDERER.startswith("llvmpipe")
        # There a point takes half as long as two triangles. A card may allow only small points.
        self._programs = {
            fill: ctx.program(vertex_shader=vertex, fragment_shader=fragment)
            for fill, (vertex, fragment) in shaders(tiles_as_points=is_software).items()
        }
        self._size = 0, 0
        self._surface = new_surface(ctx, (1, 1))
        self._inks: Inks | None = None
        # Mesa's software renderer copies its buffer out at a swap. A graphics card may not keep
        # the pixels, and has no need to.
        self._keeps_pixels = is_software
        self.damage = Damage()
        self._pictures = PictureCache(ctx)
        self._still = StillLayer(ctx, self._render)
        self._tinted = TintedTiles(ctx, self._render)
        self._buffer = ctx.buffer(reserve=QUAD.size * VERTEX.size, usage="stream")
        names = ["in_box", "in_source", "in_color", "in_angle"]
        layout = BufferDescription(self._buffer, _QUAD_FORMAT, names, instanced=True)
        self._quads = ctx.geometry([layout], mode=ctx.TRIANGLES)
        layout = BufferDescription(self._buffer, _QUAD_FORMAT, names)
        self._points = ctx.geometry([layout], mode=ctx.POINTS)
        layout = BufferDescription(self._buffer, "2f 4f1", ["in_place", "in_shade"])
        self._triangles = ctx.geometry([layout], mode=ctx.TRIANGLES)

    def draw(self, batches: Sequence[Batch], width: int, height: int) -> None:
        """A whole frame."""
        if self._size != (width, height):
            self._resize(width, height)
        area = 0, 0, width, height
        if self._keeps_pixels:
            area = self.damage.of(batches, width, height, self.atlas.times_cleared)
        x, y, w, h = area
        if not (w and h):
            return
        ctx = self._ctx
        ctx.blend_func = ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA, ctx.ONE, ctx.ONE  # For pictures.
        pictures = [batch for batch in batches if batch.fill is Fill.PICTURE]
        self._pictures.prepare(pictures, width * height)
        self._use_atlas()
        self._still.prepare(batches, self.atlas.times_cleared)
        if self._is_software:
            self._tinted.prepare(batches, self.atlas.times_cleared)
        with self._surface.activate():
            # Arcade's own scissor would multiply by the display's pixel ratio again.
            gl.glScissor(*area)
            if not any(_place_of(one) == (0, 0, *self._size) and not one.clip for one in pictures):
                box = QUAD.pack(*area, -1, 0, 0, 0, rgba(batches[0].ground), 0)
                self._render(Batch([box], None, Fill.FLAT), box)
            self._draw_within(area, batches)
        gl.glScissor(0, 0, width, height)
        copy_from(self._surface, (x, y + h, x + w, y), (x, height - y - h, x + w, height - y))

    def _resize(self, width: int, height: int) -> None:
        self._size = width, height
        self.damage.forget()
        release(self._surface)
        self._surface = new_surface(self._ctx, (max(1, width), max(1, height)))
        self._still.resize(self._surface.size)
        self._tinted.resize(self._surface.size)
        for program in self._programs.values():
            program["screen"] = self._size

    def _use_atlas(self) -> None:
        ctx = self._ctx
        ctx.blend_func = ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA, ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        self.texture.use(0)

    def _draw_within(self, area: Region, batches: Sequence[Batch]) -> None:
        clipped = area
        for batch in batches:
            wanted = overlap(batch.clip, area) if batch.clip else area
            if is_picture := batch.fill is Fill.PICTURE:
                wanted = overlap(wanted, _place_of(batch))
            if wanted[2] and wanted[3] and (data := b"".join(batch.quads)):
                if wanted != clipped:
                    gl.glScissor(*(clipped := wanted))
                if is_picture:
                    self._pictures.show(batch, wanted)
                elif batch.fill is Fill.STILL:
                    self._show_still(batch)
                elif batch.fill is Fill.TILES:
                    self._show_tiles(batch)
                else:
                    self._render(batch, data)
                if batch.fill in (Fill.FLAT, Fill.TILES, Fill.STILL):
                    # Software OpenGL's threads start on it while the rest is sent. They also
                    # keep to their quick way with boxes only until a turned quad comes.
                    gl.glFlush()

    def _show_tiles(self, batch: Batch) -> None:
        tinted = [self._tinted.quads.get((batch.ground, one), b"") for one in batch.quads if one]
        if all(tinted):
            self._tinted.surface.color_attachments[0].use(0)
            self._render(Batch([], None, Fill.STILL), b"".join(tinted))
            self.texture.use(0)
        else:
            self._render(batch, b"".join(batch.quads))

    def _show_still(self, batch: Batch) -> None:
        ctx, stills = self._ctx, self._still.stills
        shown = [stills[panel] for panel in batch.quads if panel in stills]
        self._still.surface.color_attachments[0].use(0)
        ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        self._render(batch, b"".join(one.middle for one in shown))
        self._render(batch, b"".join(one.edges for one in shown), blends=True)
        self._use_atlas()
        self._render(Batch([], None), b"".join(one for one in batch.quads if one not in stills))

    def _render(self, batch: Batch, data: bytes, blends: bool = False) -> None:
        if not data:
            return
        program, count = self._programs[batch.fill], len(data) // QUAD.size
        (gl.glEnable if blends or batch.fill is Fill.BLENDED else gl.glDisable)(gl.GL_BLEND)
        self._buffer.orphan(len(data))
        self._buffer.write(data)
        if batch.inks:
            program["place"] = batch.place
            if batch.inks != self._inks:
                self._inks = batch.inks
                program["inks"] = [share for ink in batch.inks for share in shares(ink)]
            self._triangles.render(program, vertices=len(data) // VERTEX.size)
            return
        if batch.fill is Fill.TILES:
            program["ground"] = shares(batch.ground)
        if batch.fill is Fill.TILES and self._is_software:
            self._render_points(program, count)
        else:
            self._quads.render(program, vertices=QUAD_VERTICES, instances=count)

    def _render_points(self, program: Program, count: int) -> None:
        (width, height), margin = self._size, POINT_MARGIN
        gl.glEnable(gl.GL_PROGRAM_POINT_SIZE)
        gl.glViewport(-margin, -margin, width + 2 * margin, height + 2 * margin)
        self._points.render(program, vertices=count)
        gl.glViewport(0, 0, width, height)
