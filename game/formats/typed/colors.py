"""A colour that is typed by name, or as a Puyo letter, is the level's own of that name."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from game.engine.board.palette import INERT_COLOR, LETTER_COLORS, MATCH_COLORS
from game.formats.model import bundled
from game.formats.model.base import Model
from game.formats.model.board import BoardDoc, CellKind
from game.formats.model.colors import distance, is_hex, parse_color, share_a_name
from game.formats.model.fields import composed, one_or_more
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.level_parts import colors_matter_in, set_of
from game.formats.model.puyo_letters import COLORS, HARD, NUISANCE, puyo_letters
from game.formats.model.rules import RuleChanges, RulesDoc, count_if_from_palette
from game.formats.model.shape_set import cell_color, wild_chars
from game.formats.model.stages import stage_as_level
from game.formats.problems import Place
from game.formats.typed.parts import Data, field

_NAMES = "red", "green", "blue", "yellow", "purple", "orange", "pink", "white"
_PALETTE = dict(zip(_NAMES, MATCH_COLORS, strict=True))
_OF_LETTERS = "cyan", "yellow", "purple", "green", "red", "blue", "orange"
_LETTERS = dict(zip(_OF_LETTERS, map(LETTER_COLORS.__getitem__, "IOTSZJL"), strict=True))
_MOST_COLORS = 48
_PUYO_ENTRIES: dict[str, dict[str, object]] = {
    **{char: {"color": name} for char, name in COLORS.items()},
    **{char: {"color": INERT_COLOR, "inert": True} for char in NUISANCE},
    HARD: {"tough": True},
}


def _typed_colors(model: Model, data: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Each colour as `data` spells it, with its place in the model that was read from it."""
    data = data[0] if isinstance(data, list) else data  # A list of one condition is that condition.
    if "color" in model.__dict__ and isinstance(text := field(data, "color"), str):
        yield (*place, "color"), text
    if "colors" in model.__dict__ and isinstance(texts := field(data, "colors"), list):
        yield from (((*place, "colors", n), text) for n, text in enumerate(texts))
    for name, found in groupby(model.inner_models(), lambda inner: str(inner[0][0])):
        if name in model.model_fields_set and (typed := field(data, name)):
            if isinstance(value := model.__dict__[name], dict):
                typed = {composed(char): entry for char, entry in typed.items()}
            elif isinstance(value, tuple):
                typed = one_or_more(typed)
            for steps, inner in found:
                part = typed[steps[1]] if steps[1:] else typed
                yield from _typed_colors(inner, part, (*place, *steps))


def _recolored(value: Any, colors: dict[Place, str]) -> Any:
    """A model or a part of one, with the colours at these places in it."""
    if () in colors:
        return colors[()]
    by_step: dict[Any, dict[Place, str]] = {}
    for place, color in colors.items():
        by_step.setdefault(place[0], {})[place[1:]] = color
    parts = value if isinstance(value, tuple | dict) else value.__dict__
    new = {step: _recolored(parts[step], inner) for step, inner in by_step.items()}
    if isinstance(value, tuple):
        return tuple(new.get(n, old) for n, old in enumerate(value))
    if isinstance(value, RulesDoc | RuleChanges) and "colors" in new:
        new["colors"] = count_if_from_palette(new["colors"])
    return value | new if isinstance(value, dict) else value.changed(**new)


def _unwritten_colors(part: LevelDoc) -> tuple[list[str], list[str]]:
    """Those that are dealt, and those of the board's letters, that the file does not spell."""
    if isinstance(part.shapes, str):
        if not (name := bundled.find("shapes", part.shapes)):
            return [], []
        part = part.changed(shapes=name)
    shapes = set_of(part)
    cells = [(char, one) for one in shapes.shapes for char in set("".join(one.rows)) - {"."}]
    is_random = (
        part.garbage.anchored
        or part.garbage.colored
        or wild_chars(shapes.legend) & dict(cells).keys()
    )
    dealt = [*part.rules.palette] if is_random and isinstance(part.rules.colors, int) else []
    if isinstance(part.shapes, str):
        dealt += filter(None, (cell_color(char, one, shapes.legend) for char, one in cells))
    letters = {char.upper() for char in set("".join(part.board.rows)) - part.board.legend.keys()}
    return dealt, [color for char, color in LETTER_COLORS.items() if char in letters]


def _own(name: str, usual: str, colors: Collection[str], by_look: bool) -> str | None:
    exact = [usual, _PALETTE.get(name), *[_LETTERS.get(name)] * by_look]
    if found := next((color for color in exact if color in colors), None):
        return found
    if not by_look or len(colors) > _MOST_COLORS or name not in _PALETTE | _LETTERS:
        return None  # "gold" is not just any yellow.
    typical = usual, _PALETTE.get(name, usual)
    alike = [color for color in colors if any(share_a_name(one, color) for one in typical)]
    return min(alike, key=lambda color: (distance(color, typical[1]), color), default=None)


def _own_colors(level: LevelDoc, typed: dict[Place, str]) -> dict[Place, str]:
    """For the places where a name is a colour of the level. `level` has the CSS colours there."""
    named: dict[str, list[Place]] = {}
    written = set()
    for place, text in typed.items():
        if is_hex(text):
            written.add(parse_color(text))
        else:
            named.setdefault("".join(text.lower().split()), []).append(place)
    if not named:
        return {}
    parts = [level, *(stage_as_level(level, n) for n in range(len(level.stages)))]
    unwritten = list(map(_unwritten_colors, parts))
    dealt = {color for colors, _ in unwritten for color in colors}
    drawn = {color for _, colors in unwritten for color in colors}
    by_look = any(map(colors_matter_in, parts))
    own: dict[Place, str] = {}
    for name, places in named.items():
        with suppress(ValueError):  # A goal's "inert".
            usual = parse_color(name)
            found = (_own(name, usual, colors, by_look) for colors in (dealt, written, drawn))
            if (color := next(filter(None, found), usual)) != usual:
                own |= dict.fromkeys(places, color)
    return own


def _with_puyo_legends(level: LevelDoc) -> tuple[LevelDoc, dict[Place, str]]:
    """Also gives the colours of the new entries, by name, as if the file had them."""
    colors: dict[Place, str] = {}

    def with_legend(part: LevelDoc, *place: str | int) -> BoardDoc:
        legend = {}
        for char in sorted(puyo_letters(part.board, [part])):
            legend[char] = CellKind.model_validate(entry := _PUYO_ENTRIES[char.upper()])
            if "color" in entry:
                colors[*place, "board", "legend", char, "color"] = str(entry["color"])
        return part.board.changed(legend=legend | part.board.legend) if legend else part.board

    stages = tuple(
        one.changed(board=with_legend(stage_as_level(level, n), "stages", n)) if one.board else one
        for n, one in enumerate(level.stages)
    )
    return level.changed(board=with_legend(level), stages=stages), colors


def _with_own_colors(level: LevelDoc, data: Data, is_stored: bool) -> LevelDoc:
    typed = dict(_typed_colors(level, data))
    level, of_letters = (level, {}) if is_stored else _with_puyo_legends(level)
    own = _own_colors(level, typed | of_letters)
    return _recolored(level, own) if own else level


def with_meant_colors(doc: Document, data: Data, is_stored: bool) -> Document:
    """`doc` was read from `data`. This step follows validation, as it needs the whole level."""
    if isinstance(doc, PackDoc):
        pairs = zip(doc.levels, field(data, "levels"), strict=True)
        return doc.changed(levels=tuple(_with_own_colors(*pair, is_stored) for pair in pairs))
    return _with_own_colors(doc, data, is_stored) if isinstance(doc, LevelDoc) else doc
