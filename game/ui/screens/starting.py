"""Starting a level on the screen that suits it."""

from functools import partial

from game.formats.documents import Document, levels_in
from game.formats.level_doc import LevelDoc, PackDoc
from game.formats.replay_doc import ReplayDoc
from game.ui.app import App
from game.ui.controls import Do
from game.ui.screens.opponent import ChooseOpponent
from game.ui.screens.play import PlayScreen
from game.ui.screens.playing import GameScreen, Tested
from game.ui.screens.puzzle import PuzzleScreen
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.tower import TowerScreen


def is_puzzle(doc: LevelDoc) -> bool:
    return doc.mode == "solo" and doc.queue is not None


def play_level(
    app: App,
    doc: LevelDoc,
    tested: Tested | None = None,
    next_level: Do | None = None,
) -> None:
    if doc.mode == "versus":
        app.push(ChooseOpponent(app, lambda who: app.push(PlayScreen(app, doc, tested, who))))
        return
    kind = TowerScreen if doc.mode == "tower" else PuzzleScreen if is_puzzle(doc) else PlayScreen
    screen = kind(app, doc, tested)
    if next_level:
        screen.next_level = partial(_go_on, screen, next_level)
    app.push(screen)


def _go_on(screen: GameScreen, next_level: Do) -> None:
    screen.close()
    next_level()


def play_document(app: App, doc: Document) -> None:
    from game.ui.screens.packs import Packs  # It starts levels through this module.

    if isinstance(doc, PackDoc):
        app.push(Packs(app, doc))
    elif isinstance(doc, ReplayDoc):
        app.push(ReplayScreen(app, doc))
    else:
        play_level(app, levels_in(doc)[0])
