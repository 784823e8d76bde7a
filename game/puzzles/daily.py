"""The daily puzzle. Its date is its seed, so it needs no server."""

from collections.abc import Iterator
from datetime import date
from itertools import count
from typing import Any, NamedTuple

from game.formats.documents import bundled_mode, levels_in, read_data
from game.formats.model.level import LevelDoc
from game.puzzles.candidates import Puzzle
from game.puzzles.generator import single_generator
from game.puzzles.templates import for_tilings
from game.search.ideas import Motif
from game.search.shared_work import SharedWork

_HEIGHT = 12
_TRIES, _NEAR_ENOUGH = 3, 0.5
_DAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"  # not shown


class _Recipe(NamedTuple):
    source: LevelDoc
    pieces: int
    difficulty: float


def _plain(shapes: str, width: int, **rules: Any) -> LevelDoc:
    data = {"shapes": shapes, "well": {"width": width, "height": _HEIGHT}, "rules": rules}
    return levels_in(read_data(data).document)[0]


def _of_mode(name: str, width: int) -> LevelDoc:
    mode = bundled_mode(name)
    return mode.changed(well=mode.well.changed(width=width, height=_HEIGHT))


def _week() -> list[_Recipe]:
    """From Monday."""
    return [
        _Recipe(_plain("tetrominoes", 8, gravity="row", hold=False), 3, 0.2),
        _Recipe(_of_mode("double-up", 5), 3, 0.7),
        _Recipe(_plain("tetrominoes", 7), 4, 1.2),
        _Recipe(for_tilings(_plain("pentominoes", 7)), 6, 1.7),
        _Recipe(_plain("pairs", 6, gravity="block", clear="groups", hold=False), 3, 2.2),
        _Recipe(_of_mode("powder-keg", 7), 4, 2.7),
        _Recipe(_plain("pentominoes", 7, hold=False), 4, 3.2),
    ]


class DailyPuzzle(SharedWork):
    """Of a few tries, the nearest to the day's difficulty. Where they give no puzzle, it goes on
    with Monday's rules until it has one."""

    level: LevelDoc | None = None

    def __init__(self, day: date) -> None:
        super().__init__()
        self._day = day

    @property
    def tasks(self) -> int:
        return 1

    def do(self, task: int) -> Iterator[LevelDoc | None]:
        day, week, found = self._day, _week(), list[Puzzle]()
        own = week[day.weekday()]

        def miss(puzzle: Puzzle) -> float:
            """To have no real idea counts as a miss too."""
            is_plain = puzzle.idea.motif in (Motif.FIT, Motif.MATCH)
            return round(abs(puzzle.rating.difficulty - own.difficulty), 1) + is_plain

        for again in count():
            if found and (again >= _TRIES or miss(found[-1]) <= _NEAR_ENOUGH):
                break
            recipe = own if again < _TRIES else week[0]
            made = single_generator(*recipe, day.toordinal() + again * date.max.toordinal())
            yield from made.steps()
            found += made.puzzles
        # The idea is kept for the hint, and the screen tells the rules.
        name = f"{_DAYS[day.weekday()]} {day.isoformat()}"  # not shown: see made_up_names
        yield min(found, key=miss).doc.changed(name=name, description="", author="")

    def take(self, finding: Any) -> None:
        self.level = finding
