"""Playing a session with no window."""

import json

from game.engine.inputs import Action, taps
from game.replays.review import TO_THE_END, Review
from game.session.options import DEFAULT_OPTIONS
from game.session.session import Session
from game.storage.folder import Library
from game.storage.unfinished import UnfinishedGame, UnfinishedGames
from tests.support.boards import level_doc

BARS = {"shapes": ["####"], "size": (4, 6), "start_level": 0, "clear_delay": 0}
ENDLESS = level_doc(**BARS, name="Bars")


def library_at(home):
    """As another start of the game finds it."""
    return Library(home, lambda text: None)


def wait(session, ticks):
    for _ in range(ticks):
        session.tick()


def press(session, *actions, player=None):
    """Once any countdown is over."""
    while session.standby.ticks or session.game.countdown:
        session.tick()
    for one in taps(*actions):
        session.apply(session.own if player is None else player, *one)


def drop(session, count=1, player=None, ticks=6):
    for _ in range(count):
        press(session, Action.DROP, player=player)
        wait(session, ticks)


def lose(session, player=None):
    """Towers are lost over the edge, and wells by filling up."""
    while not session.result:
        press(session, *[Action.LEFT] * 9, player=player)
        drop(session, player=player, ticks=40)


def resumed(home):
    library = library_at(home)
    waiting = UnfinishedGame.at(UnfinishedGames(library).paths()[0])
    start = Review(waiting.replay, until=TO_THE_END).work()
    options = DEFAULT_OPTIONS.resuming(waiting).starting_from(start)
    return Session(library, waiting.replay.level, options)


def pieces_in_records(home):
    return [one.pieces for one in library_at(home).records.everything()]


def pieces_waiting(home):
    return [json.loads(p.read_bytes())["result"]["pieces"] for p in home.glob("unfinished/*.json")]
