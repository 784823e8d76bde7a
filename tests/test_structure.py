"""Habits of the source that the architecture page promises. import-linter holds the imports."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from game.engine.rules.clears import CLEARS
from game.engine.rules.goals import GOALS
from game.engine.rules.gravity import GRAVITIES
from game.engine.rules.modes import MODES

ROOT = Path(__file__).parents[1]
INTERFACE = ("game/ui/screens", "game/ui/views", "game/ui/toolkit", "editor/screens")
_OF_INTEREST = ast.Attribute, ast.BinOp, ast.Call, ast.ClassDef, ast.Compare, ast.Match


@cache
def tree_of(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def nodes_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, _OF_INTEREST)]


@cache
def nodes_of(path):
    return nodes_in(tree_of(path))


def files_in(*folders):
    return [path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))]


def compared(node):
    """The source of what is compared, and the texts that it is compared with."""
    if isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
    elif isinstance(node, ast.Match):
        sides = [node.subject, *(case.pattern for case in node.cases)]
    else:
        return "", []
    parts = [part for side in sides for part in ast.walk(side)]
    texts = [p.value for p in parts if isinstance(p, ast.Constant) and isinstance(p.value, str)]
    names = [getattr(p, "attr", None) or getattr(p, "id", "") for p in parts]
    return " ".join(names), texts


def compares_a_name(node):
    names, texts = compared(node)
    if not texts:
        return False
    tables = {"goal|kind": GOALS, "mode": MODES, "gravity|kind": GRAVITIES, "clear": CLEARS}
    is_of_another_field = {"reads", "takes", "bond"} & set(names.split())
    return not is_of_another_field and any(
        re.search(rf"\b({word})\b", names) and table.keys() & texts
        for word, table in tables.items()
    )


def compares_a_label(node):
    names, texts = compared(node)
    is_a_label = any(re.match("[A-Z][a-z]", text) for text in texts)
    return is_a_label and not re.search(r"\b(key|chord|position|held)\b", names)


def writes_a_play(node):
    if not (isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)):
        return False
    owner = getattr(node.value, "attr", None) or getattr(node.value, "id", "")
    others = node.attr in ("board", "piece", "tally", "at_rest") and owner not in ("self", "twin")
    return owner in ("play", "hand") or others


_SIZED = {
    **dict.fromkeys(("top", "bottom", "left", "right", "inset", "centred"), slice(None)),
    **dict.fromkeys(("cut_top", "cut_bottom", "cut_left", "cut_right"), slice(None)),
    **dict.fromkeys(("Stack", "columns", "rows"), slice(1, 2)),
    **dict.fromkeys(("text", "paragraph", "figure", "icon", "rect", "grid"), slice(2, None)),
}


def has_a_bare_size(node):
    """Larger ones are the room that one screen's own content needs."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        return type(node.right) is ast.Constant and ast.unparse(node.left).startswith("theme.")
    if not isinstance(node, ast.Call):
        return False
    called = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    sizes = node.args[_SIZED.get(called, slice(0))]
    return any(isinstance(size, ast.Constant) and size.value in range(2, 65) for size in sizes)


def asks_for_the_system(node):
    asked = ("sys.platform", "os.name", "platform.system", "pyglet.compat_platform")
    owner = isinstance(node, ast.Attribute) and getattr(node.value, "id", "")
    return bool(owner) and f"{owner}.{node.attr}" in asked


def hides_a_name_from_an_annotation(node):
    """From Python 3.14, a class's annotations see all its members, also the later ones."""
    if not isinstance(node, ast.ClassDef):
        return False
    fields = [line for line in node.body if isinstance(line, ast.AnnAssign)]
    members = {ast.unparse(line.target) for line in fields if line.value}
    members |= {line.name for line in node.body if isinstance(line, ast.FunctionDef)}
    used = (part for line in fields for part in ast.walk(line.annotation))
    return any(isinstance(part, ast.Name) and part.id in members for part in used)


OUTSIDE_SYSTEMS = [f"game/{one.name}" for one in ROOT.glob("game/*") if one.name != "systems"]
HABITS = {
    asks_for_the_system: ((*OUTSIDE_SYSTEMS, "editor"), 'sys.platform == "win32"'),
    hides_a_name_from_an_annotation: (("game", "editor"), "class A: b: c.D; c: int = 1"),
    compares_a_name: (("game", "editor"), 'level.mode != "tower"'),
    compares_a_label: (INTERFACE, 'self.tool in ("Pan", "Brush")'),
    writes_a_play: (("game", "editor"), "game.play.y, a = 1, 2"),
    has_a_bare_size: (INTERFACE, "column.top(22)"),
}


@pytest.mark.parametrize("fault", HABITS)
def test_the_source_is_free_of(fault):
    folders, example = HABITS[fault]
    assert any(map(fault, nodes_in(ast.parse(example))))
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in files_in(*folders)
        for node in nodes_of(path)
        if fault(node)
    ]
    assert found == []


def test_no_class_name_means_two_things():
    tops = (node for path in files_in("game", "editor") for node in tree_of(path).body)
    classes = [node.name for node in tops if isinstance(node, ast.ClassDef)]
    assert [name for name, times in Counter(classes).items() if times > 1 and name[0] != "_"] == []
