"""Playing a tower."""

from functools import partial
from typing import TYPE_CHECKING

from game.formats.documents import bundled_mode
from game.replays.review import Review
from game.ui.screens.dialogs.questions import Answer, Question
from game.ui.screens.play.fast_forward import catch_up
from game.ui.screens.play.game_screen import GameScreen
from game.ui.screens.play.mouse_placing import add_tray_picking
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.views.hud import Layout
from game.ui.views.scenes import TowerScene
from game.ui.views.score_table import PAGE_LINES

if TYPE_CHECKING:
    from game.physics.tower import Tower


class TowerScreen(GameScreen):
    scene: TowerScene

    @property
    def tower(self) -> "Tower":
        return self.scene.tower

    def set_up(self) -> None:
        best = self.keeper.books.table.records[:PAGE_LINES]
        self.scene.best = max((one.height or 0 for one in best), default=0)

    def undo(self) -> None:
        """The tower is built again, up to the piece before the last."""
        clock = self.run.statistics[0].clock_before(self.play.tally.pieces)
        earlier = Review(self.recorded(), self.level, self.run.match.countdown + clock)
        catch_up(self.host, earlier, self._go_on_from)

    def _go_on_from(self, earlier: Review) -> None:
        self.start_with(partial(self.new_game, None, earlier))

    def build_on_well(self, ui: Ui, layout: Layout) -> Box:
        if self.tower.is_steered and not self.standby.ticks:
            add_tray_picking(ui, self.tower.hand, layout.tray, self.tap)
        return layout.about


def choose_tower(host: Host) -> None:
    def start(mode: str) -> None:
        host.play(bundled_mode(mode))

    text = (
        "No grid: the pieces are real bodies, and the third that falls off ends the game. "
        "Modes has challenges with obstacles, and Custom builds towers from any shapes."
    )
    goal = Answer("reach-the-goal", "Reach the goal", partial(start, "tower"))
    endless = Answer("endless", "Endless", partial(start, "endless-tower"))
    host.push(Question(host, "Tower", text, goal, endless))
