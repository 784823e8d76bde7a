"""A pack's new levels, and giving one set of shapes to all its levels."""

from typing import NamedTuple

from editor.model.drafts import queued_pieces, queues_in, unused_name, with_only
from editor.model.goals import GoalMemory
from editor.model.session import still_wins
from game.formats.building import complete_level, to_level
from game.formats.checks.level import level_problems
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.play_keys import play_key
from game.formats.shape_lookup import set_of
from game.render import words


def next_level(pack: PackDoc) -> LevelDoc:
    """An empty board, with the shapes, well and rules of the level that it follows."""
    level = LevelDoc()
    for last in pack.levels[-1:]:
        level = level.changed(shapes=last.shapes, well=last.well, rules=last.rules)
        level = GoalMemory().with_mode(level, last.mode).changed(author=last.author)
    return level.changed(name=f"Level {len(pack.levels) + 1}")


def duplicate(pack: PackDoc, index: int) -> LevelDoc:
    level = pack.levels[index]
    return level.changed(name=unused_name(level.name or "Copy", {one.name for one in pack.levels}))


class Refit(NamedTuple):
    """What becomes of a level that is given other shapes."""

    level: LevelDoc
    loss: str = ""
    obstacle: str = ""
    """Why it stays as it was."""


def refitted(old: LevelDoc, shapes: str | ShapeSetDoc) -> Refit:
    """`shapes` may be a bundled set's name."""
    if old.shapes == shapes:
        return Refit(old)
    offer = set_of(old.changed(shapes=shapes))
    new = with_only(old, offer, shapes if isinstance(shapes, str) else "")
    assert isinstance(new, LevelDoc)
    if not all(queues_in(new)):
        return Refit(old, obstacle="the set has none of the shapes in its queue")
    if error := next((one for one in level_problems(new) if one.is_error), None):
        return Refit(old, obstacle=error.cause)
    new, losses = complete_level(new), []
    if lost := queued_pieces(old) - queued_pieces(new):
        losses.append(f"its queue loses {words.counted(lost, 'piece')}")
    if old.solution:
        level = to_level(new)
        if play_key(level) != play_key(to_level(old)) and not still_wins(level, old.solution):
            new = new.changed(solution=None)
            losses.append("its solution no longer holds, and is dropped")
    return Refit(new, "; ".join(losses))
