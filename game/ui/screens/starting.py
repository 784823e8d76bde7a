"""Starting a level on the screen that suits it."""

from collections.abc import Callable
from functools import partial

from game.engine.playback import Recording
from game.formats.documents import Document, levels_in
from game.formats.level_doc import LevelDoc, PackDoc
from game.formats.replay_doc import ReplayDoc
from game.ui.app import App
from game.ui.controls import Do
from game.ui.screens.opponent import ChooseOpponent
from game.ui.screens.play import PlayScreen
from game.ui.screens.puzzle import PuzzleScreen
from game.ui.screens.replay import ReplayScreen


def is_puzzle(doc: LevelDoc) -> bool:
    return doc.mode == "solo" and doc.queue is not None


def play_level(
    app: App,
    doc: LevelDoc,
    tested: Callable[[Recording], object] | None = None,
    next_level: Do | None = None,
) -> None:
    screen: PlayScreen
    if doc.mode == "versus":
        app.push(ChooseOpponent(app, lambda who: app.push(PlayScreen(app, doc, tested, who))))
        return
    screen = PuzzleScreen(app, doc, tested) if is_puzzle(doc) else PlayScreen(app, doc, tested)
    if next_level:
        screen.next_level = partial(_go_on, screen, next_level)
    app.push(screen)


def _go_on(screen: PlayScreen, next_level: Do) -> None:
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
