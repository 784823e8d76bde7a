"""Small pictures that take any colour.

In a stamp, red is the shade of the colour, green is how much white is mixed in, and alpha
is the coverage. The window's shader and `tinted` read them alike.
"""

from PIL import Image, ImageChops

from game.render.theme import rgba

_RAMP_STEPS = 32


def from_mask(mask: Image.Image, shade: int = 255) -> Image.Image:
    stamp = Image.new("RGBA", mask.size, (shade, 0, 0))
    stamp.putalpha(mask)
    return stamp


def ramp(towards: str) -> Image.Image:
    """It fades to nothing: up, left, down or right."""
    mask = Image.new("L", (1, _RAMP_STEPS))
    mask.putdata([round(255 * (n / (_RAMP_STEPS - 1)) ** 1.6) for n in range(_RAMP_STEPS)])
    return from_mask(mask.rotate(90 * ("up", "left", "down", "right").index(towards), expand=True))


def tinted(stamp: Image.Image, color: str) -> Image.Image:
    shade, white, _, coverage = stamp.split()
    flat = Image.new("RGBA", stamp.size, tuple(rgba(color)))
    shaded = ImageChops.multiply(flat, Image.merge("RGBA", (shade, shade, shade, coverage)))
    picture = Image.composite(Image.new("RGBA", stamp.size, "white"), shaded, white)
    picture.putalpha(shaded.getchannel("A"))
    return picture
