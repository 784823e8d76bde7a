"""Results, targets and leads in the player's words."""

import re

from game.engine.board.board import Board
from game.engine.cues import TENTHS
from game.engine.ranking import BY_PIECES, BY_ROWS, BY_SCORE, BY_SURVIVAL, BY_TIME, Attempt
from game.engine.rules.level import Level
from game.engine.rules.rules import Rules
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.level import LevelDoc
from game.formats.model.rules import to_rules
from game.language import (
    decimal,
    joined,
    listed,
    sentences,
    tr,
    trn,
)
from game.replays.lead import Lead
from game.replays.statistics import Waste
from game.text import numbers
from game.text.figure_titles import SCORE
from game.text.goals import GOAL
from game.text.rules import CLEARS, clears_in, clears_of

BEST, OLD_BEST, CHALLENGE = "best", "old-best", "challenge"
"""What a result is compared with."""


def high_text(height: str) -> str:
    return tr("{height} high", height=height)


def points_text(points: int, digits: int = 12) -> str:
    return trn("{count} point", "{count} points", points, count=numbers.number(points, digits))


def headline_figure(attempt: Attempt, ranked_by: str, digits: int = 9) -> tuple[str, str]:
    """A title and a value: the one that the level is played for."""
    if ranked_by == BY_SURVIVAL or (ranked_by == BY_TIME and attempt.won):
        return tr("Time"), numbers.clock(attempt.ticks)
    if attempt.height is not None:
        return tr("Best height"), high_text(numbers.height(attempt.height))
    if ranked_by == BY_TIME:
        return tr("Not finished"), CLEARS.counted(attempt.rows)
    if ranked_by == BY_PIECES:
        pieces = trn("{count} piece", "{count} pieces", attempt.pieces)
        solved = listed((pieces, numbers.clock(attempt.ticks, False)))
        return tr("Result"), solved if attempt.won else tr("Not solved")
    return SCORE, numbers.number(attempt.score, digits)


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
    return tr("{rank} of {players}", rank=numbers.rank(place), players=players)


def _span(hundredths: int) -> str:
    minutes, seconds = divmod(abs(hundredths) / 100, 60)
    if minutes:
        return joined(":", (str(int(minutes)), decimal(seconds, "05.2f")))
    return tr("{time} s", time=decimal(seconds, ".2f"))


def _gap(own: Attempt, other: Attempt, ranked_by: str) -> tuple[int, str, str]:
    """By how much `own` is better, and the words for that if it is better and if it is worse."""
    if ranked_by == BY_PIECES and own.won and (fewer := other.pieces - own.pieces):
        return (
            fewer,
            trn("{count} piece fewer", "{count} pieces fewer", abs(fewer)),
            trn("{count} piece more", "{count} pieces more", abs(fewer)),
        )
    # From the rounded times, so that it matches the two clocks on screen.
    longer = numbers.hundredths(own.ticks) - numbers.hundredths(other.ticks)
    time = _span(longer)
    is_tied = ranked_by == BY_SCORE and (own.height or own.score) == (other.height or other.score)
    if own.won and (is_tied or ranked_by in (BY_TIME, BY_PIECES)):
        return -longer, tr("{time} faster", time=time), tr("{time} slower", time=time)
    if ranked_by == BY_SURVIVAL and longer:
        return longer, tr("{time} longer", time=time), tr("{time} shorter", time=time)
    if own.height is not None and other.height is not None:
        tenths = round(TENTHS * (own.height - other.height))
        height = numbers.height(abs(tenths) / TENTHS)
        return tenths, tr("{height} higher", height=height), tr("{height} lower", height=height)
    if ranked_by in (BY_SCORE, BY_SURVIVAL):
        more = own.score - other.score
        amount = points_text(abs(more))
    else:
        more = (own.rows - other.rows) * (ranked_by == BY_TIME)
        amount = CLEARS.counted(abs(more))
    # Translators: {amount} is such as "120 points" or "3 clears".
    return more, tr("{amount} more", amount=amount), tr("{amount} fewer", amount=amount)


def difference(own: Attempt, other: Attempt, ranked_by: str, whose: str) -> str:
    """As "Against your best: 1.20 s faster"."""
    if own.won != other.won:
        if whose == CHALLENGE and own.won:
            return tr("You won, and the challenger did not")
        if whose == CHALLENGE:
            return tr("The challenger won this level")
        return tr("Your first win here") if own.won else tr("Your best was a win")
    lead, better, worse = _gap(own, other, ranked_by)
    gap = better if lead > 0 else worse if lead else tr("a tie")
    return {
        BEST: tr("Against your best: {gap}", gap=gap),
        OLD_BEST: tr("Against your old best: {gap}", gap=gap),
        CHALLENGE: tr("Against the challenge: {gap}", gap=gap),
    }[whose]


def target_text(doc: LevelDoc, by: str, target: int) -> str:
    time = numbers.clock(target * TICKS_PER_SECOND, False)
    rows = clears_of(to_rules(doc.rules)).counted(target)
    return {
        BY_SCORE: points_text(target),
        BY_TIME: tr("Win within {time}", time=time),
        BY_SURVIVAL: tr("Last {time}", time=time),
        BY_PIECES: trn("Win with {count} piece", "Win with {count} pieces", target),
        BY_ROWS: rows if doc.mode_traits.has_grid else high_text(numbers.number(target)),
    }.get(by, tr("A chain of {count}", count=target))


def waste_text(waste: Waste) -> str:
    took = trn(
        "That piece took {count} key to steer.",
        "That piece took {count} keys to steer.",
        waste.pressed,
    )
    needed = tr("It needed only {count}.", count=waste.needed)
    return sentences(took, needed if waste.needed else tr("It needed none."))


def headway_name(level: Level, ranked_by: str) -> str:
    if not level.mode_traits.has_grid:
        return tr("Height")
    if level.mode_traits.has_opponent:
        return tr("Attack")
    if ranked_by != BY_TIME:
        return tr("Pieces") if ranked_by == BY_PIECES else tr("Score")
    goal = level.goals[0]
    named = goal.traits.is_counted and GOAL[goal.kind].figure
    return tr("Stages") if level.stages else named or clears_in(level).title


def headway_text(level: Level, headway: int) -> str:
    has_grid = level.mode_traits.has_grid
    return numbers.number(headway, 7) if has_grid else numbers.height(headway / TENTHS)


def lead_text(level: Level, lead: Lead, ranked_by: str) -> str:
    """Short, for the side of a well. As on a race's clock, less time is a minus."""
    more = -lead.amount if lead.in_ticks and ranked_by == BY_TIME else lead.amount
    size, sign = abs(more), "−" if more < 0 else "+" * bool(more)
    if not lead.in_ticks:
        return joined("", (sign, headway_text(level, size)))
    seconds = size / TICKS_PER_SECOND
    time = tr("{time} s", time=decimal(seconds, ".1f"))
    return joined("", (sign, time if seconds < 60 else numbers.clock(size, False)))


def online_place_text(place: int | None, players: int) -> str:
    return tr("Broken off") if place is None else place_text(place, players)
