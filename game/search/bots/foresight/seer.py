"""Choosing by a beam, which can be begun while the piece before is still being moved."""

from typing import NamedTuple

from game.engine.chain import resolve
from game.engine.level import Level
from game.engine.placement import Piece
from game.engine.relevance import Relevance
from game.search.bots.foresight.beam import Beam, Branch, Scene, Tactic
from game.search.bots.foresight.chain_building import ChainBuilding, builds_chains
from game.search.bots.foresight.row_attack import RowAttack, attacks_with_rows
from game.search.bots.position import Position
from game.search.reach import arrivals

_HASTE = 8
"""How many times less it searches for a piece that has gone astray."""


class Sight(NamedTuple):
    depth: int
    """Locks in a line, if so many pieces are in view."""
    effort: int
    """For each piece, in placements judged."""


def tactic_for(level: Level, stage: int, chain_goal: int) -> Tactic | None:
    """None where there is a goal to reach, or rules that no tactic is for."""
    part = level.parts[stage]
    if part.aim.can_be_met or part.rules.hovers:
        return None
    if builds_chains(part):
        return ChainBuilding(part, level.dealt_shapes, chain_goal)
    return RowAttack(part) if attacks_with_rows(part) else None


class Seer:
    """For one stage."""

    def __init__(self, level: Level, relevance: Relevance, tactic: Tactic, sight: Sight) -> None:
        self._level, self._relevance, self._tactic, self._sight = level, relevance, tactic, sight
        self._beam: Beam | None = None
        self._chosen: Branch | None = None
        self._coming: tuple[Piece, ...] = ()

    def choose(self, position: Position) -> Branch | None:
        """None where its tactic has nothing to offer."""
        board, (depth, effort) = position.board, self._sight
        hand = (position.piece, *position.spares)
        scene = self._bare(Scene(board, position.tally, hand, position.garbage))
        is_settled = position.at_rest or not resolve(board, self._level.rules).steps
        if not (is_settled and self._tactic.suits(scene)):
            self._chosen = None
            return None
        depth, beam = min(depth, max(len(hand), len(position.coming) + 1)), self._beam
        is_astray = self._chosen and self._chosen.fork.scene[:2] == scene[:2]
        if is_astray and self._can_still_make(position):
            return self._chosen
        if is_astray or position.spot != position.piece.form.entry(board.solid):
            beam = Beam(self._level, self._tactic, scene, depth, effort // _HASTE, position.spot)
        elif not (beam and self._was_foreseen(beam, scene, depth, position)):
            beam = Beam(self._level, self._tactic, scene, depth, effort)
        beam.deepen(position.coming, depth)
        self._beam, self._chosen, self._coming = beam, beam.best, position.coming
        return self._chosen

    def ponder(self) -> None:
        """Search what will follow the last choice, as far as its pieces are in view. This changes
        no choice, and only brings the next one sooner."""
        beam, chosen, coming = self._beam, self._chosen, self._coming
        if not (beam and chosen and coming) or beam.root is not chosen.fork.scene:
            return
        scene = self._bare(beam.after(chosen, coming[:1]))
        if not scene.landed:
            self._beam = Beam(self._level, self._tactic, scene, beam.depth, self._sight.effort)
            self._beam.deepen(coming[1:], min(beam.depth, len(coming)))

    def _bare(self, scene: Scene) -> Scene:
        """Without what differs between a lock foreseen and the same lock played."""
        tally = scene.tally._replace(score=0, spins=0)
        return scene._replace(board=self._relevance.lean(scene.board), tally=tally)

    def _was_foreseen(self, beam: Beam, scene: Scene, depth: int, position: Position) -> bool:
        known = self._coming[1:]
        return (beam.root, beam.depth, known) == (scene, depth, position.coming[: len(known)])

    def _can_still_make(self, position: Position) -> bool:
        chosen, starts = self._chosen, dict(position.in_hand)
        if not chosen or chosen.piece not in starts:
            return False
        solid, rules = position.board.solid, self._level.rules
        plain, spun = arrivals(chosen.piece, solid, rules, starts[chosen.piece])
        return bool((spun if chosen.spin else plain)[chosen.state] >> chosen.corner & 1)
