"""solution-finder's options in a fumen's comment, such as `4 --patterns *p4`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.formats.importers.fumen.pages import HEIGHT
from game.formats.importers.solution_finder import CELLS_OF_A_PIECE, empty_places
from game.language import tr

_OPTION = re.compile(r"(?:^|(?<=\s))(--[a-z][a-z-]*+|-[A-Za-z]{1,3})(?:=|\s|$)")
_LONG_NAMES = {"-c": "--clear-line", "-p": "--patterns", "-H": "--hold", "-d": "--drop"}
_LONG_NAMES |= {"-K": "--kicks", "-pp": "--patterns-path"}
_USUAL = {"--drop": ("soft", "softdrop"), "--kicks": ("srs",), "--patterns-path": ()}
"""The options that change the result and are not followed, unless they have these values."""
_NO_HOLD = "avoid", "no", "false"
_BETWEEN_PATTERNS = re.compile(r"(?<![,;\s])\s++(?![,;])")


class FinderOptions(NamedTuple):
    height: int | None
    """How many rows are to be cleared."""
    hold: bool
    left_out: list[str]


def _options_in(comment: str) -> dict[str, str]:
    """A number at the start is the value of `--clear-line`. Any other start is prose."""
    first, *parts = (part.strip() for part in _OPTION.split(comment))
    if first and not first.isdecimal():
        return {}
    names = (_LONG_NAMES.get(name, name) for name in parts[::2])
    given = dict(zip(names, parts[1::2], strict=True))
    return {"--clear-line": first, **given} if first else given


def pattern_in(comment: str) -> str:
    """Outside quotes, each word is a pattern of its own."""
    words = _options_in(comment).get("--patterns", "")
    return words if words[:1] in "'\"" else _BETWEEN_PATTERNS.sub(";", words)


def finder_options(comment: str, rows: Sequence[str]) -> FinderOptions | None:
    """None for an ordinary comment."""
    given = _options_in(comment)
    if not given.keys() & {"--clear-line", "--patterns", "--hold"}:
        return None
    said = given.get("--clear-line", "")
    height = next((n for n in range(max(1, len(rows)), HEIGHT + 2) if str(n) == said), None)
    # A number by itself may just as well count pages or pieces.
    is_bare = comment.strip().isdecimal()
    if is_bare and not (rows and height and empty_places(rows, height) % CELLS_OF_A_PIECE == 0):
        return None
    unused = [name for name, usual in _USUAL.items() if name in given and given[name] not in usual]
    unused += ["--clear-line"] * bool(said and not height and said != "-1")
    lost = [
        tr("solution-finder's option {option} {value}", option=name, value=given[name])
        for name in unused
    ]
    return FinderOptions(height, given.get("--hold", "").lower() not in _NO_HOLD, lost)
