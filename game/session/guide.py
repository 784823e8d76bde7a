"""The one solution that a puzzle's hints speak of, and where the player stands on it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.match import Match
from game.engine.playback import Recording
from game.formats.model.level import LevelDoc
from game.search.ideas import Idea
from game.search.movegen.line_inputs import Placement
from game.search.prover.solutions import differing, moves_in
from game.session.ideas import IdeaSearch


class Bearings(NamedTuple):
    rest: Sequence[Placement] = ()
    """The moves of the solution that are still to be made. Off it, there are none."""
    last_on_course: int | None = None
    """The pieces that were placed when the player last was on it, before the present move."""
    idea: Idea | None = None
    """What is left of it: here, or else where the player left the solution."""
    moves_before_idea: int | None = None
    """Only where the order is fixed."""


def bearings_of(played: Sequence[Placement], moves: Sequence[Placement], idea: Idea) -> Bearings:
    """The solution's moves may have been made in another order. That may not win, so only its
    own order is a place to go back to."""
    pairs = enumerate(zip(played, moves, strict=False))
    strayed = (at for at, (own, meant) in pairs if differing([own], [meant])[0])
    in_order = next(strayed, min(len(played), len(moves)))
    is_on = not any(differing(played, moves))
    is_left = differing(moves, played if is_on else played[:in_order])
    left = [at for at, one in enumerate(is_left) if one]
    rest_of_idea = idea.after(set(range(len(moves))) - set(left))
    before = None
    if is_on and rest_of_idea and rest_of_idea.occasions and idea.needs_an_order:
        before = left.index(rest_of_idea.occasions[0].moves[0])
    back_to = max(0, min(in_order, len(played) - 1))
    return Bearings([moves[at] for at in left if is_on], back_to, rest_of_idea, before)


class Guide:
    def __init__(self, doc: LevelDoc, seed: int) -> None:
        self.search = IdeaSearch.for_a_hint(doc, seed)
        self._is_stored = bool(doc.solution)
        self._known: tuple[Match, int, Bearings] | None = None

    @property
    def is_about_to_know(self) -> bool:
        """Reading a stored solution takes a moment, but finding one may take long."""
        return self._is_stored and self.search.is_thinking

    @property
    def moves(self) -> Sequence[Placement]:
        return self.search.found.moves if self.search.found else ()

    def bearings(self, match: Match, player: int) -> Bearings:
        if not (found := self.search.found):
            return Bearings()
        pieces = match.games[player].play.tally.pieces
        if not self._known or self._known[0] is not match or self._known[1] != pieces:
            played = moves_in(match.level, Recording.of(match))
            self._known = match, pieces, bearings_of(played, found.moves, found.idea)
        return self._known[2]
