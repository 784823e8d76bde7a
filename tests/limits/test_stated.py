"""The docs give the code's figures. `python -m tests.benchmarks limits` tries each of them."""

import re
from functools import cache
from pathlib import Path

from game.formats.importers.drawings.typed import _check_length
from tests.limits.limit import TABLE
from tests.limits.stated import GROUPS, LIMITS


@cache
def _page(name):
    text = (Path(__file__).parents[2] / f"docs/{name}.md").read_text(encoding="utf-8")
    return re.sub(r"\beight\b", "8", text)


def _quote(limit):
    return limit.says.format(limit.figure)


def test_the_docs_give_the_figures_of_the_code():
    assert len(LIMITS) == sum(map(len, GROUPS))
    pages = {page: " ".join(_page(page).split()) for page in {one.page for one in LIMITS.values()}}
    assert [_quote(one) for one in LIMITS.values() if _quote(one) not in pages[one.page]] == []


def test_each_figure_in_the_table_of_limits_is_tried():
    table = _page(TABLE).partition("\n## Limits\n")[2].partition("\n## ")[0]
    places = {
        at
        for limit in LIMITS.values()
        for found in re.finditer(re.escape(_quote(limit)), table)
        for at in range(*found.span())
    }
    figures = re.finditer(r"\d+", table)
    assert [
        table[one.start() - 20 : one.end()] for one in figures if one.start() not in places
    ] == []


def test_a_last_line_break_is_no_further_line_of_a_drawing():
    limit = LIMITS["lines with drawings, with a last line break"]
    assert _check_length(limit.make(limit.last).decode())
