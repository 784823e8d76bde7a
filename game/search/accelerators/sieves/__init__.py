"""Searches of thousands of boards at once, in NumPy, which only this folder imports.

`batch` plays any rules. The others each pack one kind of puzzle into a single word, which is
several times as quick.
"""

import os
from functools import cache

# No linear algebra is done here, and its idle threads would slow the start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@cache
def numpy_loads() -> bool:
    """A build for a later system or processor does not. The searches then go on unsifted."""
    try:
        import numpy  # noqa: F401
    except (ImportError, RuntimeError):
        return False
    return True
