"""What the bot is asked, and what it answers."""

from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.pieces.placement import Piece, Spot
from game.engine.play.play import Play
from game.engine.rules.tally import Tally
from game.search.movegen.routes import Leg

_MOST_COMING = 3

InHand = list[tuple[Piece, Spot | None]]
"""Each piece that can be played, and where it is if it is in play."""


class Position(NamedTuple):
    """What a player can see."""

    board: Board
    at_rest: bool
    piece: Piece
    spot: Spot
    spares: tuple[Piece, ...]
    """What one press of hold would bring in, then two, and so on."""
    following: Piece | None
    tally: Tally
    garbage: int = 0
    """The opponent's, which is on its way."""
    stage: int = 0
    outline: int = 0
    """Where the stage says that the piece should go."""
    coming: tuple[Piece, ...] = ()
    """The first few in view that are not in hand."""

    @classmethod
    def of(cls, play: Play, garbage: int = 0, most_coming: int = _MOST_COMING) -> "Position":
        assert play.piece
        rules, hand = play.rules, play.hand
        sees_next = rules.previews or (play.level.queue and not rules.hide_queue)
        following = hand.ahead() if sees_next else None
        sees_spare = sees_next or hand.spares or (play.hovers and not play.has_room(play.piece))
        spares = (*play.offers(),) if sees_spare else ()
        shown = 0 if rules.tray else min(rules.previews, most_coming)
        # While nothing is held, the spare is the first of them.
        coming = hand.upcoming(shown)[bool(spares and not hand.held) :]
        return cls(
            play.board,
            play.at_rest,
            play.piece,
            play.spot,
            spares,
            spares[0] if spares and rules.tray else following,
            play.tally,
            garbage,
            play.stage_number,
            play.outline,
            tuple(coming),
        )

    @property
    def in_hand(self) -> InHand:
        others = (spare for spare in dict.fromkeys(self.spares) if spare is not self.piece)
        return [(self.piece, self.spot), *[(spare, None) for spare in others]]


class Plan(NamedTuple):
    hold: int
    """Presses of that key."""
    start: Spot
    """Where the piece is once any hold is done."""
    legs: list[Leg]
    target: Spot
