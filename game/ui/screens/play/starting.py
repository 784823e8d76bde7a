"""Starting a level on the screen that suits it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError
from game.library.files import explain
from game.library.folder import open_document
from game.library.opponents import key_against
from game.library.unfinished import Unfinished, WaitingGame
from game.render import words
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.occasion import PLAINLY, Occasion
from game.ui.screens.play.going_on import resume
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.screens.play.opponent import ChooseOpponent
from game.ui.screens.play.puzzle_screen import PuzzleScreen
from game.ui.screens.play.tower_screen import TowerScreen
from game.ui.screens.screen import Host


def play_level(host: Host, doc: LevelDoc, occasion: Occasion = PLAINLY) -> None:
    """First it asks what it must: who to play against, and whether to resume."""
    is_plain = occasion.counts and not (occasion.start or occasion.rival)
    if doc.mode_traits.has_opponent and not occasion.opponent:
        host.push(ChooseOpponent(host, doc, occasion))
    elif not (is_plain and _offers_to_resume(host, doc, occasion)):
        _start(host, doc, occasion)


def _start(host: Host, doc: LevelDoc, occasion: Occasion) -> None:
    on_grid = PuzzleScreen if doc.is_puzzle else GridScreen
    host.push((on_grid if doc.mode_traits.has_grid else TowerScreen)(host, doc, occasion))


def _waiting_game(host: Host, path: Path) -> WaitingGame | None:
    try:
        return WaitingGame.of(open_document(path))
    except BadInputError as error:
        cause = explain(error) if path.exists() else "it has ended in another window"
        host.warn(f"The game that you left cannot be resumed: {cause}.")
        Unfinished(host.library).set_aside(path)
        return None


def _resume(host: Host, waiting: WaitingGame, occasion: Occasion) -> None:
    first_to = waiting.state.first_to
    resume(host, waiting.replay, occasion._replace(waiting=waiting, first_to=first_to))


def resume_file(host: Host, path: Path) -> None:
    if waiting := _waiting_game(host, path):
        _resume(host, waiting, PLAINLY)


def _offers_to_resume(host: Host, doc: LevelDoc, occasion: Occasion) -> bool:
    unfinished = Unfinished(host.library)
    key = unfinished.paths() and key_against(play_key(to_level(doc)), occasion.opponent)
    paths = unfinished.paths(key) if key else []
    if not (paths and (waiting := _waiting_game(host, paths[0]))):
        return False
    left = waiting.replay

    def begin_anew() -> None:
        with suppress(OSError):  # It then goes on waiting.
            unfinished.forget(waiting)
        _start(host, doc, occasion)

    so_far = (
        f"{words.clock(left.claim.ticks, False)} and {words.counted(left.claim.pieces, 'piece')}"
    )
    text = f"You left a game of {doc.name or 'this level'} after {so_far}. A new game ends it."
    go_on = Answer("resume", "Resume", partial(_resume, host, waiting, occasion))
    anew = Answer("new-game", "New game", begin_anew)
    host.push(Question(host, "Go on with it?", text, go_on, anew, CANCEL))
    return True
