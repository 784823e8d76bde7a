"""Wins the game on the screen with the window's own keys."""

from game.engine.inputs import Action
from game.search.bot.interface import Position
from game.search.bot.registry import BOTS
from game.search.prover import prove

_KEYS = {"left": "Left", "right": "Right", "down": "Down", "up": "Up", "drop": "Space"}
_KEYS |= {"cw": "X", "ccw": "Z", "half": "A", "hold": "C", "flip": "F"}


def _wait_for_piece(user, game):
    while not (game.in_control or game.end):
        user.wait(1 / 60)


def _see_the_result(user):
    headline = "Solved" if user.screen.doc.is_puzzle else "You win"
    user.wait(4)
    assert user.sees(headline)


def win_by_proof(user):
    game = user.screen.match.games[0]
    for _, (action, pressed) in prove(user.screen.level, lambda: True).recording.logs[0]:
        if pressed:
            _wait_for_piece(user, game)
            user.keys(_KEYS[action])
    _see_the_result(user)


def win_like_the_bot(user, most_pieces=300):
    game, bot = user.screen.match.games[0], BOTS["quick"].new_bot(user.screen.level)
    for _ in range(most_pieces):
        _wait_for_piece(user, game)
        if not game.end:
            actions = [*bot.plan(Position.of(game.play)).actions, Action.DROP]
            user.keys(*(_KEYS[action] for action in actions))
    _see_the_result(user)
