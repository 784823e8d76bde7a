"""Random play in the baseline engines. It runs in their venv, where the game is not installed.

The first line of input is the moves, as JSON. Each later line names an engine and a number of
pieces, and is answered with the CPU seconds that they took.
"""

import json
import random
import sys
from time import process_time

import tetris
from botris.engine import Move, TetrisGame


def play_botris(moves):
    random.seed(0)
    game = TetrisGame()
    # Its quickest entrance: `execute_commands` would add the lookup of each name.
    execute = game.execute_move
    turn, left, right, drop = Move.rotate_cw, Move.move_left, Move.move_right, Move.hard_drop
    for turns, steps, side in moves:
        for _ in range(turns):
            execute(turn)
        for _ in range(steps):
            execute(left if side < 0 else right)
        execute(drop)
        if game.dead:
            game.reset()


def play_tetris(moves):
    game = tetris.BaseGame(seed=0)
    for turns, steps, side in moves:
        for _ in range(turns):
            game.rotate()
        for _ in range(steps):
            game.drag(side)
        game.hard_drop()
        if game.lost:
            game.reset()


def main():
    moves = json.loads(input())
    for line in sys.stdin:
        name, pieces = line.split()
        play = {"botris-interface": play_botris, "tetris": play_tetris}[name]
        start = process_time()
        play(moves[: int(pieces)])
        print(process_time() - start, flush=True)


if __name__ == "__main__":
    main()
