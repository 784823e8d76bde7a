"""What a playtest's report leads with: one verdict, its reason, a game to watch and one offer."""

from typing import NamedTuple

from game.formats.model.level import LevelDoc
from game.formats.model.level_parts import set_of
from game.jobs.playtest.run import PlaytestRun
from game.language import sentences, tr
from game.search.playtest.fairness import Fairness, fairness_of
from game.search.playtest.trials import Trial
from game.text import playtest_findings, playtests

CERTAIN, SIMULATED = tr("Certain"), tr("Simulated")


class Headline(NamedTuple):
    title: str
    place: str
    """The stage, if the trouble is in one."""
    basis: str
    reason: str


def of_finding(run: PlaytestRun) -> Headline:
    found, level = run.finding, run.level
    assert found
    place = "" if found.stage is None else playtest_findings.stage_name(level, found.stage)
    if len(run.stages) > 1 and place and all(one[:2] == found[:2] for one in run.stages):
        place = tr("Every stage")
    title, reason = (
        playtest_findings.JUDGEMENTS[found.judgement],
        playtest_findings.reason(level, found),
    )
    return Headline(
        title, place, CERTAIN if found.is_certain and found.cause else SIMULATED, reason
    )


def headline(run: PlaytestRun) -> Headline:
    if not run.shapes_decide:
        found, note = of_finding(run), playtests.HARSH_BY_DESIGN if run.is_harsh_by_design else ""
        return found._replace(reason=sentences(found.reason, note))
    reason = playtests.reason(run.level, run.fairness, run.own, run.yardstick)
    return Headline(playtests.COMPARISONS[run.fairness], "", SIMULATED, reason)


def proof(run: PlaytestRun) -> tuple[Trial, int | None]:
    """The game that shows the verdict, and the stage if that was played by itself."""
    found = run.finding
    assert found
    if run.shapes_decide and (loss := run.own.typical_loss):
        return loss, None
    assert found.proof
    return found.proof, found.alone


def offers_weights(run: PlaytestRun) -> bool:
    """New weights change a level less than any remedy, so they come first if they are enough."""
    if not (suggestion := run.suggestion):
        return False
    is_hopeless = fairness_of(suggestion.results, run.yardstick) is Fairness.UNPLAYABLE
    return not (run.remedy and is_hopeless)


def offer(run: PlaytestRun) -> tuple[str, str] | None:
    """The change, and how it went when it was tried."""
    if offers_weights(run):
        advice = playtests.advice(run.level, run.own, run.yardstick, run.suggestion)
        return tr("Deal the helpful shapes more often"), advice
    if not (run.finding and (remedy := run.remedy)):
        return None
    text = playtest_findings.in_stages(remedy.text, remedy.stages) if remedy.stages else remedy.text
    return text, playtest_findings.after_change(run.finding, remedy.finding)


def changed_level(run: PlaytestRun) -> LevelDoc | None:
    """With the offer."""
    if not (run.suggestion and offers_weights(run)):
        return run.remedy.level if run.remedy else None
    shapes, weights = set_of(run.doc), run.suggestion.weights
    weighted = (one.changed(weight=weights.get(one.name, one.weight)) for one in shapes.shapes)
    return run.doc.changed(shapes=shapes.changed(shapes=tuple(weighted)))


def without_offer(run: PlaytestRun) -> str:
    """Empty if nothing needs changing."""
    if run.shapes_decide:
        return playtests.advice(run.level, run.own, run.yardstick, None)
    is_wanted = run.finding and run.finding.judgement.wants_change
    return tr("None of the changes that were tried helped enough.") if is_wanted else ""
