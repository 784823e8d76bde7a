"""Why the prover cannot take a stage."""

from game.engine.rules.level import Level
from game.formats.play.stage_runs import StageRun
from game.language import tr
from game.search.prover.refusals import has_no_goal, why_unprovable


def _last_without_a_queue(run: StageRun, level: Level) -> int:
    """Of the stages before the last, counted from 1. It is 0 if there is none."""
    pairs = zip(run.numbers[:-1], level.parts, strict=False)
    return max((number + 1 for number, part in pairs if not part.queue), default=0)


def why_start_unknown(run: StageRun, level: Level) -> str:
    """`level` is built from the run."""
    if not (earlier := _last_without_a_queue(run, level)):
        return ""
    return tr(
        "stage {number} goes on from the earlier play, and stage {earlier} has no fixed queue",
        number=run.numbers[-1] + 1,
        earlier=earlier,
    )


def why_run_unprovable(run: StageRun, level: Level) -> str:
    if not (reason := why_unprovable(level)) or not level.mode_traits.is_provable:
        return reason
    own = run.numbers[-1] + 1
    if level.parts[-1].queue is None:
        return tr("stage {number} has no fixed queue; give it one, or playtest it", number=own)
    if earlier := _last_without_a_queue(run, level):
        return tr(
            "stage {number} goes on from the earlier play, and stage {earlier} has no fixed queue; "
            "give stage {number} a board of its own",
            number=own,
            earlier=earlier,
        )
    if has_no_goal(level):
        return tr("stage {number} has no goal, so there is nothing to prove", number=own)
    return reason
