"""Links of pon2: `?field=RULE_CELLS&steps=STEPS&goal=GOAL`."""

import re

from game.formats.importers import links
from game.formats.importers.imported import Imported, UnreadableError
from game.formats.importers.puyo import level
from game.formats.importers.puyo.level import LETTERS, Condition
from game.formats.problems import quoted
from game.language import tr

PATTERN = rf"(?:github\.io(?i:/|%2F)pon2[\w/.%-]{{0,60}}?(?i:\?|%3F)|\b(?=field=\d_)){links.REST}"
_CELLS = dict(zip(".rgbypoh", f".{LETTERS}{level.NUISANCE}{level.HARD}", strict=True))
_OTHER_WELLS = {
    "1": tr("its well is a spinner, which no level can hold"),
    "2": tr("its well is a cross spinner, which no level can hold"),
    "3": tr("its well is water, which no level can hold"),
}
_TARGETS = ("all", "nuisance", "colored", *LETTERS)
_STEP = re.compile(r"([rgbyp]{2})([1-6][1-6NS])?")
_GOAL = re.compile(r"(?:([0-6])_([0-7])_([0-9]{1,4})_([01]))?_([0-7]?)")


def _steps(text: str) -> list[re.Match[str]]:
    steps, at = [], 0
    while step := _STEP.match(text, at):
        steps.append(step)
        at = step.end()
    if re.match(r"[oh][0-9]", text[at:]):
        raise UnreadableError(level.DROPS)
    if text[at:]:
        raise UnreadableError(tr("{text} is no pair", text=quoted(text[at : at + 2])))
    return steps


def _goal(text: str) -> list[Condition]:
    if not (found := _GOAL.fullmatch(text)):
        if re.fullmatch(r"[0-9]*(_[0-9]*){0,3}", text):
            raise links.cut(tr("it has been cut in its goal"))
        raise UnreadableError(tr("{text} is no goal that is known here", text=quoted(text)))
    kind, target, count, or_more, clear = found.groups()
    goal = [level.cleared(_TARGETS[int(clear)])] if clear else []
    if not kind:
        return goal
    kind, target = level.KINDS[int(kind)], _TARGETS[int(target)]
    return [level.counted(kind, target, int(count), exact=or_more == "0"), *goal]


def read(text: str) -> list[Imported]:
    query = links.query_of(links.unwrapped(text, PATTERN, r"goal=(?:(?:\d+_){3}\d)?\\?_"))
    rule, is_current, cells = query.get("field", "").partition("_")
    if rule in _OTHER_WELLS:
        raise UnreadableError(_OTHER_WELLS[rule])
    if not is_current and len(rule) > 1:
        raise UnreadableError(
            tr("it is of an older kind. Open it in pon2, and copy the link from there")
        )
    if missing := [part for part in ("field", "steps", "goal") if part not in query]:
        raise links.cut(tr("it has been cut before its {field}", field=missing[0]))
    if rule != "0":
        raise UnreadableError(tr("{text} is no kind of well that is known here", text=quoted(rule)))
    rows, steps, goal = level.field_of(cells, _CELLS), _steps(query["steps"]), _goal(query["goal"])
    data = level.level_of(rows, [step[1].upper() for step in steps], goal)
    has_moves = any(step[2] for step in steps)
    return [Imported(data, [level.MOVES] * has_moves, [level.NO_GOAL] * (not goal))]
