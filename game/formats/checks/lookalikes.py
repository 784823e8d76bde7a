"""Colours that look the same to a player, and do not match; and the mend that makes them one."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

from game.engine.board.palette import LETTER_COLORS
from game.engine.rules.level import Level
from game.formats.checks.sizes import place_of
from game.formats.model.board import cell_kinds
from game.formats.model.colors import distance, distinct_color, share_a_name
from game.formats.model.goal import as_goal, conditions_of
from game.formats.model.level import LevelDoc, QueueEntry, StageDoc, entry_of
from game.formats.model.level_parts import board_of, colors_matter_in, other_colors, set_of
from game.formats.model.reactions import ReactionDoc
from game.formats.model.shape_set import cell_color
from game.formats.problems import Place, Problem
from game.language import tr

_ALIKE = 40
"""A distance in RGB. The palette's own colours are further apart."""
_MOST_COLORS = 48
"""With more than that, hardly anything was meant to match."""
Part = TypeVar("Part", LevelDoc, StageDoc)
D = TypeVar("D")
MERGE = tr("Merge the colours")


class Twins(NamedTuple):
    stray: str
    meant: str
    """The colour that the stray one was likely meant to be."""
    is_on_board: bool
    is_chosen: bool = True
    """By the author. The game's own choices for many shapes may be near each other."""


def dealt_colors(level: Level) -> list[str]:
    """Those that a piece can have."""
    queue = level.queue or ()
    own = [color for shape in level.dealt_shapes for color in shape.colors]
    is_random = any(entry.is_random for entry in queue) if queue else None in own
    fixed = [color for entry in queue for color in entry.colors]
    return list(dict.fromkeys([*level.rules.colors * is_random, *filter(None, own), *fixed]))


def _twins(doc: LevelDoc, level: Level) -> Iterator[Twins]:
    # A reaction that names a colour, or copies one, does not expect two to match.
    without_reactions = doc.changed(rules=doc.rules.changed(reactions=()))
    if not (level.rules.reactions.match_colors or colors_matter_in(without_reactions)):
        return
    dealt, board = dealt_colors(level), level.board
    # A character without a colour of its own is meant to match nothing.
    legend = doc.board.legend.items()
    chosen = {kind.color for char, kind in legend if kind.color != distinct_color(ord(char), ())}
    chosen |= set(LETTER_COLORS.values())
    drawn = (color for color, cells in board.colors.items() if cells & ~board.inert)
    strays = [color for color in drawn if color in chosen and color not in dealt]
    if len(dealt) + len(strays) > _MOST_COLORS:
        return
    automatic = {distinct_color(number, ()) for number in range(len(level.shapes) + 1)}
    for index, color in enumerate(strays):
        # A colour that nothing dealt has gets more suspicion than two that are both in play.
        near = [other for other in dealt if share_a_name(color, other)]
        near = near or [other for other in strays[:index] if distance(color, other) < _ALIKE]
        if near:
            meant = min(near, key=lambda other: distance(color, other))
            yield Twins(color, meant, True)
    # A bundled set never changes, so its colours are the ones to keep.
    fixed = {c for s in level.shapes for c in s.colors} if isinstance(doc.shapes, str) else set()
    for one, other in combinations(sorted(dealt, key=lambda color: color not in fixed), 2):
        if other not in fixed and distance(one, other) < _ALIKE:
            yield Twins(other, one, False, automatic.isdisjoint((one, other)))


def _merged_reaction(doc: ReactionDoc, swap: Callable[[str | None], str | None]) -> ReactionDoc:
    tests = {char: one.changed(color=swap(one.color)) for char, one in doc.tests.items()}
    changes = {char: one.changed(color=swap(one.color)) for char, one in doc.changes.items()}
    return doc.changed(tests=tests, changes=changes)


def _merged_part(part: Part, level: LevelDoc, stray: str, meant: str) -> Part:
    def swap(color: str | None) -> str | None:
        return meant if color == stray else color

    board, shapes, rules, queue, goal = part.board, part.shapes, part.rules, part.queue, part.goal
    if board:
        kinds = cell_kinds("".join(board.rows), board.legend, other_colors(level))
        strays = {c: kind.changed(color=meant) for c, kind in kinds.items() if kind.color == stray}
        board = board.changed(legend=board.legend | strays)
    if shapes and not isinstance(shapes, str):
        shapes = shapes.changed(
            shapes=tuple(shape.changed(color=swap(shape.color)) for shape in shapes.shapes),
            legend={c: ink.changed(color=swap(ink.color)) for c, ink in shapes.legend.items()},
        )
    own_colors = rules.__dict__["colors"]
    if own_colors and stray in (palette := level.rules.changed(colors=own_colors).palette):
        rules = rules.changed(colors=tuple(dict.fromkeys(map(swap, palette))))
    if reactions := rules.__dict__["reactions"]:
        rules = rules.changed(reactions=tuple(_merged_reaction(one, swap) for one in reactions))
    fail = part.fail and tuple(one.changed(color=swap(one.color)) for one in part.fail)
    queue = queue and tuple(
        e.changed(colors=tuple(map(swap, e.colors))) if isinstance(e, QueueEntry) else e
        for e in queue
    )
    goal = goal and as_goal(tuple(c.changed(color=swap(c.color)) for c in conditions_of(goal)))
    return part.changed(board=board, shapes=shapes, rules=rules, queue=queue, goal=goal, fail=fail)


def _merged(level: LevelDoc, stray: str, meant: str) -> LevelDoc:
    """With one colour in place of the other, wherever it is."""
    stages = tuple(_merged_part(stage, level, stray, meant) for stage in level.stages)
    return _merged_part(level, level, stray, meant).changed(stages=stages)


class Slip(NamedTuple, Generic[D]):
    problem: Problem
    label: str
    """Of the button that mends it."""
    mend: Callable[[D], D]


def is_about_twins(problem: Problem) -> bool:
    """A cause compares as English, whatever language it is shown in."""
    return problem.cause.endswith("but the two never match; use one for both")


def color_slips(doc: LevelDoc, level: Level, is_stored: bool) -> Iterator[Slip[LevelDoc]]:
    """What the game has stored is never refused, and nor is a colour that it picked itself."""
    board = level.board
    for stray, meant, on_board, is_chosen in _twins(doc, level):
        place: Place = ("rules", "colors")
        if on_board:
            place = place_of(board, board.colors[stray] & ~board.inert)
        cause = tr(
            "the colour {stray} looks like {meant}, but the two never match; use one for both",
            stray=stray,
            meant=meant,
        )
        mend = partial(_merged, stray=stray, meant=meant)
        yield Slip(Problem(place, cause, is_chosen and not is_stored), MERGE, mend)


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
