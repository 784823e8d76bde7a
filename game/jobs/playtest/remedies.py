"""Trying changes to a level until one mends what its playtest found."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from game.formats.building import to_level
from game.formats.documents import problems_of
from game.formats.model.level import LevelDoc
from game.formats.model.rules import rule_changes
from game.formats.model.stages import stage_as_level
from game.formats.problems import has_error
from game.jobs.playtest.changes import LevelChange, changes_for
from game.jobs.playtest.subjects import as_played, examined, stages_of
from game.search.playtest.findings import Cause, Finding, Judgement
from game.search.playtest.testers import PRACTISED
from game.search.playtest.trial_runner import TRIES, Steps
from game.search.playtest.trials import Trial, play_trial

_OF_A_STAGE = ("garbage", "goal", "fail", "limits", "queue", "board", "shapes")
_SEEDS_APART = 20
_PRACTICE_GAMES, _PRACTICE_LOSSES, _PRACTICE_LENGTHS = 8, 2, 3
"""A change is played until so many games are over, or lost, or last so many times a long one."""
_MERITS_OF_A_VERDICT = 2
"""The first of `_merit`, which say that a bot wins or lasts."""
_MOST_COMPARED = 10
"""Changes that help, among which it looks for one that suits a practised player."""


class Remedy(NamedTuple):
    text: str
    level: LevelDoc
    """With the change."""
    stages: Sequence[int]
    """Those that it changes, unless that is all."""
    finding: Finding
    """Of the changed level, or of a stage that had the trouble."""


def _in_stages(doc: LevelDoc, change: LevelChange, numbers: Sequence[int]) -> LevelDoc:
    """What every stage needs is changed in the level itself."""
    is_for_all = len(numbers) == len(doc.stages) and not change.is_local
    base, stages = change.apply(doc) if is_for_all else doc, [*doc.stages]
    for number in numbers:
        wanted, now = change.apply(stage_as_level(doc, number)), stage_as_level(base, number)
        own = {
            name: new
            for name in _OF_A_STAGE
            if (new := getattr(wanted, name)) != getattr(now, name)
        }
        rules = rule_changes(base.rules, wanted.rules, stages[number].rules)
        stages[number], base = (
            stages[number].changed(rules=rules, **own),
            base.changed(well=wanted.well),
        )
    return base.changed(stages=tuple(stages))


def _is_mended(before: Finding, after: Finding, has_grid: bool) -> bool:
    """A fault that hid another is mended too, if it is plain that the change did not make that."""
    is_open = after.judgement is Judgement.UNDECIDED and has_grid
    if not (after.judgement.wants_change or is_open):
        return True
    is_plain = before.is_certain or before.judgement is Judgement.TOO_FAST
    return is_plain and after.cause not in (before.cause, Cause.NO_SKILL) and not after.is_certain


def _tried(
    doc: LevelDoc, before: Finding, parts: Sequence[int | None], seeds: Sequence[int], pieces: int
) -> Steps[Finding | None]:
    """The finding of the part that went worst, if all are mended."""
    found = []
    for seed, part in product(seeds, parts):
        found.append((yield from examined(doc, part, (PRACTISED,), seed, pieces)))
        if not _is_mended(before, found[-1], doc.mode_traits.has_grid):
            return None
    return min(found, key=partial(_merit, minds_haste=True))


def _practised(doc: LevelDoc, after: Finding, seed: int, pieces: int) -> Steps[Finding]:
    """One win in three tries may be luck, so the practised player goes on to other games."""
    level, games = to_level(as_played(doc, after.alone)), list[Trial]()
    if PRACTISED.name not in after.coping or level.is_open_ended:
        return after
    while len(games) < _PRACTICE_GAMES and _losses(games) < _PRACTICE_LOSSES:
        games.append((yield from play_trial(level, seed + len(games), pieces, PRACTISED)))
        if sum(game.pieces for game in games) >= _PRACTICE_LENGTHS * pieces:
            break
    return after._replace(practice=games)


def _losses(games: Sequence[Trial]) -> int:
    return sum(game.is_lost for game in games)


def _merit(after: Finding, minds_haste: bool) -> tuple[bool, ...]:
    """Where no bot copes and yet there is no trouble, it is a tower or a proven puzzle."""
    is_unplayed = not after.coping
    lasts = any(game.tester == PRACTISED.name and not game.is_lost for game in after.best_games)
    return (
        not after.judgement.wants_change,
        after.judgement is not Judgement.UNDECIDED or not after.best_games,
        after.judgement is not Judgement.FOR_EXPERTS,
        is_unplayed or PRACTISED.name in after.coping,
        is_unplayed or lasts,
        not (minds_haste and after.struggles),
        4 * _losses(after.practice) < max(1, len(after.practice)),
    )


def remedy_for(
    doc: LevelDoc, found: Finding, stages: Sequence[Finding], seed: int, pieces: int
) -> Steps[Remedy | None]:
    """The mildest change with which a practised player seldom loses, or else the best."""
    every = [*stages_of(doc)]
    alike = [n for n in every if stages[n][:2] == found[:2]] if found.alone is not None else every
    is_of_whole = not every or (found.alone is None and found.cause in (Cause.TIME, Cause.PIECES))
    first = found.stage or 0
    is_by_speed = found.cause is Cause.FALLING and found.judgement is Judgement.TOO_FAST
    # At the edge of too fast or too easy, a few games may go either way by luck.
    is_near_edge = is_by_speed or found.judgement is Judgement.PLAYS_ITSELF
    seeds = [seed + _SEEDS_APART * number for number in range(TRIES if is_near_edge else 1)]
    is_lacking = found.cause in (Cause.RULES, Cause.NO_PROGRESS)

    def merit(after: Finding) -> tuple[bool, ...]:
        """To supply what a goal lacks keeps the designer's idea, even if the level is then hard."""
        return _merit(after, is_by_speed)[: _MERITS_OF_A_VERDICT if is_lacking else None]

    def worth(after: Finding) -> tuple[object, ...]:
        return merit(after), -_losses(after.practice) / max(1, len(after.practice))

    best, tries_left = None, _MOST_COMPARED
    for change in changes_for(doc if is_of_whole else stage_as_level(doc, first), found):
        numbers = [first] if change.is_local else alike
        changed = change.apply(doc) if is_of_whole else _in_stages(doc, change, numbers)
        if changed == doc or has_error(problems_of(changed)):
            continue
        parts: Sequence[int | None] = [None] if found.alone is None else numbers
        if found.alone is not None and len(numbers) == len(every) > 1:
            parts = [*parts, None]
        if after := (yield from _tried(changed, found, parts, seeds, pieces)):
            if not (is_near_edge or is_lacking):
                after = yield from _practised(changed, after, seed, pieces)
            some = () if is_of_whole or numbers == every else numbers
            remedy = Remedy(change.text, changed, some, after)
            if not best or worth(after) > worth(best.finding):
                best = remedy
            tries_left -= all(merit(after)[:_MERITS_OF_A_VERDICT])
            if all(merit(after)) or not tries_left:
                break
    return best
