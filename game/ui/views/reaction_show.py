"""What a well keeps in mind to show reactions: their rings, glints and sounds."""

from collections.abc import Sequence

from game.engine.board.board import Board
from game.engine.rules.steps import Clear, Fall, Reacted
from game.engine.timing.events import Event, EventKind
from game.engine.timing.game import Game
from game.render.alterations import cracked_by, gathered, hurt_by
from game.ui.services.reaction_sounds import ReactionSounds
from game.ui.views.shock_waves import ShockWaves

_TICKS_BETWEEN = 10
"""Between two bursts of shards, and two clears that are called out."""
_GLINT_TICKS, _RESTLESS_TICKS = 16, 24
_HURT_TICKS = 54


class ReactionShow:
    """A restless chain can have thousands of steps in a few ticks, so most of this is sampled."""

    def __init__(self, game: Game) -> None:
        self._game, self._age = game, 0
        self.waves, self._sounds = ShockWaves(), ReactionSounds()
        self.sounds: dict[str, float] = {}
        """Those of the last tick, each with its strength."""
        self.cracked: tuple[Board, int] | None = None
        """The cells that shed shards in the last tick."""
        self.merging = 0
        """The cells of the coming or the present clear that go into others, and shed none."""
        self.still: Board | None = None
        """What stands in for a restless chain, which would flicker if it were shown in full."""
        self._is_restless = False
        self._cleared_at = self._cracked_at = self._still_at = -_RESTLESS_TICKS
        self._spared, self._glint = 0, 0.0
        self._hurt, self._hurt_at = 0, -_HURT_TICKS

    @property
    def hurt(self) -> tuple[int, float]:
        """The body that has been hit, and what is left of its flinch, from 1 to 0."""
        left = 1 - (self._age - self._hurt_at) / _HURT_TICKS
        return (self._hurt, left) if left > 0 else (0, 0)

    @property
    def glint(self) -> tuple[int, float]:
        """The cells that have withstood a clear, and how brightly they shine."""
        return self._spared, self._glint

    def tick(self, events: Sequence[Event]) -> list[Event]:
        """Gives the events that are to be shown and heard."""
        self._age += 1
        game, shown = self._game, [event for event in events if self._is_shown(event)]
        self._glint = 0 if isinstance(game.step, Fall) else max(0, self._glint - 1 / _GLINT_TICKS)
        reports = [event for event in shown if event.reacted]
        passes = [event.reacted for event in reports if event.reacted]
        self.cracked = None
        if passes:
            self._follow(passes[-1], reports[-1])
        self.waves.tick(passes)
        self.sounds = self._sounds.of(passes, self._age, self.merging)
        if not (self._is_restless and game.step):
            self.still = None
        elif not self.still or self._age >= self._still_at + _RESTLESS_TICKS:
            self.still, self._still_at = game.board, self._age
        return shown

    def _is_shown(self, event: Event) -> bool:
        if event.lock and event.what is EventKind.LOCK:
            self._is_restless, self.merging = event.lock.chain.is_restless, 0
        elif event.lock and event.clear:
            is_inner = 1 < event.clear.phase < len(event.lock.chain.clears)
            if is_inner and self._age < self._cleared_at + _TICKS_BETWEEN:
                return False
            self._cleared_at = self._age
        return True

    def _follow(self, step: Reacted, event: Event) -> None:
        self.merging = 0
        if self._is_restless or not event.lock:
            return
        if step.altered and step.board.specials:
            clears = (one for one in event.lock.chain.steps if isinstance(one, Clear))
            if clear := next((one for one in clears if one.board is step.after), None):
                self.merging = sum(move.cells for move in gathered(clear, step))
        if hurt := hurt_by(step, self._game.play.rules):
            self._hurt, self._hurt_at = hurt, self._age
        is_due = self._age >= self._cracked_at + _TICKS_BETWEEN
        if is_due and not self.merging and (cells := cracked_by(step)):
            self.cracked, self._cracked_at = (step.board, cells), self._age
        # A full row that cannot clear is spared again after every piece.
        if (spared := step.spared & ~step.altered) and spared != self._spared:
            self._spared, self._glint = spared, 1
