"""The content of a share code: JSON whose inputs are taken out and coded apart."""

import re
import zlib

from game.formats import limits
from game.formats.codecs.input_text import length_of, read_inputs, write_inputs
from game.formats.codecs.key_coding import Coder, coded_inputs
from game.language import trn

_INPUTS = re.compile(rb'(?<="inputs":")[-+a-z0-9 ]{400,}(?=")')
"""Shorter ones, such as a puzzle's solution, are deflated about as well and far sooner."""
_GAP = b"\0"
"""Where inputs were. JSON has no such byte."""
USUAL_WORDS = (
    b'"legend":{"=":{"wall":true},"a":{"color":"#","anchored":false,"inert":false,"bond":"touching"}}'
    b'"shapes":{"format":"blockfall-shapes","version":1,"shapes":[{"name":"","rows":["##","#."],'
    b'"pivot":[,"weight":1,"kicks":"auto","turn":"rotate"}]},"board":{"rows":["..........",'
    b'"stages":[{"text":"garbage":{"start":"keep":"queue":["I","O","T","S","Z","J","L"],"versus"'
    b'"pentominoes""pairs""tower""height""block""groups""runs""clear-board""endless""outlast"'
    b'"limits":{"seconds":120,"pieces":"medals":{"by":"time","bronze":,"silver":,"gold":'
    b'"piece","max_level":"lost""stopped""attack":"modern","shift_cut":"buffer":false'
    b'{"format":"blockfall-replay","version":2,"name":"Sprint","author":"","challenge":true,'
    b'"rules_version":2,"result":{"pieces":10,"rows":40,"score":1,"end":"won"},"seed":1,'
    b'"countdown":90,"players":[{"handling":{"shift_delay":10,"shift_repeat":2,"soft_drop":20},'
    b'"inputs":"\0"}],"level":{"format":"blockfall-level","version":2,"name":"Sprint",'
    b'"description":"Forty rows against the clock. Rows close as they do elsewhere, and a clear '
    b'takes no time.","mode":"solo","shapes":"tetrominoes","well":{"width":10,"height":20},'
    b'"rules":{"gravity":"row","fall":"after-lock","entry":"drop","clear":"rows","match":4,'
    b'"diagonals":false,"colors":4,"hold":true,"half_turn":true,"previews":5,"deal":"bag",'
    b'"start_level":1,"rows_per_level":0,"lock_delay":500,"clear_delay":0,"half_kicks":true,'
    b'"scoring":"modern"},"goal":{"kind":"rows","count":40}}}'
)
"""Deflate's preset dictionary. Stored codes depend on every byte."""


def squeezed(content: bytes, words: bytes = USUAL_WORDS) -> bytes:
    """Inputs that would not come back as they are, or that are too many, stay in the text."""
    coder, room = Coder(), limits.DENSE_INPUTS

    def take_out(found: re.Match[bytes]) -> bytes:
        nonlocal room
        text = found[0].decode()
        if text.count(" ") > 2 * room:
            return found[0]
        try:
            log, length = list(read_inputs(text)), length_of(text)
        except ValueError:  # An unknown field that happens to have the name.
            return found[0]
        if len(log) >= room or length >> 32 or write_inputs(log, length) != text:
            return found[0]
        room -= len(log) + 1
        coder.number("count", len(log))
        coder.number("length", length)
        list(coded_inputs(coder, log, len(log)))
        return _GAP

    packer = zlib.compressobj(9, zdict=words)
    return packer.compress(_INPUTS.sub(take_out, content)) + packer.flush() + coder.written


def with_inputs(text: bytes, coded: bytes) -> bytes:
    """Raises `ValueError` if there are too many."""
    coder, room = Coder(coded), limits.DENSE_INPUTS
    first, *others = text.split(_GAP, room)
    parts = [first]
    for following in others:
        count, length = coder.number("count", 0), coder.number("length", 0)
        if (room := room - count - 1) < 0:
            raise ValueError(
                trn(
                    "it holds more than the limit of {count} input",
                    "it holds more than the limit of {count} inputs",
                    limits.DENSE_INPUTS,
                )
            )
        parts += write_inputs(coded_inputs(coder, (), count), length).encode(), following
    return b"".join(parts)
