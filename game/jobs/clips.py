"""Drawing a clip, away from the window."""

from multiprocessing.connection import Connection

from game.engine.level import Level
from game.engine.playback import Recording
from game.render.clip import clip_gif


def make_clip(line: Connection, level: Level, recording: Recording, start: int, end: int) -> None:
    """Sends the share done as it goes, then the GIF."""
    line.send(clip_gif(level, recording, start, end, line.send))
