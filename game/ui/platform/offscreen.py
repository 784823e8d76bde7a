"""Surfaces outside the window. The first row of each is its top."""

from typing import Any

from arcade.context import ArcadeContext
from arcade.gl import Framebuffer
from pyglet import gl

from game.ui.toolkit.quads import Region


def new_surface(ctx: ArcadeContext, size: tuple[int, int]) -> Framebuffer:
    texture = ctx.texture(size, filter=(ctx.NEAREST, ctx.NEAREST))
    texture.wrap_x = texture.wrap_y = ctx.CLAMP_TO_EDGE
    # With the window's own order of bytes, software OpenGL copies it ten times as fast.
    texture.use(0)
    gl.glTexImage2D(
        gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
    )
    return ctx.framebuffer(color_attachments=[texture])


def release(surface: Any) -> None:
    textures = list(surface.color_attachments)
    surface.delete()
    for texture in textures:
        texture.delete()


def copy_from(source: Any, edges: Region, to_edges: Region) -> None:
    """To the surface in use."""
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.glo)
    gl.glBlitFramebuffer(*edges, *to_edges, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.ctx.active_framebuffer.glo)
