import ast

import pytest

from tests.breakages.catalogue import AREAS, ROOT


@pytest.mark.parametrize("name", AREAS)
def test_each_breakage_still_fits_one_place_in_the_source(name):
    source = (ROOT / AREAS[name].file).read_text(encoding="utf-8")
    assert [old for old, _ in AREAS[name].breakages if source.count(old) != 1] == []
    assert all(ast.parse(source.replace(*breakage)) for breakage in AREAS[name].breakages)
