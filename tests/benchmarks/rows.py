"""What every benchmark reports."""

import os
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

CASES = Path(os.environ.get("BLOCKFALL_CASES", Path(__file__).parents[3] / "shared" / "cases"))
"""Outside test data. Rows that need it are left out where it is missing."""


class Row(NamedTuple):
    """One line of the table. Figures are short texts with their units."""

    work: str
    ours: str
    baseline: str = ""
    result: str = ""
    """Usually the ratio of the two."""
    target: str = ""
    met: bool | None = None
    """None where a figure is only recorded."""


def method_and_rows(benchmark: str) -> tuple[str, list[Row]]:
    module = import_module(f"tests.benchmarks.{benchmark}")
    return module.__doc__.strip(), module.report()
