"""The shaders for each way to fill a batch. They draw on a surface whose first row is its top.

Software OpenGL fills two triangles as one rectangle only if no input is `flat`.
"""

# not shown: its strings are shaders
from game.ui.toolkit.quads import ATLAS_SIZE, Fill

QUAD_VERTICES = 6
_QUAD = """#version 330
uniform vec2 screen;
in vec4 in_box; in vec4 in_source; in vec4 in_color; in float in_angle;
vec4 position_of(vec2 pixel) { return vec4(pixel / screen * 2.0 - 1.0, 0.0, 1.0); }
vec2 own_corner() { return vec2(0x32 >> gl_VertexID & 1, 0x2c >> gl_VertexID & 1); }
"""
_VERTEX = (
    _QUAD
    + """
noperspective out vec2 place, half_size; noperspective out vec4 source, color;
void main() {
    vec2 corner = own_corner();
    half_size = in_box.zw / 2.0;
    vec2 local = (corner * 2.0 - 1.0) * half_size;
    place = in_source.x < 0.0 ? local : (in_source.xy + corner * in_source.zw) / ATLAS_SIZE.0;
    float c = cos(in_angle), s = sin(in_angle);
    if (in_angle != 0.0) local = mat2(c, s, -s, c) * local;
    gl_Position = position_of(in_box.xy + half_size + local);
    source = in_source; color = in_color;
}""".replace("ATLAS_SIZE", str(ATLAS_SIZE))
)
_FRAGMENT = """#version 330
uniform sampler2D atlas;
noperspective in vec2 place, half_size; noperspective in vec4 source, color;
out vec4 result;
void main() {
    if (source.x < 0.0) {
        vec2 past = abs(place) - half_size + source.y;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - source.y;
        float cover = clamp(0.5 - outside, 0.0, 1.0);
        if (source.z > 0.01) cover *= clamp(outside + source.z + 0.5, 0.0, 1.0);
        result = vec4(color.rgb, color.a * cover);
    } else {
        vec4 stamp = textureLod(atlas, place, 0.0);
        result = vec4(mix(color.rgb * stamp.r, vec3(1.0), stamp.g), color.a * stamp.a);
    }
}"""
_FLAT_VERTEX = (
    _QUAD
    + """
out vec4 color;
void main() {
    gl_Position = position_of(in_box.xy + own_corner() * in_box.zw);
    color = in_color;
}"""
)
_FLAT_FRAGMENT = """#version 330
in vec4 color;
out vec4 result;
void main() { result = color; }"""
_TILE_VERTEX = (
    _QUAD
    + """
uniform vec3 ground;
flat out vec2 to_atlas; flat out vec3 color, under;
void main() {
    PLACE
    to_atlas = in_source.xy - in_box.xy; color = in_color.rgb; under = ground;
}"""
)
_AS_QUAD = "gl_Position = position_of(in_box.xy + own_corner() * in_box.zw);"
POINT_MARGIN = 64
"""Half the largest tile. A point goes when its middle leaves the viewport, so that is widened."""
_AS_POINT = f"""gl_Position = position_of(in_box.xy + in_box.zw / 2.0);
    gl_Position.xy *= screen / (screen + {2 * POINT_MARGIN}.0); gl_PointSize = in_box.z;"""
_TILE_FRAGMENT = """#version 330
uniform sampler2D atlas;
flat in vec2 to_atlas; flat in vec3 color, under;
out vec4 result;
void main() {
    vec4 stamp = texelFetch(atlas, ivec2(gl_FragCoord.xy + to_atlas), 0);
    result = vec4(mix(under, mix(color * stamp.r, vec3(1.0), stamp.g), stamp.a), 1.0);
}"""
_BITMAP_FRAGMENT = """#version 330
uniform sampler2D atlas;
noperspective in vec2 place;
out vec4 result;
void main() { result = vec4(textureLod(atlas, place, 0.0).rgb, 1.0); }"""
_STILL_VERTEX = (
    _QUAD
    + """
out vec2 place;
void main() {
    vec2 within = own_corner() * in_box.zw;
    gl_Position = position_of(in_box.xy + within);
    place = (in_source.xy + within) / screen;
}"""
)
_STILL_FRAGMENT = """#version 330
uniform sampler2D picture;
in vec2 place;
out vec4 result;
void main() { result = texture(picture, place); }"""
_MESH_VERTEX = """#version 330
uniform vec2 screen; uniform vec3 place; uniform vec3 inks[4];
in vec2 in_place; in vec4 in_shade;
noperspective out vec3 color;
void main() {
    gl_Position = vec4((in_place * place.z + place.xy) / screen * 2.0 - 1.0, 0.0, 1.0);
    color = mix(mix(mix(inks[0], inks[1], in_shade.r), inks[2], in_shade.g), inks[3], in_shade.b);
}"""
_MESH_FRAGMENT = """#version 330
noperspective in vec3 color;
out vec4 result;
void main() { result = vec4(color, 1.0); }"""


def shaders(tiles_as_points: bool) -> dict[Fill, tuple[str, str]]:
    """For vertices and for fragments."""
    place = _AS_POINT if tiles_as_points else _AS_QUAD
    return {
        Fill.BLENDED: (_VERTEX, _FRAGMENT),
        Fill.FLAT: (_FLAT_VERTEX, _FLAT_FRAGMENT),
        Fill.TILES: (_TILE_VERTEX.replace("PLACE", place), _TILE_FRAGMENT),
        Fill.BITMAPS: (_VERTEX, _BITMAP_FRAGMENT),
        Fill.STILL: (_STILL_VERTEX, _STILL_FRAGMENT),
        Fill.TRIANGLES: (_MESH_VERTEX, _MESH_FRAGMENT),
    }
