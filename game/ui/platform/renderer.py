"""Draws a frame's quads with OpenGL."""

from collections.abc import Sequence

from arcade.context import ArcadeContext
from arcade.gl import BufferDescription
from pyglet import gl

from game.render.mesh import VERTEX, Inks
from game.render.theme import rgba, shares
from game.ui.platform.pictures import PictureCache
from game.ui.toolkit.damage import Damage, overlap
from game.ui.toolkit.quads import ATLAS_SIZE, QUAD, Atlas, Batch, Fill, Region

_VERTEX = """#version 330
uniform vec2 screen; uniform vec3 ground;
flat out vec3 under;
in vec4 in_box; in vec4 in_source; in vec4 in_color; in float in_angle;
noperspective out vec2 place;
flat out vec2 half_size; flat out vec4 source; flat out vec4 color;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    half_size = in_box.zw / 2.0;
    vec2 local = (corner * 2.0 - 1.0) * half_size;
    place = in_source.x < 0.0 ? local : (in_source.xy + corner * in_source.zw) / ATLAS_SIZE.0;
    float c = cos(in_angle), s = sin(in_angle);
    if (in_angle != 0.0) local = mat2(c, s, -s, c) * local;
    vec2 pixel = in_box.xy + half_size + local;
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    source = in_source; color = in_color; under = ground;
}""".replace("ATLAS_SIZE", str(ATLAS_SIZE))
_FRAGMENT = """#version 330
uniform sampler2D atlas;
noperspective in vec2 place; flat in vec2 half_size; flat in vec4 source; flat in vec4 color;
out vec4 result;
void main() {
    if (source.x < 0.0) {
        vec2 past = abs(place) - half_size + source.y;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - source.y;
        float cover = clamp(0.5 - outside, 0.0, 1.0);
        if (source.z > 0.0) cover *= clamp(outside + source.z + 0.5, 0.0, 1.0);
        result = vec4(color.rgb, color.a * cover);
    } else {
        vec4 stamp = textureLod(atlas, place, 0.0);
        result = vec4(mix(color.rgb * stamp.r, vec3(1.0), stamp.g), color.a * stamp.a);
    }
}"""
_FLAT_FRAGMENT = """#version 330
flat in vec4 color;
out vec4 result;
void main() { result = color; }"""
_TILE_FRAGMENT = """#version 330
uniform sampler2D atlas;
noperspective in vec2 place; flat in vec4 color; flat in vec3 under;
out vec4 result;
void main() {
    vec4 stamp = texelFetch(atlas, ivec2(place * ATLAS_SIZE.0), 0);
    result = vec4(mix(under, mix(color.rgb * stamp.r, vec3(1.0), stamp.g), stamp.a), 1.0);
}""".replace("ATLAS_SIZE", str(ATLAS_SIZE))
_BITMAP_FRAGMENT = """#version 330
uniform sampler2D atlas;
noperspective in vec2 place;
out vec4 result;
void main() { result = vec4(textureLod(atlas, place, 0.0).rgb, 1.0); }"""
_MESH_VERTEX = """#version 330
uniform vec2 screen; uniform vec3 place; uniform vec3 inks[4];
in vec2 in_place; in vec4 in_shade;
noperspective out vec3 color;
void main() {
    vec2 pixel = in_place * place.z + place.xy;
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    color = mix(mix(mix(inks[0], inks[1], in_shade.r), inks[2], in_shade.g), inks[3], in_shade.b);
}"""
_MESH_FRAGMENT = """#version 330
noperspective in vec3 color;
out vec4 result;
void main() { result = vec4(color, 1.0); }"""
_SHADERS = {
    Fill.BLENDED: (_VERTEX, _FRAGMENT),
    Fill.FLAT: (_VERTEX, _FLAT_FRAGMENT),
    Fill.TILES: (_VERTEX, _TILE_FRAGMENT),
    Fill.BITMAPS: (_VERTEX, _BITMAP_FRAGMENT),
    Fill.TRIANGLES: (_MESH_VERTEX, _MESH_FRAGMENT),
}


def _place_of(picture: Batch) -> Region:
    return int(picture.place[0]), int(picture.place[1]), *picture.size


class QuadRenderer:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self.texture = ctx.texture((ATLAS_SIZE, ATLAS_SIZE))
        self.atlas = Atlas(lambda pixels, region: self.texture.write(pixels, viewport=region))
        self._programs = {
            fill: ctx.program(vertex_shader=vertex, fragment_shader=fragment)
            for fill, (vertex, fragment) in _SHADERS.items()
        }
        self._size = 0, 0
        self._inks: Inks | None = None
        # Mesa's software renderer copies its buffer out at a swap. A graphics card may not keep
        # the pixels, and has no need to.
        self._keeps_pixels = ctx.info.RENDERER.startswith("llvmpipe")
        self.damage = Damage()
        self._pictures = PictureCache(ctx)
        self._buffer = ctx.buffer(reserve=QUAD.size * VERTEX.size, usage="stream")
        names = ["in_box", "in_source", "in_color", "in_angle"]
        layout = BufferDescription(self._buffer, "4f 4f 4f1 1f", names, instanced=True)
        self._quads = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)
        layout = BufferDescription(self._buffer, "2f 4f1", ["in_place", "in_shade"])
        self._triangles = ctx.geometry([layout], mode=ctx.TRIANGLES)

    def draw(self, batches: Sequence[Batch], width: int, height: int) -> None:
        """A whole frame."""
        ctx, window = self._ctx, (0, 0, width, height)
        ctx.blend_func = ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA, ctx.ONE, ctx.ONE
        if self._size != (width, height):
            self._size = width, height
            self.damage.forget()
            for program in self._programs.values():
                program["screen"] = self._size
        area = window
        if self._keeps_pixels:
            area = self.damage.of(batches, width, height, self.atlas.times_cleared)
        pictures = [batch for batch in batches if batch.fill is Fill.PICTURE]
        self._pictures.prepare(pictures, width * height)
        self._clip(clipped := area)
        if not any(_place_of(one) == window and not one.clip for one in pictures):
            self._wipe(area, batches[0].ground)
        self.texture.use(0)
        for batch in batches:
            wanted = overlap(batch.clip, area) if batch.clip else area
            if is_picture := batch.fill is Fill.PICTURE:
                wanted = overlap(wanted, _place_of(batch))
            if wanted[2] and wanted[3] and (data := b"".join(batch.quads)):
                if wanted != clipped:
                    self._clip(clipped := wanted)
                if is_picture:
                    self._pictures.show(batch, wanted, height)
                else:
                    self._render(batch, data)
        self._clip(window)

    def _wipe(self, area: Region, color: str) -> None:
        if area[2:] == self._size:
            # Arcade would clear the unused depth buffer too, which takes twice as long again.
            gl.glClearColor(*shares(color), 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        else:  # To clear a part, llvmpipe stops and waits for its threads.
            box = QUAD.pack(*area, -1, 0, 0, 0, rgba(color), 0)
            self._render(Batch([box], None, Fill.FLAT), box)

    def _render(self, batch: Batch, data: bytes) -> None:
        program = self._programs[batch.fill]
        (gl.glEnable if batch.fill is Fill.BLENDED else gl.glDisable)(gl.GL_BLEND)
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
        self._quads.render(program, vertices=4, instances=len(data) // QUAD.size)

    def _clip(self, pixels: Region) -> None:
        # Arcade's own scissor would multiply by the display's pixel ratio again.
        x, y, w, h = pixels
        gl.glScissor(x, self._size[1] - y - h, w, h)
