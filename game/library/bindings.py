"""Which keys do what. Keys are named by their place on a US keyboard."""

from collections.abc import Mapping, Sequence

Bindings = Mapping[str, Sequence[str]]
"""The keys of each action, and of "pause" and "restart"."""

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
    },
}


def action_for(bindings: Bindings, key: str, hovers: bool) -> str | None:
    """A key may be both "up" and something else: it is "up" only where pieces hover."""
    if hovers and key in bindings["up"]:
        return "up"
    return next((name for name, keys in bindings.items() if key in keys and name != "up"), None)


ACTION_NAMES = {
    "left": "Move left",
    "right": "Move right",
    "down": "Soft drop",
    "drop": "Hard drop",
    "cw": "Turn right",
    "ccw": "Turn left",
    "half": "Half turn",
    "hold": "Hold",
    "up": "Up, when placing",
    "pause": "Pause",
    "restart": "Restart",
}
