"""Starting a level on the screen that suits it."""

from functools import partial

from game.formats.documents import levels_in
from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc, PackDoc
from game.formats.model.replay import ReplayDoc
from game.ui.app import App
from game.ui.controls import Do
from game.ui.screens.opponent import ChooseOpponent
from game.ui.screens.play import PlayScreen
from game.ui.screens.playing import GameScreen, Tested
from game.ui.screens.puzzle import PuzzleScreen
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.tower import TowerScreen


def play_level(
    app: App,
    doc: LevelDoc,
    tested: Tested | None = None,
    next_level: Do | None = None,
) -> None:
    if doc.mode_traits.has_opponent:
        app.push(ChooseOpponent(app, lambda who: app.push(PlayScreen(app, doc, tested, who))))
        return
    on_grid = PuzzleScreen if doc.is_puzzle else PlayScreen
    kind = on_grid if doc.mode_traits.has_grid else TowerScreen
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
