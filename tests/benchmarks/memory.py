"""An hour of game time, played by the bot with every frame drawn, then 200 changes of screen.

Memory is the resident set of the window's process, so it needs Linux. The bot thinks in that
process too. BLOCKFALL_MINUTES shortens the hour.
"""

import os
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from game.formats.documents import bundled_mode
from game.search.bot.registry import VERSUS_BOTS
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import frame, user_at_the_menu
from tests.support.bots import Seat

MINUTES = int(os.environ.get("BLOCKFALL_MINUTES", 60))
MODES = ("survival", "pairs", "sticky", "jewels", "girders", "landslide")
SCREENS = [f"play {one}" for one in ("modes", "puzzles", "custom", "scores")]
SCREENS += ["journey", "editor", "library", "settings", "help"]
CHANGES = 200
LONGEST_GAME = 5 * 3600


def mebibytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def bot_frames(user):

    for mode in cycle(MODES):
        screen = user.start(bundled_mode(mode))
        seat = Seat(screen.match, VERSUS_BOTS["hard"])
        try:
            while user.screen is screen and screen.match.ticks < LONGEST_GAME:
                yield frame(user, seat.tick)
        finally:
            screen.close()


def report() -> list[Row]:
    with user_at_the_menu() as user:
        texture, frames = user.window.renderer.texture, bot_frames(user)

        def after(minutes: int) -> float:
            for _ in islice(frames, minutes * 3600):
                pass
            return mebibytes()

        first, first_atlas = after(1), texture.size
        played = after(MINUTES - 1)
        frames.close()
        for name in islice(cycle(SCREENS), CHANGES // 2):
            doors = name.split()
            for act in (partial(user.click, *doors), partial(user.keys, *["Esc"] * len(doors))):
                frame(user, act)
                for _ in range(10):
                    frame(user)
            assert user.screen_name == "Menu"
        ends = {
            f"{MINUTES} minutes of bot play": played,
            f"that and {CHANGES} changes of screen": mebibytes(),
        }
        table = [
            Row(
                f"Memory after {work}",
                f"{size:.0f} MiB",
                f"{first:.0f} MiB after one minute",
                f"{size / first - 1:+.1%}",
                "within 10%",
                size <= 1.1 * first,
            )
            for work, size in ends.items()
        ]
        sizes = ("{} by {}".format(*size) for size in (texture.size, first_atlas))
        same = texture.size == first_atlas
        return [*table, Row("Texture atlas by then", *sizes, target="no growth", met=same)]
