"""Drawing a clip, away from the window."""

from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.jobs.task import report
from game.render.clip import clip_gif


def make_clip(level: Level, recording: Recording, start: int, end: int) -> bytes:
    return clip_gif(level, recording, start, end, report)
