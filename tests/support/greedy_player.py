"""A greedy player with a little noise. It presses keys in the engine and scores a board by textbook
features, so it shares no code with the bots or the simulated players that the generator asks."""

from itertools import pairwise
from random import Random

from game.engine.play.play import Play
from tests.support.plain_search import successors

NOISE = 0.3
"""A hole costs about one."""


def worth(play):
    if play.end:
        return 1000 if play.end.won else -1000
    board = play.board
    cells = set(board.grid.points(board.filled))
    columns = range(board.grid.width)
    heights = [max((y + 1 for x, y in cells if x == column), default=0) for column in columns]
    if play.rules.matches_colors:
        groups = [set(board.grid.points(mask)) for mask in board.colors.values()]
        pairs = sum(((x + 1, y) in own) + ((x, y + 1) in own) for own in groups for x, y in own)
        return 2 * pairs - 2 * len(cells) - 0.2 * max(heights)
    bumps = sum(abs(left - right) for left, right in pairwise(heights))
    holes = sum(heights) - len(cells)
    return 0.76 * play.tally.rows - 0.51 * sum(heights) - 0.36 * holes - 0.18 * bumps


def share_won(level, tries=24):
    rng, known, wins = Random(1), {}, 0
    start = Play(level)
    for _ in range(tries):
        play = start
        while not play.end:
            if play not in known:
                known[play] = [(worth(after), after) for after in successors(play)]
            play = max(known[play], key=lambda option: option[0] + rng.gauss(0, NOISE))[1]
        wins += play.end.won
    return wins / tries
