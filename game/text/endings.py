"""Why a game ended, in words."""

from game.engine.rules.lock import REACHED_GOAL, End


def ending_text(end: End) -> tuple[str, str]:
    """A headline and the reason."""
    if end == REACHED_GOAL:
        return "You win", "The goal is reached."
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
