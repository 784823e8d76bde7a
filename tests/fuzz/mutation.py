"""Random changes to bytes and to JSON values."""

import json

from game.engine.rules.gravity import GRAVITIES
from tests.fuzz.messages import PATTERNS

_NUMBERS = [
    *(-13, -12, -1, 0, 1, 2, 3, 4, 5, 8, 12, 13, 16, 20, 40, 41, 60, 80, 81, 99, 100, 101, 3200),
    *(10_000, 10**18, 2**63, 2**64, -(2**63), 10**400, 0.5, -0.5, -0.0, 1.5, 1e22, 1e308, 5e-324),
]
_TEXTS = [
    *("", " ", ".", "?", "#", "X", "_", "\n", "\t", "\0", "\x1b[2J", "\u00a0", "\u2028", "\ufeff"),
    *("é", "e\u0301", "\u0301", "\u0338", "\u0344", "\u1100", "\u1161", "\u212b", "\ufdfa"),
    *("\u0958", "\u037e", "\u2000", "\u1fef", "\u2260"),
    *("ß", "İ", "😀", "\u202e", "\ud800", "٣", "²", "1_0", "1e400", "nan", "inf", " 1 ", "0x10"),
    *("9" * 5000, "red", "#FFF", "#e05252", "Shape 1", "Shape 2", "I", "0>R", "2>L", "<name>"),
    *("```", "//", "/*", '"', "\\", ",]", "v115@vhAAgH", "BlockFall1-", "#Q=[](T)IO", "$schema"),
    *("format", "version", "rows", "shapes", "levels", "level", "players", "legend", "Colour"),
    *("blockfall-level", "blockfall-pack", "blockfall-shapes", "blockfall-replay", "model_extra"),
    *(*PATTERNS, "{", "}", "%", "さくら", "ｶﾞ", "方块", "¿Año?", "１２", "\u3000", "。"),
]
_KEYWORDS = {
    "gravity": [*GRAVITIES],
    "fall": ["after-lock", "after-clear"],
    "entry": ["drop", "place"],
    "clear": ["rows", "lines", "groups", "runs", "bridges", "none"],
    "deal": ["bag", "random", "memory"],
    "when": ["lock", "rest", "turn", "clear"],
    "turns": ["none", "mirror", "all"],
    "special": ["none", "next", "same", "bomb", ["none"]],
    "find": [["#"], ["a.", "=!"], ["?"], ["="], "#"],
    "make": [["x"], ["+"], ["k.", "-x"], "x"],
    "mode": ["solo", "versus", "tower"],
    "kind": [
        "endless",
        "clear-board",
        "clear-anchored",
        "rows",
        "chain",
        "height",
        "outlast",
        "have",
    ],
    "turn": ["rotate", "cycle", "none"],
    "kicks": ["auto", "srs", "srs-i", "none", {"0>R": [[12, 12]], "R>2": [[-12, 12]]}],
    "bond": ["touching", "none", "all"],
    "shapes": ["tetrominoes", "Boulders", "islands", "pairs", "jewels", "girders"],
}
_SYNTAX = [
    *(bytes([byte]) for byte in b'{}[],:"\\\n\r\0#`?%@-\x1a\x80\xff'),
    *(b"//", b"/*", b"*/", b"```", b"~~~", b"\\u", b"\\ud83d", b"NaN", b"1e999", b"null", b"%25"),
    *(b"\xef\xbb\xbf", b"\xff\xfe", b"\xc2\xa0", b"\xff\xff\xff\xff", b"\0\0\0\0"),
]


def mutate_bytes(rng, data, alphabet=None):
    """With an alphabet, new bytes come from it alone."""
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 1, 2, 4, 12))):
        at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        span = rng.choice((1, 1, 2, 5, 40))
        new = bytes(rng.choices(alphabet or range(256), k=span))
        match rng.randrange(12):
            case 0:
                del data[at:]
            case 1 | 2:
                del data[at : at + span]
            case 3 | 4:
                data[at:at] = data[other : other + span] * rng.choice((1, 1, 2, 40))
            case 5 | 6 | 7:
                data[at:at] = new if alphabet else rng.choice(_SYNTAX)
            case _:
                data[at : at + span] = new
    return bytes(data)


def odd_text(rng):
    return "".join(rng.choices(_TEXTS, k=rng.choice((1, 1, 1, 2, 3))))


def drawing(rng):
    width, height = (rng.choice((1, 2, 3, 4, 4, 6, 12, 13)) for _ in range(2))
    chars = rng.choice(("#.", "#...", "?", "?#r. ", "abX..", "#.e\u0301\u0338=\u1100\u1161"))
    if rng.random() < 0.4:
        chars = rng.choice(
            ("10", "10.", "#- ", "xo", "🟥⬛⬜\ufe0f", "█ ", ("[]", "  "), '#,|"[] ')
        )
    between = rng.choice(("", "", "", "", " ", "\t", ","))
    return [between.join(rng.choices(chars, k=width)) for _ in range(height)]


def _any_value(rng):
    nested = [[[odd_text(rng)]]]
    for _ in range(rng.choice((0, 22, 25, 27, 28))):
        nested = [nested]
    scalar = rng.choice((None, True, False, rng.choice(_NUMBERS), odd_text(rng)))
    return rng.choice((scalar, scalar, scalar, [], {}, [scalar], {odd_text(rng): scalar}, nested))


def _similar(rng, key, value):
    """A value of the same kind, which has a fair chance to be accepted."""
    if key in _KEYWORDS and isinstance(value, str):
        return rng.choice(_KEYWORDS[key])
    if key == "rows" and isinstance(value, list):
        return rng.choice((drawing(rng), "\n".join(drawing(rng))))
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        number = rng.choice((rng.choice(_NUMBERS), rng.randrange(14), value + 1, value - 1))
        return rng.choice((number, number, str(number)))
    if isinstance(value, str):
        at = rng.randint(0, len(value))
        return rng.choice((value.upper(), value[:at] + odd_text(rng) + value[at + 1 :]))
    if isinstance(value, list):
        return rng.choice((value[::-1], value[:1], value * 2))
    return _any_value(rng)


def _slots(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from _slots(inner)


def _copy(value):
    return json.loads(json.dumps(value))


def mutate_value(rng, document):
    document = _copy(document)
    for _ in range(rng.choice((1, 1, 2, 3, 6))):
        if not (slots := list(_slots(document))):
            break
        holder, key = rng.choice(slots)
        donor, donor_key = rng.choice(slots)
        match rng.randrange(12):
            case 0 | 1:
                del holder[key]
            case 2:
                holder[key] = _any_value(rng)
            case 3:
                holder[key] = _copy(donor[donor_key])
            case 4 if isinstance(holder, dict):
                name = rng.choice((key.upper(), f" {key}", odd_text(rng)))
                holder[name] = holder.pop(key) if rng.random() < 0.8 else _copy(holder[key])
            case 5 if isinstance(holder, dict):
                holder[str(donor_key)] = _copy(donor[donor_key])
            case 6 if isinstance(holder, dict):
                holder[odd_text(rng)] = _any_value(rng)
            case _:
                holder[key] = _similar(rng, key, holder[key])
    return document
