"""What a level is played for, which decides what is counted and what is offered after it."""

from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME, ranking
from game.engine.rules.level import Level
from game.session.options import PlayOptions
from game.storage.settings import Settings


def is_one_off(level: Level) -> bool:
    """A puzzle or a lesson: set pieces and an end. Once it is won there is no record to chase."""
    has_set_pieces = any(part.queue for part in level.parts)
    is_for_records = level.rank or ranking(level) == BY_TIME or level.is_open_ended
    is_alone = not level.mode_traits.has_opponent
    return is_alone and (ranking(level) == BY_PIECES or (has_set_pieces and not is_for_records))


def _is_a_race(level: Level, options: PlayOptions) -> bool:
    """Against the clock, for records."""
    by = ranking(level)
    has_clock = by == BY_TIME or bool(level.time_limit and by != BY_SURVIVAL)
    return has_clock and not (options.place or level.mode_traits.has_opponent or is_one_off(level))


def shows_skill(level: Level, options: PlayOptions, settings: Settings) -> bool:
    """Whether to show the figures of speed and of keys."""
    when = settings.skill_figures
    return when == "always" or (when == "races" and _is_a_race(level, options))


def details_skill(level: Level, settings: Settings) -> bool:
    """Whether a result's details have those figures. There they are in nobody's way."""
    when = settings.skill_figures
    return when == "always" or (when == "races" and not is_one_off(level))


def shows_pace(level: Level, options: PlayOptions, settings: Settings) -> bool:
    """Whether to show the lead over the player's best game."""
    when, is_for_records = settings.skill_figures, not (options.place or is_one_off(level))
    return when == "always" or (when == "races" and is_for_records)


def can_restart_on_waste(level: Level, options: PlayOptions) -> bool:
    """Only where a restart loses nothing but the try itself."""
    is_dropped = level.mode_traits.has_grid and not all(one.rules.hovers for one in level.parts)
    is_drill = options.is_practice and not (level.mode_traits.has_opponent or is_one_off(level))
    is_a_try = is_drill or (options.counts and _is_a_race(level, options))
    return is_dropped and is_a_try and not level.stages
