"""Puyo's moves, such as `3N` or `34`, made with the keys of our engine."""

from game.engine.board.palette import MATCH_COLORS
from game.engine.play.play import Play
from tests.support.plain_search import locks

LETTERS = dict(zip(MATCH_COLORS, "RGBYP", strict=False))


def _names(parts, pair, stride):
    """The moves that describe a lock. A pair of one colour has two."""
    low, high = sorted(
        (at, LETTERS[color])
        for color, cells in parts
        for at in range(cells.bit_length())
        if cells >> at & 1
    )
    for (pivot, letter), (partner, _) in ((low, high), (high, low)):
        if letter == pair[0]:
            side = {stride: "N", -stride: "S"}.get(partner - pivot) or partner % stride + 1
            yield f"{pivot % stride + 1}{side}"


def moves_from(play, pair):
    """The game after each move that can be made, by the move's name."""
    stride = play.board.grid.stride
    return {
        name: after for after, (_, parts, _) in locks(play) for name in _names(parts, pair, stride)
    }


def played(level, pairs, moves):
    """The game before the first move, and after each. Its longest chain is that move's."""
    games = [Play(level)]
    for pair, move in zip(pairs, moves, strict=False):
        games[-1].tally = games[-1].tally._replace(longest_chain=0)
        games.append(moves_from(games[-1], pair)[move])
    return games


def puyo_rows(board):
    def letter(cell):
        if cell & board.inert:
            return "H" if cell & board.tough else "X"
        return next((LETTERS[c] for c, cells in board.colors.items() if cell & cells), ".")

    grid = board.grid
    rows = range(grid.top(board.filled))
    return ["".join(letter(grid.bit(x, y)) for x in range(grid.width)) for y in reversed(rows)]
