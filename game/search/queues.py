"""Trying many queues on one board."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from game.engine.level import Level, Queued
from game.engine.placement import Piece
from game.engine.play import Play
from game.search.moves import Line, Mover
from game.search.prover import LineFinding
from game.search.turns import Turn, Turns
from game.search.work import Work

_QUEUES_A_TASK = 20
_Orders = dict[Piece, Any]
"""A tree of the orders of pieces that are known to win. Its leaves are lines."""


class _Answer(NamedTuple):
    number: int
    result: str


class QueueTrial(Work):
    """The level has no stages. Each queue is given as numbers of its shapes."""

    def __init__(self, level: Level, queues: Sequence[Sequence[int]]) -> None:
        super().__init__()
        self._level, self.queues = level, queues
        self.results: dict[int, str] = {}
        """By the queue's number."""
        self._orders: _Orders = {}

    @property
    def tasks(self) -> int:
        return -(-len(self.queues) // _QUEUES_A_TASK)

    @property
    def progress(self) -> float:
        return len(self.results) / len(self.queues)

    def do(self, task: int) -> Iterator[_Answer | None]:
        entries = [Queued(shape) for shape in self._level.shapes]
        for number in range(len(self.queues))[task * _QUEUES_A_TASK :][:_QUEUES_A_TASK]:
            level = replace(self._level, queue=tuple(entries[n] for n in self.queues[number]))
            if self._orders and self._wins_in_a_known_order(Play(level)):
                yield _Answer(number, "solved")
                continue
            proving = LineFinding(level, watchable=False)
            proving.memory = self.memory
            yield from proving.steps()
            if proving.line:
                self._remember(proving.line)
            yield _Answer(number, proving.result)
        yield None

    def _remember(self, line: Line) -> None:
        steps, orders = line.steps(), self._orders
        for step in steps[:-1]:
            if isinstance(orders := orders.setdefault(step.piece, {}), list):
                return
        orders[steps[-1].piece] = steps

    def _wins_in_a_known_order(self, start: Play) -> bool:
        """Hold gives many queues the same order."""
        waiting: list[tuple[Turn, _Orders]] = (
            [(Turns().of(start), self._orders)] if start.piece else []
        )
        while waiting:
            turn, orders = waiting.pop()
            for piece, after in turn.choices:
                if isinstance(onward := orders.get(piece), list):
                    if _can_repeat(start, onward):
                        return True
                elif onward and after:
                    waiting.append((after, onward))
        return False

    def take(self, finding: Any) -> None:
        self.results[finding.number] = finding.result

    def count_of(self, result: str) -> int:
        return Counter(self.results.values())[result]


def _can_repeat(start: Play, steps: list[Line]) -> bool:
    """The same pieces meet the same boards, so only a piece that cannot enter can prevent it."""
    mover, plays = Mover(start.whole), [start.lean_copy()]
    for step in steps:
        ready = (one for play in plays for _, one in mover.hands(play) if one.piece is step.piece)
        plays = [one.after_placing(step.state, step.corner, step.spin is True) for one in ready][:2]
    return any(play.end and play.end.won for play in plays)
