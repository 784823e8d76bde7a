"""From pyglet's key symbols, and each system's key codes, to named keys."""

# not shown: these names are stored; `key_labels` has what is drawn.

from pyglet.window import key as symbols

from game.systems.keys import Key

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
_UNSHIFTED = dict(zip('!@#$%^&*()_+{}:"~|<>?', "1234567890-=[];'`\\,./", strict=True))
_PC_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./"}
_MAC_ROWS = {0: "ASDFHGZXCV", 11: "BQWERYT123465=97-80]OU[IP", 37: "LJ'K;\\,/NM.", 50: "`"}


def _by_code(rows: dict[int, str]) -> dict[int, str]:
    return {first + n: char for first, row in rows.items() for n, char in enumerate(row)}


PC_POSITIONS, MAC_POSITIONS = _by_code(_PC_ROWS), _by_code(_MAC_ROWS)
"""What a US keyboard has at a PC's scan code, and at a Mac's key code."""
SCAN_CODES = {char: code for code, char in PC_POSITIONS.items()}


def name_of(symbol: int | None) -> str:
    """A Mac gives None for a key whose sign is not ASCII."""
    if symbol is None:
        return "Unknown"
    if 32 < symbol < 127:
        return chr(symbol).upper()
    name = symbols.symbol_string(symbol)
    return _NAMES.get(name, name.replace("_", " ").title())


def key_from(symbol: int | None, modifiers: int, position: str | None = None) -> Key:
    name, shift = name_of(symbol), bool(modifiers & symbols.MOD_SHIFT)
    position = position or _UNSHIFTED.get(name, name)
    if not (len(name) == 1 and name.isalpha()):
        name = position
    ctrl = bool(modifiers & (symbols.MOD_CTRL | symbols.MOD_COMMAND))
    return Key(name, position, ctrl, shift, bool(modifiers & symbols.MOD_ALT))


def capital(char: str) -> str:
    """As a key has it printed: the capital of ß would be two letters."""
    return char if len(char.upper()) > 1 else char.upper()
