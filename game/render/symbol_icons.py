"""The bundled symbols of specials, as filled figures on a 24 by 24 grid.

A stroke is a polygon of x, y pairs, in which `q` comes before the control point of a curve.
`o x y radius` is a disc, and `w width` makes it a line. `-` cuts it out, and `=` shades it.
"""

# not shown: its strings are drawings

from math import cos, sin, tau

from PIL import Image, ImageDraw

Place = tuple[float, float]
_GRID = 24
_INKS = {"-": 0, "=": 150}


def _polar(*places: Place) -> str:
    """Each is a radius and a share of a turn, clockwise from the top."""
    return " ".join(f"{12 + r * sin(tau * a):.2f} {12 - r * cos(tau * a):.2f}" for r, a in places)


_FLAKE = "; ".join(
    f"w 2.2 12 12 {_polar((10.6, n / 6))}; "
    f"w 1.7 {_polar((9.6, n / 6 - 0.055), (6.2, n / 6), (9.6, n / 6 + 0.055))}"
    for n in range(6)
)
_RAYS = "; ".join(_polar((7.8, n / 8 - 0.04), (12, n / 8), (7.8, n / 8 + 0.04)) for n in range(8))
_ARROW = "12 1.5 22.5 12.5 16 12.5 16 22 8 22 8 12.5 1.5 12.5"
_TURNED_ARROWS = {"left": 90, "down": 180, "right": 270}
_FIGURES = {
    "bomb": "o 10.3 14.6 8.6; w 4.4 14 10.4 16 8.4; w 1.5 16 8.4 19.5 4.8; "
    "20 0.4 21.1 3 23.8 4.2 21.1 5.4 20 8 18.8 5.4 16.2 4.2 18.8 3; "
    "- w 1.8 5.4 14.6 q 5.6 10 10 9.6",
    "ice": "12 1 22 6.2 22 17.6 12 23 2 17.6 2 6.2; = 12 11.6 22 6.2 22 17.6 12 23; "
    "- w 1.2 2 6.2 12 11.6 22 6.2; - w 1.2 12 11.6 12 23",
    "frost": _FLAKE,
    "key": "o 7.4 7.4 6.4; w 3.4 10 10 21 21; w 3 15.6 15.6 12.6 18.6; w 3 19.6 19.6 17.2 22; "
    "- o 6.8 6.8 2.4",
    "lock": "w 2.8 7.2 11 7.2 7.4 q 7.2 2.4 12 2.4 q 16.8 2.4 16.8 7.4 16.8 11; "
    "3 10.5 21 10.5 21 21 q 21 23 19 23 5 23 q 3 23 3 21; - o 12 15 2.3; - w 2 12 15 12 19.4",
    "gem": "6 3 18 3 23.5 9.6 12 22.8 0.5 9.6; = 16 9.6 23.5 9.6 12 22.8; "
    "- w 1.1 0.5 9.6 23.5 9.6; - w 1.1 9.6 3 8 9.6 12 22 16 9.6 14.4 3",
    "star": "12 0.8 15.4 8.2 23.5 9.2 17.5 14.8 19.1 22.8 12 18.8 4.9 22.8 6.5 14.8 0.5 9.2 "
    "8.6 8.2",
    "leaf": "22 2 q 23.5 23 6 19 q -2 3 22 2; w 2.2 2.4 22 7 17; - w 1.4 7 17.4 q 11 11.6 17 7.4",
    "egg": "12 1 q 16 1 18.6 7 q 20.6 11.4 20.6 14.6 q 20.4 23 12 23 q 3.6 23 3.4 14.6 "
    "q 3.4 11.4 5.4 7 q 8 1 12 1; = o 14.6 8.6 1.7; = o 8.6 14 2.1; = o 15 17.4 1.8",
    "drill": "7.5 1 16.5 1 16.5 5 7.5 5; 3.5 6.2 20.5 6.2 12 23.8; - w 1.4 5 12.6 20 8.6; "
    "- w 1.4 7 17.6 18 14",
    "stone": "1.5 16 5 6.5 13 3 19.5 7 22.5 16.5 18.5 21 5.5 21; "
    "= 14.5 12.5 19.5 7 22.5 16.5 18.5 21 11 21; - w 1.1 19.5 7 14.5 12.5 11 21; "
    "- w 1.1 14.5 12.5 8 10.5",
    "crack": "w 2.6 3.5 3.5 20.5 3.5 20.5 20.5 3.5 20.5 3.5 3.5; 3 3 21 3 21 21 3 21; "
    "- 10 0 16 0 12.4 7 16.6 12 11.6 17 13 24 9 16.6 12.4 12.2 7.6 7.4; "
    "- w 1.1 15 12 19.5 14.5; - w 1.1 9 7.4 4.5 11",
    "flame": "12.5 0.5 q 13.5 5 17.5 9 q 20.6 12.2 20.4 15.6 q 19.8 23.2 12 23.2 "
    "q 4.2 23.2 3.6 15.6 q 3.6 11.4 6.6 8 q 7 10.6 8.8 11.2 q 7.6 4.6 12.5 0.5; "
    "- 12.2 13 q 18.6 20.4 12 20.8 q 6 20.4 12.2 13",
    "drop": "12 0.8 q 20 10.6 20 15.4 q 19.6 23.2 12 23.2 q 4.4 23.2 4 15.4 q 4 10.6 12 0.8; "
    "- w 1.5 16.4 15.4 q 16.2 19.2 12.6 19.6",
    "bolt": "10.5 0.8 19 0.8 14.4 9 21 9 7.5 23.6 10.4 14 3.6 14",
    "skull": "o 12 10.6 9.8; 6.4 16 17.6 16 17.6 23 6.4 23; - o 7.8 11.4 2.9; - o 16.2 11.4 2.9; "
    "- 12 14.2 13.6 17.4 10.4 17.4; - w 1.1 10 20.4 10 23; - w 1.1 14 20.4 14 23",
    "heart": "12 22.4 q 1 14.6 1 8.6 q 1.2 2.6 6.8 2.6 q 10.4 2.6 12 6.4 q 13.6 2.6 17.2 2.6 "
    "q 22.8 2.6 23 8.6 q 23 14.6 12 22.4",
    "shield": "12 1 q 16 3.8 21.4 4 q 22.4 18 12 23.2 q 1.6 18 2.6 4 q 8 3.8 12 1; "
    "- 12 4.6 q 15 6.4 18.4 6.8 q 18.4 16 12 19.8",
    "eye": "0 12 q 12 -3.6 24 12 q 12 27.6 0 12; - o 12 12 5; o 13.6 10.4 1.6",
    "crown": "1 5.5 7.4 11 12 2.4 16.6 11 23 5.5 20.6 21 3.4 21; - w 1.2 3 17 21 17",
    "sun": f"o 12 12 5.8; {_RAYS}",
    "moon": "12.6 1.4 q 6.6 6.6 10.6 12.6 q 15 18.4 22.6 14.6 q 20 22.6 12 22.6 "
    "q 2.2 21.8 1.4 12 q 2.2 2 12.6 1.4",
    "spiral": "w 2.5 " + _polar(*((0.4 + n * 0.215, n / 26 + 0.4) for n in range(50))),
    "ring": "w 4.2 " + _polar(*((8.6, n / 32) for n in range(33))),
    "cross": "8.4 2 15.6 2 15.6 8.4 22 8.4 22 15.6 15.6 15.6 15.6 22 8.4 22 8.4 15.6 2 15.6 "
    "2 8.4 8.4 8.4",
    "clock": "o 12 12 10.8; - w 2.2 12 5 12 12.4 16.6 15.2",
    **dict.fromkeys(("up", *_TURNED_ARROWS), _ARROW),
}


def has_icon(name: object) -> bool:
    return name in _FIGURES


def _path(words: list[str]) -> list[Place]:
    places: list[Place] = []
    while words:
        if words[0] == "q":
            (x, y), (bend_x, bend_y, to_x, to_y) = places[-1], map(float, words[1:5])
            for n in range(1, 11):
                a, b, c = (1 - n / 10) ** 2, n / 5 * (1 - n / 10), (n / 10) ** 2
                places.append((a * x + b * bend_x + c * to_x, a * y + b * bend_y + c * to_y))
            words = words[5:]
        else:
            places.append((float(words[0]), float(words[1])))
            words = words[2:]
    return places


def icon_masks(name: str, side: int) -> tuple[Image.Image, Image.Image]:
    """The figure, and all that it covers with its cuts filled in. Neither is smoothed."""
    figure, whole = Image.new("L", (side, side)), Image.new("L", (side, side))
    unit = side / _GRID
    for stroke in _FIGURES[name].split(";"):
        words, ink = stroke.split(), 255
        if words[0] in _INKS:
            ink = _INKS[words.pop(0)]
        for draw in map(ImageDraw.Draw, (figure, whole) if ink == 255 else (figure,)):
            if words[0] == "o":
                x, y, radius = (float(word) * unit for word in words[1:])
                draw.circle((x, y), radius, ink)
            elif words[0] == "w":
                pen = max(2.0, float(words[1]) * unit)
                places = [(x * unit, y * unit) for x, y in _path(words[2:])]
                draw.line(places, ink, round(pen))
                for place in places:
                    draw.circle(place, pen / 2 - 0.5, ink)
            else:
                draw.polygon([(x * unit, y * unit) for x, y in _path(words)], ink)
    turn = _TURNED_ARROWS.get(name, 0)
    return figure.rotate(turn), whole.rotate(turn)
