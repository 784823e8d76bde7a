"""Fast real key presses through clears, pauses and restarts, and what they should have done.

Two bars fill a row, but only if every move and turn acts exactly once.
"""

import json
from random import Random
from typing import NamedTuple

from game.engine.play.play import Play
from game.engine.playback import Playback
from game.formats.building import to_level
from game.formats.documents import read_data
from game.formats.sources import read_file
from tests.support.desktop import wait_for

LEVEL = {
    "name": "Bars",
    "shapes": {"shapes": [{"rows": ["#####"]}] * 3},
    "seed": 1,
    "rules": {"gravity": "row", "rows_per_level": 0},
}
KEYS = {"left": "Left", "right": "Right", "cw": "x", "ccw": "z", "hold": "c", "drop": "space"}
_KEY_MS = 20
# A hard drop never waits, so the typist does. There is room in these for a busy machine.
_AFTER_CLEAR, _AFTER_COUNTDOWN = 0.6, 2.0


class Outcome(NamedTuple):
    presses: list[str]
    rows: int
    cells: int
    held: str | None


def _outcome(presses, play):
    return Outcome(
        presses,
        play.tally.rows,
        play.board.filled,
        play.hand.held and play.hand.held.form.shape.name,
    )


def _steering(random, columns):
    pairs = [("left", "right"), ("right", "left"), ("cw", "ccw"), ("ccw", "cw")]
    wiggles = [action for _ in range(random.randint(2, 5)) for action in random.choice(pairs)]
    return ["hold"] * random.randint(0, 1) + wiggles + ["left"] * -columns + ["right"] * columns


def _game(random, rows):
    """The steps for xdotool, their seconds, and the outcome by the rules without time."""
    play, presses = Play(to_level(read_data(LEVEL).document)), []
    steps, seconds, wait = [], 0.0, _AFTER_COUNTDOWN
    moves = {"left": -1, "right": 1}
    pauses_at = random.randrange(1, 2 * rows)
    for piece, columns in enumerate([-2, 3] * rows):
        if piece == pauses_at:
            steps, wait = [*steps, "key", "Escape", "Escape"], wait + _AFTER_COUNTDOWN
        actions = _steering(random, columns)
        for action in actions:
            if action == "hold":
                play.hold()
            elif action in moves:
                play.move(moves[action])
        play.hard_drop()
        typing = len(actions) * _KEY_MS / 1000
        steps += ["key", "--delay", _KEY_MS, *map(KEYS.get, actions)]
        steps += ["sleep", max(0, wait - typing), "key", "space"]
        presses += [*actions, "drop"]
        seconds, wait = seconds + max(wait, typing), _AFTER_CLEAR * (piece % 2)
    return [*steps, "key", "r"], seconds, _outcome(presses, play)


def _played(path):
    replay = read_file(path).document
    recording = replay.recording()
    presses = [str(one.action) for _, one in recording.logs[0] if one.pressed]
    return _outcome(presses, Playback(to_level(replay.level), recording).run().games[0].play)


def type_fast(launch, folder, home, seconds, rows_a_game):
    """Gives each game's outcome as it should be, and as its replay has it."""
    (folder / "bars.json").write_text(json.dumps(LEVEL))
    random, steps, wanted = Random(1), ["key", "r"], []
    while seconds > 0:
        more, length, outcome = _game(random, rows_a_game)
        steps, seconds, wanted = steps + more, seconds - length, [*wanted, outcome]
    with launch("play", "bars.json") as program:
        program.xdotool(*steps)
        wait_for(lambda: len(list(home.glob("replays/*.json"))) == len(wanted), "the replays")
    return wanted, [_played(path) for path in sorted(home.glob("replays/*.json"))]
