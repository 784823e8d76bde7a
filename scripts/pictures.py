"""Makes the pictures in docs/pictures from the real window: `python -m scripts.pictures`."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from unittest.mock import patch

from PIL import Image

from editor.model.edit_session import SpecialsView
from game.engine.match import Match
from game.engine.rules.steps import Clear
from game.formats.documents import bundled_mode, levels_in, read_data
from game.formats.model import bundled
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.sources import read_bundled, write_code
from game.render.card import card_png
from game.search.bot.registry import VERSUS_BOTS
from game.storage.opponents import record_key
from tests.support.boards import SAMPLE
from tests.support.bots import Seat
from tests.support.desktop import own_window, wait_for
from tests.support.first_mode import build_rubble
from tests.support.humans import played_by_hand
from tests.support.records import solve

if TYPE_CHECKING:
    from tests.support.user import User
    from tests.support.window_party import WindowParty

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SEED = 7
TOUR_SIZE = (800, 450)
TOUR_TICKS_A_FRAME = 4
TOUR_SHAPES = (
    [(4, 4), (4, 5), (4, 6), (5, 6), (6, 6)],
    [(4, 5), (4, 6), (5, 6), (6, 6), (6, 5)],
    [(5, 5), (6, 5)],
    [(5, 5), (5, 6), (6, 6)],
)


def grab(user: "User") -> Image.Image:
    import arcade

    user.window.on_draw()
    return arcade.get_image().convert("RGB")


def document(name: str) -> Document:
    loaded = read_bundled(name)
    assert loaded
    return loaded.document


def puzzle(name: str) -> LevelDoc:
    levels = (level for pack in bundled.names("packs") for level in levels_in(document(pack)))
    return next(level for level in levels if level.name == name)


def play_until(user: "User", seats: list[Seat], done: Callable[[], object]) -> None:
    while not done():
        assert not seats[0].match.over, "the game ended before it could be pictured"
        for seat in seats:
            seat.tick()
        user.wait(1 / 60)


def start(user: "User", level: LevelDoc, *skills: str) -> list[Seat]:
    from game.session.options import PlayOptions
    from game.session.session import Session
    from game.ui.screens.play.grid_screen import GridScreen

    opponent = "+".join(skills[1:2] * len(skills[1:]))
    screen = GridScreen(user.app, Session(user.app.library, level, PlayOptions().against(opponent)))
    user.app.push(screen)
    return [Seat(screen.match, VERSUS_BOTS[skill], player) for player, skill in enumerate(skills)]


def menu(user: "User") -> None:
    showcase = user.screen.showcase
    showcase._bot = Seat(showcase.match, VERSUS_BOTS["easy"]._replace(pace=3))
    game = showcase.match.games[0]
    while not (isinstance(game.step, Clear) and game.play.tally.pieces > 4):
        user.wait(1 / 60)
    user.wait(0.2)


def journey(user: "User") -> None:
    levels = levels_in(document("journey"))
    solve(user.app.library, *map(record_key, levels[:15]))
    user.click("journey")


def japanese(user: "User") -> None:
    user.app.library.settings.set(language="ja")
    reaction(user)


def game(user: "User") -> None:
    seats = start(user, levels_in(document("rings-and-hooks"))[0], "medium")
    playing = seats[0].match.games[0]
    user.wait(1.6)
    # The bot keeps its stack too low to be worth a picture, so it takes over a careless start.
    for column in (-4, -1, 2, 4) * 6:
        user.keys(*["Left" if column < 0 else "Right"] * abs(column), "Space")
        user.wait(0.6)

    def is_in_a_chain() -> bool:
        board, step = playing.board, playing.step
        return isinstance(step, Clear) and step.phase > 1 and board.grid.top(board.filled) > 7

    play_until(user, seats, is_in_a_chain)
    user.wait(0.05)


def modes(user: "User") -> None:
    user.go("modes", "family:reactions")


def new(user: "User") -> None:
    shapes(user)
    user.click("file", "new", "family:drills")


def stages(user: "User") -> None:
    user.app.edit(bundled_mode("first-steps"))
    user.click("stage:4")


def reaction(user: "User") -> None:
    user.app.edit(bundled_mode("powder-keg"))
    user.click("tab:specials")
    session = user.screen.session
    session.place = session.place._replace(page=SpecialsView.REACTION, item=0)


def rubble(user: "User") -> None:
    build_rubble(user)
    user.save_as("Rubble")
    user.app.ui.notices = []
    seats = start(user, user.screen.document(), "medium")
    playing = seats[0].match.games[0]
    play_until(user, seats, lambda: playing.play.tally.pieces > 8 and playing.in_control)


def versus(user: "User") -> None:
    seats = start(user, bundled_mode("versus"), "medium", "hard")
    you = seats[0].match.games[0]
    play_until(user, seats, lambda: you.waiting_garbage > 1 and you.board.inert and you.in_control)


def battle(user: "User") -> None:
    bots = "medium", "hard", "novice", "expert", "easy", "hard", "medium"
    seats = start(user, bundled_mode("duel"), "expert", *bots)
    match = seats[0].match
    play_until(user, seats, lambda: match.ticks > 2400 and match.games[0].in_control)


def _gather(user: "User", mode: str) -> "WindowParty":
    from tests.support.window_party import WindowParty

    party = WindowParty(user, user.app.library.root / "others")
    party.window_hosts(bundled_mode(mode), name="Player 1")
    for number, skill in enumerate(("hard", "medium", "easy", "medium"), 2):
        party.guest(f"Player {number}", bot=skill, delay=0.008 * number)
    party.guest("Player 6", watches=True)
    return party


def room(user: "User") -> None:
    for guest in _gather(user, "powder-keg").rooms[:3]:
        guest.set_ready()
    user.wait(6)


def online(user: "User") -> None:
    match = _gather(user, "versus").begin().match
    assert isinstance(match, Match)
    you, seats = match.games[0], [Seat(match, VERSUS_BOTS["medium"])]
    play_until(user, seats, lambda: you.clock > 1800 and you.in_control)


def _race_a_friend(user: "User") -> list[Seat]:
    friend = played_by_hand(bundled_mode("sprint"), slowness=5, fumbles=0)
    user.app.receive(write_code(friend.changed(challenge=True, author="Player Two")))
    wait_for(lambda: user.wait(0.05) or user.sees("Verified"), "the challenge")
    user.click("race")
    return [Seat(user.screen.match, VERSUS_BOTS["medium"]._replace(pace=6, slips=0))]


def race(user: "User") -> None:
    seats = _race_a_friend(user)
    playing = seats[0].match.games[0]
    play_until(user, seats, lambda: playing.rows > 17 and playing.board.filled.bit_count() > 24)


def result(user: "User") -> None:
    seats = _race_a_friend(user)
    play_until(user, seats, lambda: seats[0].match.over)
    user.wait(2)


def tower(user: "User") -> None:
    user.go("tower", "reach-the-goal")
    user.wait(1.6)
    for keys in ("Left Left", "Right Right", "", "", "Left", ""):
        user.keys(*keys.split(), "Space")
        user.wait(1.4)


def shapes(user: "User") -> None:
    user.app.edit(document("rings-and-hooks"))


def board(user: "User") -> None:
    user.app.edit(puzzle("Cave-In"))


def preview(user: "User") -> None:
    rows = [row.replace("D.", "DI") for row in SAMPLE["board"]["rows"]]
    level = SAMPLE | {"well": {"width": 10, "height": 10}, "board": {"rows": rows}}
    user.app.edit(read_data(level).document)
    user.keys("G")
    user.click("view:all")


def goal(user: "User") -> None:
    board(user)
    user.keys("F6")
    wait_for(lambda: user.wait(0.05) or not user.screen.proof.search.is_running, "the proof")


def make_puzzles(user: "User") -> None:
    user.app.edit(bundled.shape_set("pentominoes"))
    user.click("file", "make-puzzles", "make")
    wait_for(lambda: user.wait(0.05) or not user.screen.workshop.is_making, "the puzzles", 300)
    user.keys("Home", "Right", "K", "Down", "Right", "S")
    user.app.ui.by_keyboard = False


def library(user: "User") -> None:
    for name in ("Capstone", "Candle", "Cave-In", "Jailbreak", "Bookends", "Elbow Room"):
        user.app.library.keep(puzzle(name))
    for name in ("islands", "alphabet", "boulders", bundled.names("packs")[1]):
        user.app.library.keep(document(name))
    user.click("library")
    while not all(item.was_read for item in user.screen.documents.items):
        user.wait(1 / 60)
        user.app.build()


def imported(user: "User") -> None:
    user.app.receive("https://ishikawapuyo.net/simu/pn.html?g00a009m0_c1e1__u02")


def tour(user: "User") -> list[Image.Image]:
    """The title, then drawing a few shapes and playing them."""
    frames: list[Image.Image] = []

    def film(count: int) -> None:
        frames.extend([grab(user).resize(TOUR_SIZE, Image.Resampling.LANCZOS)] * count)

    menu(user)
    film(15)
    for _ in range(30):
        user.wait(TOUR_TICKS_A_FRAME / 60)
        film(1)
    user.click("editor")
    for number, cells in enumerate(TOUR_SHAPES):
        user.keys(*["N"] * bool(number))
        for cell in cells:
            user.draw(cell)
            film(2)
        film(5)
    user.keys("F5")
    seat = Seat(user.screen.match, VERSUS_BOTS["medium"]._replace(pace=3))
    for _ in range(90):
        for _ in range(TOUR_TICKS_A_FRAME):
            seat.tick()
            user.wait(1 / 60)
        film(1)
    return frames


def save_animation(frames: list[Image.Image], path: Path) -> None:
    first, *rest = (frame.quantize(255, Image.Quantize.FASTOCTREE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=70, loop=0)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "card.png").write_bytes(card_png(puzzle("Diamond Setting")))
    # The screens take their seeds from the system; with fixed ones the pictures do not change.
    with (
        patch("secrets.randbits", lambda bits: SEED),
        own_window() as window,
        TemporaryDirectory() as homes,
    ):
        from game.ui.views.key_prompts import PROMPTS
        from tests.support.user import User

        in_editor = (shapes, new, board, preview, goal, make_puzzles, stages, reaction)
        in_play = (game, rubble, versus, battle, race, result, tower, room, online)
        for scene in (
            menu,
            journey,
            japanese,
            modes,
            *in_play,
            *in_editor,
            library,
            imported,
            tour,
        ):
            user = User(window, Path(homes, scene.__name__), sees_all_tools=False)
            known = tuple(one.id for one in PROMPTS)
            user.app.library.settings.set(keys_known=known, language="en")
            if frames := scene(user):
                save_animation(frames, FOLDER / f"{scene.__name__}.gif")
            else:
                user.app.ui.mouse = (0, 0)
                for _ in range(20):  # Pictures in lists arrive over a few frames.
                    user.app.build()
                grab(user).save(FOLDER / f"{scene.__name__}.png", optimize=True)
            user.app.shut_down()


if __name__ == "__main__":
    main()
