"""Dressing a designer's shapes as a template's are, where its rules depend on that."""

from collections.abc import Sequence
from itertools import cycle, product
from typing import NamedTuple

from editor.model.drafts import unused_name
from editor.model.shapes.inks import OWN_COLOR, Paint, chars_of, with_paints
from game.engine.board.grid import Point
from game.engine.rules.rules import Rules
from game.formats import limits
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import colors_matter_in, set_of
from game.formats.model.rules import to_rules
from game.formats.model.shape_set import WILD, ShapeDoc, ShapeSetDoc, bounds, drawn_cells
from game.language import all_of, shown, tr, trn
from game.storage.custom_game import in_own_colors, in_random_colors
from game.text.colors import color_name
from game.text.names import special_name

_MOST_VARIANTS = 120
_Scheme = tuple[Paint, ...]


class SuitedShapes(NamedTuple):
    shapes: ShapeSetDoc
    models: dict[str, str] = {}  # noqa: RUF012
    """For each shape, the template's shape that it is dressed like."""
    news: str = ""


def _scheme_of(shape: ShapeDoc, shapes: ShapeSetDoc) -> _Scheme:
    """Its paints, with its own colour written out."""
    paints = (Paint.of(c, shapes.legend) for c in dict.fromkeys(drawn_cells(shape.rows).values()))
    return tuple(
        p if p.color != OWN_COLOR else p._replace(color=shape.color or WILD) for p in paints
    )


def _grain(shape: ShapeDoc) -> int:
    """The side of the largest squares that it is made of."""
    left, top, width, height = bounds(shape.rows)
    cells = [(x - left, y - top) for x, y in drawn_cells(shape.rows)]
    return next(
        side
        for side in range(min(width, height), 0, -1)
        if len({(x // side, y // side) for x, y in cells}) * side**2 == len(cells)
    )


def _enlarged(shape: ShapeDoc, times: int) -> ShapeDoc:
    """It then turns about its centre, since its kicks and drawings were for the small one."""
    if times == 1:
        return shape
    left, top, width, height = bounds(shape.rows)
    cropped = (row.ljust(left + width, ".")[left:][:width] for row in shape.rows[top:][:height])
    rows = tuple("".join(char * times for char in row) for row in cropped for _ in range(times))
    return shape.changed(rows=rows, pivot=None, kicks="auto", drawings=())


def _dressed(shape: ShapeDoc, chars: Sequence[str]) -> ShapeDoc:
    """Cells that touch get different characters, if there are several."""

    def char_at(at: Point) -> str:
        return chars[sum(at) % len(chars)]

    if len(chars) == 1:
        return shape.redrawn(dict.fromkeys(map(ord, drawn_cells(shape.rows).values()), chars[0]))
    rows = (
        "".join(char if char == "." else char_at((x, y)) for x, char in enumerate(row))
        for y, row in enumerate(shape.rows)
    )
    return shape.changed(rows=tuple(rows), drawings=())


def _name_of(paint: Paint, rules: Rules) -> str:
    return special_name(paint.special, rules) if paint.special else color_name(paint.color)


def _variants(
    own: ShapeSetDoc, models: dict[_Scheme, str], rules: Rules
) -> tuple[ShapeSetDoc, dict[str, str]]:
    """Each shape in each scheme that suits its size; or in one of them, if that makes too many.
    The first copy keeps its name."""
    blank = own.changed(shapes=(), legend={})
    blank, chars = with_paints(blank, (paint for scheme in models for paint in scheme))
    pairs: list[tuple[ShapeDoc, _Scheme]] = []
    for number, shape in enumerate(own.shapes):
        is_single = len(drawn_cells(shape.rows)) == 1
        suited = [scheme for scheme in models if (len(scheme) == 1) == is_single] or [*models]
        if len(own.shapes) * len(suited) > _MOST_VARIANTS:
            suited = [suited[number % len(suited)]]
        pairs += product([shape], suited)
    shapes, made_like = [], dict[str, str]()
    for shape, scheme in pairs:
        colors = all_of(_name_of(paint, rules) for paint in scheme)
        # Translators: the name of a copy of a shape, as in "Hook in red and blue".
        name = shown(tr("{shape} in {colors}", shape=shape.name, colors=colors))
        name = unused_name(name if shape.name in made_like else shape.name, made_like)
        shapes.append(_dressed(shape, [chars[paint] for paint in scheme]).changed(name=name))
        made_like[name] = models[scheme]
    return blank.changed(shapes=tuple(shapes)), made_like


def _recolored(own: ShapeSetDoc, colors: Sequence[str]) -> ShapeSetDoc:
    plain = in_own_colors(own)
    pairs = zip(plain.shapes, cycle(colors))
    return plain.changed(shapes=tuple(shape.changed(color=color) for shape, color in pairs))


def suited_shapes(template: LevelDoc, own: ShapeSetDoc) -> SuitedShapes:
    if not template.mode_traits.has_grid:
        return SuitedShapes(own)
    rules, theirs = to_rules(template.rules), set_of(template)
    models = {_scheme_of(shape, theirs): shape.name for shape in reversed(theirs.shapes)}
    models = dict(reversed(models.items()))
    paints = [paint for scheme in models for paint in scheme]
    if all(paint.special for paint in paints):
        drawn = {Paint.of(char, own.legend).special for char in chars_of(own)}
        if drawn <= template.rules.named_specials.keys():
            return SuitedShapes(own)
        news = tr("Only specials count in this mode, so each shape comes in several of them.")
        return SuitedShapes(*_variants(own, models, rules), news)
    if not rules.matches_colors:
        colors = [paint.color for paint in paints if paint.color != WILD]
        if not (rules.reactions and colors and colors_matter_in(template)):
            return SuitedShapes(own)
        news = tr(
            "This mode's reactions look at colours, so the shapes got those of its own pieces."
        )
        return SuitedShapes(_recolored(own, colors), news=news)
    is_of_one_color = all(len(scheme) == 1 and scheme[0].color != WILD for scheme in models)
    if rules.clear_traits.takes_only_matches or not is_of_one_color:
        return SuitedShapes(in_random_colors(own))
    grain, own_grain = (min(map(_grain, some.shapes)) for some in (theirs, own))
    room = limits.SHAPE_SIZE // max(max(bounds(shape.rows)[2:]) for shape in own.shapes)
    times = max(1, min(grain // own_grain, room))
    large = own.changed(shapes=tuple(_enlarged(shape, times) for shape in own.shapes))
    news = tr("Each shape comes in the mode's colours.")
    if times > 1:
        news = trn(
            "Each shape comes in the mode's colours, and {count} time as large.",
            "Each shape comes in the mode's colours, and {count} times as large.",
            times,
        )
    return SuitedShapes(*_variants(large, models, rules), news)
