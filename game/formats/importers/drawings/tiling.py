"""An outline as a tiling puzzle. Its pieces are cut from it, so they are sure to fill it."""

from collections.abc import Collection, Mapping
from math import ceil
from typing import Any
from zlib import crc32

from game.engine.board.grid import Point
from game.engine.rules.goals import TO_FILL
from game.formats import limits
from game.formats.importers.drawings.figures import Cells, fits_a_shape, regions
from game.formats.importers.imported import Doubts, Imported, UnreadableError
from game.formats.importers.wells import WALL
from game.formats.rows.characters import PLAIN
from game.formats.rows.outlines import beside, cropped, lying_flat, size_of
from game.language import tr, trn

_LEAST_CELLS, _MOST_CELLS = 8, 300
_USUAL_SIZE, _USUAL_COUNT, _FEW = 5, 20, 8
_CELLS_TO_TRY = 1000
_OWN, _SMALL, _LARGE, _PENTOMINOES = "colored-pieces", "small-pieces", "large-pieces", "pentominoes"
_TWELVE = "FILNPTUVWXYZ"
_RULES = {"gravity": "none", "entry": "place", "clear": "none", "start_level": 0}
_RULES |= {"hold": False, "flip": True, "previews": 0}


def suits(cells: Cells) -> bool:
    if not _LEAST_CELLS <= len(cells) <= _MOST_CELLS:
        return False
    width, height = size_of(cells)
    return width <= limits.WELL_WIDTH and height <= limits.WELL_HEIGHT


def _grown(free: set[Point], size: int, seed: int) -> set[Point]:
    """From the tightest corner, so that no cell is left alone. It takes them out of `free`."""

    def free_sides(at: Point) -> int:
        return sum(near in free for near in beside(at))

    def tightness(at: Point) -> tuple[bool, int]:
        # A checksum shuffles alike on every machine, so a picture is always the same puzzle.
        return free_sides(at) > 1, crc32(f"{at}{len(free)} {seed}".encode())  # not shown

    piece: set[Point] = set()
    reach = {min(free, key=lambda at: (free_sides(at), at))}
    while reach and len(piece) < size:
        piece.add(at := min(reach, key=tightness))
        free.remove(at)
        reach = {near for one in piece for near in beside(one) if near in free}
        reach = {near for near in reach if max(size_of([near, *piece])) <= limits.SHAPE_SIZE}
    return piece


def _cut(cells: Collection[Point], size: int, seed: int) -> list[Cells]:
    free, pieces = set(cells), list[set[Point]]()
    while free:
        piece = _grown(free, size, seed)
        around = {near for at in piece for near in beside(at)}
        hosts = [
            one for one in pieces if one & around and max(size_of(one | piece)) <= limits.SHAPE_SIZE
        ]
        if hosts and 2 * len(piece) < size:
            min(hosts, key=len).update(piece)
        else:
            pieces.append(piece)
    return [dict.fromkeys(piece, PLAIN) for piece in pieces]


def _varied_cut(cells: Collection[Point], size: int) -> list[Cells]:
    """Of a few cuts, the one in which fewest pieces are alike."""
    cuts = (_cut(cells, size, seed) for seed in range(max(1, _CELLS_TO_TRY // len(cells))))
    return min(cuts, key=lambda pieces: len(pieces) - len(set(map(lying_flat, pieces))))


def _set_and_queue(pieces: list[Cells], colors: Mapping[str, str]) -> dict[str, Any]:
    """Each lies flat and they go by size, so that neither gives its place away."""
    looks = sorted((-len(one), lying_flat(one), next(iter(one.values()))) for one in pieces)
    names = {
        look: tr("Piece {number}", number=number)
        for number, look in enumerate(dict.fromkeys(looks), 1)
    }
    shapes = [
        {"name": name, "rows": rows, "color": colors.get(char)}
        for (_, rows, char), name in names.items()
    ]
    return {
        "shapes": {"name": tr("Cut pieces"), "shapes": shapes},
        "queue": [names[one] for one in looks],
    }


def puzzle(name: str, cells: Cells, colors: Mapping[str, str], doubts: Doubts) -> Imported:
    if not suits(cells):
        raise UnreadableError(
            trn(
                "it has {count} cell. A tiling takes {least} to {most}, within {width} by {height}",
                "it has {count} cells. A tiling takes {least} to {most}, "
                "within {width} by {height}",
                len(cells),
                least=_LEAST_CELLS,
                most=_MOST_CELLS,
                width=limits.WELL_WIDTH,
                height=limits.WELL_HEIGHT,
            )
        )
    own: list[Cells] = list(regions(cells, by_color=True))
    inks = len(set(cells.values()))
    are_pieces = inks > 2 and all(len(one) > 1 and fits_a_shape(one) for one in own)
    small = min(max(_USUAL_SIZE, ceil(len(cells) / _USUAL_COUNT)), len(cells) // 2)
    sizes = {_SMALL: small, _LARGE: ceil(len(cells) / _FEW)}
    offered = {
        _OWN: (tr("Pieces by colour"), are_pieces and len(own) <= limits.TRAY),
        _SMALL: (tr("Many small pieces"), True),
        _LARGE: (tr("A few large pieces"), sizes[_LARGE] > small),
        _PENTOMINOES: (tr("The 12 pentominoes"), len(cells) == 5 * len(_TWELVE)),
    }
    way = doubts.pick("pieces", {way: label for way, (label, can) in offered.items() if can})
    data: dict[str, Any] = {"shapes": _PENTOMINOES, "queue": list(_TWELVE)}
    if way != _PENTOMINOES:
        data = _set_and_queue(own if way == _OWN else _varied_cut(cells, sizes[way]), colors)
    rows = cropped(dict.fromkeys(cells, PLAIN))
    width, height = (max(side, limits.WELL_LEAST) for side in size_of(cells))
    rows = [row.ljust(width, ".") for row in [""] * (height - len(rows)) + rows]
    walls = [row.translate({ord("."): WALL, ord(PLAIN): "."}) for row in rows]
    data |= {
        "name": name,
        "well": {"width": width, "height": height},
        "rules": _RULES | {"tray": min(len(data["queue"]), limits.TRAY)},
        "board": {"rows": walls, "legend": {WALL: {"wall": True}}},
        "goal": {"kind": TO_FILL},
    }
    unsure = tr("the pentominoes may not fill this outline; Prove in the editor tells")
    lost = [tr("the colours; a tiling keeps the outline")] * (way != _OWN and inks > 1)
    return Imported(data, lost, [unsure] * (way == _PENTOMINOES))
