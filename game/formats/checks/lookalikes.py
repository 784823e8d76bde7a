"""Colours that look the same to a player, and do not match."""

from collections.abc import Iterator
from colorsys import rgb_to_hsv
from itertools import combinations
from math import dist

from game.engine.level import Level
from game.engine.palette import LETTER_COLORS
from game.formats.building import board_of, colors_matter_in, other_colors
from game.formats.model.board import cell_kinds
from game.formats.model.goal import as_goal
from game.formats.model.level import LevelDoc, QueueEntry, entry_of
from game.formats.model.shape_set import cell_color
from game.formats.shape_lookup import set_of

_ALIKE, _NEAR = 40, 50
"""Distances in RGB. The palette's own colours are further apart."""
_SAME_HUE = 16 / 360
_MOST_COLORS = 48
"""With more than that, hardly anything was meant to match."""


def _distance(one: str, other: str) -> float:
    return dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))


def share_a_name(one: str, other: str) -> bool:
    """Whether both would be called, say, red."""
    (hue, *tone), (other_hue, *other_tone) = (
        rgb_to_hsv(*(part / 255 for part in bytes.fromhex(color[1:]))) for color in (one, other)
    )
    apart = min(abs(hue - other_hue), 1 - abs(hue - other_hue))
    is_vivid = min(*tone, *other_tone) > 0.45
    return _distance(one, other) < _NEAR or (is_vivid and apart < _SAME_HUE)


def dealt_colors(level: Level) -> list[str]:
    """Those that a piece can have."""
    queue = level.queue or ()
    own = [color for shape in level.dealt_shapes for color in shape.colors]
    is_random = any(entry.is_random for entry in queue) if queue else None in own
    fixed = [color for entry in queue for color in entry.colors]
    return list(dict.fromkeys([*level.rules.colors * is_random, *filter(None, own), *fixed]))


def lookalikes(doc: LevelDoc, level: Level) -> Iterator[tuple[str, str, bool]]:
    """A stray colour, the one that it was likely meant to be, and whether it is on the board."""
    if not colors_matter_in(doc):
        return
    dealt, board = dealt_colors(level), level.board
    # A character without a colour of its own is meant to match nothing.
    chosen = {kind.color for kind in doc.board.legend.values()} | set(LETTER_COLORS.values())
    drawn = (color for color, cells in board.colors.items() if cells & ~board.inert)
    strays = [color for color in drawn if color in chosen and color not in dealt]
    if len(dealt) + len(strays) > _MOST_COLORS:
        return
    for index, color in enumerate(strays):
        # A colour that nothing dealt has gets more suspicion than two that are both in play.
        near = [other for other in dealt if share_a_name(color, other)]
        near = near or [other for other in strays[:index] if _distance(color, other) < _ALIKE]
        if near:
            yield color, min(near, key=lambda other: _distance(color, other)), True
    # A bundled set never changes, so its colours are the ones to keep.
    fixed = {c for s in level.shapes for c in s.colors} if isinstance(doc.shapes, str) else set()
    for one, other in combinations(sorted(dealt, key=lambda color: color not in fixed), 2):
        if other not in fixed and _distance(one, other) < _ALIKE:
            yield other, one, False


def merged(level: LevelDoc, stray: str, meant: str) -> LevelDoc:
    """With one colour in place of the other, wherever it is."""

    def swap(color: str | None) -> str | None:
        return meant if color == stray else color

    board, shapes, rules = level.board, level.shapes, level.rules
    kinds = cell_kinds("".join(board.rows), board.legend, other_colors(level))
    recolored = {c: kind.changed(color=meant) for c, kind in kinds.items() if kind.color == stray}
    if not isinstance(shapes, str):
        shapes = shapes.changed(
            shapes=tuple(shape.changed(color=swap(shape.color)) for shape in shapes.shapes),
            legend={c: ink.changed(color=swap(ink.color)) for c, ink in shapes.legend.items()},
        )
    if stray in rules.palette:
        rules = rules.changed(colors=tuple(dict.fromkeys(map(swap, rules.palette))))
    queue = level.queue and tuple(
        e.changed(colors=tuple(map(swap, e.colors))) if isinstance(e, QueueEntry) else e
        for e in level.queue
    )
    board = board.changed(legend=board.legend | recolored)
    goal = as_goal(tuple(one.changed(color=swap(one.color)) for one in level.conditions))
    return level.changed(board=board, shapes=shapes, rules=rules, queue=queue, goal=goal)


def written_colors(doc: LevelDoc, most: int) -> tuple[list[str | None], list[str]]:
    """Those of the first shapes, with None for a random one, and of the first queue entries."""
    shapes = set_of(doc)
    drawn = [
        cell_color(char, shape, shapes.legend)
        for shape in shapes.shapes[:most]
        for char in sorted(set("".join(shape.rows)) - {"."})
    ]
    return drawn, [color for entry in (doc.queue or ())[:most] for color in entry_of(entry).colors]


def colors_in_play(doc: LevelDoc) -> list[str]:
    """Those that a goal could name. The level may be unfinished."""
    drawn, fixed = written_colors(doc, _MOST_COLORS)
    random = doc.rules.palette if None in drawn or doc.garbage.anchored else ()
    board = board_of(doc)
    on_board = [color for color, cells in board.colors.items() if cells & ~board.inert]
    return list(dict.fromkeys([*random, *filter(None, drawn), *fixed, *on_board]))[:_MOST_COLORS]
