"""Playing a tower."""

from functools import partial

from game.formats.documents import bundled_mode
from game.language import tr
from game.physics.base_tower import BaseTower
from game.ui.screens.dialogs.questions import Answer, Question
from game.ui.screens.play.game_screen import GameScreen
from game.ui.screens.play.mouse_placing import add_mouse
from game.ui.screens.screen import Host
from game.ui.toolkit.ui import Ui
from game.ui.views.hud import Layout
from game.ui.views.score_table import PAGE_LINES
from game.ui.views.tower_scene import TowerScene


class TowerScreen(GameScreen):
    scene: TowerScene

    @property
    def tower(self) -> BaseTower:
        return self.scene.tower

    def show_match(self) -> None:
        super().show_match()
        best = self.session.records.table.records[:PAGE_LINES]
        self.scene.best = max((one.height or 0 for one in best), default=0)

    def build_on_well(self, ui: Ui, layout: Layout) -> None:
        if not self.session.standby.ticks:
            add_mouse(ui, self.scene, layout, self.tap)


def choose_tower(host: Host) -> None:
    def start(mode: str) -> None:
        host.play(bundled_mode(mode))

    text = tr(
        "No grid: the pieces are real bodies, and the third that falls off ends the game. "
        "More modes has challenges with obstacles, and Custom builds towers from any shapes."
    )
    goal = Answer("reach-the-goal", tr("Reach the goal"), partial(start, "tower"))
    endless = Answer("endless", tr("Endless"), partial(start, "endless-tower"))
    host.push(Question(host, tr("Tower"), text, goal, endless))
