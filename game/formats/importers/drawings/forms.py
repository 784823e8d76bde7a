"""What a drawing becomes: a board, shapes, or the outline of a tiling puzzle."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import dropwhile
from typing import Any

from game.engine.board.palette import LETTER_COLORS
from game.formats import limits
from game.formats.importers import wells
from game.formats.importers.drawings import tiling
from game.formats.importers.drawings.figures import (
    Alphabet,
    Cells,
    Drawing,
    Figure,
    fits_a_shape,
    regions,
)
from game.formats.importers.imported import (
    BOARD,
    FORM,
    SHAPES,
    TILING,
    Doubts,
    Imported,
    UnreadableError,
)
from game.formats.importers.puyo import level as puyo
from game.formats.importers.wells import too_large
from game.formats.rows.characters import PLAIN
from game.formats.rows.outlines import cropped, is_one_part, size_of
from game.language import tr

_LABELS = {BOARD: tr("Board"), SHAPES: tr("Shapes"), TILING: tr("Tiling")}
_WHOLE, _BY_GAPS, _BY_COLORS = "whole", "gaps", "colors"
_SPLITS = {
    _WHOLE: tr("Each drawing whole"),
    _BY_GAPS: tr("Parted at gaps"),
    _BY_COLORS: tr("Parted by colour"),
}
_SMALL_SIDE, _SMALL_SHAPE, _LARGE_SHAPE = 5, 6, 16
_MANY_SHAPES = 5

_Named = tuple[str, Cells]
Page = Callable[[Doubts], Imported]


def _board_rows(figure: Figure) -> list[str]:
    width = figure.width
    return wells.rows_of("".join(row.ljust(width, ".") for row in figure.rows), width)


def _height(figure: Figure) -> int:
    return len(list(dropwhile(lambda row: not row.strip("."), figure.rows)))


def _fits_a_well(figure: Figure) -> bool:
    return figure.width <= limits.WELL_WIDTH and _height(figure) <= limits.WELL_HEIGHT


def _board(name: str, figure: Figure, alphabet: Alphabet, queue: str, doubts: Doubts) -> Imported:
    if not _fits_a_well(figure):
        size = tr("it is {width} by {height}", width=figure.width, height=_height(figure))
        raise UnreadableError(too_large(size))
    rows = [row.translate(alphabet.letters) for row in _board_rows(figure)]
    least = max(figure.width, limits.WELL_LEAST)
    is_drawn = figure.shows_width and figure.width == least
    usual = least if is_drawn else max(least, puyo.WIDTH if alphabet.pops else wells.WIDTH)
    width = doubts.width(range(least, limits.WELL_WIDTH + 1), usual)
    if alphabet.pops:
        well = width, max(puyo.HEIGHT, len(rows))
        is_known = set(queue) <= set(puyo.LETTERS) and len(queue) % 2 == 0
        pairs = [queue[at : at + 2] for at in range(0, len(queue) * is_known, 2)]
        data = puyo.level_of(rows, pairs, well=well) | {"name": name}
    else:
        is_known = set(queue) <= LETTER_COLORS.keys()
        legend = {} if alphabet.letters else {c: {"color": to} for c, to in alphabet.colors.items()}
        data = wells.row_level(name, rows, width, queue * is_known, legend)
    return Imported(data, [tr("the queue, which has letters of other pieces")] * (not is_known))


def _splits(figures: Sequence[Figure]) -> dict[str, list[_Named]]:
    """The different ways to get shapes that are not too large, the likeliest first."""
    whole: list[_Named] = [(figure.name, cells) for figure in figures if (cells := figure.cells)]
    ways: dict[str, list[_Named]] = {_WHOLE: whole}
    for way in (_BY_GAPS, _BY_COLORS):
        parts: list[_Named] = [
            ("", one) for _, cells in whole for one in regions(cells, way == _BY_COLORS)
        ]
        if all(len(parts) != len(other) for other in ways.values()):
            ways[way] = parts
    usable = {
        way: parts
        for way, parts in ways.items()
        if 0 < len(parts) <= limits.SHAPES and all(fits_a_shape(cells) for _, cells in parts)
    }
    # One drawing may hold several shapes side by side, or a set that is fitted together.
    if len(whole) == 1 and _WHOLE in usable:
        drawn, is_typed_apart = whole[0][1], not figures[0].shows_width
        is_mixed = len(set(drawn.values())) > 1
        for way, parts in reversed(usable.items()):
            sizes = [len(part) for _, part in parts]
            is_many = len(drawn) > _SMALL_SHAPE and min(sizes) > 1
            if way != _WHOLE and (is_many or (way == _BY_GAPS and (is_mixed or is_typed_apart))):
                return {way: parts} | usable
    return usable


def _shapes(name: str, parts: Sequence[_Named], alphabet: Alphabet) -> dict[str, Any]:
    """The same drawing twice is one shape that comes more often."""
    drawn = Counter(
        (given, tuple(row.translate(alphabet.letters) for row in cropped(cells)))
        for given, cells in parts
    )
    shapes: list[dict[str, Any]] = []
    legend: dict[str, dict[str, str]] = {}
    names = {""}
    for (given, rows), times in drawn.items():
        inks = sorted(set("".join(rows)) - {"."})
        colors = {ink: alphabet.colors[ink] for ink in inks if ink in alphabet.colors}
        shape: dict[str, Any] = {"name": "" if given in names else given, "rows": rows}
        if len(inks) == 1:
            shape["rows"] = [row.replace(inks[0], PLAIN) for row in rows]
            shape["color"] = colors.get(inks[0])
        else:
            legend |= {ink: {"color": color} for ink, color in colors.items()}
        shapes.append(shape | {"weight": min(times, limits.WEIGHT)})
        names.add(given)
    return {"name": name, "legend": legend, "shapes": shapes}


def _guess(drawing: Drawing, splits: dict[str, list[_Named]]) -> list[str]:
    """The forms, the likeliest first."""
    first, widths = drawing.boards[0], {figure.width for figure in drawing.boards}
    alphabet, cells = next(iter(drawing.alphabets.values())), first.cells
    inks = set(cells.values())
    is_a_well = widths in ({puyo.WIDTH}, {wells.WIDTH}) and (first.shows_width or inks != {PLAIN})
    is_mixed = len(inks) > 1
    is_a_puyo_board = alphabet.pops and is_mixed and not drawing.boards[1:]
    if is_a_well or is_a_puyo_board or drawing.queue or not cells:
        return [BOARD, SHAPES, TILING]
    if drawing.figures[1:] or (max(size_of(cells)) <= _SMALL_SIDE and len(cells) <= _LARGE_SHAPE):
        return [SHAPES, BOARD, TILING]
    apart = splits.get(_BY_GAPS, ())
    if apart and all(len(part) <= _LARGE_SHAPE for _, part in apart):
        return [SHAPES, BOARD, TILING]
    is_a_stack = (
        not _fits_a_well(first)
        or not puyo.floats(_board_rows(first))
        or (is_mixed and alphabet.letters)
    )
    return [BOARD, TILING, SHAPES] if is_a_stack else [TILING, BOARD, SHAPES]


def _lists_shapes(drawing: Drawing) -> bool:
    """Many small figures, each in one part and without the margins of a well."""
    figures, widths = drawing.figures, {figure.width for figure in drawing.figures}
    is_one_well = len(widths) == 1 and min(widths) >= limits.WELL_LEAST
    if len(figures) < _MANY_SHAPES or drawing.queue or is_one_well:
        return False
    return all(
        0 < len(cells := one.cells) <= _LARGE_SHAPE
        and is_one_part(cells)
        and (size_of(cells)[0] == one.width or one.width < limits.WELL_LEAST)
        for one in figures
    )


def _set(drawing: Drawing, splits: dict[str, list[_Named]], doubts: Doubts) -> Imported:
    if not splits:
        raise UnreadableError(
            tr(
                "its parts are too large or too many: "
                "a set is at most {most} shapes of {side} by {side}",
                most=limits.SHAPES,
                side=limits.SHAPE_SIZE,
            )
        )
    parts = splits[doubts.pick("parts", {way: _SPLITS[way] for way in splits})]
    alphabet = next(iter(drawing.alphabets.values()))
    return Imported(_shapes(doubts.wishes.name or tr("Drawn shapes"), parts, alphabet))


def _imported(
    drawing: Drawing,
    parted: Callable[[], dict[str, list[_Named]]],
    is_a_set: bool,
    page: int,
    doubts: Doubts,
) -> Imported:
    figure, splits, wishes = drawing.boards[page], parted(), doubts.wishes
    possible = {BOARD: _fits_a_well(figure), SHAPES: splits, TILING: tiling.suits(figure.cells)}
    order = _guess(drawing, splits) if wishes.may_guess else [BOARD]
    # Many drawings that no well holds are a list of shapes, or else too long a list.
    is_a_list = len(drawing.figures) > len(drawing.boards) and not possible[BOARD]
    is_a_list |= is_a_set and wishes.page == 1
    usual = SHAPES if is_a_list else next((form for form in order if possible[form]), BOARD)
    if wishes.may_guess and order[0] == SHAPES and len(drawing.figures) > limits.SHAPES:
        usual = SHAPES
    options = {
        one: label
        for one, label in _LABELS.items()
        if possible[one] or one in (usual, *wishes.answers)
    }
    form, name = doubts.pick(FORM, options, usual), figure.name or wishes.name or drawing.name
    if form == BOARD:
        word = doubts.pick("letters", {word: one.label for word, one in drawing.alphabets.items()})
        made = _board(name, figure, drawing.alphabets[word], drawing.queue, doubts)
    elif form == TILING:
        alphabet = next(iter(drawing.alphabets.values()))
        cells = figure.cells
        meant = {char: char.translate(alphabet.letters) for char in set(cells.values())}
        colors = {char: alphabet.colors[to] for char, to in meant.items() if to in alphabet.colors}
        made = tiling.puzzle(name, cells, colors, doubts)
    else:
        made = _set(drawing, splits, doubts)
    lost = [tr("the queue")] * bool(drawing.queue and form != BOARD)
    return made._replace(left_out=[*drawing.left_out, *made.left_out, *lost])


def pages_of(drawing: Drawing) -> list[Page]:
    parted = cache(partial(_splits, drawing.figures))
    imported = partial(_imported, drawing, parted, _lists_shapes(drawing))
    return [partial(imported, page) for page in range(len(drawing.boards))]
