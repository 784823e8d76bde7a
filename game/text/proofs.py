"""What the prover has found, in a designer's words."""

from collections.abc import Collection

from game.engine.rules.goals import Goal
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.formats.problems import in_a_list
from game.search.prover.nearest_miss import Miss
from game.search.prover.solution_count import Findings
from game.text import numbers
from game.text.goals import condition_text, fail_clause

_MOST_NAMED = 5


def solutions(found: Findings) -> str:
    text = numbers.counted(found.solutions, "solution")
    return text if found.complete else f"At least {text}"


def shortest(found: Findings) -> str:
    pieces = numbers.counted(found.shortest or 0, "piece")
    return f"Shortest win: {pieces}" if found.is_shortest else f"Shortest win found: {pieces}"


def _pieces(places: Collection[int], joined_by: str) -> str:
    if len(places) > _MOST_NAMED:
        return f"{'any of ' * (joined_by == 'or')}{len(places):,} pieces"
    names = [str(place + 1) for place in sorted(places)]
    return f"piece{'s' * (len(names) > 1 and joined_by == 'and')} {in_a_list(names, joined_by)}"


def unplayed(places: Collection[int]) -> str:
    return f"Never needed: {_pieces(places, 'and')}"


def removable(places: Collection[int]) -> str:
    return f"Deleting {_pieces(places, 'or')} would leave a win"


def _unmet(goal: Goal, amount: int, rules: Rules) -> str:
    if goal.target:
        reached = condition_text(goal._replace(target=amount, exact=False), rules)
        return f"manages to {reached[0].lower()}{reached[1:]}"
    if goal.traits.to_clear:
        return f"leaves {numbers.counted(amount, 'cell')}"
    state = "empty" if goal.traits.fills_well else "wrong"
    return f"leaves {numbers.counted(amount, 'place')} {state}"


def miss(nearest: Miss, level: Level) -> str:
    rules = level.parts[nearest.stage].rules
    parts = [_unmet(goal, amount, rules) for goal, amount in nearest.unmet]
    if not parts and nearest.failed and not level.parts[nearest.stage].is_open_ended:
        parts = ["meets the goal"]
    text = in_a_list(parts or [f"lasts {numbers.counted(len(nearest.moves), 'piece')}"], "and")
    text += f" in stage {nearest.stage + 1}" * bool(level.stages)
    but = f", but {fail_clause(nearest.failed, rules)}" if nearest.failed else ""
    return f"The nearest miss {text}{but}."
