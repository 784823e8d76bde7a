"""A level that gets its first queue becomes a puzzle, and a puzzle gives time to think."""

from editor.model.stage_edits import folded_in
from game.engine.ranking import BY_SURVIVAL
from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import goal_set_of
from game.formats.model.rules import RulesDoc, to_rules
from game.formats.model.stages import stage_as_level
from game.language import tr

UNTIMED_NEWS = tr("Pieces now wait until they are dropped. Speed is on the Rules tab.")
_USUAL_SPEED = RulesDoc.model_fields["start_level"].default


def _untimed(before: LevelDoc, after: LevelDoc) -> LevelDoc | None:
    if before.queue is not None or not after.queue or not after.mode_traits.is_provable:
        return None
    if {before.rules.start_level, after.rules.start_level} != {_USUAL_SPEED}:
        return None
    rules = after.rules.changed(start_level=0)
    was, now = to_rules(after.rules), to_rules(rules)
    needs_speed = after.rank == BY_SURVIVAL or any(
        goal.traits.flaw(goal, now) != goal.traits.flaw(goal, was) for goal in goal_set_of(after)
    )
    return None if needs_speed else after.changed(rules=rules)


def untimed_by_first_queue(before: LevelDoc, after: LevelDoc, stage: int | None) -> LevelDoc | None:
    """`after` at speed 0, if the edit gives the level or that stage its first queue. A speed that
    was chosen, that the goal needs, or that a new solution was found at, stays."""
    if after.solution and after.solution is not before.solution:
        return None
    if after.queue is not before.queue:
        return _untimed(before, after)
    if stage is None or len(after.stages) != len(before.stages):
        return None
    own = after.stages[stage]
    if not own.queue or any(own.queue is old.queue for old in before.stages):
        return None
    view = stage_as_level(after, stage)
    untimed = _untimed(stage_as_level(before, stage), view)
    return untimed and folded_in(after, stage, view, untimed)
