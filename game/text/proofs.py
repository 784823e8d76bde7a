"""What the prover has found, in a designer's words."""

from collections.abc import Collection

from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.language import all_of, any_of, sentences, tr, trn
from game.search.prover.nearest_miss import Miss
from game.search.prover.solution_count import Findings
from game.text.goals import condition_text, fail_clause
from game.text.numbers import number

_MOST_NAMED = 5


def solutions(found: Findings) -> str:
    if found.complete:
        return trn(
            "{count} solution", "{count} solutions", found.solutions, count=number(found.solutions)
        )
    return trn(
        "At least {count} solution",
        "At least {count} solutions",
        found.solutions,
        count=number(found.solutions),
    )


def shortest(found: Findings) -> str:
    pieces = found.shortest or 0
    if found.is_shortest:
        return trn("Shortest win: {count} piece", "Shortest win: {count} pieces", pieces)
    return trn("Shortest win found: {count} piece", "Shortest win found: {count} pieces", pieces)


def _numbers(places: Collection[int]) -> list[str]:
    return [str(place + 1) for place in sorted(places)]


def unplayed(places: Collection[int]) -> str:
    if (count := len(places)) > _MOST_NAMED:
        return trn("Never needed: {count} piece", "Never needed: {count} pieces", count)
    numbers = all_of(_numbers(places))
    return trn(
        "Never needed: piece {numbers}", "Never needed: pieces {numbers}", count, numbers=numbers
    )


def removable(places: Collection[int]) -> str:
    if (count := len(places)) > _MOST_NAMED:
        return trn(
            "Deleting any of {count} piece would leave a win",
            "Deleting any of {count} pieces would leave a win",
            count,
        )
    return tr("Deleting piece {numbers} would leave a win", numbers=any_of(_numbers(places)))


def _unmet(goal: Goal, amount: int, rules: Rules) -> str:
    if goal.target:
        reached = condition_text(goal._replace(target=amount, exact=False), rules)
        return tr("The nearest miss gets only this far: {goal}.", goal=reached)
    if goal.traits.to_clear:
        return trn(
            "The nearest miss leaves {count} cell.",
            "The nearest miss leaves {count} cells.",
            amount,
        )
    if goal.traits.fills_well:
        return trn(
            "The nearest miss leaves {count} place empty.",
            "The nearest miss leaves {count} places empty.",
            amount,
        )
    return trn(
        "The nearest miss leaves {count} place wrong.",
        "The nearest miss leaves {count} places wrong.",
        amount,
    )


def miss(nearest: Miss, level: Level) -> str:
    part = level.parts[nearest.stage]
    said = [_unmet(goal, amount, part.rules) for goal, amount in nearest.unmet]
    if not said and nearest.failed and not part.is_open_ended:
        said = [tr("The nearest miss meets the goal.")]
    elif not said:
        said = [
            trn(
                "The nearest miss lasts {count} piece.",
                "The nearest miss lasts {count} pieces.",
                len(nearest.moves),
            )
        ]
    if level.stages:
        said.append(tr("That is in stage {number}.", number=nearest.stage + 1))
    if nearest.failed:
        said.append(tr("But it loses: {cause}.", cause=fail_clause(nearest.failed, part.rules)))
    return sentences(*said)
