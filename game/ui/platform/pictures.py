"""Meshes that are smoothed once and then only copied: the backdrops.

A mesh is first drawn as the share of each ink in each pixel, so new colours need only one pass.
"""

# not shown: its strings are shaders
from arcade.context import ArcadeContext
from arcade.gl import BufferDescription, geometry
from pyglet import gl

from game.render.mesh import VERTEX, Inks
from game.render.theme import shares
from game.ui.platform.offscreen import copy_from, new_surface, release
from game.ui.toolkit.quads import Batch, Region

_SAMPLES = 4
_WINDOWS_KEPT = 3
"""Pictures out of view are kept until they have as many pixels as so many windows."""
_SHARES_VERTEX = """#version 330
uniform vec2 reach;
in vec2 in_place; in vec4 in_shade;
noperspective out vec4 shares;
void main() {
    gl_Position = vec4(in_place / reach * 2.0 - 1.0, 0.0, 1.0);
    vec2 darkened = vec2(in_shade.r * (1.0 - in_shade.g), in_shade.g);
    shares = vec4(darkened * (1.0 - in_shade.b), in_shade.ba);
}"""
_SHARES_FRAGMENT = """#version 330
noperspective in vec4 shares;
out vec4 result;
void main() { result = shares; }"""
# Software OpenGL reads flat inputs more than twice as fast as uniforms.
_INK_VERTEX = """#version 330
uniform vec3 inks[4];
in vec2 in_vert; in vec2 in_uv;
noperspective out vec2 place; flat out vec3 sky, glow, dark, light;
void main() {
    gl_Position = vec4(in_vert, 0.0, 1.0);
    place = in_uv; sky = inks[0]; glow = inks[1] - sky; dark = inks[2] - sky; light = inks[3] - sky;
}"""
_INK_FRAGMENT = """#version 330
uniform sampler2D shares;
noperspective in vec2 place; flat in vec3 sky, glow, dark, light;
out vec4 result;
void main() {
    vec4 share = textureLod(shares, place, 0.0);
    result = vec4(sky + glow * share.r + dark * share.g + light * share.b, 1.0);
}"""


class _Picture:
    def __init__(self, ctx: ArcadeContext, size: tuple[int, int]) -> None:
        self.shares, self.colored = new_surface(ctx, size), new_surface(ctx, size)
        self.inks: Inks | None = None


def _key(batch: Batch) -> tuple[object, ...]:
    return batch.quads[0], batch.size, batch.place[2]


class PictureCache:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._to_shares = ctx.program(
            vertex_shader=_SHARES_VERTEX, fragment_shader=_SHARES_FRAGMENT
        )
        self._to_colors = ctx.program(vertex_shader=_INK_VERTEX, fragment_shader=_INK_FRAGMENT)
        self._whole = geometry.quad_2d_fs()
        self._buffer = ctx.buffer(reserve=VERTEX.size, usage="stream")
        layout = BufferDescription(self._buffer, "2f 4f1", ["in_place", "in_shade"])
        self._triangles = ctx.geometry([layout], mode=ctx.TRIANGLES)
        self._kept: dict[tuple[object, ...], _Picture] = {}
        """The one that was last in view comes last."""

    def prepare(self, batches: list[Batch], window_pixels: int) -> None:
        """Before a frame, with those of its batches that are pictures."""
        for batch in batches:
            picture = self._kept.pop(key := _key(batch), None) or self._smoothed(batch)
            self._kept[key] = picture
            self._color(picture, batch)
        spare = list(self._kept)[: -len(batches) or None]
        while spare and self._pixels() > _WINDOWS_KEPT * window_pixels:
            oldest = self._kept.pop(spare.pop(0))
            release(oldest.shares)
            release(oldest.colored)

    def _pixels(self) -> int:
        return sum(one.shares.width * one.shares.height for one in self._kept.values())

    def _smoothed(self, batch: Batch) -> _Picture:
        ctx, size, mesh = self._ctx, batch.size, batch.quads[0]
        samples = min(_SAMPLES, ctx.info.get(gl.GL_MAX_COLOR_TEXTURE_SAMPLES))
        picture = _Picture(ctx, size)
        fine = ctx.framebuffer(color_attachments=[ctx.texture(size, samples=samples)])
        self._buffer.orphan(len(mesh))
        self._buffer.write(mesh)
        self._to_shares["reach"] = [side / batch.place[2] for side in size]
        with fine.activate():
            fine.clear()
            gl.glEnable(gl.GL_BLEND)
            self._triangles.render(self._to_shares, vertices=len(mesh) // VERTEX.size)
        with picture.shares.activate():
            copy_from(fine, (0, 0, *size), (0, 0, *size))
        release(fine)
        return picture

    def _color(self, picture: _Picture, batch: Batch) -> None:
        if batch.inks and batch.inks != picture.inks:
            picture.inks = batch.inks
            self._to_colors["inks"] = [share for ink in batch.inks for share in shares(ink)]
            picture.shares.color_attachments[0].use(0)
            with picture.colored.activate():
                gl.glDisable(gl.GL_BLEND)
                self._whole.render(self._to_colors)

    def show(self, batch: Batch, part: Region) -> None:
        """`part` is in the frame's pixels, and within the picture."""
        x, y, w, h = part
        left, top = x - int(batch.place[0]), y - int(batch.place[1])
        picture = self._kept[_key(batch)].colored
        copy_from(picture, (left, top, left + w, top + h), (x, y, x + w, y + h))
