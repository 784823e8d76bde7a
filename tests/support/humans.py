"""Recorded games with a person's uneven timing and needless keys."""

from random import Random

from game.engine.inputs import Action, Handling
from game.engine.match import Match
from game.formats.building import to_level
from game.formats.documents import read_json, write_json
from game.formats.model.replay import ReplayDoc
from game.replays.review import Review
from game.search.bot.interface import Position
from game.search.bot.registry import BOTS

_SECOND_THOUGHTS = (
    [Action.LEFT, Action.RIGHT],
    [Action.RIGHT, Action.LEFT],
    [Action.CLOCKWISE, Action.ANTICLOCKWISE],
)


def played_by_hand(doc, seed=1, slowness=10, fumbles=0.5, most_pieces=400):
    """`slowness` is the longest wait between keys, in ticks. `fumbles` are for each piece."""
    random, level = Random(seed), to_level(doc)
    match = Match(level, seed, [Handling(10, 2, 20)], countdown=90)
    game, bot = match.games[0], BOTS["quick"].new_bot(level)

    def wait(least, most):
        for _ in range(random.randint(least, most)):
            match.tick()

    while not match.over and game.play.tally.pieces < most_pieces:
        while not (game.in_control or game.end):
            match.tick()
        if game.end:
            break
        doubts = random.choices(_SECOND_THOUGHTS, k=int(fumbles + random.random()))
        plan = bot.plan(Position.of(game.play)).actions
        for action in [*(one for pair in doubts for one in pair), *plan, Action.DROP]:
            wait(1, slowness)
            match.apply(0, action, True)
            wait(2, 7)
            match.apply(0, action, False)
    return read_json(write_json(ReplayDoc.of(match, doc))).document


def recorded(doc, inputs, **fields):
    """A replay of inputs written as in a file, with the result that they give."""
    blank = {"pieces": 0, "rows": 0, "score": 0, "end": "stopped"}
    players = [{"inputs": inputs}]
    replay = ReplayDoc(
        result=blank, seed=1, rules_version=2, players=players, level=doc, name=doc.name, **fields
    )
    return read_json(write_json(replay.changed(result=Review(replay).work().result))).document
