"""The orders in which a fixed queue can be played, whatever becomes of the board."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cached_property
from math import gcd

from game.engine.pieces.placement import Piece
from game.engine.play.hand import Hand, Tray
from game.engine.play.play import Play

_MOST_COUNTED = 24


def pieces_left(play: Play) -> list[Piece]:
    """Those in hand come first."""
    queue = play.level.queue or ()
    in_hand = [*play.hand.spares, *filter(None, [play.piece])]
    return in_hand + play.hand.upcoming(len(queue) - play.hand.dealt)


def size_unit(pieces: Collection[Piece]) -> int:
    """A closed area that these pieces fill exactly is a multiple of this."""
    are_connected = all(piece.form.shape.is_connected for piece in pieces)
    return gcd(*(len(piece.colors) for piece in pieces)) if are_connected else 1


def locks_left(play: Play, last: int | None = None) -> int:
    """At most, in a level without stages. `last` is the number of the last piece to count."""
    hand = play.hand
    left = len(play.level.queue or ()) - hand.dealt + len(hand.spares) + bool(play.piece)
    return min([left, *(limit - play.tally.pieces for limit in (last, play.last_piece) if limit)])


def lines_of_play(play: Play, locks: int) -> int:
    """Roughly how many ways there are to make so many locks."""
    rules, grid, lines = play.rules, play.board.grid, 1
    pieces = pieces_left(play)
    for number, piece in enumerate(pieces[: min(locks, _MOST_COUNTED)]):
        form, choices = piece.form, min(len(pieces) - number, 1 + play.hand.most_spares)
        ways = {piece.parts(state): last + 1 for state, last in enumerate(form.last_columns)}
        moves = sum(max(0, columns) for columns in ways.values())
        lines *= max(1, choices * moves * (grid.height // 2 if rules.hovers else 1))
    return lines


class Turn:
    """A hand. Hands that hold the same pieces in other places are one turn."""

    def __init__(self, turns: "QueueOrders", piece: Piece, hand: Hand, left: int) -> None:
        self._turns, self.piece, self._hand, self.left = turns, piece, hand, left

    @property
    def in_reach(self) -> list[Piece]:
        """Those that can come into play. Only `left` of them can be played."""
        hand = self._hand
        ahead = self.left - 1 + hand.most_spares
        return [self.piece, *hand.spares, *hand.upcoming(max(0, ahead - len(hand.spares)))]

    def _each_in_play(self) -> Iterator[tuple[Piece, Hand]]:
        hand = self._hand.copy()
        yield self.piece, hand.copy()
        if not isinstance(hand, Tray):
            if piece := hand.hold(self.piece):
                yield piece, hand
            return
        for _ in hand.offers():
            if piece := hand.pick(lambda piece: True, counts=False):
                yield piece, hand.copy()

    @cached_property
    def choices(self) -> list[tuple[Piece, "Turn | None"]]:
        """Each piece that can be played now, and the turn after it."""
        found = []
        for piece, hand in self._each_in_play():
            following = hand.draw() if self.left > 1 else None
            after = self._turns.turn(following, hand, self.left - 1) if following else None
            found.append((piece, after))
        return list(dict.fromkeys(found))

    def can_play(self, pieces: Iterable[Piece]) -> bool:
        """Whether the next locks can be of just these pieces, in some order."""
        waiting: list[tuple[Turn | None, Counter[Piece]]] = [(self, Counter(pieces))]
        seen: set[Turn | None] = set()
        while waiting:
            turn, rest = waiting.pop()
            if not rest:
                return True
            if turn and turn not in seen:
                seen.add(turn)
                ways = (one for one in turn.choices if one[0] in rest)
                waiting += [(after, rest - Counter([piece])) for piece, after in ways]
        return False


class QueueOrders:
    def __init__(self, last: int | None = None) -> None:
        self._last = last
        self._known: dict[Hashable, Turn] = {}

    def of(self, play: Play) -> Turn:
        assert play.piece
        return self.turn(play.piece, play.hand, locks_left(play, self._last))

    def turn(self, piece: Piece, hand: Hand, left: int) -> Turn:
        in_hand = sorted(map(id, [piece, *hand.spares]))
        key = left, hand.dealt, bool(hand.offers()), *in_hand
        if key not in self._known:
            self._known[key] = Turn(self, piece, hand.copy(), left)
        return self._known[key]
