"""Starting a level on the screen that suits it."""

from functools import partial

from game.formats.model.level import LevelDoc
from game.ui.screens.play.game_screen import GameScreen
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.screens.play.opponent import ChooseOpponent
from game.ui.screens.play.over_game import Tested
from game.ui.screens.play.puzzle_screen import PuzzleScreen
from game.ui.screens.play.tower_screen import TowerScreen
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Do


def play_level(
    host: Host,
    doc: LevelDoc,
    tested: Tested | None = None,
    next_level: Do | None = None,
) -> None:
    if doc.mode_traits.has_opponent:
        host.push(ChooseOpponent(host, lambda who: host.push(GridScreen(host, doc, tested, who))))
        return
    on_grid = PuzzleScreen if doc.is_puzzle else GridScreen
    kind = on_grid if doc.mode_traits.has_grid else TowerScreen
    screen = kind(host, doc, tested)
    if next_level:
        screen.next_level = partial(_go_on, screen, next_level)
    host.push(screen)


def _go_on(screen: GameScreen, next_level: Do) -> None:
    screen.close()
    next_level()
