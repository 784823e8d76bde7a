"""Finds words that could reach the window without going through a catalogue.

A comment `# not shown` excuses the statement that it stands in, and `# not shown:` with a reason,
on a line of its own at the left margin, excuses a file.
"""

import ast
import re
from collections.abc import Iterator

from game.language.compiling import places_in

_ENGLISH_ONLY = ("game/cli/", "game/language/", "game/search/accelerators/")
_MARKERS = {"tr": 1, "trc": 2, "trn": 2}
"""How many of the first arguments of each must be literals."""
_WORDS = re.compile(r"[A-Za-z]{2}[,.:;!?]? | [A-Za-z]{2}|^[A-Z][a-z]+\b|^[A-Z]{3,}!")
_KEY = re.compile(r"((Ctrl|Shift|Alt)\+)+\w*|Esc|Enter|Tab|Backspace|Page ?(Up|Down)|BlockFall")
"""These are the same in every language."""
_TAKE_TEXT = {"text", "paragraph", "note", "shout", "figure", "tell", "sentences", "width_of"}
_TAKE_PATTERNS = {
    "compile", "match", "fullmatch", "search", "sub", "findall", "finditer", "split", "rsplit",
    "partition", "rpartition", "startswith", "endswith", "strip", "lstrip", "rstrip", "count",
    "removeprefix", "removesuffix", "maketrans", "execute", "executemany", "executescript", "cast",
    "TypeVar", "NewType", "Struct", "getattr", "hasattr", "stock",
}  # fmt: skip
_FAULTS_OF_CODE = {"TypeError", "RuntimeError", "AssertionError", "NotImplementedError", "KeyError"}
_ANNOTATIONS = {"annotation", "returns"}

Fault = tuple[ast.expr, str]


def _name(call: ast.AST) -> str:
    function = call.func if isinstance(call, ast.Call) else None
    return getattr(function, "id", "") or getattr(function, "attr", "")


def _literal(node: ast.AST) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _marker_faults(call: ast.Call) -> Iterator[Fault]:
    name = _name(call)
    words = [_literal(argument) for argument in call.args[: _MARKERS[name]]]
    if None in words:
        yield call, "a message must be a literal, or Babel cannot find it"
        return
    patterns = [word or "" for word in words[name == "trc" :]]
    wanted = set().union(*map(places_in, patterns))
    given = {keyword.arg or "**" for keyword in call.keywords}
    counted = {"count"} if name == "trn" else set()
    if not all(place.isidentifier() for place in wanted):
        yield call, "a place must be a bare name"
    elif "**" not in given and wanted - counted != given - counted:
        yield call, f"its places are {sorted(wanted)}, but it is given {sorted(given)}"
    if any(pattern != pattern.strip() for pattern in patterns) and name != "trc":
        yield call, "a message is a fragment, with a space at its end"
    for keyword in call.keywords:
        if re.search("[a-z]{2}", _literal(keyword.value) or "") and keyword.arg != "field":
            yield keyword.value, "an English word fills a place"


def _own_faults(node: ast.expr) -> Iterator[Fault]:
    if (text := _literal(node)) and _WORDS.search(text) and not _KEY.fullmatch(text):
        yield node, "words bypass the catalogue"
    elif isinstance(node, ast.JoinedStr):
        text = "".join(_literal(part) or "\0" for part in node.values)
        if _WORDS.search(text) or re.search(r"\s\0|\0[,.:;!?]?\s|\0[.!?…%]$|[“«]\0", text):
            yield node, "an f-string glues text together, which stays English"
    elif isinstance(node, ast.FormattedValue):
        spec = ast.unparse(node.format_spec) if node.format_spec else ""
        if re.search(r"[,%]|[fg]'$", spec):
            yield node, "a number does not follow the language"
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        if {_name(node.left), _name(node.right)} & _MARKERS.keys():
            yield node, "adding to a message leaves it English"
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        owner, name = node.func.value, node.func.attr
        if name == "join" and re.search(r"\s", _literal(owner) or ""):
            yield node, "joining leaves text English"
        elif name in ("capitalize", "strftime") or _name(owner) in _MARKERS:
            yield node, f"{name} gives English"
        elif name in _TAKE_TEXT and node.args and (_literal(node.args[0]) or "").isalpha():
            yield node, "a word bypasses the catalogue"


def _shown_parts(node: ast.AST) -> Iterator[ast.AST]:
    """Its children, but for those whose text only the program reads."""
    name = _name(node)
    if isinstance(node, ast.Call) and name in _MARKERS:
        yield from (*node.args[_MARKERS[name] :], *node.keywords)
    elif isinstance(node, ast.JoinedStr):
        yield from (part for part in node.values if not _literal(part))
    elif isinstance(node, ast.Call) and name in _TAKE_PATTERNS:
        parts = (getattr(node.func, "value", node.func), *node.args)
        yield from (part for part in parts if not isinstance(part, ast.Constant | ast.JoinedStr))
    elif not (
        isinstance(node, ast.Assert | ast.Compare | ast.MatchValue)
        or (isinstance(node, ast.Expr) and _literal(node.value))
        or (isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__all__")
        or name in _FAULTS_OF_CODE
    ):
        for field, value in ast.iter_fields(node):
            if getattr(node, "arg", "") == "shortcut" and _literal(value):
                continue
            if field not in _ANNOTATIONS and not (field == "slice" and _literal(value)):
                children = value if isinstance(value, list) else [value]
                yield from (child for child in children if isinstance(child, ast.AST))


def _faults(node: ast.AST, excused: set[int]) -> Iterator[Fault]:
    is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
    if is_simple and excused.intersection(range(node.lineno, node.end_lineno + 1)):  # type: ignore[attr-defined]
        return
    if isinstance(node, ast.Call) and _name(node) in _MARKERS:
        yield from _marker_faults(node)
    elif isinstance(node, ast.expr) and node.lineno not in excused:
        yield from _own_faults(node)
    for child in _shown_parts(node):
        yield from _faults(child, excused)


def bypasses(path: str, code: str) -> Iterator[str]:
    if path.startswith(_ENGLISH_ONLY) or re.search(r"^# not shown: \w", code, re.MULTILINE):
        return
    lines = code.split("\n")
    excused = {number for number, line in enumerate(lines, 1) if "  # not shown" in line}
    for node, cause in _faults(ast.parse(code), excused):
        yield f"{path}:{node.lineno}: {cause}: {ast.unparse(node)[:70]}"
