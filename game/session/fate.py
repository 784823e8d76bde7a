"""How a finished game stands for the player: won, lost or simply over, and with which medal."""

from enum import Enum, auto
from typing import NamedTuple

from game.engine.places import is_endless
from game.engine.ranking import BY_PIECES, BY_SURVIVAL, BY_TIME, rank
from game.session.medals import MedalCase, medal_for_beating, medals_for
from game.session.saving import GameResult
from game.session.series import Series
from game.session.session import Session


class Fate(Enum):
    WON = auto()
    LOST = auto()
    FINISHED = auto()
    """Neither: a game without a goal, a draw, or a miss that still set a record."""


class Award(NamedTuple):
    medal: int
    """That this game earned."""
    case: MedalCase
    is_new: bool = False
    in_earnest: int = 0
    """The medal that a designer's test would have earned."""

    @property
    def next_medal(self) -> int:
        reached = max(self.case.earned, self.in_earnest)
        return min((one for one in self.case.asked if one > reached), default=0)


def fate_in(session: Session, series: Series) -> Fate:
    """After its last round. Between two people at this computer, one of them has won."""
    if series.winner is None:
        return Fate.FINISHED
    return Fate.WON if series.winner in session.options.seats else Fate.LOST


def fate_of(session: Session, result: GameResult) -> Fate:
    level, by, attempt = session.level, session.records.ranked_by, result.record.attempt
    if session.series:
        return fate_in(session, session.series)
    if (rival := session.options.rival) and rival.doc.challenge:
        own, theirs = rank(by, attempt), rank(by, rival.attempt)
        if own != theirs:
            return Fate.WON if own < theirs else Fate.LOST
        return Fate.FINISHED if attempt.won or level.is_open_ended else Fate.LOST
    if attempt.won:
        is_goal = not level.is_open_ended or by == BY_SURVIVAL
        return Fate.WON if is_goal else Fate.FINISHED
    is_record = result.new_medal or (result.is_new_best and by not in (BY_TIME, BY_PIECES))
    return Fate.FINISHED if is_endless(level) or is_record else Fate.LOST


def award_of(session: Session, result: GameResult) -> Award:
    """Practice and games between people have no medals. A test only tells what it would earn."""
    options, doc = session.options, session.doc
    if options.is_practice or len(options.seats) > 1:
        return Award(0, MedalCase({}))
    by_targets = medals_for(doc, result.record.attempt)
    case = session.records.medals
    for_the_win = case.lowest * (options.is_in_campaign and result.record.won)
    if options.is_test:
        would = max(by_targets.earned, for_the_win) * bool(by_targets.asked)
        return Award(0, MedalCase(case.asked if by_targets.asked else {}), in_earnest=would)
    if by_targets.asked:
        medal = by_targets.earned
    elif session.series:
        bots = (player.bot for player in session.players if result.record.won)
        medal = max(map(medal_for_beating, bots), default=0)
    else:
        medal = session.solved_with.medal if session.solved_with else 0
    return Award(max(medal, for_the_win), case, bool(result.new_medal))
