"""The parts of a level's document that are examined: the whole, and each stage by itself."""

from collections.abc import Sequence
from functools import cache

from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.checks.goals import why_never_met
from game.formats.checks.supply import CellSupply, supplies
from game.formats.model.board import BoardDoc
from game.formats.model.level import GarbageDoc, LevelDoc, LimitsDoc
from game.formats.model.stages import keeps_stack, last_board
from game.formats.play.solutions import recording_of
from game.search.playtest.examination import Examination
from game.search.playtest.findings import Cause, Finding
from game.search.playtest.subject import NEVER, PlaytestSubject
from game.search.playtest.testers import Tester
from game.search.playtest.trial_runner import Steps


def stages_of(doc: LevelDoc) -> range:
    """A tower plays none."""
    return range(len(doc.stages) * doc.mode_traits.has_grid)


def _lacks_garbage(doc: LevelDoc, stage: int) -> bool:
    """Then it must not be given again what the stages before it have dug out."""
    supply = [*supplies(to_level(doc))][stage]
    found = _never_met(supply)
    return bool(found and supply.part.goals[found.condition].traits.counts_garbage)


def as_played(doc: LevelDoc, stage: int | None) -> LevelDoc:
    """A stage gets the last board that was laid, and only one try."""
    if stage is None:
        return doc
    own = doc.stages[stage]
    if keeps_stack(doc, stage) and own.garbage is None and _lacks_garbage(doc, stage):
        doc = doc.changed(garbage=GarbageDoc(), board=BoardDoc(), stages=(own,))
        stage = 0
    return doc.changed(
        stages=(own.changed(on_fail="end"),),
        board=last_board(doc, stage),
        limits=LimitsDoc(),
        repeat=False,
        solution=None,
    )


def _never_met(supply: CellSupply) -> Finding | None:
    for number, goal in enumerate(supply.part.goals):
        if lack := why_never_met(goal, supply):
            return NEVER._replace(
                cause=Cause.RULES, detail=lack.cause, condition=number, most=lack.most
            )
    return None


def _subject(doc: LevelDoc, stage: int | None) -> PlaytestSubject:
    @cache
    def solution_wins() -> bool:
        if not (doc.solution and doc.mode_traits.is_provable):
            return False
        end = Playback(to_level(doc), recording_of(doc.solution)).run().games[0].end
        return bool(end and end.won)

    level = to_level(as_played(doc, stage))
    whole = level if stage is None else to_level(doc)
    faults = [_never_met(one) for one in supplies(whole) if stage in (None, one.stage)]
    return PlaytestSubject(
        level,
        stage,
        leads_on=stage is not None and stage + 1 < len(doc.stages),
        has_stack=stage is not None and keeps_stack(doc, stage),
        never_met=None if stage is None and level.stages else faults[0],
        dead_end=next((number for number, one in enumerate(faults) if one), None),
        has_solution=bool(doc.solution),
        solution_wins=solution_wins,
    )


def examined(
    doc: LevelDoc, stage: int | None, people: Sequence[Tester], seed: int, pieces: int
) -> Steps[Finding]:
    """`people` play beside the expert."""
    if not doc.mode_traits.has_grid:
        from game.jobs.playtest.towers import examined_tower  # The physics is slow to load.

        return examined_tower(to_level(doc), seed)
    return Examination(_subject(doc, stage), seed, pieces).finding(people)
