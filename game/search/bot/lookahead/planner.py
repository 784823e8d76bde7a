"""Choosing by a beam, which can be begun while the piece before is still being moved."""

from typing import NamedTuple

from game.engine.pieces.placement import Piece, Spot
from game.engine.rules.chain import resolve
from game.engine.rules.level import Level
from game.engine.rules.relevance import Relevance
from game.search.bot.lookahead.beam import Beam, Branch, Scene, Tactic
from game.search.bot.position import Position
from game.search.movegen.placements import arrivals

_HASTE = 8
"""How many times less it searches for a piece that has gone astray."""


class Sight(NamedTuple):
    depth: int
    """Locks in a line, if so many pieces are in view."""
    effort: int
    """For each piece, in placements judged."""


class Lookahead:
    """For one stage."""

    def __init__(
        self, level: Level, relevance: Relevance, tactics: list[Tactic], sight: Sight
    ) -> None:
        """The first tactic that suits a position is used."""
        self._level, self._relevance, self._tactics, self._sight = level, relevance, tactics, sight
        self._beam: Beam | None = None
        self._chosen: Branch | None = None
        self._coming: tuple[Piece, ...] = ()

    def choose(self, position: Position) -> Branch | None:
        """None where no tactic has anything to offer."""
        board, beam, effort = position.board, self._beam, self._sight.effort
        hand = (position.piece, *position.spares)
        scene = self._bare(Scene(board, position.tally, hand, position.garbage))
        depth = min(self._sight.depth, max(len(hand), len(position.coming) + 1))
        if self._is_same_turn(scene, position) and self._can_still_make(position):
            return self._chosen
        if not position.at_rest and resolve(board, self._level.rules).steps:
            beam = None
        elif position.spot != position.piece.form.entry(board.solid):
            beam = self._begun(scene, depth, effort // _HASTE, position.spot)
        elif not (beam and self._was_foreseen(beam, scene, depth, position)):
            beam = self._begun(scene, depth, effort)
        if beam:
            beam.deepen(position.coming, depth)
        self._beam, self._chosen, self._coming = beam, beam.best if beam else None, position.coming
        return self._chosen

    def ponder(self) -> None:
        """Search what will follow the last choice, as far as its pieces are in view. This changes
        no choice, and only brings the next one sooner."""
        beam, chosen, coming = self._beam, self._chosen, self._coming
        if not (beam and chosen and coming) or beam.root is not chosen.fork.scene:
            return
        scene = self._bare(beam.after(chosen, coming[:1]))
        if not scene.landed and (ahead := self._begun(scene, beam.depth, self._sight.effort)):
            ahead.deepen(coming[1:], min(beam.depth, len(coming)))
            self._beam = ahead

    def _begun(
        self, scene: Scene, depth: int, effort: int, start: Spot | None = None
    ) -> Beam | None:
        tactic = next((one for one in self._tactics if one.suits(scene, depth)), None)
        return Beam(self._level, tactic, scene, depth, effort, start) if tactic else None

    def _bare(self, scene: Scene) -> Scene:
        """Without what differs between a lock foreseen and the same lock played."""
        tally = scene.tally._replace(score=0, spins=0)
        return scene._replace(board=self._relevance.lean(scene.board), tally=tally)

    def _was_foreseen(self, beam: Beam, scene: Scene, depth: int, position: Position) -> bool:
        known = self._coming[1:]
        return (beam.root, beam.depth, known) == (scene, depth, position.coming[: len(known)])

    def _is_same_turn(self, scene: Scene, position: Position) -> bool:
        """Whether it is asked again because the piece has gone astray."""
        if not self._chosen or position.spot == position.piece.form.entry(scene.board.solid):
            return False
        before = self._chosen.fork.scene
        return (before.board, before.tally) == (scene.board, scene.tally)

    def _can_still_make(self, position: Position) -> bool:
        chosen, starts = self._chosen, dict(position.in_hand)
        if not chosen or chosen.piece not in starts:
            return False
        solid, rules = position.board.solid, self._level.rules
        plain, spun = arrivals(chosen.piece, solid, rules, starts[chosen.piece])
        return bool((spun if chosen.spin else plain)[chosen.state] >> chosen.corner & 1)
