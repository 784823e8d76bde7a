"""A level of one move, which starts again by itself until it is won. It leaves no record."""

from functools import partial

from game.engine.inputs import Action
from game.engine.match import Match
from game.formats.building import to_level
from game.formats.model.look import LookDoc
from game.language import tr
from game.render import theme
from game.session.lessons import Lesson
from game.systems.keys import Key
from game.ui.input.seats import Seats
from game.ui.input.ticker import Ticker
from game.ui.screens.screen import Host
from game.ui.screens.welcome.step import Step
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui
from game.ui.views.grid_scene import GridScene
from game.ui.views.hint_marks import draw_target
from game.ui.views.key_prompts import DROP, MOVE, TURN, draw_key_prompts, prompts_height

_TICKS_AFTER_A_WIN, _TICKS_AFTER_A_MISS = 160, 50
_PROMPTS_WIDTH = 210


class LessonStep(Step):
    def __init__(self, host: Host, number: int, skip: Do, lesson: Lesson, done: Do) -> None:
        super().__init__(host, number, skip)
        self._lesson, self._done, self._level = lesson, done, to_level(lesson.level)
        self._seats = Seats(host.devices, {0: "solo"}, lambda: False, self._apply)
        self._seat = "solo"
        self._has_missed = False
        self._begin()

    @property
    def look(self) -> LookDoc:
        return self._lesson.level.look

    def _begin(self) -> None:
        self.match, self._ticker, self._ticks_since_end = Match(self._level), Ticker(), 0
        self._scene = GridScene(self.host, self.match, self._lesson.level.looks)
        self._used: set[Action] = set()
        self._seats.carry_over()

    def _apply(self, player: int, action: Action, pressed: bool) -> None:
        self._used.add(action)
        self.match.apply(player, action, pressed)

    @property
    def _is_won(self) -> bool:
        return any(game.end and game.end.won for game in self.match.games)

    def key_down(self, key: Key) -> bool:
        self._seat = "pad" if key.pad else "solo"
        return self._seats.press(key) in tuple(Action)

    def key_up(self, key: Key) -> None:
        self._seats.release(key)

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds):
            self._scene.tick(self.match.tick(), heard=[0])
            self._ticks_since_end += self.match.over
            if self._is_won and self._ticks_since_end == 1:
                self.host.audio.play("won")
        if self._is_won and self._ticks_since_end > _TICKS_AFTER_A_WIN:
            self._done()
        elif not self._is_won and self._ticks_since_end > _TICKS_AFTER_A_MISS:
            self._has_missed = True
            self._begin()

    def build(self, ui: Ui) -> None:
        p, level, well = ui.p, self._lesson.level, self._scene.own_well
        self._scene.draw_behind(p)
        if self._is_won:
            body = self.build_frame(ui, level.description, theme.ACCENT)
        elif self._has_missed or self.match.over:
            body = self.build_frame(ui, tr("Nearly! Put it on the dashed outline"), theme.GOLD)
        else:
            body = self.build_frame(ui, level.name)
        well.fit(p, body.inset(0, theme.S))
        well.draw(p)
        if well.game.in_control:
            draw_target(p, self._lesson.target, well.frame)
        prompts = [*[TURN] * self._lesson.needs_a_turn, MOVE, DROP]
        beside = well.box._replace(x=well.box.right + theme.XL, w=_PROMPTS_WIDTH)
        panel = beside.centred(beside.w, prompts_height(len(prompts), theme.TALL))
        key_for = partial(self.host.devices.key_in_play, self._seat, False)
        draw_key_prompts(p, panel, prompts, key_for, self._used)
        if ui.on_top:
            ui.animate()
