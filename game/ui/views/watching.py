"""Whose game is large in a match of several, and whose are small."""

from game.engine.playback import LoggedMatch


def small_players(match: LoggedMatch, own: int, large: int) -> list[int]:
    """The own game takes the card of the one that is watched, so that no other card moves."""
    return [own if n == large else n for n in range(len(match.games)) if n != own]


def next_to_watch(match: LoggedMatch, large: int, step: int) -> int:
    """The next who still plays or, if there is none, simply the next."""
    games = match.games
    others = [(large + step * n) % len(games) for n in range(1, len(games))] or [large]
    return next((one for one in others if not games[one].end), others[0])
