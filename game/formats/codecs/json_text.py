"""JSON as people really save it, and JSON as we write it."""

import json
import re
from contextlib import suppress
from typing import Any

from game.formats import limits
from game.formats.codecs.json_checks import (
    COMMENT,
    STRING,
    TOO_DEEP,
    TOO_MANY_DIGITS,
    Repeated,
    check_size,
    check_structure,
    check_text,
)
from game.formats.codecs.thousands import GROUPED, Dotted, why_ambiguous
from game.formats.problems import BadInputError, Problem, quoted
from game.language import tr, trn

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp932", "euc_jis_2004", "gb18030", "cp949"),
)
"""With every encoding to choose from, a short Western name is taken for a DOS code page."""
_PLAIN_JSON = re.compile(rb'\{\s*+"[\t\n\r -\xff]*+')
# Each takes all the text to keep and then what to blank, so that there are few matches.
_UP_TO_COMMENTS = re.compile(rf'((?:[^"/#\u00a0]++|{STRING}|/(?![/*]))*+)((?:{COMMENT}|\s++)*+)')
_UP_TO_TRAILING_COMMA = re.compile(rf'((?:[^",]++|{STRING}|,(?!\s*+[\]}}]))*+),?')
_FENCE = re.compile(r"^[ \t]*+(```|~~~)[`~]*+[ \t]*+[\w-]*+", re.MULTILINE)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_OPENING = re.compile(r"(?:\s++|(?://|#)[^\n]*+|/\*(?s:.*?)\*/|[`~]++\w*+)*+\{")
_DEEPEST_INDENT = 16
"""Only unknown fields go deeper. They stay on one line, or indents could outgrow the memory."""


def decode(data: bytes) -> str:
    """A user's bytes as text with `\\n` line ends. The game's own files need only UTF-8."""
    check_size(len(data))
    if _PLAIN_JSON.fullmatch(data):
        with suppress(UnicodeDecodeError):
            return tidied(data.decode())
    import chardet  # Loading it and its models takes a tenth of a second.

    encoding = chardet.detect(
        data, max_bytes=limits.DOCUMENT_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if encoding is None:
        raise BadInputError(tr("it is not text, but some other kind of file"))
    try:
        return tidied(data.decode(encoding))
    except UnicodeDecodeError as error:
        cause = tr(
            "byte {number}: the text is damaged, or its encoding was not recognised. Save "
            "it as UTF-8",
            number=str(error.start),
        )
        raise BadInputError(cause) from None


def tidied(text: str) -> str:
    """With `\\n` line ends, and without the marks that editors put before and after a text."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\0\x1a")


def _blank(text: str) -> str:
    """Spaces in place of text, so that later errors keep their line and column."""
    return "\n" * text.count("\n") + " " * (len(text) - text.rfind("\n") - 1)


def starts_like_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def has_comments(text: str) -> bool:
    return starts_like_json(text) and any(one[2].strip() for one in _UP_TO_COMMENTS.finditer(text))


def unfenced(text: str) -> str:
    fence = _FENCE.search(text)
    if not fence:
        bare = text.strip()
        return text.replace("`", " ", 1).rstrip()[:-1] if bare[:2] == "`{" else text
    close = text.rfind(fence[1])
    inside = text[fence.end() : close] if close >= fence.end() else text[fence.end() :]
    return _blank(text[: fence.end()]) + inside.rstrip("`~")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        value = Repeated(value)
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                value.key = key
            seen.add(key)
    return value


def _float(text: str) -> float:
    return Dotted(text) if GROUPED.fullmatch(text) else float(text)


def _load(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_float)
    except json.JSONDecodeError:
        raise
    except RecursionError:
        raise BadInputError(TOO_DEEP) from None
    except ValueError:
        raise BadInputError(TOO_MANY_DIGITS) from None


def _strict(text: str) -> str:
    """Without a code fence, comments, no-break spaces and trailing commas."""
    if (inside := unfenced(text)) is not text:
        check_text(inside)  # What looked like a comment may have begun outside the fence.
    most = limits.COMMENTS + 2  # The end of the text makes two more matches.
    text, comments = _UP_TO_COMMENTS.subn(
        lambda found: found[1] + _blank(found[2]), inside, most + 1
    )
    if comments > most:
        raise BadInputError(
            trn(
                "it holds more than the limit of {count} comment",
                "it holds more than the limit of {count} comments",
                limits.COMMENTS,
            )
        )
    return _UP_TO_TRAILING_COMMA.sub(lambda found: found[1].ljust(len(found[0])), text)


def _unexpected(message: str, found: str) -> str:
    """`message` is the json module's."""
    match message:
        case "Expecting value":
            return tr("expecting value, but found {found}", found=found)
        case "Expecting ',' delimiter":
            return tr("expecting ',' delimiter, but found {found}", found=found)
        case "Expecting ':' delimiter":
            return tr("expecting ':' delimiter, but found {found}", found=found)
        case "Expecting property name enclosed in double quotes":
            return tr(
                "expecting property name enclosed in double quotes, but found {found}", found=found
            )
        case "Invalid control character at":
            return tr("invalid control character, but found {found}", found=found)
        case "Invalid \\escape":
            return tr("invalid \\escape, but found {found}", found=found)
        case "Invalid \\uXXXX escape":
            return tr("invalid \\uxxxx escape, but found {found}", found=found)
    return tr("JSON does not allow {found} here", found=found)


def _explain(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].lstrip()
    if not rest or error.msg.startswith("Unterminated"):
        return tr("the text stops too early; it may have been cut")
    if rest[0] in "“”„‘’'":
        return tr('JSON needs straight double quotes ("), not {char}', char=rest[0])
    near = max(0, error.pos - 8)
    for number in GROUPED.finditer(error.doc, near, error.pos + 30):
        if number.start() < error.pos < number.end():
            return why_ambiguous(number[0])
    if error.msg == "Extra data":
        return tr("there is more text after the end of the document")
    return _unexpected(error.msg, quoted(rest[:20].split()[0]))


def parse(text: str) -> Any:
    """Also takes comments, trailing commas and a code fence."""
    check_text(text)
    try:
        value = _load(text)
    except json.JSONDecodeError:
        text = _strict(text)
        if not text.strip():
            raise BadInputError(tr("it is empty")) from None
        try:
            value = _load(text)
        except json.JSONDecodeError as error:
            place = tr(
                "line {line}, column {column}", line=str(error.lineno), column=str(error.colno)
            )
            raise BadInputError([Problem((place,), _explain(error))]) from None
    if isinstance(value, dict | list):
        check_structure(value)
    if _SURROGATE_ESCAPE.search(text):
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise BadInputError(tr("a \\u escape stands for half a character")) from None
    return value


_encode = json.JSONEncoder(ensure_ascii=False).encode


def pretty(value: Any, indent: str = "", key: str = "") -> str:
    """Short values stay on one line, but each row of a grid has its own."""
    if not isinstance(value, dict | list | tuple) or not value or len(indent) > _DEEPEST_INDENT:
        return _encode(value)
    parts = value.values() if isinstance(value, dict) else value
    has_grid = key == "rows" or (isinstance(value, dict) and "rows" in value)
    if indent and not has_grid and len(value) <= 24 and not any(isinstance(p, dict) for p in parts):
        line = _encode(value)
        if len(indent) + len(key) + len(line) <= 92:
            return line
    deeper = indent + "  "
    if isinstance(value, dict):
        lines = [
            f"{_encode(name)}: {pretty(item, deeper, name)}" for name, item in value.items()
        ]  # not shown
        opening, closing = "{}"
    else:
        lines = [pretty(item, deeper) for item in value]
        opening, closing = "[]"
    lines[0] = f"{opening}\n{deeper}{lines[0]}"  # not shown
    lines[-1] += f"\n{indent}{closing}"  # not shown
    return f",\n{deeper}".join(lines)  # not shown
