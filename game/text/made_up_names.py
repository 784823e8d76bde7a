"""The names that the game makes up for daily and custom levels.

They are stored in English, so that files and records are the same in every language. What is read
back is recognised by its form.
"""

import re
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from itertools import product

from game.engine.rules.clears import CLEARS
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.goals import GOALS, IN_GAME, IN_PHASE, Goal
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.formats.model import bundled
from game.formats.model.level import LevelDoc
from game.formats.model.replay import ReplayDoc
from game.language import Text, day, english, listed, sentences, tr, with_label
from game.language.text import ENGLISH, Language, said_in
from game.text.goals import goal_text
from game.text.rules import gravity_name, short_gravity_name

_CHALLENGES = (
    tr("Full rows clear, and the fastest time wins."),
    tr("Four touching cells of one colour pop. Chains score most."),
    tr("Fill the gap in each grey row to clear it. The fastest time wins."),
    tr("Set 45 pieces down anywhere. Full rows and columns clear and score."),
    tr("Each piece has five cells. Full rows clear, and the fastest time wins."),
    tr("Full rows clear. Spins of the T, and clears one after another, score most."),
    tr("Full rows clear, and what is left of a piece falls. Chains score most."),
)
"""From Monday."""
_DATED = re.compile(r"(Daily challenge|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day) ([-\d]{10})")
_TOWER = re.compile(r"(.*) tower, base (\d{1,4})(?:, height (\d{1,6}))?")
_CUSTOM = re.compile(r"(.*), (\d{1,4})×(\d{1,4}), ([a-z ]+)(?:: (.+))?")
_GRAVITIES = {short_gravity_name(kind): kind for kind in GRAVITIES}


def _say_stored(language: Language, stored: str, translated: str) -> str:
    return stored if language is ENGLISH else said_in(language, translated)


def _stored_as(stored: str, translated: str) -> str:
    """`translated`, but for English, in which it must stay as earlier releases stored it."""
    return Text(_say_stored, english(stored), translated)


def challenge_name(when: date) -> str:
    return tr("Daily challenge {date}", date=day(when))


def challenge_description(when: date) -> str:
    return sentences(_CHALLENGES[when.weekday()], tr("Everyone gets the same pieces today."))


def tower_name(shapes: str, base: int, height: int) -> str:
    if not height:
        return tr("{shapes} tower, base {base}", shapes=shapes, base=base)
    words = tr(
        "{shapes} tower, base {base}, height {height}", shapes=shapes, base=base, height=height
    )
    return _stored_as(f"{shapes} tower, base {base}, height {height}", words)  # not shown


def custom_name(shapes: str, width: int, height: int, gravity: str) -> str:
    size = f"{width}×{height}"
    stored = f"{shapes}, {size}, {short_gravity_name(gravity)}"  # not shown
    return _stored_as(stored, listed((shapes, size, gravity_name(gravity))))


def with_goal(name: str, goal: str) -> str:
    stored = f"{name}: {goal.lower()}"  # not shown
    return _stored_as(stored, with_label(name, goal))


@cache
def _bundled_sets() -> dict[str, str]:
    names = (bundled.shape_set(one).name for one in bundled.names("shapes"))
    return {name: name for name in names}


def _goal_said_as(stored: str) -> str:
    """Tries each goal that has the figures and the name that it quotes."""
    clock = re.search(r"(?:(\d{1,3}):)?(\d{1,2}):(\d\d)$", stored)
    seconds = clock and int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + int(clock[3])
    name = next(iter(re.findall("“(.*)”", stored)), "")
    rest = re.sub("“.*”", "", stored[: clock.start() if clock else None])
    figures = [int(one) for one in re.findall(r"\d{1,12}", rest.replace(",", ""))]
    counts, limits = {*figures[:1], 1}, {*figures[-1:], None}
    for kind, count, within in product(GOALS, counts, ("", IN_PHASE, IN_GAME)):
        traits = GOALS[kind]
        if within and "within" not in traits.takes:
            continue
        named = {"reaction" if "reaction" in traits.takes else "special": name}
        goals = GoalSet([Goal(kind, count, "exactly" in rest, within)._replace(**named)])  # type: ignore[arg-type]
        for clear, pieces in product(CLEARS if traits.counts_clears else ["rows"], limits):
            level = Level(
                (), rules=Rules(clear=clear), goals=goals, piece_limit=pieces, time_limit=seconds
            )
            if (words := goal_text(level)).lower() == stored:
                return words
    return stored


@lru_cache(maxsize=256)
def _recognised(name: str) -> str:
    if found := _DATED.fullmatch(name):
        with suppress(ValueError):
            when = date.fromisoformat(found[2])
            if name == (challenge := challenge_name(when)):
                return challenge
            return day(when, "yMMMEd")
    if found := _TOWER.fullmatch(name):
        shapes = _bundled_sets().get(found[1], found[1])
        return tower_name(shapes, int(found[2]), int(found[3] or 0))
    if (found := _CUSTOM.fullmatch(name)) and found[4] in _GRAVITIES:
        shapes = _bundled_sets().get(found[1], found[1])
        whole = custom_name(shapes, int(found[2]), int(found[3]), _GRAVITIES[found[4]])
        return with_goal(whole, _goal_said_as(found[5])) if found[5] else whole
    return name


def _say_recognised(language: Language, name: str) -> str:
    return name if language is ENGLISH else said_in(language, _recognised(name))


def made_up_name(name: str) -> str:
    """To show a stored name. Any but a made-up one comes back as it is."""
    is_made_up = any(form.fullmatch(name) for form in (_DATED, _TOWER, _CUSTOM))
    return Text(_say_recognised, english(name)) if is_made_up else name


def with_made_up_words(level: LevelDoc) -> LevelDoc:
    """For a level that has been through a file or a code."""
    if (name := made_up_name(level.name)) is level.name:
        return level
    descriptions = (challenge_description(date.fromordinal(n)) for n in range(1, 8))
    description = next((one for one in descriptions if one == level.description), level.description)
    return level.changed(name=name, description=description)


def with_level_words(replay: ReplayDoc) -> ReplayDoc:
    """A replay is called after its level, unless it has been renamed."""
    level = with_made_up_words(replay.level)
    return replay.changed(
        level=level, name=level.name if replay.name == level.name else replay.name
    )
