"""Bots that do not try. A level that they can play asks nothing of a person."""

from game.engine.board.grid import indices
from game.search.bot.interface import Bot, Candidate, Position
from game.search.movegen.placements import landings


class UnsteeredBot(Bot):
    """It drops each piece where it is. A piece that hovers may not fit there."""

    def choose(self, position: Position) -> Candidate:
        piece, (state, x, y), board = position.piece, position.spot, position.board
        row = piece.form.landing_row(board.solid, state, x, y)
        return Candidate(piece, state, row * board.grid.stride + x, spin=None, value=0)


class RandomBot(Bot):
    """It takes any placement of the piece in play, or else of the first spare that has one."""

    def choose(self, position: Position) -> Candidate:
        for piece, start in position.in_hand.items():
            by_state = landings(piece, position.board.solid, self.rules, start, position.instant)
            if places := [(n, at) for n, one in enumerate(by_state) for at in indices(one)]:
                return Candidate(piece, *places[self.rng.below(len(places))], spin=None, value=0)
        raise ValueError("no piece in hand has a place")  # not shown
