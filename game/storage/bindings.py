"""Key bindings. Keys are named by their place on a US keyboard."""

from collections.abc import Mapping, Sequence

from game.language import tr, trc
from game.text.players import numbered_player

Bindings = Mapping[str, Sequence[str]]
"""The keys of each action, and of "pause", "restart" and "aim"."""

DEFAULT_KEYS: dict[str, Bindings] = {  # not shown
    "solo": {
        "left": ("Left",),
        "right": ("Right",),
        "down": ("Down",),
        "drop": ("Space",),
        "cw": ("Up", "X"),
        "ccw": ("Z",),
        "half": ("A",),
        "hold": ("C", "Shift", "Right Shift"),
        "up": ("Up",),
        "pause": ("Esc",),
        "restart": ("R",),
        "flip": ("F",),
        "aim": ("V",),
    },
    "first": {
        "left": ("A",),
        "right": ("D",),
        "down": ("S",),
        "drop": ("Space",),
        "cw": ("W", "G"),
        "ccw": ("F",),
        "half": ("E",),
        "hold": ("Shift", "Q"),
        "up": ("W",),
        "pause": ("Esc",),
        "restart": ("F2",),
        "flip": ("R",),
    },
    "second": {
        "left": ("Left",),
        "right": ("Right",),
        "down": ("Down",),
        "drop": ("Enter",),
        "cw": ("Up", "."),
        "ccw": (",",),
        "half": ("M",),
        "hold": ("Right Shift", "/"),
        "up": ("Up",),
        "pause": (),
        "restart": (),
        "flip": ("N",),
    },
    "pad": {
        "left": ("Pad Left", "Stick Left"),
        "right": ("Pad Right", "Stick Right"),
        "down": ("Pad Down", "Stick Down"),
        "drop": ("Pad Up", "Right Trigger"),
        "cw": ("Pad B",),
        "ccw": ("Pad A",),
        "half": ("Pad Y",),
        "hold": ("Left Bumper", "Right Bumper", "Left Trigger"),
        "up": ("Pad Up", "Stick Up"),
        "pause": ("Pad Start",),
        "restart": ("Pad Back",),
        "flip": ("Pad X",),
        "aim": ("Right Stick Right", "Right Stick Press"),
    },
}


def action_for(bindings: Bindings, key: str, hovers: bool) -> str | None:
    """A key may be both "up" and something else: it is "up" only where pieces hover."""
    if hovers and key in bindings["up"]:
        return "up"
    return next((name for name, keys in bindings.items() if key in keys and name != "up"), None)


def conflicts(seats: Mapping[str, Bindings]) -> dict[str, list[tuple[str, str]]]:
    """The keys that seats in use together would give two meanings, with each seat and action."""
    uses: dict[str, list[tuple[str, str]]] = {}
    for seat, bindings in seats.items():
        for action, keys in bindings.items():
            for key in keys:
                uses.setdefault(key, []).append((seat, action))

    def clash(users: list[tuple[str, str]]) -> bool:
        moves = {user for user in users if user[1] != "up"}
        shared = {action for _, action in users} in ({"pause"}, {"restart"})
        return not shared and (len(moves) > 1 or len({seat for seat, _ in users}) > 1)

    return {key: users for key, users in uses.items() if clash(users)}


SEAT_NAMES = {
    "solo": tr("In a game"),
    "first": numbered_player(1),
    "second": numbered_player(2),
    "pad": tr("Controller"),
}
ACTION_NAMES = {
    "left": tr("Move left"),
    "right": tr("Move right"),
    "down": tr("Lower (soft drop)"),
    "drop": tr("Drop (hard drop)"),
    "cw": tr("Turn right"),
    "ccw": tr("Turn left"),
    "half": tr("Half turn"),
    "flip": trc("a move", "Flip"),
    "hold": trc("a move", "Hold"),
    "up": tr("Move up"),
    "aim": tr("Change target"),
    "pause": trc("a game", "Pause"),
    "restart": tr("Restart"),
}
