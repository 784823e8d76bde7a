"""Frames of a race of eight endless towers at 1280 by 720, against those of one tower alone.

Expert bots build them, and the frames are those after 20 seconds. A guest follows reports. A host
with bots also runs the bots, the physics of all eight towers, and its referee's reported towers.
"""

from statistics import median

from game.formats.codecs.cue_text import write_cues
from game.formats.documents import bundled_mode
from game.physics.tower_pilot import TowerPilot
from game.search.bot.registry import BOTS
from game.ui.screens.play.replay_screen import ReplayScreen
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import FRAME, frame, ms, percentile, user_at_the_menu
from tests.support.tower_races import Race

PLAYERS, BEFORE, FRAMES = 8, 1200, 900


def race_of_bots(ticks: int):
    """The race after so many ticks, and what plays another."""
    race = Race(bundled_mode("endless-tower"), PLAYERS)
    pilots = [TowerPilot(race.level, BOTS["expert"], 0) for _ in race.players]
    for player, pilot in enumerate(pilots):
        pilot.sit(race.built, player)

    def tick():
        for pilot in pilots:
            pilot.tick()
        race.tick()

    for _ in range(ticks):
        tick()
    return race, tick


def frames_of(user, replay, act=lambda: None) -> list[float]:
    user.app.push(screen := ReplayScreen(user.app, replay))
    screen.playback.seek(BEFORE)
    screen.seek(BEFORE)
    times = [frame(user, act).whole for _ in range(FRAMES)]
    screen.close()
    return times


def row_of(work: str, times: list[float], alone: float) -> Row:
    middle, slow = median(times), percentile(times, 0.95)
    ours = f"median {ms(middle)}, 95th percentile {ms(slow)}"
    return Row(work, ours, ms(alone), f"{middle / alone:.1f} times", ms(FRAME), slow <= FRAME)


def report() -> list[Row]:
    race, _ = race_of_bots(BEFORE + FRAMES)
    replay = race.replay()
    with user_at_the_menu() as user:
        alone = median(frames_of(user, replay.changed(players=replay.players[:1])))
        guest, host = frames_of(user, replay), frames_of(user, replay, race_of_bots(BEFORE)[1])
    most = max(len(write_cues(cues)) for cues in race.built.cues) / (FRAME * (BEFORE + FRAMES))
    return [
        row_of(f"Frame with {PLAYERS} towers, as a guest", guest, alone),
        row_of(f"Frame with {PLAYERS} towers, as a host with bots", host, alone),
        Row("Reports of the busiest tower", f"{most:.0f} bytes a second"),
    ]
