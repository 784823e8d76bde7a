"""From a list of placements to inputs that win the real game, at the level's real speed."""

from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from game.engine.board.grid import Point
from game.engine.board.specials import Special
from game.engine.inputs import Action, taps
from game.engine.match import Match
from game.engine.pieces.placement import Piece, Spot
from game.engine.play.stages import StagedPlay
from game.engine.playback import Recording
from game.engine.rules.lock import Lock
from game.engine.timing.events import Event, EventKind
from game.search.movegen.instant_fall import early_turns, falls_at_once
from game.search.movegen.routes import route_from

_WATCHABLE, _QUICKEST = 8, 1
"""Ticks between inputs."""
_MOST_INPUTS = 2000


class Placement(NamedTuple):
    shape: str
    hold: int
    """Presses of that key: in a tray there can be several."""
    spot: Spot
    cells: list[Point]
    spin: int | None = None
    """Its kind. None where it makes no difference."""
    colors: tuple[str, ...] = ()
    """Of `cells`."""
    specials: tuple[Special | None, ...] = ()
    """Of `cells`; or nothing, if all are plain."""


def placement_of(piece: Piece, state: int, corner: int) -> Placement:
    form = piece.form
    y, x = divmod(corner, form.grid.stride)
    own = form.poses[state].cells
    order = sorted(range(len(own)), key=lambda number: own[number][::-1])
    cells = [(x + own[number][0], y + own[number][1]) for number in order]
    colors = tuple(piece.colors[number] for number in order)
    specials = piece.specials and tuple(piece.specials[number] for number in order)
    return Placement(form.shape.name, 0, Spot(state, x, y), cells, None, colors, specials)


def inputs_for(start: Match, moves: list[Placement], watchable: bool) -> Recording | None:
    """Both paces are tried, so `watchable` only says which one is preferred."""
    for pace in (_WATCHABLE, _QUICKEST) if watchable else (_QUICKEST, _WATCHABLE):
        match = start.copy()
        match.release_all(0)
        game, typist = match.games[0], _Typist(match, pace)
        pairs = zip_longest(moves, moves[1:])
        are_made = all(game.end or typist.make(move, following) for move, following in pairs)
        if are_made and game.end and game.end.won:
            return Recording.of(match)
    return None


class _Typist:
    """Presses a key every `pace` ticks."""

    def __init__(self, match: Match, pace: int) -> None:
        self._match, self._game, self._pace = match, match.games[0], pace
        self._lock: Lock | None = None
        """Of the move in hand."""
        self._has_held = False
        """Before the piece appeared."""

    def _note(self, events: list[Event]) -> None:
        self._lock = self._lock or next((e.lock for e in events if e.what is EventKind.LOCK), None)

    def _tap(self, action: Action, wait: int) -> None:
        for one in taps(action):
            self._match.apply(0, *one)
        self._note(self._game.take_events())
        self._wait(wait)

    def _wait(self, ticks: int) -> None:
        for _ in range(ticks):
            if self._lock or not self._game.in_control:
                return
            self._note(self._match.tick()[0])

    def make(self, move: Placement, following: Placement | None) -> bool:
        """Gives whether the piece locked where it should. It returns when the next one is there."""
        game, match, pace = self._game, self._match, self._pace
        game.take_events()
        self._lock = None
        for _ in range(0 if self._has_held else move.hold):
            self._tap(Action.HOLD, pace)
        self._steer(move)
        if not (lock := self._lock) or lock.cells != lock.piece.form.grid.mask(move.cells):
            return False
        self._has_held = bool(following and game.step and self._turn_early(following))
        while game.step:
            match.tick()
        for _ in range(2 * pace if pace > 1 and not game.speed_level else 0):
            match.tick()
        return True

    def _steer(self, move: Placement) -> None:
        game, play, pace = self._game, self._game.play, self._pace
        legs, expected, is_instant = [], None, falls_at_once(play.rules, game.speed_level)
        for _ in range(_MOST_INPUTS):
            if self._lock or not play.piece:
                return
            if play.spot != expected:  # At the start, and whenever gravity has moved the piece.
                try:
                    legs = route_from(play, move.spot, move.spin, is_instant)
                except ValueError:
                    return
            if not legs:
                expected = play.spot
                self._let_go()
            elif legs[0].action is Action.DOWN and play.y - 1 > legs[0].to.y:
                expected = play.spot._replace(y=play.y - 1)
                self._tap(Action.DOWN, min(2, pace))
            else:
                action, expected = legs.pop(0)
                self._tap(action, pace)

    def _let_go(self) -> None:
        """One step towards locking a piece that need only come down."""
        game = self._game
        if game.drop_key == "lock":
            self._tap(Action.DROP, 1)
        elif not game.play.is_grounded():
            self._tap(Action.DROP if game.drop_key == "land" else Action.DOWN, 1)
        elif game.down_locks:
            self._tap(Action.DOWN, 1)
        else:
            self._wait(game.pace.lock_ticks + 1)

    def _turn_early(self, move: Placement) -> bool:
        """If the coming piece can get there only by keys that are pressed now, presses them."""
        coming = self._game.play.copy()
        coming.spawn()
        if isinstance(coming, StagedPlay) and coming.outcome:
            coming.next_stage()
        for _ in range(move.hold):
            coming.hold()
        if not (coming.piece and falls_at_once(coming.rules, coming.speed_level)):
            return False
        for presses, turned in early_turns(coming):
            with suppress(ValueError):
                route_from(turned, move.spot, move.spin, instant=True)
                for action in [Action.HOLD] * move.hold + presses if presses else ():
                    self._tap(action, 0)
                return bool(presses)
        return False
