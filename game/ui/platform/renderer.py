"""Draws a frame's quads with OpenGL."""

from collections.abc import Sequence

from arcade.context import ArcadeContext
from arcade.gl import BufferDescription

from game.ui.toolkit.quads import ATLAS_SIZE, QUAD, Atlas, Batch, Region

_VERTEX = """#version 330
uniform vec2 screen;
in vec4 in_box; in vec4 in_source; in vec4 in_color; in float in_angle;
out vec2 place; flat out vec2 half_size; flat out vec4 source; flat out vec4 color;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    half_size = in_box.zw / 2.0;
    vec2 local = (corner * 2.0 - 1.0) * half_size;
    place = in_source.x < 0.0 ? local : (in_source.xy + corner * in_source.zw) / ATLAS_SIZE.0;
    float c = cos(in_angle), s = sin(in_angle);
    if (in_angle != 0.0) local = mat2(c, s, -s, c) * local;
    vec2 pixel = in_box.xy + half_size + local;
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    source = in_source; color = in_color;
}""".replace("ATLAS_SIZE", str(ATLAS_SIZE))
_FRAGMENT = """#version 330
uniform sampler2D atlas;
in vec2 place; flat in vec2 half_size; flat in vec4 source; flat in vec4 color;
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


class QuadRenderer:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self.texture = ctx.texture((ATLAS_SIZE, ATLAS_SIZE))
        self.atlas = Atlas(lambda pixels, region: self.texture.write(pixels, viewport=region))
        self._program = ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._flat_program = ctx.program(vertex_shader=_VERTEX, fragment_shader=_FLAT_FRAGMENT)
        self._buffer = ctx.buffer(reserve=QUAD.size, usage="stream")
        names = ["in_box", "in_source", "in_color", "in_angle"]
        layout = BufferDescription(self._buffer, "4f 4f 4f1 1f", names, instanced=True)
        self._geometry = ctx.geometry([layout], mode=ctx.TRIANGLE_STRIP)

    def draw(self, batches: Sequence[Batch], width: int, height: int) -> None:
        ctx = self._ctx
        ctx.blend_func = ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA, ctx.ONE, ctx.ONE
        self._program["screen"] = self._flat_program["screen"] = width, height
        self.texture.use(0)
        clipped = None
        for quads, clip, flat in batches:
            if data := b"".join(quads):
                (ctx.disable if flat else ctx.enable)(ctx.BLEND)
                program = self._flat_program if flat else self._program
                if clip != clipped:
                    self._clip(clipped := clip, height)
                self._buffer.orphan(len(data))
                self._buffer.write(data)
                self._geometry.render(program, vertices=4, instances=len(data) // QUAD.size)
        if clipped:
            self._clip(None, height)

    def _clip(self, pixels: Region | None, height: int) -> None:
        # Arcade multiplies by the display's pixel ratio again.
        ratio = self._ctx.window.get_pixel_ratio()
        x, y, w, h = (round(part / ratio) for part in pixels or (0, 0, 0, 0))
        self._ctx.screen.scissor = pixels and (x, round(height / ratio) - y - h, w, h)
