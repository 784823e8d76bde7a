"""Line icons on a 24 by 24 grid, drawn here because fonts cannot be relied on for them.

A stroke is a list of x, y pairs. `*` fills it; `o` makes it an arc: x, y, radius, from, to.
"""

from math import cos, radians, sin

from PIL import Image, ImageDraw

from game.render.sprites import from_mask

_ICONS = {
    "left": "15 5 8 12 15 19",
    "right": "9 5 16 12 9 19",
    "up": "5 15 12 8 19 15",
    "down": "5 9 12 16 19 9",
    "back": "11 5 4 12 11 19; 4 12 20 12",
    "land": "12 3 12 15; 6.5 10 12 15.5 17.5 10; 5 20 19 20",
    "plus": "12 5 12 19; 5 12 19 12",
    "minus": "5 12 19 12",
    "close": "6 6 18 18; 18 6 6 18",
    "tick": "5 13 10 18 19 7",
    "play": "* 7 5 19 12 7 19 7 5",
    "pause": "* 7 5 9 5 9 19 7 19 7 5; * 15 5 17 5 17 19 15 19 15 5",
    "to-start": "5 5 5 19; * 19 6 9 12 19 18 19 6",
    "to-end": "19 5 19 19; * 5 6 15 12 5 18 5 6",
    "undo": "8 4 4 9 8 14; 4 9 14 9; o 14 14.5 5.5 -90 90; 14 20 9 20",
    "redo": "16 4 20 9 16 14; 20 9 10 9; o 10 14.5 5.5 90 270; 10 20 15 20",
    "clockwise": "o 12 12 8 30 325; 19.5 3 19.5 8.5 14 8.5",
    "anticlockwise": "o 12 12 8 215 510; 4.5 3 4.5 8.5 10 8.5",
    "mirror": "12 3 12 21; * 8 7 8 17 2.5 17 8 7; 16 7 16 17 21.5 17 16 7",
    "flip": "3 12 21 12; * 7 8 17 8 17 2.5 7 8; 7 16 17 16 17 21.5 7 16",
    "brush": "4 20 5 15 16 4 20 8 9 19 4 20; 13 7 17 11",
    "eraser": "8 20 3 15 14 4 21 11 12 20; 8 20 20 20; 8.5 9.5 15.5 16.5",
    "drop": "o 12 14.5 6 -35 215; 7.1 11 12 3.5 16.9 11",
    "pivot": "o 12 12 6 0 360; 12 2 12 8; 12 16 12 22; 2 12 8 12; 16 12 22 12",
    "copy": "9 9 20 9 20 20 9 20 9 9; 5 15 4 15 4 4 15 4 15 5",
    "bin": "4 7 20 7; 9 7 9 4 15 4 15 7; 6 7 7 20 17 20 18 7",
    "file": "6 3 14 3 19 8 19 21 6 21 6 3; 13.5 3 13.5 8.5 19 8.5",
    "folder": "3 5 9 5 11 8 21 8 21 19 3 19 3 5",
    "save": "4 4 16 4 20 8 20 20 4 20 4 4; 8 20 8 14 16 14 16 20; 8 4 8 8.5 14 8.5",
    "save-as": "10 20 4 20 4 4 15 4 19 8; 8 4 8 8.5 13 8.5; 14 21 15 17 20 12 23 15 18 20 14 21",
    "spark": "12 3 14.3 9.7 21 12 14.3 14.3 12 21 9.7 14.3 3 12 9.7 9.7 12 3",
    "warning": "12 3 22 20 2 20 12 3; 12 10 12 13.5; 12 16.9 12 17",
    "error": "o 12 12 9 0 360; 12 7 12 12.5; 12 16.4 12 16.5",
    "cup": "7 4 17 4 17 10; o 12 10 5 0 180; 7 10 7 4; 12 15 12 20; 8 20 16 20; "
    "7 6 3 6 4 10 7 11; 17 6 21 6 20 10 17 11",
    "sliders": "4 7 20 7; 4 17 20 17; * o 9 7 2 0 360; * o 15 17 2 0 360",
    "line": "6 18 18 6; * o 5 19 1.6 0 360; * o 19 5 1.6 0 360",
    "square": "4 6 20 6 20 18 4 18 4 6",
    "stamp": "9 5 15 5 15 11 21 11 21 17 3 17 3 11 9 11 9 5; 5 21 19 21",
    "select": "4 8 4 4 8 4; 16 4 20 4 20 8; 20 16 20 20 16 20; 8 20 4 20 4 16; 11 4 13 4; "
    "11 20 13 20; 4 11 4 13; 20 11 20 13",
    "pan": "12 3 12 21; 3 12 21 12; 9 6 12 3 15 6; 9 18 12 21 15 18; 6 9 3 12 6 15; "
    "18 9 21 12 18 15",
    "fit": "4 9 4 4 9 4; 15 4 20 4 20 9; 20 15 20 20 15 20; 9 20 4 20 4 15",
    "link": "o 8 12 5 0 360; o 16 12 5 0 360",
    "cut": "o 6 6.5 2.8 0 360; o 6 17.5 2.8 0 360; 8.5 8 21 18; 8.5 16 21 6",
    "chart": "5 20 5 13; 12 20 12 4; 19 20 19 9",
    "share": "12 15 12 3; 7.5 7.5 12 3 16.5 7.5; 5 12 5 20 19 20 19 12",
    "picture": "3 5 21 5 21 19 3 19 3 5; 4 17 9 11 13 16 16 13 20 18; * o 16 9 0.6 0 360",
    "film": "3 5 21 5 21 19 3 19 3 5; * 10 9 15 12 10 15 10 9",
    "help": "o 12 12 9.5 0 360; o 12 9.8 3 180 430; 12.6 12.8 12 13.6; 12 17 12 17.1",
    "note": "9 17 9 5 19 3.5 19 15.5; * o 6.5 17.5 2.2 0 360; * o 16.5 16 2.2 0 360",
    "heart": "* 12 20 4 11.5 3.5 8 5.5 5 9 4.8 12 8 15 4.8 18.5 5 20.5 8 20 11.5 12 20",
    "flag": "6 21 6 4; 6 4 19 4 16 8.5 19 13 6 13",
    "target": "o 12 12 9 0 360; o 12 12 4.5 0 360; 12 12 12 12.1",
    "clock": "o 12 12 9 0 360; 12 7 12 12.5 15.5 14.5",
    "lock": "* 6 11 18 11 18 20 6 20 6 11; o 12 8 4 180 360; 8 8 8 11; 16 8 16 11",
    "person": "* o 12 7.5 3.4 0 360; * o 12 20.5 6.5 180 360",
    "people": "* o 8.5 8 2.6 0 360; * o 8.5 19.5 5.2 180 360; o 16 7.5 2.8 -110 110; "
    "o 16 19.5 5.5 275 360",
    "eye": "o 12 18 12 212 328; o 12 6 12 32 148; * o 12 12 1.8 0 360",
    "house": "3 12 12 4 21 12; 6 10 6 20 18 20 18 10; 12 20 12 15.5",
    "globe": "o 12 12 9.5 0 360; 3 12 21 12; o 21 12 13 134 226; o 3 12 13 -46 46",
    "menu": "5 6 19 6; 5 12 19 12; 5 18 19 18",
    "power": "o 12 13 8 -50 230; 12 3 12 11",
}


def _points(numbers: list[float], is_arc: bool) -> list[tuple[float, float]]:
    if not is_arc:
        return list(zip(numbers[::2], numbers[1::2], strict=True))
    x, y, radius, start, stop = numbers
    angles = (radians(start + (stop - start) * step / 24) for step in range(25))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def icon(name: str, size: int) -> Image.Image:
    detail = 4
    unit = size * detail / 24
    mask = Image.new("L", (size * detail, size * detail))
    draw = ImageDraw.Draw(mask)
    for stroke in _ICONS[name].split(";"):
        numbers = [float(word) for word in stroke.split() if word not in "*o"]
        points = [(x * unit, y * unit) for x, y in _points(numbers, "o" in stroke)]
        if "*" in stroke:
            draw.polygon(points, 255)
        draw.line(points, 255, round(2 * unit))
        for point in points:
            draw.circle(point, unit - 0.5, 255)
    return from_mask(mask.reduce(detail))
