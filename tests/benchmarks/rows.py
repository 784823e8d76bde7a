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


def rows_of(benchmark: str) -> list[Row]:
    return import_module(f"tests.benchmarks.{benchmark}").report()
