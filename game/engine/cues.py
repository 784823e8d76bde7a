"""What a log holds beside keys. The cues of a tick act before its keys."""

from typing import NamedTuple

MOST_PLAYERS = 8
"""In a replay and in a room."""

AIM, TAKE, WAIT, RESUME, STOP, QUIT = "aim", "take", "wait", "resume", "stop", "quit"

DRAW, HOLD, PICK, STEER, LAND, MISS = "draw", "hold", "pick", "steer", "land", "miss"
MOVE, GONE, HEIGHT, BEST, STEADY, REST = "move", "gone", "height", "best", "steady", "rest"
REPORT_EVERY = 6
"""Ticks between the reports of a tower's picture."""
PER_CELL, PER_RADIAN, TENTHS = 100, 1000, 10
"""The units of a report's places, angles and heights."""
MOST_BLOCKS = 2000
"""More pieces than the longest round has time for."""
_WIDEST, _HIGHEST, _DEEPEST = 200, 40_000, 40
_BLOCK, _STATE, _SLOT = range(MOST_BLOCKS), range(300), range(100)
_X = range(-_WIDEST * PER_CELL, _WIDEST * PER_CELL + 1)
_Y = range(-_DEEPEST * PER_CELL, _HIGHEST * PER_CELL + 1)
_HEIGHT = range(_HIGHEST * TENTHS + 1)
REPORTS: dict[str, tuple[range, ...]] = {
    DRAW: (),
    HOLD: (),
    PICK: (_SLOT,),
    STEER: (_STATE, _X, _Y),
    LAND: (_STATE, _X, _Y),
    MISS: (),
    MOVE: (_BLOCK, _X, _Y, range(-3142, 3143)),
    GONE: (_BLOCK,),
    HEIGHT: (_HEIGHT, _HEIGHT),
    BEST: (_HEIGHT, range(_HIGHEST + 1)),
    STEADY: (range(REPORT_EVERY + 1),),
    REST: (),
}
"""The cues that tell of a tower in an online match, and what each of their numbers may be."""

CUE_NUMBERS = {AIM: 1, TAKE: 1, WAIT: 0, RESUME: 0, STOP: 0, QUIT: 0}
CUE_NUMBERS |= {word: len(spans) for word, spans in REPORTS.items()}
"""How many numbers follow each word. That of `aim` and `take` is another player's."""


class Cue(NamedTuple):
    word: str
    numbers: tuple[int, ...] = ()


TimedCue = tuple[int, Cue]
"""The number of ticks that had passed, and the cue."""
