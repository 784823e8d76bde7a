"""Medal targets that a designer can hardly mean."""

from collections.abc import Iterator
from itertools import pairwise

from game.engine.ranking import BY_ROWS, BY_SURVIVAL, BY_TIME
from game.formats.model.level import LevelDoc
from game.formats.model.medals import MEDALS
from game.formats.problems import Problem, warning
from game.language import tr

_NO_HARDER = {
    ("silver", "bronze"): tr("silver is no harder than bronze"),
    ("gold", "bronze"): tr("gold is no harder than bronze"),
    ("gold", "silver"): tr("gold is no harder than silver"),
}


def _why_never(doc: LevelDoc) -> str:
    medals = doc.medals
    if not doc.mode_traits.has_grid and not (
        medals.measure.is_cost or medals.by in (BY_ROWS, BY_SURVIVAL)
    ):
        return tr('a tower has no score; its height counts as "rows"')
    if medals.measure.is_cost and (doc.repeat if doc.stages else not doc.can_be_won):
        if medals.by == BY_TIME:
            return tr("medals go by the time of a win, and this level has no win")
        return tr("medals go by the pieces of a win, and this level has no win")
    return ""


def medal_problems(doc: LevelDoc) -> Iterator[Problem]:
    medals = doc.medals
    if medals.targets and (cause := _why_never(doc)):
        yield warning(("medals", "by"), cause)
    for (lower, easy), (higher, hard) in pairwise(medals.targets.items()):
        if medals.measure.better(easy, hard) == easy:
            name = MEDALS[higher - 1]
            yield warning(("medals", name), _NO_HARDER[name, MEDALS[lower - 1]])
