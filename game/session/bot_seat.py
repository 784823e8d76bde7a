"""A bot as one player of a match. It thinks in another process, so the window never waits."""

from collections.abc import Callable
from functools import cache
from multiprocessing.connection import Connection
from typing import Any

from game.engine.match import Match
from game.engine.pieces.placement import Piece
from game.engine.play.deal import piece_of
from game.engine.playback import LoggedMatch
from game.engine.rules.level import Level
from game.jobs.pool import Worker, WorkerError
from game.search.bot.interface import Plan, Position, Skill
from game.search.bot.pilot import Pilot
from game.search.bot.registry import BOTS
from game.systems.processes import give_way

_OPENER, _OPENING = BOTS["novice"], 3
"""Bots of one skill get the same pieces, and would play the very same game. So they leave their
first few to a bot that has some chance in its choices."""
_FEW = 4
"""Players. More bots at a worker's usual priority would together outweigh the window."""


def _with_pieces(fields: dict[str, Any], change: Callable[[Any], object]) -> dict[str, Any]:
    single = {name: fields[name] and change(fields[name]) for name in ("piece", "following")}
    several = {name: tuple(map(change, fields[name])) for name in ("spares", "coming")}
    return fields | single | several


def _serve(pipe: Connection, level: Level, skill: Skill, seed: int) -> None:
    bot, shapes = skill.new_bot(level, seed), level.dealt_shapes
    opener = cache(lambda: _OPENER.new_bot(level, seed))

    def unpacked(packed: Any) -> Piece:
        number, *arguments = packed
        return piece_of(shapes[number], *arguments)

    while True:
        number, fields, is_opening, players = pipe.recv()
        if players > _FEW:
            give_way(as_one_of_many=True)
        if not pipe.poll():  # Only the newest question matters.
            position = Position(**_with_pieces(fields, unpacked))
            pipe.send((number, (opener() if is_opening else bot).plan(position)))
        if not pipe.poll():
            bot.ponder()


class BotSeat:
    """Lasts through restarts, so that its process starts only once."""

    def __init__(
        self, level: Level, skill: Skill, seed: int, warn: Callable[[str], object]
    ) -> None:
        self._worker, self._pace, self._warn = Worker(_serve, level, skill, seed), skill.pace, warn
        self._number_of = {shape: number for number, shape in enumerate(level.dealt_shapes)}
        self._pilot: Pilot | None = None
        self._position: Position | None = None
        self._asked = self._opening = self._players = 0

    def sit(self, match: LoggedMatch, player: int) -> None:
        assert isinstance(match, Match)
        self._pilot = Pilot(match, player, self._plan, self._pace)
        may_have_a_twin = match.is_battle and (match.is_online or len(match.games) > 2)
        self._opening, self._players = _OPENING * may_have_a_twin, len(match.games)

    def tick(self) -> None:
        try:
            if self._pilot:
                self._pilot.tick()
        except WorkerError:
            self._pilot = None
            self._warn("The bot has stopped working. Leave the game and start it again.")

    def close(self) -> None:
        self._worker.cancel()

    def _plan(self, position: Position) -> Plan | None:
        """As `Bot.plan`, but None until the worker has answered."""
        if position is not self._position:
            self._position, self._asked = position, self._asked + 1
            fields = _with_pieces(position._asdict(), self._packed)
            is_opening = position.tally.pieces < self._opening
            self._worker.send((self._asked, fields, is_opening, self._players))
        answers: dict[int, Plan] = dict(iter(self._worker.receive, None))
        return answers.get(self._asked)

    def _packed(self, piece: Piece) -> object:
        """Sending its form or its shape would take too long."""
        form = piece.form
        return self._number_of[form.shape], form.grid, piece.colors, form.turning, piece.specials
