"""Faults of a replay."""

from collections.abc import Iterator

from game.formats.checks.level import level_problems
from game.formats.model.replay import ReplayDoc
from game.formats.problems import Problem


def replay_problems(doc: ReplayDoc) -> Iterator[Problem]:
    yield from (problem.within("level") for problem in level_problems(doc.level))
    mode = doc.level.mode_traits
    if not mode.has_grid and doc.rules_version == 1:
        yield Problem(("level", "mode"), f"a {doc.level.mode} has no replays under the first rules")
    elif len(doc.players) != mode.players:
        cause = f"a {doc.level.mode} level has {mode.players}, not {len(doc.players)}"
        yield Problem(("players",), cause)
