"""Frames of play at 1280 by 720, against a bare `SpriteList` of as many cells in the same window.

Both sides clear, draw, wait for OpenGL and swap. They take turns, one game at a time.

The well is three fifths full, and each row covers 1,500 frames or more. Own time is all but
OpenGL. Chains use the `groups` rule, key presses are real X events, and the bodies of the tower
start in mid-air. Under software OpenGL the game draws only what has changed. It draws every pixel
when the backdrop's specks drift or its colours change, about one frame in ten. Sand falls in
pieces of 64 grains on a well that is half full.

Eight players are shown from a recording of bots, so that only the games and the picture are timed,
and again with seven bots that think in the background meanwhile.
"""

import subprocess
from functools import partial
from itertools import count
from random import Random
from statistics import mean, median
from time import perf_counter, sleep
from unittest.mock import patch

from game.engine.inputs import Action
from game.formats.model.look import LookDoc
from game.render.scenery.backdrops import SCENERIES
from tests.benchmarks.crowd_frames import crowd_rows
from tests.benchmarks.rows import Row
from tests.benchmarks.scenes import (
    FRAME,
    crowded_level,
    frame,
    ms,
    percentile,
    sand_level,
    show,
    user_at_the_menu,
)
from tests.support.boards import level_doc

FRAMES = 1500
OWN_TIME = {(10, 20): 0.004, (40, 80): 0.008}
TOWER_BODIES = 200
KEY_PRESSES = 20
SAND_WELL, SAND_PIECES = (40, 80), 24


def bare_frames(window, board, cell: float, frames: int) -> list[float]:
    import arcade

    sprites, texture = arcade.SpriteList(), arcade.make_soft_square_texture(32, (200, 90, 90, 255))
    for x, y in board.grid.points(board.filled):
        sprites.append(arcade.Sprite(texture, cell / 32, 480 + x * cell, 30 + y * cell))
    times = []
    for _ in range(frames):
        start = perf_counter()
        window.clear()
        sprites.draw()
        show(window)
        times.append(perf_counter() - start)
    window.renderer.damage.forget()
    return times


def mid_game(user, game, random):
    """Ten keys and a hard drop each second."""
    for number in range(1, 200):
        key = "Space" if not number % 60 else random.choice(("Left", "Right", "Up"))
        yield frame(user, partial(user.keys, *[key] * (not number % 6)))


def mid_chain(user, game, random):
    yield frame(user, partial(user.keys, "Space"))
    while game.step:
        yield frame(user)


def play_rows(user, scene, size, note="", **rules) -> list[Row]:
    ours, bare, cells = [], [], []
    for seed in count():
        if len(ours) >= FRAMES:
            break

        level = crowded_level(*size, size[1] * 3 // 5, seed, **rules)
        screen = user.start(level)
        game = screen.match.games[0]
        while game.countdown:
            frame(user)
        boards, times = [], []
        for one in scene(user, game, Random(seed)):
            boards.append(game.board)
            times.append(one)
        typical = sorted(boards, key=lambda board: board.filled.bit_count())[len(boards) // 2]
        ours += times
        bare += bare_frames(user.window, typical, screen.scene.own_well.frame.cell, len(times))
        cells.append(typical.filled.bit_count())
        screen.close()
    work = f"{scene.__name__.replace('_', '-')}, {size[0]} by {size[1]}{note}"
    whole, own = median(t.whole for t in ours), percentile((t.own for t in ours), 0.99)
    return [
        Row(
            f"Median frame, {work}",
            ms(whole),
            f"{ms(median(bare))} for {median(cells):,.0f} sprites",
            f"{whole / median(bare):.2f} times",
            "at most 2 times",
            whole <= 2 * median(bare),
        ),
        Row(
            f"Mean frame, {work}",
            ms(usual := mean(t.whole for t in ours)),
            ms(mean(bare)),
            f"{usual / mean(bare):.2f} times",
            "at most 2 times",
            usual <= 2 * mean(bare),
        ),
        Row(
            f"Own Python time at the 99th percentile, {work}",
            ms(own),
            target=ms(OWN_TIME[size]),
            met=own <= OWN_TIME[size],
        ),
    ]


def sand_frames(user, pieces: int = SAND_PIECES):
    """The frames in which a piece locks, and those in which its sand runs."""
    locks, running = [], []
    for seed in range(0, pieces, 6):
        screen, random = user.start(sand_level(*SAND_WELL, seed)), Random(seed)
        game = screen.match.games[0]
        while game.countdown:
            frame(user)
        for _ in range(6):
            for action in [random.choice((Action.LEFT, Action.RIGHT))] * random.randrange(14):
                screen.tap(action)
            frame(user)
            locks.append(frame(user, partial(screen.tap, Action.DROP)))
            while game.step:
                running.append(frame(user))
        screen.close()
    return locks, running


def sand_rows(user) -> list[Row]:
    locks, running = sand_frames(user)
    work = f"sand on {SAND_WELL[0]} by {SAND_WELL[1]}"
    wholes = [t.whole for t in (*locks, *running)]
    return [
        Row(
            f"Frame at the 99th percentile, {work}",
            ms(slow := percentile(wholes, 0.99)),
            result=f"median {ms(median(wholes))}",
            target=ms(FRAME),
            met=slow <= FRAME,
        ),
        *(
            Row(
                f"Own Python time, worst frame {when}, {work}",
                ms(worst := max(t.own for t in times)),
                result=f"median {ms(median(t.own for t in times))}",
                target=ms(FRAME),
                met=worst <= FRAME,
            )
            for when, times in (("as it runs", running), ("of a lock", locks))
        ),
    ]


def key_row(user) -> Row:
    """Real key events from the X server. The well is read back after each frame."""
    import arcade

    window = user.window
    user.play(start_level=0)
    subprocess.run(["xdotool", "windowfocus", "--sync", str(window._window)], check=True)

    def well_after_a_frame() -> bytes:
        window.dispatch_events()
        window.on_update(FRAME)
        window.on_draw()
        return arcade.get_image(490, 0, 300, 720).tobytes()

    waits = []
    for number in range(KEY_PRESSES):
        before = well_after_a_frame()
        subprocess.run(["xdotool", "key", ("Left", "Right")[number % 2]], check=True)
        sleep(0.05)
        waits.append(next(n for n in range(1, 60) if well_after_a_frame() != before))
    user.screen.close()
    return Row(
        f"Key press to changed picture, worst of {KEY_PRESSES}",
        f"frame {max(waits)}",
        target="the next frame",
        met=max(waits) == 1,
    )


def tower_row(user) -> Row:
    """The bodies start in mid-air, so all are awake, in view and colliding."""

    level = level_doc("tetrominoes", "X" * 40, (40, 80), mode="tower", start_level=0)
    user.app.play(level)
    tower = (screen := user.screen).tower
    for number, piece in enumerate(tower.hand.upcoming(TOWER_BODIES)):
        row, column = divmod(number, 8)
        tower.world.let_go(piece, 0, 3 + column * 4.2 + row % 2, 1 + row * 2.1, 0)
    tower.y += 60
    times = [frame(user).whole for _ in range(240)]
    slow, bodies = percentile(times, 0.95), len(tower.world.blocks)
    screen.close()
    return Row(
        f"Frame while {TOWER_BODIES} tower bodies fall into a heap",
        f"median {ms(median(times))}, 95th percentile {ms(slow)}",
        result=f"{bodies} stay on",
        target=ms(FRAME),
        met=slow <= FRAME,
    )


def backdrop_row(user) -> Row:
    """The first frame of a game, in which its backdrop is made and smoothed."""
    firsts, usual = [], []
    for name in SCENERIES:
        screen = user.start(level_doc().changed(look=LookDoc(backdrop=name)))
        firsts.append(frame(user).whole)
        usual.append(frame(user).whole)
        screen.close()
    return Row(
        "First frame with a new backdrop", ms(median(firsts)), f"{ms(median(usual))} for the next"
    )


def every_pixel_drawn(window):
    """As in the frames in which the backdrop drifts or changes colour."""
    return patch.object(window.renderer, "_keeps_pixels", False)


def report() -> list[Row]:
    with user_at_the_menu() as user:
        table = []
        for size in OWN_TIME:
            table += play_rows(user, mid_game, size)
            table += play_rows(user, mid_chain, size, clear="groups", match=8 + size[0] // 2)
        with every_pixel_drawn(user.window):
            note = ", every pixel drawn"
            table += play_rows(user, mid_chain, (10, 20), note, clear="groups", match=13)[:1]
        table += crowd_rows(user)
        return [*table, *sand_rows(user), backdrop_row(user), key_row(user), tower_row(user)]
