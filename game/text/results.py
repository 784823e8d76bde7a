"""Results, targets and leads in the player's words."""

import re
from collections.abc import Callable
from functools import partial

from game.engine.board.board import Board
from game.engine.cues import TENTHS
from game.engine.ranking import BY_PIECES, BY_ROWS, BY_SCORE, BY_SURVIVAL, BY_TIME, Attempt
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.level import LevelDoc
from game.formats.model.rules import to_rules
from game.replays.lead import Lead
from game.replays.statistics import Waste
from game.text import numbers
from game.text.goals import GOAL
from game.text.rules import clear_noun, noun_of


def headline_figure(attempt: Attempt, ranked_by: str, digits: int = 9) -> tuple[str, str]:
    """A title and a value: the one that the level is played for."""
    if ranked_by == BY_SURVIVAL or (ranked_by == BY_TIME and attempt.won):
        return "Time", numbers.clock(attempt.ticks)
    if attempt.height is not None:
        return "Best height", f"{numbers.height(attempt.height)} high"
    if ranked_by == BY_TIME:
        return "Not finished", numbers.counted(attempt.rows, "clear")
    if ranked_by == BY_PIECES:
        solved = (
            f"{numbers.counted(attempt.pieces, 'piece')}, {numbers.clock(attempt.ticks, False)}"
        )
        return "Result", solved if attempt.won else "Not solved"
    return "Score", numbers.number(attempt.score, digits)


def _value_of(name: str) -> int:
    """Of a special that is named by a number, such as "512" or "16K". Otherwise 0."""
    found = re.fullmatch(r"([0-9]+)([KM]?)", name)
    return int(found[1]) * {"K": 10**3, "M": 10**6}.get(found[2], 1) if found else 0


def highest_number(rules: Rules, board: Board) -> str:
    """On the board, where specials are numbers that grow. Empty in any other level."""
    growing = [one for one in rules.specials if 0 < _value_of(one.name) < _value_of(one.next)]
    ladder = {name for one in growing for name in (one.name, one.next)}
    names = (one.name for one, cells in board.specials.items() if cells and one.name in ladder)
    return max(names, key=_value_of, default="")


def result_text(attempt: Attempt, ranked_by: str) -> str:
    return headline_figure(attempt, ranked_by)[1]


def place_text(place: int, players: int) -> str:
    return f"{numbers.ordinal(place)} of {players}"


def _span(hundredths: int) -> str:
    minutes, seconds = divmod(hundredths / 100, 60)
    return f"{minutes:.0f}:{seconds:05.2f}" if minutes else f"{seconds:.2f} s"


def _gap(
    own: Attempt, other: Attempt, ranked_by: str
) -> tuple[int, Callable[[int], str], str, str]:
    """By how much `own` is better, how to say that amount, and the words for better and worse."""
    if ranked_by == BY_PIECES and own.won and own.pieces != other.pieces:
        return other.pieces - own.pieces, partial(numbers.counted, noun="piece"), "under", "over"
    # From the rounded times, so that it matches the two clocks on screen.
    longer = numbers.hundredths(own.ticks) - numbers.hundredths(other.ticks)
    is_tied = ranked_by == BY_SCORE and (own.height or own.score) == (other.height or other.score)
    if own.won and (is_tied or ranked_by in (BY_TIME, BY_PIECES)):
        return -longer, _span, "faster than", "slower than"
    if ranked_by == BY_SURVIVAL and longer:
        return longer, _span, "longer than", "short of"
    if own.height is not None and other.height is not None:
        tenths = round(TENTHS * (own.height - other.height))
        return tenths, lambda n: numbers.height(n / TENTHS), "higher than", "lower than"
    if ranked_by in (BY_SCORE, BY_SURVIVAL):
        return own.score - other.score, partial(numbers.counted, noun="point"), "above", "below"
    rows = (own.rows - other.rows) * (ranked_by == BY_TIME)
    return rows, partial(numbers.counted, noun="clear"), "above", "below"


def difference(own: Attempt, other: Attempt, ranked_by: str, whose: str) -> str:
    """As "1.20 s faster than your best"."""
    if own.won != other.won:
        return f"A win, unlike {whose}" if own.won else f"Short of {whose}, which was a win"
    gap, amount, better, worse = _gap(own, other, ranked_by)
    return (
        f"{amount(abs(gap))} {better if gap > 0 else worse} {whose}"
        if gap
        else f"Level with {whose}"
    )


def target_text(doc: LevelDoc, by: str, target: int) -> str:
    time = numbers.clock(target * TICKS_PER_SECOND, False)
    rows = numbers.counted(target, noun_of(to_rules(doc.rules)))
    return {
        BY_SCORE: numbers.counted(target, "point"),
        BY_TIME: f"Win within {time}",
        BY_SURVIVAL: f"Last {time}",
        BY_PIECES: f"Win with {numbers.counted(target, 'piece')}",
        BY_ROWS: rows if doc.mode_traits.has_grid else f"{numbers.number(target)} high",
    }.get(by, f"A chain of {numbers.number(target)}")


def waste_text(waste: Waste) -> str:
    needed = f"only {waste.needed}" if waste.needed else "none"
    return f"That piece took {numbers.counted(waste.pressed, 'key')} to steer. It needed {needed}."


def headway_name(level: Level, ranked_by: str) -> str:
    if not level.mode_traits.has_grid:
        return "Height"
    if level.mode_traits.has_opponent:
        return "Attack"
    if ranked_by != BY_TIME:
        return "Pieces" if ranked_by == BY_PIECES else "Score"
    goal = level.goals[0]
    named = goal.traits.is_counted and GOAL[goal.kind].figure
    return "Stages" if level.stages else named or f"{clear_noun(level).capitalize()}s"


def headway_text(level: Level, headway: int) -> str:
    has_grid = level.mode_traits.has_grid
    return numbers.number(headway, 7) if has_grid else numbers.height(headway / TENTHS)


def lead_text(level: Level, lead: Lead, ranked_by: str) -> str:
    """Short, for the side of a well. As on a race's clock, less time is a minus."""
    more = -lead.amount if lead.in_ticks and ranked_by == BY_TIME else lead.amount
    size, sign = abs(more), "−" if more < 0 else "+" * bool(more)
    if not lead.in_ticks:
        return sign + headway_text(level, size)
    seconds = size / TICKS_PER_SECOND
    return sign + (f"{seconds:.1f} s" if seconds < 60 else numbers.clock(size, False))


def online_place_text(place: int | None, players: int) -> str:
    return "Broken off" if place is None else place_text(place, players)
