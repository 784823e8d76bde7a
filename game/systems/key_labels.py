"""What a key or a controller's button is called on screen. Settings keep the English names."""

from game.language import english, joined, trc

_IN_WORDS = (
    trc("key", "Left"),
    trc("key", "Right"),
    trc("key", "Up"),
    trc("key", "Down"),
    trc("key", "Space"),
    trc("key", "Unknown"),
    trc("key", "Right Shift"),
    trc("key", "Right Ctrl"),
    trc("key", "Right Alt"),
    trc("key", "Right Cmd"),
    trc("key", "Right Option"),
    trc("controller", "Pad Left"),
    trc("controller", "Pad Right"),
    trc("controller", "Pad Up"),
    trc("controller", "Pad Down"),
    trc("controller", "Stick Left"),
    trc("controller", "Stick Right"),
    trc("controller", "Stick Up"),
    trc("controller", "Stick Down"),
    trc("controller", "Right Stick Left"),
    trc("controller", "Right Stick Right"),
    trc("controller", "Right Stick Up"),
    trc("controller", "Right Stick Down"),
    trc("controller", "Stick Press"),
    trc("controller", "Right Stick Press"),
    trc("controller", "Left Bumper"),
    trc("controller", "Right Bumper"),
    trc("controller", "Left Trigger"),
    trc("controller", "Right Trigger"),
)
_LABELS = {english(label): label for label in _IN_WORDS} | {
    # These signs are too small to read as a label.
    ",": trc("key", "Comma"),
    ".": trc("key", "Full stop"),
    "'": trc("key", "Apostrophe"),
    "`": trc("key", "Backtick"),
}


def key_label(name: str) -> str:
    """A key that has its name printed on it, such as Enter, keeps that in every language."""
    if name in _LABELS:
        return _LABELS[name]
    if name.startswith("Pad "):
        return trc("controller", "Pad {button}", button=name.removeprefix("Pad "))
    if name.startswith("Num "):
        return trc("key", "Num {key}", key=key_label(name.removeprefix("Num ")))
    return name


def chord_label(chord: str) -> str:
    """A shortcut such as Ctrl+Left, with its key called as it is everywhere else."""
    *held, key = chord.split("+")
    return joined("+", [*held, key_label(key)]) if key in _IN_WORDS else chord
