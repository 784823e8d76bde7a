"""Where NumPy does not load, a search that would use a sieve still counts."""

import subprocess
import sys

COUNT = """
import sys
from pathlib import Path
sys.modules["numpy"] = None
from game.formats.building import to_level
from game.formats.documents import levels_in
from game.formats.sources import read_file
from game.search.accelerators import sieves
from game.search.prover import rounds, solution_count
from tests.support.small_levels import puzzle

def bundled(pack, name):
    levels = levels_in(read_file(Path("levels/packs", pack)).document)
    return next(to_level(one) for one in levels if one.name == name)

rounds._SMALL_COVER = 0
still = {"gravity": "none", "entry": "place", "clear": "none", "hold": False}
for level in (
    bundled("9-perfect.json", "Organ Pipes"),
    bundled("11-pairs.json", "Burn Off"),
    puzzle(["##"], "=..= =..= =..= ====", "AAA", "fill", **still),
):
    sieves.numpy_loads.cache_clear()
    found = solution_count.SolutionCounter(level).run().findings
    print(found.solutions, sieves.numpy_loads.cache_info().misses)
"""


def test_rows_colours_and_tilings_are_counted_without_their_sieves(pytestconfig):
    command = [sys.executable, "-c", COUNT]
    told = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    assert told.splitlines() == ["1 1", "1 1", "3 1"]
