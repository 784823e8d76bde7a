"""Putting every drawing of a file through the reader of rows, before the file is checked."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from game.engine.board.palette import INERT_COLOR
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.fields import composed
from game.formats.model.level import LevelDoc, PackDoc, WellDoc
from game.formats.model.shape_set import STATES
from game.formats.problems import MOST_PROBLEMS, Place, Problem, warning
from game.formats.rows.characters import (
    BLACKS,
    EMOJI_COLORS,
    UNSEEN,
    WHITES,
    chars_in,
    doubtful_in,
    name_of,
)
from game.formats.rows.choices import Setting
from game.formats.rows.clusters import DECORATIONS
from game.formats.rows.reader import DrawnRows, read_drawings, read_rows
from game.formats.typed.parts import Data, field, key_for, legend_of, objects
from game.language import tr

_LONGEST_ROW = 24 * limits.WELL_WIDTH
"""A well's width in emoji that are written out by name."""
_FRAME = 2
_UNWRITTEN = frozenset(" _\t")


def lines_of(value: object, most: int = limits.GRID_SIDE) -> list[str]:
    """Empty for what is no drawing, or far too large for one. The checks say which."""
    if isinstance(value, str):
        value = value.replace("\r\n", "\n").strip("\n").split("\n", most)
    if not isinstance(value, list) or len(value) > most:
        return []
    lines = [str(row) if type(row) is int and row >= 0 else row for row in value]
    if not all(isinstance(row, str) and len(row) <= _LONGEST_ROW for row in lines):
        return []
    is_stray_tab = "".join(lines).count("\t") == 1  # It takes more to make a table.
    return [] if is_stray_tab else list(map(composed, lines))


def entries_of(owner: Data) -> set[str]:
    """The characters in its legend. An emoji there loses the mark that a keyboard put after it."""
    legend = legend_of(owner)
    bare = {key.rstrip(UNSEEN + DECORATIONS) or key: entry for key, entry in legend.items()}
    if bare.keys() != legend.keys() and len(bare) == len(legend):
        owner[key_for(owner, "legend")] = bare
    return set(map(composed, bare))


def _add_entries(owner: Data, entries: Data) -> None:
    key = key_for(owner, "legend") or "legend"
    if entries and isinstance(owner.get(key) or {}, dict):
        owner[key] = entries | legend_of(owner)


def _well_width(level: Data) -> int:
    with suppress(ValueError, OverflowError):
        return int(float(str(field(level, "well", "width"))))
    return int(WellDoc.model_fields["width"].default)


def _listed(owner: Data, name: str, place: Place, most: int) -> list[tuple[Place, Any, Any]]:
    """A slot for each drawing in a list, which is copied so that they can be changed."""
    if not isinstance(drawings := field(owner, name), list):
        return []
    drawings = owner[key_for(owner, name)] = list(drawings)
    return [((*place, name, n), drawings, n) for n in range(min(len(drawings), most))]


class _Redrawing:
    """Changes a document's own copy, and gathers what is wrong with its drawings."""

    def __init__(self, is_stored: bool) -> None:
        self._is_stored = is_stored
        self.problems: list[Problem] = []

    def _was_typed(self, value: Any, lines: list[str], setting: Setting, place: Place) -> bool:
        """In a saved file, only a drawing that the game would not have written so."""
        widths = set(map(len, lines))
        is_padded = widths == {setting.width} if setting.width else len(widths) == 1
        is_as_saved = value == lines and is_padded and chars_in(lines).isdisjoint(_UNWRITTEN)
        if not (self._is_stored and is_as_saved):
            return bool(lines)
        # A row that was changed by hand looks just the same, so this cannot go unsaid.
        if len(self.problems) < MOST_PROBLEMS and (doubtful := doubtful_in(lines, setting.legend)):
            drawn = read_rows(lines, setting)
            if lost := doubtful - chars_in(drawn.rows):
                cause = tr(
                    "in a file that the game saved, {char} is a cell; for a gap write a dot",
                    char=name_of(min(lost)),
                )
                self.problems.append(warning(place, cause))
        return False

    def _redraw(self, slots: Sequence[tuple[Place, Any, Any]], setting: Setting) -> list[Any]:
        """Each slot is a place, a list or object, and its key. Gives the owners of typed rows."""
        most = (limits.WELL_HEIGHT if setting.width else limits.SHAPE_DRAWING) + _FRAME
        typed = [
            (place, owner, key, lines)
            for place, owner, key in slots
            if key is not None
            and self._was_typed(owner[key], lines := lines_of(owner[key], most), setting, place)
        ]
        read: list[DrawnRows] = read_drawings([lines for *_, lines in typed], setting)
        for (place, owner, key, _), drawn in zip(typed, read, strict=True):
            if drawn.objection:
                self.problems.append(Problem(place, drawn.objection))
            owner[key] = ["#"] if drawn.fault else list(drawn.rows)
        return [owner for _, owner, *_ in typed]

    def shapes(self, data: Data, place: Place) -> None:
        legend, shapes = entries_of(data), field(data, "shapes")
        slots = [
            ((*at, "rows"), shape, key_for(shape, "rows"))
            for at, shape in objects(shapes, (*place, "shapes"), limits.SHAPES)
        ]
        entries: Data = {}
        for at, shape in objects(shapes, (*place, "shapes"), limits.SHAPES):
            self._redraw(_listed(shape, "drawings", at, len(STATES)), Setting(legend))
        for shape in self._redraw(slots, Setting(legend)):
            inks = chars_in(field(shape, "rows")) - set(". ")
            emoji = {c: EMOJI_COLORS[c] for c in inks & EMOJI_COLORS.keys() if c not in legend}
            if len(inks) > 1:
                entries |= {char: {"color": name} for char, name in emoji.items()}
            elif emoji:
                [(char, name)], key = emoji.items(), key_for(shape, "color") or "color"
                shape[key] = shape.get(key) or name
                if "#" not in legend:
                    rows = key_for(shape, "rows")
                    shape[rows] = [row.replace(char, "#") for row in shape[rows]]
                    for _, turned, n in _listed(shape, "drawings", (), len(STATES)):
                        turned[n] = [row.replace(char, "#") for row in lines_of(turned[n])]
        _add_entries(data, entries)

    def _board(self, board: Data, place: Place, width: int) -> None:
        legend = entries_of(board)
        slot = (*place, "rows"), board, key_for(board, "rows")
        if self._redraw([slot], Setting(legend, True, width)):
            free = chars_in(field(board, "rows")) - legend
            entries: Data = {c: {"color": EMOJI_COLORS[c]} for c in free & EMOJI_COLORS.keys()}
            garbage = {"color": INERT_COLOR, "inert": True}
            _add_entries(board, entries | dict.fromkeys(free & (BLACKS | WHITES), garbage))

    def _part(self, part: Data, place: Place, width: int, level: Data) -> None:
        """A level or one of its stages."""
        if isinstance(shapes := field(part, "shapes"), dict):
            self.shapes(shapes, (*place, "shapes"))
        own = field(part, "board") or field(level, "board")
        setting = Setting(set(legend_of(own)), width=width)
        if isinstance(board := field(part, "board"), dict):
            self._board(board, (*place, "board"), width)
        goals = objects(field(part, "goal"), (*place, "goal"), limits.CONDITIONS)
        slots: list[tuple[Place, Any, Any]] = [
            ((*at, "picture"), goal, key_for(goal, "picture")) for at, goal in goals
        ]
        if part is not level:
            slots += _listed(part, "outlines", place, limits.OUTLINES)
        self._redraw(slots, setting)
        at = (*place, "rules", "specials")
        for own, special in objects(field(part, "rules", "specials"), at, limits.SPECIALS):
            if isinstance(field(special, "symbol"), list):
                self._redraw([((*own, "symbol"), special, key_for(special, "symbol"))], Setting())

    def level(self, level: Data, place: Place) -> None:
        width = _well_width(level)
        self._part(level, place, width, level)
        for at, stage in objects(field(level, "stages"), (*place, "stages"), limits.STAGES):
            self._part(stage, at, width, level)


def redraw(data: Data, kind: type[Model], is_stored: bool) -> list[Problem]:
    """Changes `data`, which is the copy that the migration made."""
    redrawing = _Redrawing(is_stored)
    if kind is LevelDoc:
        redrawing.level(data, ())
    elif kind is PackDoc:
        for place, level in objects(field(data, "levels"), ("levels",), limits.PACK_LEVELS):
            redrawing.level(level, place)
    else:
        redrawing.shapes(data, ())
    return redrawing.problems
