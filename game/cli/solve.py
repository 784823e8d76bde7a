"""`blockfall solve`."""

import atexit
import gc
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from game.cli.progress import on_all_cores
from game.cli.sources import label, load, pattern_of
from game.engine.board.specials import PLAIN
from game.engine.pieces.spins import MINI, SPIN
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.goals import TO_EMPTY, Goal
from game.engine.rules.level import Level, Queued
from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.importers.imported import CLEARED
from game.formats.model.level import LevelDoc
from game.formats.model.recording import Solution
from game.formats.play.stage_runs import run_to
from game.formats.problems import BadInputError, plain
from game.replays.stored_moves import stored_moves
from game.search.prover import ProofSearch, Verdict
from game.search.prover.refusals import has_no_goal, why_undecidable, why_unprovable
from game.search.shared_work import SHARES
from game.text.stage_refusals import why_run_unprovable

if TYPE_CHECKING:
    from game.search.prover.queue_trial import QueueTrial

_Fields = dict[str, object]
"""Of a line of JSON."""
_SECONDS = 30
_LOSSES_NAMED = 40
_OBJECTS_A_COLLECTION = 100_000
_BY_SPIN: dict[int | None, str] = {SPIN: ", by a spin", MINI: ", by a mini spin"}


def _provable(level: Level, name: str) -> Level:
    if reason := why_unprovable(level):
        advice = ", or give it queues with --queues" * (level.queue is None and not level.stages)
        raise BadInputError(reason + advice * level.mode_traits.is_provable, name)
    return level


def _report(verdict: Verdict, name: str, as_json: bool, said: str = "", **more: object) -> _Fields:
    fields: _Fields = {}
    if as_json:
        moves = [
            {"shape": m.shape, "hold": bool(m.hold), "state": m.spot.state, "cells": m.cells}
            | ({} if m.spin is None else {"spin": bool(m.spin)})
            | ({"mini": True} if m.spin == MINI else {})
            | (
                {"specials": [one.name if one else PLAIN for one in m.specials]}
                if m.specials
                else {}
            )
            for m in verdict.moves
        ]
        fields = {"result": verdict.result, "moves": moves} | more
    else:
        print(f"{plain(name)}: {verdict.result}{said}", flush=True)
        for number, move in enumerate(verdict.moves, 1):
            names = (f" ({plain(one.name)})" if one else "" for one in move.specials)
            cells = " ".join(f"{x},{y}{next(names, '')}" for x, y in move.cells)
            hold, spin = "hold, " * bool(move.hold), _BY_SPIN.get(move.spin, "")
            print(f"{number:>4}. {hold}{plain(move.shape)} at {cells}{spin}")
    _remark(name, verdict.note)
    return fields


def _remark(name: str, note: str) -> None:
    if note:
        print(f"{plain(name)}: {note}", file=sys.stderr)


def _seconds(options: Namespace) -> float:
    return _SECONDS if options.seconds is None else options.seconds


def _prove(level: Level, name: str, options: Namespace) -> _Fields:
    search = ProofSearch(_provable(level, name), SHARES, watchable=False)
    return _report(on_all_cores(search, _seconds(options)).verdict, name, options.json)


def _count(level: Level, name: str, options: Namespace, solution: Solution | None) -> _Fields:
    from game.search.difficulty import finished, rater_for, rating_of
    from game.search.difficulty.surveys import SurveyingCounter, full_count
    from game.search.prover.solution_count import LISTED

    counter = full_count(_provable(level, name))
    found = on_all_cores(counter, _seconds(options)).findings
    said, rating = "", None
    if not (found.complete and found.solutions <= LISTED):
        surveyed = counter.surveyed if isinstance(counter, SurveyingCounter) else None
        rating = finished(rating_of(level, stored_moves(level, solution), found, surveyed))
    elif found.solutions:  # A survey could only find these again.
        rating = finished(rater_for(level, found).rating())
    if rating and not options.json:
        from game.text import difficulty, proofs

        parts = proofs.solutions(found), proofs.shortest(found), difficulty.line(rating)
        said = "".join(f"; {part.lower()}" for part in parts)
    fields = _report(
        found.verdict,
        name,
        options.json,
        said,
        solutions=found.solutions,
        complete=found.complete,
        shortest=found.shortest,
        shortest_is_proven=found.is_shortest,
        difficulty=rating and rating.difficulty,
    )
    if found.shortest and not found.complete:
        _remark(name, f"the count is not complete: {found.note}")
    return fields


def _try_queues(level: Level, name: str, options: Namespace, pattern: str) -> _Fields:
    from game.formats.play.queue_patterns import queues_in
    from game.search.prover.queue_trial import QueueTrial

    if level.stages:
        advice = "choose one with a board of its own with --stage"
        raise BadInputError(f"a pattern replaces one queue, and this has stages; {advice}", name)
    if has_no_goal(level):
        if level.rules.never_clears:
            raise BadInputError("it has no goal, so every queue would win", name)
        _remark(name, "it has no goal, so the goal is taken to be an empty board")
        level = replace(level, goals=GoalSet([Goal(TO_EMPTY)]))
    number = {shape.name: index for index, shape in enumerate(level.shapes)}
    queues = [tuple(number[one] for one in queue) for queue in queues_in(pattern, list(number))]
    used = {index for queue in queues for index in queue}
    for sample in (used, queues[0]):
        dealt = replace(level, queue=tuple(Queued(level.shapes[index]) for index in sample))
        if reason := why_undecidable(_provable(dealt, name)):
            raise BadInputError(reason, name)
    seconds = float("inf") if options.seconds is None else options.seconds
    trial = on_all_cores(QueueTrial(level, queues), seconds)
    solved = trial.count_of("solved")
    unknown = len(queues) - solved - trial.count_of("impossible")
    if not options.json:
        _list_queues(trial, name, list(number))
    _remark(name, f"{unknown:,} of the queues were not decided" * bool(unknown))
    return {"queues": len(queues), "solved": solved, "unknown": unknown}


def _list_queues(trial: "QueueTrial", name: str, names: list[str]) -> None:
    solved, total = trial.count_of("solved"), len(trial.queues)
    lost = sorted(number for number, result in trial.results.items() if result == "impossible")
    least = "at least " * (solved + len(lost) < total)
    print(f"{plain(name)}: {least}{solved:,} of {total:,} queues can be won ({solved / total:.2%})")
    gap = "," * any(len(one) > 1 for one in names)
    shown = [gap.join(names[n] for n in trial.queues[number]) for number in lost[:_LOSSES_NAMED]]
    more = f" and {len(lost) - len(shown):,} more" * (len(lost) > len(shown))
    if shown:
        print(plain(f"These cannot: {' '.join(shown)}{more}"), flush=True)


def _unanswered(error: BadInputError, options: Namespace) -> _Fields:
    uncounted = {"solutions": 0, "complete": False, "shortest": None} if options.count else {}
    return {"result": "unknown", "moves": [], **uncounted, "error": str(error)}


def _refuse(error: BadInputError, options: Namespace) -> None:
    print(error, file=sys.stderr)
    _print_json(_unanswered(error, options), options)  # The lines must still match the levels.


def _print_json(fields: _Fields, options: Namespace) -> None:
    if options.json:
        print(json.dumps(fields), flush=True)


def _named_levels(source: str, options: Namespace) -> list[tuple[str, LevelDoc]]:
    levels = levels_in(load(source, options, *[CLEARED] * bool(options.queues)))
    if len(levels) == 1:
        return [(label(source), levels[0])]
    return [(f"{label(source)}: {doc.name or f'levels[{n}]'}", doc) for n, doc in enumerate(levels)]


def _answer_for(
    level: Level, name: str, options: Namespace, solution: Solution | None = None
) -> _Fields:
    if options.queues is not None:
        return _try_queues(level, name, options, pattern_of(options.queues))
    return _count(level, name, options, solution) if options.count else _prove(level, name, options)


def _one_stage(doc: LevelDoc, whole: Level, number: int, name: str, options: Namespace) -> _Fields:
    if number >= len(whole.stages):
        raise BadInputError(f"there is no stage {number + 1}: it has {len(whole.stages)}", name)
    gets_queue = options.queues is not None
    level = to_level((run := run_to(doc, whole, number, gets_queue)).doc)
    if not gets_queue and (reason := why_run_unprovable(run, level)):
        raise BadInputError(reason, name)
    return _answer_for(level, f"{name}: {run.name}", options)


def _each_stage(doc: LevelDoc, whole: Level, name: str, options: Namespace) -> _Fields:
    """For a level that cannot be proven as a whole. It is refused only if no stage can be."""
    refusal, stages = BadInputError(why_unprovable(whole), name), list[_Fields]()
    runs = (run_to(doc, whole, number) for number in range(len(whole.stages)))
    if all(why_run_unprovable(run, to_level(run.doc)) for run in runs):
        raise refusal
    _remark(name, "it cannot be proven as a whole, so each stage is tried by itself")
    for number in range(len(whole.stages)):
        try:
            fields = _one_stage(doc, whole, number, name, options)
        except BadInputError as error:
            _remark(name, error.problems[0].cause)
            fields = _unanswered(error, options)
        stages.append({"stage": number + 1} | fields)
    return _unanswered(refusal, options) | {"stages": stages}


def _answer(doc: LevelDoc, name: str, options: Namespace) -> _Fields:
    level = to_level(doc)
    if options.stage:
        return _one_stage(doc, level, options.stage - 1, name, options)
    if level.stages and options.queues is None and why_unprovable(level):
        return _each_stage(doc, level, name, options)
    is_asked = options.count or options.queues is not None
    if level.queue is None and not is_asked and (pattern := _own_pattern(doc)):
        _remark(name, f"it has no queue, so its own pattern is tried: {plain(pattern)}")
        return _try_queues(level, name, options, pattern)
    return _answer_for(level, name, options, doc.solution)


def _own_pattern(doc: LevelDoc) -> str:
    """A fumen's comment, which may hold solution-finder's options, became the description."""
    from game.formats.importers.fumen.options import pattern_in

    return pattern_in(doc.description)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """A search makes many objects and few cycles, and what is left goes with the process."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_seldom_collecting()
def solve(options: Namespace) -> int:
    status = 0
    for source in options.sources:
        try:
            levels = _named_levels(source, options)
        except BadInputError as error:
            _refuse(error, options)
            status, levels = 1, []
        for name, doc in levels:
            try:
                _print_json(_answer(doc, name, options), options)
            except BadInputError as error:
                _refuse(error, options)
                status = 1
    return status
