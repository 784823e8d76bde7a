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
}


def action_for(bindings: Bindings, key: str, hovers: bool) -> str | None:
    """A key may be both "up" and something else: it is "up" only where pieces hover."""
    if hovers and key in bindings["up"]:
        return "up"
    return next((name for name, keys in bindings.items() if key in keys and name != "up"), None)
