"""The bot's thinking, away from the window."""

from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from game.engine.pieces.placement import Piece
from game.engine.pieces.shapes import Shape
from game.engine.play.deal import piece_of
from game.engine.rules.level import Level
from game.jobs.worker import Worker
from game.search.bot.bot import Bot, Skill
from game.search.bot.position import Plan, Position

_Named = tuple[int, tuple[str, ...]]
"""A piece as the number of its shape, and its colours. Sending its form would take too long."""


def _with_pieces(fields: dict[str, Any], change: Callable[[Any], object]) -> dict[str, Any]:
    single = {name: fields[name] and change(fields[name]) for name in ("piece", "following")}
    several = {name: tuple(map(change, fields[name])) for name in ("spares", "coming")}
    return fields | single | several


def _piece_in(part: Level, shapes: Sequence[Shape], named: _Named) -> Piece:
    return piece_of(shapes[named[0]], part.board.grid, named[1], part.rules.turning)


def _serve(line: Connection, level: Level, skill: Skill, seed: int) -> None:
    bot, shapes = Bot(level, skill, seed), level.dealt_shapes
    while True:
        number, fields = line.recv()
        if line.poll():  # Only the newest question matters.
            continue
        fields = _with_pieces(fields, partial(_piece_in, level.parts[fields["stage"]], shapes))
        line.send((number, bot.plan(Position(**fields))))
        if not line.poll():
            bot.ponder()


class Thinker:
    """A `Planner` in another process."""

    def __init__(self, level: Level, skill: Skill, seed: int) -> None:
        self._worker = Worker(_serve, level, skill, seed)
        self._index_of = {shape: index for index, shape in enumerate(level.dealt_shapes)}
        self._asked = 0

    def _named(self, piece: Piece) -> _Named:
        return self._index_of[piece.form.shape], piece.colors

    def ask(self, position: Position) -> None:
        self._asked += 1
        self._worker.send((self._asked, _with_pieces(position._asdict(), self._named)))

    def answer(self) -> Plan | None:
        while message := self._worker.receive():
            number, plan = message
            if number == self._asked:
                assert isinstance(plan, Plan)
                return plan
        return None

    def close(self) -> None:
        self._worker.cancel()
