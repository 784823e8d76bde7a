"""One maker of inputs for each reader."""

import json
import struct
import textwrap
import zlib
from functools import partial
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits
from urllib.parse import quote

from game.engine.inputs import Action
from game.formats.codecs import codes, dense, png_data
from game.formats.importers.fumen.writing import write_page
from tests.formats.oversize import chunk
from tests.fuzz import corpus, foreign, lines, own_files, reactions, samples
from tests.fuzz.mutation import mutate_bytes, mutate_value, odd_text
from tests.fuzz.promises import check_input

_BASE_62 = digits + ascii_letters
_BASE_64 = ascii_uppercase + ascii_lowercase + digits + "+/"
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def _sometimes_damaged(rng, data, chance, alphabet=""):
    return mutate_bytes(rng, data, alphabet.encode()) if rng.random() < chance else data


def _saved(rng, text):
    """Text as some editor or chat program would hand it over."""
    if rng.random() < 0.2:
        around = ("```json\n{}\n```", "see:\n~~~\n{}\n~~~ ok", "`{}`", "/* a */{}// b", "{}\nbye")
        text = rng.choice(around).format(text).replace("\n", rng.choice(("\n", "\r\n", "\r")))
    encoding = rng.choice(_ENCODINGS) if rng.random() < 0.15 else "utf-8"
    return text.encode(encoding, "backslashreplace")


def _json_text(rng, value):
    text = json.dumps(value, ensure_ascii=rng.random() < 0.3, indent=rng.choice((None, None, 1)))
    return text.replace("\n }", ", // note\n }") if rng.random() < 0.3 else text


def json_input(rng):
    value = rng.choice(corpus.documents())
    if rng.random() < 0.25:
        return mutate_bytes(rng, _saved(rng, _json_text(rng, value)))
    return _sometimes_damaged(rng, _saved(rng, _json_text(rng, mutate_value(rng, value))), 0.05)


def _code(rng):
    if rng.random() < 0.3:
        content = json.dumps(_replay(rng), separators=(",", ":")).encode()
        code = codes.wrap(_sometimes_damaged(rng, dense.squeezed(content), 0.5))
    else:
        content = replay_input(rng) if rng.random() < 0.05 else json_input(rng)
        code = codes.wrap(_sometimes_damaged(rng, zlib.compress(content), 0.25))
        code = code.replace(codes.PREFIX, "BlockFall1-")
    return _sometimes_damaged(rng, code.encode(), 0.15, _BASE_62).decode()


def code_input(rng):
    text = _code(rng)
    if rng.random() < 0.3:
        text = rng.choice(("\n", "\n> ", "\u200b")).join(textwrap.wrap(text, rng.randint(20, 90)))
    if rng.random() < 0.3:
        text = f"{odd_text(rng)} {text[: rng.randrange(40)]} {text} {odd_text(rng)}"
    return _sometimes_damaged(rng, _saved(rng, text), 0.1)


def card_input(rng):
    text = rng.choice((_code, _code, _code, json_input, fumen_input))(rng)
    text = text.encode() if isinstance(text, str) else text
    kind, content = rng.choice(
        [
            (b"tEXt", text),
            (b"zTXt", b"\0" + zlib.compress(text)),
            (b"iTXt", b"\0\0en\0\0" + text),
            (b"iTXt", b"\1\0\0\0" + zlib.compress(text)),
        ]
    )
    label = png_data.KEYWORD.encode() + b"\0"
    chunks = [
        chunk(kind, _sometimes_damaged(rng, label + content, 0.2)),
        chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)),
        chunk(b"IDAT", zlib.compress(b"\0\0")),
        chunk(b"tEXt", b"Comment\0hello"),
        chunk(b"IEND", b""),
    ]
    chunks = [_sometimes_damaged(rng, one, 0.05) for one in rng.sample(chunks, len(chunks))]
    return _sometimes_damaged(rng, png_data.SIGNATURE + b"".join(chunks), 0.1)


def _fumen_number(value, length):
    return "".join(_BASE_64[value >> 6 * place & 63] for place in range(length))


def _fumen_pages(rng, cells):
    """Pages that keep the field and lock any piece anywhere, with any flags but a comment."""
    actions = (
        rng.randrange(32 * cells) + 32 * cells * rng.choice((0, 0, 1, 2, 3, 4, 16))
        for _ in range(rng.randint(1, 40))
    )
    unchanged = _fumen_number(9 * cells - 1, 2) + "A"
    return "".join(unchanged + _fumen_number(action, 3) for action in actions)


def fumen_input(rng):
    rows = ["".join(rng.choices("....IOTSZJLX", k=10)) for _ in range(rng.randint(0, 23))]
    comment = rng.choice(("", "#Q=[O](T)SZ", "#Q=[]()", "#Q=[](ı)ſİ")) + odd_text(rng)[:50]
    drawn = write_page(rows, comment.encode(errors="replace").decode())
    text = rng.choice((rng.choice(corpus.fumens()), drawn, "v110@" + _fumen_pages(rng, 220)))
    if rng.random() < 0.4:
        text += _fumen_pages(rng, 240)
    text = text[:5] + _sometimes_damaged(rng, text[5:].encode(), 0.5, _BASE_64).decode()
    if rng.random() < 0.2:
        text = "https://example.org/?" + quote(text)
    return _sometimes_damaged(rng, _saved(rng, text), 0.15)


def _recorded_inputs(rng):
    words = [sign + action for action in Action for sign in ("", "", "+", "-")]
    words += ["drop"] * rng.choice((0, 6)) + ["0", "1", "2", "3", "9", "30", "31", "200"]
    chosen = rng.choices(words, k=rng.choice((0, 5, 40, 300)))
    if rng.random() < 0.1:
        odd = rng.choice(("20000", "5184000", "5184001", "007", "-1", "DROP", odd_text(rng)))
        chosen.insert(rng.randint(0, len(chosen)), odd)
    return chosen if rng.random() < 0.1 else " ".join(chosen)


def _replay(rng):
    level = rng.choice(corpus.levels())
    if rng.random() < 0.3:
        level = level | {"mode": "versus"}
    players = [
        {
            "name": "Ada",
            "handling": {
                "shift_delay": rng.choice((1, 10, 60)),
                "shift_repeat": rng.choice((0, 2, 30)),
                "soft_drop": rng.choice((0, 1, 20)),
            },
            "inputs": _recorded_inputs(rng),
        }
        for _ in range(1 + (level.get("mode") == "versus"))
    ]
    return {
        "format": "blockfall-replay",
        "rules_version": rng.choice((1, 2)),
        "challenge": rng.random() < 0.5,
        "result": {"pieces": 3, "rows": 0, "score": 0, "end": "stopped"},
        "seed": rng.getrandbits(64),
        "countdown": rng.choice((0, 1, 180)),
        "players": players,
        "level": level,
    }


def replay_input(rng):
    replay = _replay(rng)
    if rng.random() < 0.8:
        replay = mutate_value(rng, replay)
    return _sometimes_damaged(rng, _saved(rng, _json_text(rng, replay)), 0.1)


def _sent(make, rng):
    return _sometimes_damaged(rng, _saved(rng, make(rng)), 0.1)


_DOCUMENTS = {
    "json": json_input,
    "code": code_input,
    "card": card_input,
    "fumen": fumen_input,
    "replay": replay_input,
    **{name: partial(_sent, make) for name, make in foreign.TEXTS.items()},
    "picture": foreign.picture_input,
    "posted": samples.posted_input,
    "stored": samples.stored_input,
    "cues": samples.cues_input,
    "rows": samples.rows_input,
}
READERS = {
    **{name: (make, check_input) for name, make in _DOCUMENTS.items()},
    "reactions": (reactions.reactions_input, reactions.check_reactions),
    **own_files.READERS,
    **lines.READERS,
}
"""How each one's input is made, and its check, which gives whether that was accepted."""
