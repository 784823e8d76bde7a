from itertools import count

from game.formats.building import to_level
from game.search import prover
from game.search.prover.solution_count import SolutionCounter
from tests.support.boards import level_doc


def test_under_a_time_limit_even_the_last_win_is_replayed(monkeypatch):
    """It has 210 wins, and 126 of them are of one length."""
    rules = {"hold": False, "goal": {"kind": "rows", "count": 1}, "limits": {"seconds": 60}}
    level = to_level(level_doc(["#"], "", (6, 8), queue="A" * 10, **rules))
    calls, replay = count(1), prover.inputs_for
    monkeypatch.setattr(prover, "inputs_for", lambda *given: next(calls) < 210 and replay(*given))
    assert SolutionCounter(level, watchable=False).run().findings[1:3] == (209, False)
