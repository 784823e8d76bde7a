"""Frames of a match of eight players, for the `frames` benchmark."""

from statistics import mean, median
from time import perf_counter, sleep

from game.formats.documents import bundled_mode
from game.search.bot.registry import VERSUS_BOTS
from game.session.options import DEFAULT_OPTIONS
from game.storage.opponents import opponents_key
from game.ui.screens.play.replay_screen import ReplayScreen
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import FRAME, frame, ms, percentile
from tests.support.crowds import online_replay

PLAYERS, FRAMES, LIVE_FRAMES = 8, 1500, 600
MODES = "versus", "geode-duel", "sprint"
SKILLS = [VERSUS_BOTS["novice"]._replace(pace=3 + n % 4, slips=25) for n in range(PLAYERS)]
"""About two pieces a second, each in its own way."""


def row_of(work: str, times) -> Row:
    wholes = [one.whole for one in times]
    slow, own = percentile(wholes, 0.95), median(one.own for one in times)
    return Row(
        f"Frame with {PLAYERS} players, {work}",
        f"mean {ms(mean(wholes))}, 95th percentile {ms(slow)}",
        result=f"median own time {ms(own)}",
        target=ms(FRAME),
        met=slow <= FRAME,
    )


def recorded_frames(user, mode: str):
    replay = online_replay(bundled_mode(mode), SKILLS, FRAMES)
    user.app.push(screen := ReplayScreen(user.app, replay))
    times = [frame(user) for _ in range(screen.playback.length)]
    screen.close()
    return times


def live_frames(user, bot: str):
    """In real time, so that the bots have what they would have in a game."""
    options = DEFAULT_OPTIONS.against(opponents_key([bot] * (PLAYERS - 1)))
    screen, times = user.start(bundled_mode("duel"), options), []
    while len(times) < LIVE_FRAMES and user.screen is screen:
        due, one = perf_counter() + FRAME, frame(user)
        times += [one] * (not screen.session.game.countdown)
        sleep(max(0, due - perf_counter()))
    screen.close()
    return times


def crowd_rows(user) -> list[Row]:
    return [
        *(row_of(bundled_mode(mode).name, recorded_frames(user, mode)) for mode in MODES),
        *(row_of(f"7 of them {bot} bots", live_frames(user, bot)) for bot in ("medium", "master")),
    ]
