"""Why the prover cannot take a stage."""

from game.engine.rules.level import Level
from game.formats.play.stage_runs import StageRun
from game.search.prover.refusals import has_no_goal, why_unprovable


def why_start_unknown(run: StageRun, level: Level) -> str:
    """`level` is built from the run."""
    endless = [n for n, part in zip(run.numbers[:-1], level.parts, strict=False) if not part.queue]
    if not endless:
        return ""
    own, cause = f"stage {run.numbers[-1] + 1}", f"stage {endless[-1] + 1}"
    return f"{own} goes on from the earlier play, and {cause} has no fixed queue"


def why_run_unprovable(run: StageRun, level: Level) -> str:
    if not (reason := why_unprovable(level)) or not level.mode_traits.is_provable:
        return reason
    own = f"stage {run.numbers[-1] + 1}"
    if level.parts[-1].queue is None:
        return f"{own} has no fixed queue; give it one, or playtest it"
    if cause := why_start_unknown(run, level):
        return f"{cause}; give {own} a board of its own"
    return f"{own} has no goal, so there is nothing to prove" if has_no_goal(level) else reason
