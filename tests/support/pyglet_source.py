"""pyglet's code for another system, whose modules cannot be imported on this one."""

import __future__

import ast
from importlib.util import find_spec
from pathlib import Path


def pyglets(file, *functions):
    """Gives a namespace with these functions or methods. The caller adds what they call."""
    tree = ast.parse((Path(find_spec("pyglet").origin).parent / file).read_bytes())
    found = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name in functions]
    for function in found:
        function.decorator_list = []
    flags = __future__.annotations.compiler_flag
    exec(compile(ast.Module(found, []), file, "exec", flags), namespace := {})
    return namespace
