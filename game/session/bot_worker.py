"""The processes in which the bots of a level think. With more bots than cores they are shared,
since starting a process for each would make the first seconds of a match stutter."""

from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from game.engine.pieces.placement import Piece
from game.engine.play.deal import piece_of
from game.engine.rules.level import Level
from game.jobs.pool import Worker, WorkerError
from game.search.bot.interface import Bot, Plan, Position, Skill
from game.search.bot.registry import BOTS
from game.systems.capacity import real_cores

_MOST_PROCESSES = 4
_OPENER = BOTS["novice"]
"""The one bot with some chance in its choices."""


class _Joining(NamedTuple):
    seat: int
    skill: Skill
    seed: int


class _Asking(NamedTuple):
    seat: int
    number: int
    position: dict[str, Any]
    is_opening: bool


def _with_pieces(fields: dict[str, Any], change: Callable[[Any], object]) -> dict[str, Any]:
    single = {name: fields[name] and change(fields[name]) for name in ("piece", "following")}
    several = {name: tuple(map(change, fields[name])) for name in ("spares", "coming")}
    return fields | single | several


def _serve(pipe: Connection, level: Level) -> None:
    bots: dict[int, Bot] = {}
    seeds: dict[int, int] = {}
    openers: dict[int, Bot] = {}
    asked: dict[int, _Asking] = {}
    """Only a seat's newest question matters."""
    to_ponder: dict[int, Bot] = {}
    shapes = level.dealt_shapes

    def unpacked(packed: Any) -> Piece:
        number, *arguments = packed
        return piece_of(shapes[number], *arguments)

    while True:
        if pipe.poll() or not (asked or to_ponder):
            message = pipe.recv()
            if isinstance(message, _Asking):
                asked[message.seat] = message
            else:
                seat, skill, seeds[message.seat] = message
                bots[seat] = skill.new_bot(level, seeds[seat])
        elif asked:
            seat, number, fields, is_opening = asked.pop(next(iter(asked)))
            if is_opening and seat not in openers:
                openers[seat] = _OPENER.new_bot(level, seeds[seat])
            to_ponder[seat] = bot = (openers if is_opening else bots)[seat]
            pipe.send((seat, number, bot.plan(Position(**_with_pieces(fields, unpacked)))))
        else:
            to_ponder.pop(next(iter(to_ponder))).ponder()


class BotWorker:
    def __init__(self, level: Level) -> None:
        self.level, self._worker = level, Worker(_serve, level)
        self._number_of = {shape: number for number, shape in enumerate(level.dealt_shapes)}
        self._seats: set[int] = set()
        self._joined = 0
        self._answers: dict[int, tuple[int, Plan]] = {}

    @classmethod
    def for_level(cls, level: Level) -> "BotWorker":
        """A new one while that leaves the window a core, and then the least busy."""
        running = [one for one in _running if one.level is level]
        if running and len(running) >= real_cores(_MOST_PROCESSES + 1) - 1:
            return min(running, key=lambda one: len(one._seats))
        _running.append(worker := cls(level))
        return worker

    def join(self, skill: Skill, seed: int) -> int:
        """Gives the new seat."""
        self._joined = seat = self._joined + 1
        self._seats.add(seat)
        self._worker.send(_Joining(seat, skill, seed))
        return seat

    def leave(self, seat: int) -> None:
        self._seats.discard(seat)
        if not self._seats:
            self._stop()

    def _stop(self) -> None:
        if self in _running:
            _running.remove(self)
            self._worker.cancel()

    def ask(self, seat: int, number: int, position: Position, is_opening: bool) -> None:
        fields = _with_pieces(position._asdict(), self._packed)
        self._worker.send(_Asking(seat, number, fields, is_opening))

    def answer(self, seat: int, number: int) -> Plan | None:
        """None until it has come. Raises `WorkerError`."""
        try:
            for whose, answered, plan in iter(self._worker.receive, None):
                self._answers[whose] = answered, plan
        except WorkerError:
            self._stop()  # No later seat may join it.
            raise
        newest = self._answers.get(seat)
        return newest[1] if newest and newest[0] == number else None

    def _packed(self, piece: Piece) -> object:
        """Sending its form or its shape would take too long."""
        form = piece.form
        return self._number_of[form.shape], form.grid, piece.colors, form.turning, piece.specials


_running: list[BotWorker] = []
