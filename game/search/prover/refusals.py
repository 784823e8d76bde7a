"""Why the prover cannot take a level, or cannot decide it."""

from game.engine.rules.level import Level
from game.engine.rules.relevance import colors_matter, reads_speed_level
from game.language import tr

NO_GOAL = tr("the level has no goal, so there is nothing to prove; give it one")


def has_no_goal(level: Level) -> bool:
    """Such a level is "won" by using up its queue, which proves nothing unless it can fail."""
    return all(part.goals.is_open_ended and not part.fails for part in level.parts)


def why_unprovable(level: Level) -> str:
    return why_unsearchable(level) or (NO_GOAL if has_no_goal(level) else "")


def why_unsearchable(level: Level) -> str:
    if not level.mode_traits.is_provable:
        if level.mode_traits.has_opponent:
            return tr("the prover takes solo levels, and this is a versus level")
        return tr("the prover takes solo levels, and this is a tower level")
    if level.repeats:
        return tr("the stages repeat, so the game has no end to reach")
    if any(part.queue is None for part in level.parts):
        if level.stages:
            return tr(
                "the prover needs a fixed queue in every stage; playtest an endless level instead"
            )
        return tr("the prover needs a fixed queue; playtest an endless level instead")
    if any(part.garbage and part.garbage.every_seconds for part in level.parts):
        return tr("the prover knows no time, so it cannot follow garbage that comes by the clock")
    return ""


def why_undecidable(level: Level) -> str:
    """Why the same placements may win one game and lose the next."""
    return why_up_to_the_clock(level) or _why_left_to_chance(level)


def why_up_to_the_clock(level: Level) -> str:
    for part in level.parts:
        rules = part.rules
        for number, one in enumerate(rules.reactions, 1):
            if one.every_ticks and one.name:
                return tr(
                    'the reaction "{name}" goes by the clock, and the prover knows no time; '
                    "let it count pieces instead",
                    name=one.name,
                )
            if one.every_ticks:
                return tr(
                    "reaction {number} goes by the clock, and the prover knows no time; "
                    "let it count pieces instead",
                    number=number,
                )
        if rules.seconds_per_level and rules.speeds_up and reads_speed_level(part):
            return tr(
                "winning depends on the speed level, which rises by the clock, "
                "and the prover knows no time; let pieces or clears raise it instead"
            )
    return ""


def _is_sprinkled_at_random(part: Level) -> bool:
    return any(
        one.share or (not number % one.every and len(entry.shape.cells) > 1)
        for number, entry in enumerate(part.queue or (), 1)
        for one in part.rules.sprinkle
        if not entry.specials
    )


def _why_left_to_chance(level: Level) -> str:
    if level.seed is not None:
        return ""
    if any(part.garbage for part in level.parts):
        return tr("its garbage is random; fix the seed")
    if any(map(_is_sprinkled_at_random, level.parts)):
        return tr("its specials are sprinkled at random; put them in the queue, or fix the seed")
    entries = (entry for part in level.parts for entry in part.queue or ())
    if any(entry.is_random for entry in entries) and colors_matter(level):
        return tr("its colours are random; fix them, or fix the seed")
    return ""
