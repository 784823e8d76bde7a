"""Playing a tower."""

from functools import partial
from secrets import randbits

from game.engine.inputs import Action
from game.engine.ranking import BY_TIME
from game.engine.timing import TICKS_PER_SECOND
from game.formats.documents import bundled_mode
from game.formats.model.level import LevelDoc
from game.library.scores import Record
from game.physics.tower import Tower
from game.render import theme, words
from game.replays.matches import attempt_of
from game.ui.screens.dialogs.questions import Answer, Question
from game.ui.screens.play.game_screen import GameScreen
from game.ui.screens.play.mouse_placing import add_tray_picking
from game.ui.screens.play.over_game import Tested
from game.ui.screens.play.result import Summary
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Stack
from game.ui.toolkit.ui import Ui
from game.ui.views.figures import limit_figures
from game.ui.views.hud import draw_sides
from game.ui.views.show import TowerShow
from game.ui.views.well_view import draw_countdown

_SIDE = 148


class TowerScreen(GameScreen):
    def __init__(self, host: Host, doc: LevelDoc, tested: Tested | None = None) -> None:
        super().__init__(host, doc, tested)
        self.restart()

    @property
    def play(self) -> Tower:
        return self.tower

    @property
    def is_over(self) -> bool:
        return self.tower.end is not None

    @property
    def is_starting(self) -> bool:
        return self.tower.countdown > 0

    def begin(self) -> None:
        self.tower = Tower(self.level, randbits(48), self.handlings[0], self.countdown)
        self.show = TowerShow(self.host, self.tower, self.doc.name)
        self.view = self.show.view
        table = self.scores.value.tables.get(self.key)
        self._best = max((one.height or 0 for one in table.records), default=0) if table else 0

    def send(self, player: int, action: Action, pressed: bool) -> None:
        self.tower.apply(action, pressed)

    def tick(self) -> None:
        self.show.tick(self.tower.tick())

    @property
    def ends_in_a_fall(self) -> bool:
        return bool(self.tower.end and self.tower.end.reason == "dropped")

    def finish(self) -> None:
        self.record = Record.of(attempt_of(self.tower))
        if not self.tested:
            self.keep_score(self.record)

    def summary(self) -> Summary:
        tower = self.tower
        assert tower.end
        height = "Best height", words.height(tower.best_height)
        time = "Time", words.clock(tower.clock)
        first = [time, height] if self.ranking == BY_TIME and tower.end.won else [height, time]
        counts = [("Pieces", words.number(self.play.tally.pieces)), ("Fallen off", str(tower.lost))]
        return Summary(*words.ending(tower.end), first + counts)

    def build(self, ui: Ui) -> None:
        p, tower = ui.p, self.tower
        row = Stack(p.canvas.centred(1232, p.canvas.h - 2 * theme.M), theme.L)
        about, left = row.left(theme.SIDEBAR_S), row.left(_SIDE)
        row.right(theme.L)
        right = row.right(_SIDE)
        self.show.draw_behind(p)
        self.view.draw(p, row.rest)
        if self.standby.ticks and ui.on_top:
            draw_countdown(p, self.standby.ticks, row.rest)
        if self._best and not tower.goal.target:
            self.view.draw_record(p, row.rest, self._best)
        goal = f" / {words.number(tower.goal.target, 5)}" if tower.goal.target else ""
        shown = [("Height", words.height(tower.height) + goal)]
        if not goal:
            shown.append(("Best", words.height(max(self._best, tower.best_height))))
        deadline = (self.level.time_limit or 0) * TICKS_PER_SECOND
        shown += limit_figures(tower, tower.clock, deadline)
        slots = draw_sides(p, tower, shown, left, right)[1]
        if tower.is_steered and not self.standby.ticks:
            add_tray_picking(ui, tower.hand, slots, self.tap)
        self.build_surroundings(ui, about)


def choose_tower(host: Host) -> None:
    def start(mode: str) -> None:
        host.push(TowerScreen(host, bundled_mode(mode)))

    text = (
        "No grid: the pieces are real bodies, and the third that falls off ends the game. "
        "Modes has challenges with obstacles, and Custom builds towers from any shapes."
    )
    goal = Answer("reach-the-goal", "Reach the goal", partial(start, "tower"))
    endless = Answer("endless", "Endless", partial(start, "endless-tower"))
    host.push(Question(host, "Tower", text, goal, endless))
