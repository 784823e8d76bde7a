"""Key bindings. Keys are named by their place on a US keyboard."""

from collections.abc import Mapping, Sequence

Bindings = Mapping[str, Sequence[str]]
"""The keys of each action, and of "pause", "restart" and "aim"."""

DEFAULT_KEYS: dict[str, Bindings] = {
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


SEAT_NAMES = {"solo": "In a game", "first": "Player 1", "second": "Player 2", "pad": "Controller"}
ACTION_NAMES = {
    "left": "Move left",
    "right": "Move right",
    "down": "Lower (soft drop)",
    "drop": "Drop (hard drop)",
    "cw": "Turn right",
    "ccw": "Turn left",
    "half": "Half turn",
    "flip": "Flip",
    "hold": "Hold",
    "up": "Move up",
    "aim": "Change target",
    "pause": "Pause",
    "restart": "Restart",
}
