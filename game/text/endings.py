"""Why a game ended, in words."""

from game.engine.play.play import Play
from game.engine.play.progress import Progress
from game.engine.rules.lock import FAILED, REACHED_GOAL, End
from game.text.goals import failed_text


def ending_text(end: End, play: Progress) -> tuple[str, str]:
    """A headline and the reason."""
    if end == REACHED_GOAL:
        return "You win", "The goal is reached."
    if (
        end == FAILED
        and isinstance(play, Play)
        and (met := play.level.fails.first_met(play.tally.failing, play.board))
    ):
        return "Game over", f"{failed_text(met, play.rules)}."
    rules = play.level.rules
    if end.reason == "no-room" and rules.hovers and isinstance(play, Play):
        left = "None of the pieces fits" if rules.tray else "The next piece does not fit"
        return "Game over", f"{left} in the space that is left."
    if end.reason == "no-room" and rules.entry_at:
        return "Game over", "The stack blocked the place where new pieces come in."
    short = "" if end.won else " before the goal was reached"
    why = {
        "no-room": "The stack reached the top, so the next piece could not come in.",
        "above-well": "The stack grew over the top.",
        "pieces": f"The pieces ran out{short}.",
        "time": f"Time ran out{short}.",
        "dropped": "Too many pieces fell off the tower.",
        "missed": "The piece did not land in its outline.",
        "too-many": "The goal asks for an exact number, and that went past it.",
        "failed": "One of the level's rules was broken.",
        "buried": "Garbage pushed the stack over the top.",
        "outlasted": "Nobody else lasted as long.",
        "beaten": "Another player reached the goal first.",
        "stopped": "The round came to its end.",
        "left": "The game was given up.",
    }[end.reason]
    return "Finished" if end.won else "Game over", why
