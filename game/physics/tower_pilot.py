"""A bot as one player of a race of towers. It presses keys, at the pace of its skill."""

from typing import Protocol

from game.engine.inputs import TURNS, Action, taps
from game.engine.pieces.placement import Form
from game.engine.playback import LoggedMatch
from game.engine.rng import Rng
from game.engine.rules.level import Level
from game.physics.tower import Tower
from game.physics.tower_planner import Target, TowerPlanner

_LEAST_THOUGHT, _KEYS_OF_THOUGHT = 12, 3
_QUICKEST = 3
"""Ticks between keys."""
_HURRY = 4
"""How many times its pace a bot can press keys when the piece is about to land."""
_KEYS_A_PIECE = 8
"""A piece takes as long as so many keys. With time left for half of them, the bot hurries."""
_MOST_KEYS = 80
"""For one piece. One that is stuck is let go where it is."""
_SLIPS_IN_ALL = 600
"""Each of a skill's slips is one chance in so many that a piece is half a cell out."""
_PATIENCE = 120
"""Ticks for which it waits for a moving tower."""


class Temper(Protocol):
    """What a tower's bot reads of a `Skill`."""

    @property
    def pace(self) -> int: ...

    @property
    def slips(self) -> int: ...


def _turn_towards(form: Form, state: int, wanted: int) -> Action:
    if form.is_mirrored(state) != form.is_mirrored(wanted):
        return Action.FLIP
    back = form.state_after(state, TURNS[Action.ANTICLOCKWISE])
    return Action.ANTICLOCKWISE if back == wanted else Action.CLOCKWISE


class TowerPilot:
    def __init__(self, level: Level, skill: Temper, seed: int) -> None:
        self._pace, self._slips, self._seed = max(_QUICKEST, skill.pace), skill.slips, seed
        self._builder: _Builder | None = None

    def sit(self, match: LoggedMatch, player: int) -> None:
        self._builder = _Builder(match, player, self._pace, self._slips, Rng(self._seed, player))

    def tick(self) -> None:
        if self._builder:
            self._builder.tick()

    def close(self) -> None:
        self._builder = None


class _Builder:
    def __init__(self, match: LoggedMatch, player: int, pace: int, slips: int, rng: Rng) -> None:
        self._match, self._player, self._pace, self._slips = match, player, pace, slips
        self._tower: Tower = match.games[player]
        self._rng, self._planner = rng, TowerPlanner(self._tower, slips, rng)
        self._begin_piece()

    def _begin_piece(self) -> None:
        self._target: Target | None = None
        self._pieces, self._last_y = self._tower.tally.pieces, self._tower.y
        self._age = self._idle = self._keys = 0
        self._may_hold = True
        # Bots of one skill must not all think in the same frame.
        self._pause = _LEAST_THOUGHT + _KEYS_OF_THOUGHT * self._pace + self._rng.below(self._pace)

    def tick(self) -> None:
        tower = self._tower
        if tower.tally.pieces != self._pieces:
            self._match.release_all(self._player)
            self._begin_piece()
        if not tower.is_steered or self._match.clocks[self._player].is_waiting:
            return
        speed, self._last_y = self._last_y - tower.y, tower.y
        self._age, self._idle = self._age + 1, self._idle + 1
        ticks_left = (tower.y - tower.top) / speed if 0 < speed < 1 else _PATIENCE * _KEYS_A_PIECE
        is_late = ticks_left < _KEYS_A_PIECE * self._pace / 2
        pause = self._pause
        if is_late or Action.DOWN in tower.held_actions:
            pause = max(_QUICKEST, self._pace // _HURRY)
        elif not self._keys and not all(block.is_calm for block in tower.blocks):
            pause = max(pause, min(_PATIENCE, 2 * pause))
        if self._idle >= pause:
            self._idle, self._pause = 0, self._pace
            self._keys += 1
            self._press_a_key()

    def _tap(self, action: Action) -> None:
        for one in taps(action):
            self._match.apply(self._player, *one)

    def _aim(self) -> Target | None:
        target = self._planner.target(self._may_hold)
        if target and self._rng.below(_SLIPS_IN_ALL) < self._slips:
            return target._replace(x=target.x + self._rng.below(2) - 0.5)
        return target

    def _press_a_key(self) -> None:
        tower = self._tower
        assert tower.piece
        target = self._target = self._target or self._aim()
        x = target.x if target else self._planner.way_down()
        step = Action.RIGHT if x > tower.x else Action.LEFT
        if target or x != tower.x:
            self._match.release_all(self._player)
        before = tower.state, tower.x
        if self._keys > _MOST_KEYS:
            self._tap(Action.DROP)
        elif target and target.holds:
            self._tap(Action.HOLD)
            self._target, self._may_hold = target._replace(holds=target.holds - 1), False
        elif target and target.state != tower.state:
            self._tap(_turn_towards(tower.piece.form, tower.state, target.state))
            if (tower.state, tower.x) == before:
                self._tap(step)
        elif x != tower.x:
            self._tap(step)
            if tower.x == before[1]:
                self._sink()
        elif not target:
            self._sink()
        elif self._age >= _KEYS_A_PIECE * self._pace:
            self._tap(Action.DROP)

    def _sink(self) -> None:
        """Past an obstacle, to look again from there."""
        self._target = None
        if Action.DOWN not in self._tower.held_actions:
            self._match.apply(self._player, Action.DOWN)
