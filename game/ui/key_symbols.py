"""From pyglet's key symbols to named keys."""

from pyglet.window import key as symbols

from game.ui.keys import Key

_NAMES = {
    "RETURN": "Enter",
    "ENTER": "Enter",
    "NUM_ENTER": "Enter",
    "ESCAPE": "Esc",
    "PAGEUP": "PageUp",
    "PAGEDOWN": "PageDown",
    "LSHIFT": "Shift",
    "RSHIFT": "Right Shift",
    "LCTRL": "Ctrl",
    "RCTRL": "Right Ctrl",
    "LALT": "Alt",
    "RALT": "Right Alt",
}
_X11_ROWS = {10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 51: "\\ZXCVBNM,./"}
X11_POSITIONS = {first + n: char for first, row in _X11_ROWS.items() for n, char in enumerate(row)}


def name_of(symbol: int) -> str:
    if 32 < symbol < 127:
        return chr(symbol).upper()
    name = symbols.symbol_string(symbol)
    return _NAMES.get(name, name.replace("_", " ").title())


def key_from(symbol: int, modifiers: int, x11_code: int = 0) -> Key:
    name = name_of(symbol)
    position = X11_POSITIONS.get(x11_code, name)
    if not (len(name) == 1 and name.isalpha()):
        name = position
    ctrl = bool(modifiers & (symbols.MOD_CTRL | symbols.MOD_COMMAND))
    return Key(
        name, position, ctrl, bool(modifiers & symbols.MOD_SHIFT), bool(modifiers & symbols.MOD_ALT)
    )
