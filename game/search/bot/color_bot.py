"""The playtest's bot. Under a colour rule it estimates a few placements, and searches only when
the well is nearly full. Where the estimates do not apply, it plays as a `GreedyBot`."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.pieces.placement import Piece, Spot
from game.engine.slots import from_fields
from game.search.accelerators.colors.painted_board import PaintedBoard
from game.search.accelerators.colors.straight_drops import straight_drops
from game.search.beam import cut, ranked
from game.search.bot.evaluators.color_placement import ColorEvaluator, Estimate
from game.search.bot.evaluators.entry import headroom
from game.search.bot.evaluators.placement import DECISIVE, PLAIN, Strategy
from game.search.bot.greedy_bot import GreedyBot
from game.search.bot.interface import Candidate, Position
from game.search.bot.tray_planner import TrayPlanner, needs_tray_plan
from game.search.movegen.routes import Leg


class _Effort(NamedTuple):
    shortlist: int
    """Placements of the first piece that are estimated."""
    width: int
    depth: int


class _Node(NamedTuple):
    value: float
    gain: float
    """The part of the value that is not the board's."""
    position: Position
    """Only its board is up to date."""
    hand: tuple[Piece, ...]
    first: Candidate | None = None
    """The placement that began its line."""


class _Edge(NamedTuple):
    value: float
    node: _Node
    estimate: Estimate


_SHORTLIST, _PROBED = 5, 3
_TRAY_PATIENCE, _TRAY_PLANS = 300, 6
_UNEVEN_ROWS = 2
"""How far a stack is taken to rise above its average height."""
_ONE_PIECE = _Effort(shortlist=8, width=3, depth=1)
_FROM_OVERHEAD = {0.55: _Effort(30, 14, 4), 0.48: _Effort(14, 4, 3), 0.4: _Effort(8, 3, 2)}
"""By the share of the well's cells that are taken."""
_OF_A_STACK = {0.9: _Effort(20, 4, 3), 0.75: _Effort(12, 2, 2)}
"""By the share of the well's height that is taken where pieces enter."""


def _is_alive(node: _Node) -> bool:
    return node.value > -DECISIVE / 2


class ColorBot(GreedyBot):
    def begin_stage(self, stage: int) -> None:
        super().begin_stage(stage)
        self.colors = ColorEvaluator(self.level, stage, self.skill.chain_goal)
        # Looking for chains of runs takes a fifth of the time, so only a goal is worth it.
        pays = self.evaluator.boards.favours_chains or not self.rules.clear_traits.is_straight
        self._builds_chains = pays and self.evaluator.chain_goal > 1
        height = self.level.parts[stage].board.grid.height
        self._headroom = min(height, headroom(self.rules, height) + 1)
        self.plans_tray = needs_tray_plan(self.level.parts[stage]) and not self.colors.applies
        self._promised = 0
        """The length of the chain that the last placement left ready."""

    def choose(self, position: Position) -> Candidate:
        if self.plans_tray and not position.outline:
            planner = TrayPlanner(self.evaluator, _TRAY_PATIENCE)
            return planner.best(self.lean(position), self.alternatives(position), _TRAY_PLANS)
        if position.outline or not self.colors.applies:
            return super().choose(position)
        painted = PaintedBoard(self.rules, position.board, position.in_hand, position.instant)
        promised, self._promised = self._promised, 0
        effort = self._effort_in_danger(position)
        if effort or not painted.keeps_neighbours(position.at_rest):
            return self._search(position, painted, PLAIN, effort or _ONE_PIECE)
        can_wait = self._builds_chains and painted.plays_chains
        strategy = self.evaluator.strategy(position) if can_wait else PLAIN
        shuns_matches = strategy.waits_for_chain and promised < self.evaluator.chain_goal
        found = self.colors.estimates(painted, strategy, _SHORTLIST, shuns_matches)
        best = self._most_promising(painted, found) if strategy.waits_for_chain else found[0]
        # Only a real lock tells whether cells above the well lose the game.
        if (best.cells if self.rules.loses_overflow else best.filled) > position.board.grid.well:
            return self._search(position, painted, strategy, _ONE_PIECE)
        return best

    def route(self, position: Position, best: Candidate, start: Spot, target: Spot) -> list[Leg]:
        legs = None
        if self.colors.applies and not (self.rules.hovers or position.instant):
            legs = straight_drops(best.piece.form, self.rules, start).route(
                position.board.solid, target
            )
        return super().route(position, best, start, target) if legs is None else legs

    def _effort_in_danger(self, position: Position) -> _Effort | None:
        board, grid = position.board, position.board.grid
        if hovers := self.rules.hovers:
            taken = board.filled.bit_count() / (grid.well & ~board.walls).bit_count()
        else:
            form = position.piece.form
            entry = grid.box(form.spawn.x, 0, form.shape.size[0], grid.height)
            on_average = board.filled.bit_count() / grid.width
            taken = max(grid.top(board.filled & entry), on_average + _UNEVEN_ROWS)
            taken /= self._headroom
        for share, effort in (_FROM_OVERHEAD if hovers else _OF_A_STACK).items():
            if taken > share:
                return effort
        return None

    def _most_promising(self, painted: PaintedBoard, estimates: list[Estimate]) -> Estimate:
        """The best once the chain that each leaves ready is counted."""
        worth, best, most = self.evaluator.weights.promised_color_phase, estimates[0], -DECISIVE
        for one in estimates[:_PROBED]:
            longest = (one.paint.bit_count() + 1) // self.rules.match
            could_win = longest > 1 and one.value + worth * (longest - 1) > most
            phases = self.colors.promise(painted, one) if could_win else 0
            if (value := one.value + worth * max(0, phases - 1)) > most:
                best, most, self._promised = one, value, phases
        return best

    def _search(
        self, position: Position, painted: PaintedBoard, strategy: Strategy, effort: _Effort
    ) -> Candidate:
        """A beam search through the pieces in view. Estimates pick the edges that are played."""
        root = _Node(0, 0, self.lean(position), (position.piece, *position.spares))
        estimates = self.colors.estimates(painted, strategy, effort.shortlist)
        edges = [_Edge(one.value, root, one) for one in estimates]
        beam = self._beam(edges, strategy, effort.width, position.coming[:1])
        for layer in range(1, effort.depth):
            is_decided = abs(beam[0].value) > DECISIVE / 2
            if is_decided or not (edges := [edge for node in beam for edge in self._edges(node)]):
                break
            width = effort.width if layer + 1 < effort.depth else 1
            beam = self._beam(edges, strategy, width, position.coming[layer : layer + 1])
        assert beam[0].first
        return beam[0].first

    def _edges(self, node: _Node) -> Iterator[_Edge]:
        if node.hand and _is_alive(node):
            position = node.position
            painted = PaintedBoard(
                self.rules, position.board, dict.fromkeys(node.hand), position.instant
            )
            for one in self.colors.estimates(painted, PLAIN, _SHORTLIST):
                yield from_fields(_Edge, (node.gain + one.value, node, one))

    def _beam(
        self, edges: list[_Edge], strategy: Strategy, width: int, dealt: tuple[Piece, ...]
    ) -> list[_Node]:
        """The best edges, played by the engine. A loss takes up none of the width."""

        def played(edge: _Edge) -> _Node:
            _, gain, before, (*hand,), first = edge.node
            one = self.colors.by_lock.of_one(before, strategy, edge.estimate)
            hand.remove(one.piece)
            after = before._replace(board=one.board_after(before), at_rest=settles)
            return _Node(gain + one.value, gain + one.gain, after, (*hand, *dealt), first or one)

        settles = self.rules.falls_after_lock
        return ranked(cut(map(played, ranked(edges)), width, cost=_is_alive))
