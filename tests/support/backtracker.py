"""A puzzle player that shares only the engine with the measure of difficulty.

It finds its moves by pressing keys, and ranks the boards that they leave by the features of the
textbook one-piece players. It plays its favourite line first. Then it takes moves back, and always
goes on with the line whose moves ranked best. It counts the moves that it makes until one
wins. It knows no solution and no chances.
"""

from heapq import heappop, heappush
from itertools import count, pairwise, product
from math import log10
from random import Random
from statistics import correlation, fmean

from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, FLIP, HALF
from game.engine.play.play import Play
from game.engine.play.stages import play_of

_SIDEWAYS = [(Play.move, (-1, 0)), (Play.move, (1, 0))]
_TURNS = [(Play.turn, (way,)) for way in (CLOCKWISE, ANTICLOCKWISE, HALF, FLIP)]
_DOWN = [(Play.move, (0, -1))]
_HABITS = _SIDEWAYS + _TURNS, _DOWN + _SIDEWAYS, _DOWN + _SIDEWAYS + _TURNS
"""The keys that it tries, one set after the other: above the stack, a slide, and a late turn."""
_FOR_EACH_HABIT, _FOR_A_HOLD, _WHIM = 8, 5, 3


def _laid(play):
    """From overhead. With a choice of pieces, it fills a well from the bottom left."""
    form, grid = play.piece.form, play.board.grid
    empty = grid.well & ~play.solid
    wanted = empty & -empty if play.rules.tray and play.rules.never_clears else empty
    places = {}
    for state, x, y in product(range(len(form.poses)), range(grid.width), range(grid.height)):
        if form.fits(~empty, state, x, y) and form.cells(state, x, y) & wanted:
            places[play.piece.parts(state), x, y] = state, y * grid.stride + x
    return [(0, play.after_placing(*place)) for place in places.values()]


def _dropped(play):
    """The game after each way to lock the piece, with the number of the habit that leads there."""
    found, seen, locked = [play], {play.steering}, set()
    for habit, keys in enumerate(_HABITS):
        for here in found:
            trial = here.copy()
            for key, arguments in keys:
                if key(trial, *arguments):
                    if trial.steering not in seen:
                        seen.add(trial.steering)
                        found.append(trial)
                    trial = here.copy()
        for one in found:
            row, piece = one.landing_row(), one.piece
            colors = frozenset(piece.parts(one.state))
            specials = (one.state,) if any(piece.specials) else ()
            if (place := (colors, specials, one.x, row, row == one.y and one.spin)) not in locked:
                locked.add(place)
                (after := one.copy()).hard_drop()
                yield habit, after


def _hands(play):
    yield 0, play
    for _ in range(max(1, play.rules.tray - 1)):
        play = play.copy()
        if play.hold() and play.piece:
            yield 0 if play.rules.tray else _FOR_A_HOLD, play


def _changes(line):
    return sum(a != b for a, b in pairwise(line))


def _untidiness(play):
    board, grid = play.board, play.board.grid
    solid, filled = set(grid.points(board.solid)), set(grid.points(board.filled))
    top = grid.height if play.hovers else max((y + 1 for _, y in filled), default=0)
    rows = [[(x, y) in solid for x in range(grid.width)] for y in range(top)]
    columns = list(zip(*rows, strict=True))
    if play.rules.matches_colors:
        colors = {at: color for color, own in board.colors.items() for at in grid.points(own)}
        beside = ((at, (at[0] + dx, at[1] + 1 - dx)) for at in colors for dx in (0, 1))
        return 2 * len(filled) + top - 3 * sum(colors[a] == colors.get(b) for a, b in beside)
    across = sum(_changes([True, *row, True]) for row in rows)
    upwards = sum(_changes([True, *column, play.hovers]) for column in columns)
    if play.hovers:
        return across + upwards
    holes = sum(not one[y] and any(one[y:]) for one in columns for y in range(top))
    return across + upwards + 4 * holes + top + len(filled) / 2


class Backtracker:
    def __init__(self, level):
        self._start, self._known = play_of(level), {}

    def _moves(self, play):
        """How bad each looks, and the game after it."""
        if play not in self._known:
            self._known[play] = moves = []
            for bother, hand in _hands(play):
                for habit, after in (_laid if hand.hovers else _dropped)(hand.copy()):
                    looks = (-100 if after.end.won else 100) if after.end else _untidiness(after)
                    moves.append((looks + bother + _FOR_EACH_HABIT * habit, after))
        return self._known[play]

    def moves_until_a_win(self, seed, most):
        """With the length of that win. If it gives up, `most` and the longest line that it saw."""
        random, order, tried = Random(seed), count(), set()
        waiting, longest = [(1, 0, 0, self._start)], 1
        for made in range(most):
            if not waiting:
                break
            reluctance, depth, _, play = heappop(waiting)
            if play.end and play.end.won:
                return made, -depth
            board = play.board
            held = getattr(play.hand, "held", None)
            position = depth, frozenset(board.colors.items()), frozenset(board.pieces), held
            if position in tried:
                continue
            tried.add(position)
            longest = max(longest, 1 - depth)
            ranked = sorted(self._moves(play), key=lambda one: one[0] + random.gauss(0, _WHIM))
            for rank, (_, after) in enumerate(ranked, 1):
                if not after.end or after.end.won:
                    heappush(waiting, (reluctance * rank, depth - 1, next(order), after))
        return most, longest


def effort(level, most=1000, sittings=5):
    """The moves that it makes for each move of its win, as a mean logarithm over the sittings."""
    player = Backtracker(level)
    results = (player.moves_until_a_win(seed, most) for seed in range(sittings))
    return fmean(log10(made / needed) for made, needed in results)


def _ranks(values):
    ordered = sorted(values)
    return [ordered.index(one) + (ordered.count(one) - 1) / 2 for one in values]


def rank_correlation(ones, others):
    """Spearman's. Equal values share their ranks."""
    return correlation(_ranks(ones), _ranks(others))
