"""The moment of a replay that is most worth a picture."""

from typing import TYPE_CHECKING, NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece
from game.engine.rules.level import Level
from game.engine.rules.lock import Lock
from game.engine.timing.events import EventKind
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.model.replay import ReplayDoc
from game.replays.any_match import playback_of

if TYPE_CHECKING:
    from game.physics.base_tower import BaseTower
    from game.physics.bodies import Transform

_MOST_STEPS, _MOST_LOCKS = 36_000, 1500
"""Only so much of a long game is looked at: ten minutes, unless it is very fast."""
_GROWTH = 1.01
"""A tower that is not so much higher makes no new picture."""


class Highlight(NamedTuple):
    level: Level
    """The stage in force."""
    board: Board
    lit: int = 0
    """The cells that are about to clear."""
    lock: Lock | None = None
    """The lock that clears them. A game without a clear shows how it ended."""


class StackedPiece(NamedTuple):
    piece: Piece
    state: int
    transform: "Transform"


class TowerHighlight(NamedTuple):
    """A tower at its highest."""

    base: Board
    pieces: list[StackedPiece]
    top: float


AnyHighlight = Highlight | TowerHighlight


def _worth(lock: Lock) -> tuple[int, ...]:
    """Of equal clears, that on the fuller board makes the better picture."""
    phases = lock.chain.phases
    cleared = sum(phase.cells.bit_count() for phase in phases)
    return len(phases), lock.is_spin, cleared, phases[0].board.filled.bit_count()


def _standing(tower: "BaseTower") -> TowerHighlight:
    top, middle = tower.floor + tower.best_height, tower.base.grid.width / 2
    standing = (
        one
        for one in tower.blocks
        if one.is_calm
        and 0 < one.top < top + 1
        and abs(one.transform.x - middle) < middle + tower.largest
    )
    pieces = [StackedPiece(one.piece, one.state, one.transform) for one in standing]
    return TowerHighlight(tower.base, pieces, top)


def highlight_of(doc: ReplayDoc) -> AnyHighlight | None:
    """None where no piece was placed, or where a picture would give a puzzle away."""
    if doc.level.is_puzzle:
        return None
    playback, locks = playback_of(to_level(doc.level), doc.recording()), 0
    game, best, tower = playback.match.games[playback.recording.own], None, None
    for _ in range(_MOST_STEPS):
        if playback.finished or locks >= _MOST_LOCKS:
            break
        placed = [
            event
            for event in playback.hurry()[playback.recording.own]
            if event.what is EventKind.LOCK
        ]
        locks += len(placed)
        if not isinstance(game, Game):
            if game.floor + game.best_height > (_GROWTH * tower.top if tower else game.floor):
                tower = _standing(game)
            continue
        for lock in (event.lock for event in placed if event.lock and event.lock.chain.phases):
            if not (best and best.lock) or _worth(lock) > _worth(best.lock):
                first = lock.chain.phases[0]
                best = Highlight(game.play.level, first.board, first.cells, lock)
    if not isinstance(game, Game):
        return tower
    return best or (Highlight(game.play.level, game.board) if locks and game.board.filled else None)
