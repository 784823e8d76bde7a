"""A bot that errs as a person does. The same seed brings the same errors."""

from collections.abc import Sequence

from game.search.accelerators.colors.painted_board import PaintedBoard
from game.search.beam import by_value, ranked
from game.search.bot.color_bot import ColorBot
from game.search.bot.evaluators.placement import PLAIN
from game.search.bot.evaluators.reaction_placement import BROAD, Breadth
from game.search.bot.interface import Candidate, InHand, Position
from game.search.bot.tray_planner import TrayPlanner
from game.search.movegen.placements import landings

_NOTICED = 16
"""Placements that it considers under a colour rule."""


class FallibleBot(ColorBot):
    """It has the usual weights, but never thinks of the next piece or of a chain."""

    error_in_rows = 140
    """The most by which it misjudges a placement either way. A hole costs about 75."""
    error_elsewhere = 60
    """Among colours or from overhead, where placements differ by less."""
    # Chances in percent, for each piece.
    misdrops = 5
    finds_tucks = 15
    thinks_of_hold = 30
    tray_plans, patience_with_tray = 2, 40
    """The plans for a whole tray that it compares, and the placements that it imagines for them."""

    def breadth_under_reactions(self) -> Breadth:
        return BROAD

    def _happens(self, percent: int) -> bool:
        return self.rng.below(100) < percent

    def choose(self, position: Position) -> Candidate:
        if position.outline:
            return super().choose(position)
        in_hand, hovers = position.in_hand, self.rules.hovers
        if self.plans_tray:
            liked = ranked(self._misjudged(self._noticed(position, in_hand, True)))
            planner = TrayPlanner(self.evaluator, self.patience_with_tray)
            return planner.best(self.lean(position), liked, self.tray_plans)
        tucks = hovers or self._happens(self.finds_tucks)
        in_play: InHand = {position.piece: position.spot}
        hand = in_hand if self._happens(self.thinks_of_hold) else in_play
        found = self._noticed(position, hand, tucks) or self._noticed(position, in_hand, True)
        meant = max(self._misjudged(found), key=by_value)
        if not hovers and self._happens(self.misdrops):
            return self._misdropped(position, meant)
        return meant

    def alternatives(self, position: Position) -> Sequence[Candidate]:
        in_play: InHand = {position.piece: position.spot}
        return ranked(self._misjudged(self._noticed(position, in_play, tucks=False)))

    def _misjudged(self, found: Sequence[Candidate]) -> Sequence[Candidate]:
        is_subtle = self.rules.hovers or self.rules.matches_colors
        error = self.error_elsewhere if is_subtle else self.error_in_rows
        sides, below = error + 1, self.rng.below
        for one in found:
            # One draw gives two numbers, and their difference is more often small than large.
            more, less = divmod(below(sides * sides), sides)
            one.value += more - less
        return found

    def _noticed(self, position: Position, in_hand: InHand, tucks: bool) -> Sequence[Candidate]:
        board, found = position.board, []
        if self.colors.applies:
            painted = PaintedBoard(self.rules, board, in_hand, position.instant)
            return self.colors.estimates(painted, PLAIN, _NOTICED)
        position, strategy = self.lean(position), self.evaluator.strategy(position)
        for piece, start in in_hand.items():
            by_state = landings(piece, board.solid, self.rules, start, position.instant)
            if not tucks:
                shadow, blocked = board.grid.at_or_under(board.solid), piece.form.blocked_corners
                by_state = [corners & ~blocked(shadow, n) for n, corners in enumerate(by_state)]
            found += self.evaluator.evaluate(position, strategy, piece, by_state)
        return found

    def _misdropped(self, position: Position, meant: Candidate) -> Candidate:
        """One column to either side, unless the piece cannot get there."""
        piece, grid = meant.piece, position.board.grid
        x = meant.corner % grid.stride + (1 if self.rng.below(2) else -1)
        start, solid = position.in_hand[piece], position.board.solid
        for state, corners in enumerate(
            landings(piece, solid, self.rules, start, position.instant)
        ):
            there = corners & grid.left_edge << x if x >= 0 else 0
            if there and piece.is_alike(state, meant.state):
                return Candidate(piece, state, there.bit_length() - 1, None, meant.value)
        return meant
