"""The prover's hint for a puzzle's piece in hand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine.board.grid import Point
from game.engine.inputs import Action, TimedInput
from game.engine.match import Match
from game.jobs.job import Job
from game.search.movegen.instant_fall import falls_at_once
from game.search.movegen.line_inputs import Placement
from game.search.prover import ProofSearch, Verdict
from game.search.shared_work import SHARES

SECONDS_FOR_A_HINT = 15


class WayIn(NamedTuple):
    """The keys for a move, where its outline does not tell them."""

    before: Sequence[Action] = ()
    stop: Sequence[Point] = ()
    """The cells to which those lower the piece."""
    after: Sequence[Action] = ()


class Hint:
    def __init__(self, match: Match, player: int) -> None:
        """During a countdown or a chain, it is for the piece that is coming."""
        self.pieces = match.games[player].play.tally.pieces
        """It is out of date once more are placed."""
        self.verdict: Verdict | None = None
        self._player, self._inputs_before = player, len(match.logs[player])
        match = match.copy()
        while not (match.games[player].in_control or match.over):
            match.tick()
        self._match, game = match, match.games[player]
        self._is_instant = falls_at_once(game.play.rules, game.speed_level)
        self.way_in = WayIn()
        self._proof = None if match.over else Job(ProofSearch(match, SHARES), SECONDS_FOR_A_HINT)

    @property
    def is_thinking(self) -> bool:
        return self._proof is not None

    @property
    def inputs(self) -> Sequence[TimedInput]:
        """Those that win, from the position in which it was asked for."""
        recording = self.verdict and self.verdict.recording
        return recording.logs[self._player][self._inputs_before :] if recording else ()

    def poll(self) -> bool:
        """Gives whether the verdict has just come."""
        if not (self._proof and self._proof.poll()) or self._proof.is_running:
            return False
        self.verdict, self._proof = self._proof.work.verdict, None
        if self.verdict.moves and not self._match.games[self._player].play.hovers:
            self.way_in = self._way_to(self.verdict.moves[0])
        return True

    def _way_to(self, move: Placement) -> WayIn:
        presses = list(self._presses_for_one_piece())
        while presses and presses[-1][0] is Action.DOWN:
            presses.pop()
        actions = [action for action, _ in presses]
        if self._is_instant:
            return WayIn(after=actions if len(set(actions)) > 1 else ())
        for at in range(1, len(actions)):
            if actions[at - 1] is Action.DOWN and actions[at] is not Action.DOWN:
                return WayIn(actions[:at], presses[at][1], actions[at:])
        board = self._match.games[self._player].play.board  # The piece may be low already.
        is_covered = board.grid.at_or_over(board.grid.mask(move.cells)) & board.solid
        return WayIn(after=actions if move.spin or is_covered else ())

    def _presses_for_one_piece(self) -> Iterator[tuple[Action, list[Point]]]:
        """Each with the piece's cells before it. Under some rules no key locks a piece, so only
        playing them shows where they end."""
        match = self._match.copy()
        game = match.games[self._player]
        pieces = game.play.tally.pieces
        for tick, (action, pressed) in self.inputs:
            while match.ticks < tick and not match.over:
                match.tick()
            if game.play.tally.pieces > pieces or (pressed and action is Action.DROP):
                return
            if pressed and action is not Action.HOLD and (piece := game.play.piece):
                yield action, piece.form.grid.points(piece.form.cells(*game.play.spot))
            match.apply(self._player, action, pressed)

    def follow_hold(self) -> bool:
        """Gives whether it asked for this hold, and so still applies."""
        if not (self.verdict and (moves := self.verdict.moves) and moves[0].hold):
            return False
        self.verdict = self.verdict._replace(moves=[moves[0]._replace(hold=0)])
        return True

    def cancel(self) -> None:
        if self._proof:
            self._proof.cancel()
