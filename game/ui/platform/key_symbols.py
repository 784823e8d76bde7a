"""From pyglet's key symbols to named keys."""

from pyglet.window import key as symbols

from game.ui.toolkit.keys import Key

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
SPELLED_OUT = {",": "Comma", ".": "Full stop", "'": "Apostrophe", "`": "Backtick"}
"""Signs too small to read as a label."""
_X11_ROWS = {10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 51: "\\ZXCVBNM,./"}
X11_POSITIONS = {first + n: char for first, row in _X11_ROWS.items() for n, char in enumerate(row)}
X11_CODES = {char: code for code, char in X11_POSITIONS.items()}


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


def printed_on(x11_symbol: int) -> str | None:
    """The character of a Latin or Cyrillic key."""
    if 0x6C0 <= x11_symbol <= 0x6FF:  # These symbols are laid out as KOI8-R is.
        return bytes([x11_symbol & 0xFF]).decode("koi8_r").upper()
    code = x11_symbol - 0x1000000 if x11_symbol > 0x1000000 else x11_symbol
    if 32 < code < 256 or (code != x11_symbol and code < 0x10000):
        return chr(code) if len(chr(code).upper()) > 1 else chr(code).upper()
    return None
