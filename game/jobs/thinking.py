"""The bot's thinking, away from the window."""

from multiprocessing.connection import Connection

from game.engine.deal import piece_of
from game.engine.level import Level
from game.engine.placement import Piece
from game.jobs.worker import Worker
from game.search.bot import Bot, Plan, Position, Skill

_PIECES = ("piece", "spare", "following")


def _serve(line: Connection, level: Level, skill: Skill, seed: int) -> None:
    bot = Bot(level, skill, seed)
    while True:
        number, fields = line.recv()
        if line.poll():  # Only the newest question matters.
            continue
        for name in _PIECES:
            if fields[name]:
                shape, colors = fields[name]
                fields[name] = piece_of(level.shapes[shape], level.board.grid, colors)
        line.send((number, bot.plan(Position(**fields))))


class Thinker:
    """A `Planner` in another process."""

    def __init__(self, level: Level, skill: Skill, seed: int) -> None:
        self._worker = Worker(_serve, level, skill, seed)
        self._index_of = {shape: index for index, shape in enumerate(level.shapes)}
        self._asked = 0

    def ask(self, position: Position) -> None:
        fields = position._asdict()
        for name in _PIECES:
            piece: Piece | None = fields[name]
            fields[name] = piece and (self._index_of[piece.form.shape], piece.colors)
        self._asked += 1
        self._worker.send((self._asked, fields))

    def answer(self) -> Plan | None:
        while message := self._worker.receive():
            number, plan = message
            if number == self._asked:
                assert isinstance(plan, Plan)
                return plan
        return None

    def close(self) -> None:
        self._worker.cancel()
