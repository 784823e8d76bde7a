"""A colour that is typed by name is the level's own of that name, if it has one."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from game.engine.board.palette import LETTER_COLORS, MATCH_COLORS
from game.formats import bundled, limits
from game.formats.building import colors_matter_in
from game.formats.checks.lookalikes import distance, share_a_name
from game.formats.model.colors import is_hex, parse_color
from game.formats.model.level import LevelDoc
from game.formats.model.shape_set import WILD, cell_color
from game.formats.shape_lookup import set_of
from game.formats.stages import stage_as_level
from game.formats.typed.parts import Data, field, key_for, objects, own_copy

_NAMES = "red", "green", "blue", "yellow", "purple", "orange", "pink", "white"
_PALETTE = dict(zip(_NAMES, MATCH_COLORS, strict=True))
_OF_LETTERS = "cyan", "yellow", "purple", "green", "red", "blue", "orange"
_LETTERS = dict(zip(_OF_LETTERS, map(LETTER_COLORS.__getitem__, "IOTSZJL"), strict=True))
_MOST_COLORS = 48

Slot = tuple[Any, Any]
"""A list or an object, and the key of a colour in it."""


def _in_legend(owner: Any) -> Iterator[Data]:
    if isinstance(owner, dict) and isinstance(legend := own_copy(owner, "legend"), dict):
        for char, entry in legend.items():
            if isinstance(entry, dict):
                legend[char] = dict(entry)
                yield legend[char]


def _in_part(part: Data) -> Iterator[Slot]:
    shapes = field(part, "shapes")
    owners = [*_in_legend(shapes), *_in_legend(field(part, "board"))]
    owners += (one for _, one in objects(field(shapes, "shapes"), (), limits.SHAPES))
    owners += (one for _, one in objects(own_copy(part, "goal"), (), limits.CONDITIONS))
    yield from ((one, key) for one in owners if (key := key_for(one, "color")))
    for name in ("rules", "queue"):
        for _, owner in objects(own_copy(part, name), (), limits.QUEUE):
            if isinstance(colors := own_copy(owner, "colors"), list):
                yield from ((colors, n) for n in range(len(colors)))


def color_slots(level: Data, has_stages: bool) -> list[Slot]:
    """Of a level that has been redrawn. Empty if no colour is given by name."""
    stages = objects(field(level, "stages") if has_stages else (), (), limits.STAGES)
    slots = [slot for part in (level, *(one for _, one in stages)) for slot in _in_part(part)]
    slots = [(owner, key) for owner, key in slots if isinstance(owner[key], str)]
    return [] if all(is_hex(owner[key]) for owner, key in slots) else slots


def _unwritten_colors(part: LevelDoc) -> tuple[list[str], list[str]]:
    """Those that are dealt, and those of the board's letters, that the file does not spell."""
    if isinstance(part.shapes, str):
        if not (name := bundled.find("shapes", part.shapes)):
            return [], []
        part = part.changed(shapes=name)
    shapes = set_of(part)
    cells = [(char, one) for one in shapes.shapes for char in set("".join(one.rows)) - {"."}]
    is_random = part.garbage.anchored or (WILD not in shapes.legend and WILD in dict(cells))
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


def name_colors(slots: list[Slot], level: LevelDoc) -> bool:
    """Whether any name got a colour of the level. `level` has the CSS colours for them."""
    parts = [level, *(stage_as_level(level, n) for n in range(len(level.stages)))]
    unwritten = list(map(_unwritten_colors, parts))
    dealt = {color for colors, _ in unwritten for color in colors}
    drawn = {color for _, colors in unwritten for color in colors}
    named: dict[str, list[Slot]] = {}
    written = set()
    for owner, key in slots:
        if is_hex(owner[key]):
            written.add(parse_color(owner[key]))
        else:
            named.setdefault("".join(owner[key].lower().split()), []).append((owner, key))
    by_look, is_changed = any(map(colors_matter_in, parts)), False
    for name, places in named.items():
        with suppress(ValueError):  # A goal's "inert".
            usual = parse_color(name)
            found = (_own(name, usual, colors, by_look) for colors in (dealt, written, drawn))
            if (color := next(filter(None, found), usual)) != usual:
                is_changed = True
                for owner, key in places:
                    owner[key] = color
    return is_changed
