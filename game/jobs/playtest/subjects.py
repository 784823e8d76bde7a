"""The parts of a level's document that are examined: the whole, and each stage by itself."""

from collections.abc import Sequence
from functools import cache

from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.checks.goals import why_never_met
from game.formats.model.goal import Goals, conditions_of
from game.formats.model.level import LevelDoc, LimitsDoc
from game.formats.model.stages import keeps_stack, last_board
from game.formats.play.solutions import recording_of
from game.search.playtest.examination import Examination
from game.search.playtest.findings import Finding
from game.search.playtest.subject import PlaytestSubject
from game.search.playtest.testers import Tester
from game.search.playtest.trial_runner import Steps


def stages_of(doc: LevelDoc) -> range:
    """A tower plays none."""
    return range(len(doc.stages) * doc.mode_traits.has_grid)


def as_played(doc: LevelDoc, stage: int | None) -> LevelDoc:
    """A stage gets the last board that was laid, and only one try."""
    if stage is None:
        return doc
    return doc.changed(
        stages=(doc.stages[stage].changed(on_fail="end"),),
        board=last_board(doc, stage),
        limits=LimitsDoc(),
        repeat=False,
        solution=None,
    )


def without_opponent(doc: LevelDoc) -> LevelDoc:
    """The solo level that plays as a versus level does with nobody opposite."""
    if not doc.mode_traits.has_opponent:
        return doc
    solo = LevelDoc()

    def alone(goal: Goals) -> Goals:
        return solo.goal if any(one.traits.needs_opponent for one in conditions_of(goal)) else goal

    stages = tuple(one.changed(goal=one.goal and alone(one.goal)) for one in doc.stages)
    return doc.changed(mode=solo.mode, goal=alone(doc.goal), stages=stages)


def _subject(doc: LevelDoc, stage: int | None) -> PlaytestSubject:
    @cache
    def solution_wins() -> bool:
        if not (doc.solution and doc.mode_traits.is_provable):
            return False
        end = Playback(to_level(doc), recording_of(doc.solution)).run().games[0].end
        return bool(end and end.won)

    level = to_level(as_played(doc, stage))
    has_stack, part = stage is not None and keeps_stack(doc, stage), level.parts[0]
    why = next(filter(None, (why_never_met(goal, part) for goal in part.goals)), "")
    if why and has_stack:  # The cells that it lacks may be left over from an earlier stage.
        earlier = to_level(doc).parts[:stage]
        is_alike = all(one.rules == part.rules and one.shapes == part.shapes for one in earlier)
        if part.goals.is_about_board or not is_alike or any(one.garbage for one in earlier):
            why = ""
    return PlaytestSubject(
        level,
        stage,
        leads_on=stage is not None and stage + 1 < len(doc.stages),
        has_stack=has_stack,
        never_met=why,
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
