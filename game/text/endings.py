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
    if end.reason == "no-room" and play.level.rules.entry_at:
        return "Game over", "The place where pieces enter was blocked."
    why = {
        "no-room": "The next piece had no room.",
        "above-well": "A piece stayed above the well.",
        "pieces": "The pieces ran out.",
        "time": "Time is up.",
        "dropped": "Too many pieces fell off.",
        "missed": "The piece missed its outline.",
        "too-many": "That was more than the goal allows.",
        "failed": "Something happened that the level forbids.",
        "buried": "Garbage filled the well.",
        "outlasted": "The other well filled first.",
        "beaten": "The other player reached the goal first.",
    }[end.reason]
    return "Finished" if end.won else "Game over", why
