"""The prover's hint for a puzzle's piece in hand."""

from collections.abc import Iterator, Sequence

from game.engine.inputs import Action, TimedInput
from game.engine.match import Match
from game.jobs.job import Job
from game.search.movegen.instant_fall import falls_at_once
from game.search.prover import ProofSearch, Verdict
from game.search.shared_work import SHARES
from game.text.move_hints import move_hint

_SECONDS = 15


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
        self.way_in = ""
        """The keys, where the outline does not tell them."""
        self._proof = None if match.over else Job(ProofSearch(match, SHARES), _SECONDS)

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
        if not self._match.games[self._player].play.hovers:
            self.way_in = move_hint(self._actions_for_one_piece(), self._is_instant)
        return True

    def _actions_for_one_piece(self) -> Iterator[Action]:
        """Under some rules no key locks a piece, so only playing them shows where they end."""
        match = self._match.copy()
        game = match.games[self._player]
        pieces = game.play.tally.pieces
        for tick, (action, pressed) in self.inputs:
            while match.ticks < tick and not match.over:
                match.tick()
            if game.play.tally.pieces > pieces or (pressed and action is Action.DROP):
                return
            match.apply(self._player, action, pressed)
            if pressed:
                yield action

    def follow_hold(self) -> bool:
        """Gives whether it asked for this hold, and so still applies."""
        if not (self.verdict and (moves := self.verdict.moves) and moves[0].hold):
            return False
        self.verdict = self.verdict._replace(moves=[moves[0]._replace(hold=0)])
        return True

    def cancel(self) -> None:
        if self._proof:
            self._proof.cancel()
