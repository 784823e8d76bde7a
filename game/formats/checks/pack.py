"""Faults of a pack."""

from collections.abc import Callable

from game.formats import limits
from game.formats.checks.level import play_problems, written_problems
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.recording import LONGEST_TICKS, length_of
from game.formats.problems import MOST_PROBLEMS, Problem, has_error
from game.formats.stages import entries_in_stages


def _in_levels(doc: PackDoc, check: Callable[[LevelDoc], list[Problem]]) -> list[Problem]:
    errors: list[Problem] = []
    warnings: list[Problem] = []
    for index, level in enumerate(doc.levels):
        for problem in check(level):
            (errors if problem.is_error else warnings).append(problem.within("levels", index))
        del warnings[MOST_PROBLEMS:]
        if len(errors) >= MOST_PROBLEMS:
            break
    return errors + warnings


def pack_problems(doc: PackDoc, is_stored: bool) -> list[Problem]:
    """No level is built while one has a written error, so a large pack is refused at once."""
    if not doc.levels:
        return [Problem(("levels",), "it is empty; a pack needs a level")]
    if (stages := sum(len(level.stages) for level in doc.levels)) > limits.PACK_STAGES:
        cause = f"together they have {stages:,} stages; the limit is {limits.PACK_STAGES:,}"
        return [Problem(("levels",), cause)]
    if sum(map(entries_in_stages, doc.levels)) > (most := limits.STAGED_ENTRIES):
        cause = f"their stages have more than the limit of {most:,} cells and queue entries"
        return [Problem(("levels",), cause)]
    problems = _in_levels(doc, written_problems)
    solutions = (level.solution for level in doc.levels if level.solution)
    if sum(length_of(solution.inputs) for solution in solutions) > LONGEST_TICKS:
        cause = f"together the solutions last longer than the limit of {limits.INPUT_HOURS} hours"
        problems.append(Problem(("levels",), cause))
    if has_error(problems):
        return problems
    return problems + _in_levels(doc, lambda level: play_problems(level, is_stored))
