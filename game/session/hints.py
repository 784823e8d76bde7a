"""The hint for a puzzle's piece in hand: from the guide's solution, or off it by the prover."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from game.engine.board.grid import Point
from game.engine.inputs import Action, TimedInput
from game.engine.match import Match
from game.jobs.job import Job
from game.jobs.task import Task, in_worker
from game.search.movegen.instant_fall import falls_at_once
from game.search.movegen.line_inputs import Placement, inputs_for
from game.search.prover import ProofSearch, Verdict
from game.search.prover.solutions import following
from game.search.prover.successors import placements_in
from game.search.shared_work import SHARES
from game.session.guide import Guide
from game.session.ideas import SECONDS_FOR_A_HINT, TURN


class WayIn(NamedTuple):
    """The keys for a move, where its outline does not tell them."""

    before: Sequence[Action] = ()
    stop: Sequence[Point] = ()
    """The cells to which those lower the piece."""
    after: Sequence[Action] = ()


def _win_by(match: Match, player: int, rest: Sequence[Placement]) -> Verdict | None:
    """If those moves still win the real game."""
    if not (path := following(match.games[player].play.copy(), rest)):
        return None
    moves = placements_in(path[-1][1])
    recording = inputs_for(match, moves, watchable=True)
    return Verdict("solved", moves, recording) if recording else None


class Hint:
    def __init__(self, match: Match, player: int, guide: Guide | None = None) -> None:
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
        self.is_thinking = not match.over
        self._guide = guide
        """Until it has been asked."""
        self._check: Task[Verdict | None] | None = None
        self._proof: Job[ProofSearch] | None = None

    @property
    def inputs(self) -> Sequence[TimedInput]:
        """Those that win, from the position in which it was asked for."""
        recording = self.verdict and self.verdict.recording
        return recording.logs[self._player][self._inputs_before :] if recording else ()

    def poll(self) -> bool:
        """Gives whether the verdict has just come."""
        if not (self.is_thinking and (verdict := self._from_the_guide() or self._by_search())):
            return False
        self.cancel()
        self.verdict = verdict
        if verdict.moves and not self._match.games[self._player].play.hovers:
            self.way_in = self._way_to(verdict.moves[0])
        return True

    def _from_the_guide(self) -> Verdict | None:
        if self._guide and not self._guide.search.is_thinking:
            rest, self._guide = self._guide.bearings(self._match, self._player).rest, None
            self._check = (
                in_worker(partial(_win_by, self._match, self._player, rest)) if rest else None
            )
        if (check := self._check) and check.poll(TURN):
            self._check = None
            with suppress(OSError):  # The worker was killed, which leaves the prover.
                return check.result()
        return None

    def _by_search(self) -> Verdict | None:
        if self._check or (self._guide and self._guide.is_about_to_know):
            return None
        proof = self._proof = self._proof or Job(
            ProofSearch(self._match, SHARES), SECONDS_FOR_A_HINT
        )
        if not proof.poll() or proof.is_running:
            return None
        self._proof = None
        return proof.work.verdict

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
        for work in (self._check, self._proof):
            if work:
                work.cancel()
        self._check, self._proof, self.is_thinking = None, None, False
