"""Why a game ended, in words."""

from game.engine.play.play import Play
from game.engine.play.progress import Progress
from game.engine.rules.lock import FAILED, REACHED_GOAL, End
from game.language import (
    tr,
    trc,
)
from game.text.goals import fail_clause

_REASONS = {
    "no-room": tr("The stack reached the top, so the next piece could not come in."),
    "above-well": tr("The stack grew over the top."),
    "pieces": tr("The pieces ran out."),
    "time": tr("Time ran out."),
    "dropped": tr("Too many pieces fell off the tower."),
    "missed": tr("The piece did not land in its outline."),
    "too-many": tr("The goal asks for an exact number, and that went past it."),
    "failed": tr("One of the level's rules was broken."),
    "buried": tr("Garbage pushed the stack over the top."),
    "outlasted": tr("Nobody else lasted as long."),
    "beaten": tr("Another player reached the goal first."),
    "stopped": tr("The round came to its end."),
    "left": tr("The game was given up."),
}
_TOO_SOON = {
    "pieces": tr("The pieces ran out before the goal was reached."),
    "time": tr("Time ran out before the goal was reached."),
}


def ending_text(end: End, play: Progress) -> tuple[str, str]:
    """A headline and the reason."""
    if end == REACHED_GOAL:
        return trc("a level played alone", "You win"), tr("The goal is reached.")
    if (
        end == FAILED
        and isinstance(play, Play)
        and (met := play.level.fails.first_met(play.tally.failing, play.board))
    ):
        return tr("Game over"), tr(
            "A losing condition was met: {event}.", event=fail_clause(met, play.rules)
        )
    rules = play.level.rules
    if end.reason == "no-room" and rules.hovers and isinstance(play, Play):
        if rules.tray:
            return tr("Game over"), tr("None of the pieces fits in the space that is left.")
        return tr("Game over"), tr("The next piece does not fit in the space that is left.")
    if end.reason == "no-room" and rules.entry_at:
        return tr("Game over"), tr("The stack blocked the place where new pieces come in.")
    if end.won:
        return tr("Finished"), _REASONS[end.reason]
    return tr("Game over"), _TOO_SOON.get(end.reason) or _REASONS[end.reason]
