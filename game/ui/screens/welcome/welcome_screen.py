"""A first start: one button, and then a chain, a shape of one's own and a bomb."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from game.engine.board.grid import Point
from game.formats.documents import bundled_pack
from game.formats.model.bundled import JOURNEY
from game.formats.model.shape_set import ShapeSetDoc
from game.language import tr
from game.render import theme
from game.session.lessons import Lesson, bundled_lesson, drawn_set, mould_lesson
from game.storage.folder import Library
from game.ui.screens.campaign.map_screen import CampaignMap
from game.ui.screens.screen import Host, Screen
from game.ui.screens.welcome.drawing_step import DrawingStep
from game.ui.screens.welcome.last_step import LastStep
from game.ui.screens.welcome.lesson_step import LessonStep
from game.ui.screens.welcome.showcase import Showcase
from game.ui.screens.welcome.step import Step
from game.ui.screens.welcome.title import build_language_button, draw_title
from game.ui.toolkit.controls import Do
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button

_START = 360, 84


def is_first_start(library: Library) -> bool:
    """Somebody who has played or designed with an earlier release needs no welcome."""
    settings = library.settings.value
    return not (settings.was_welcomed or settings.recent_files or library.records.history)


class Welcome(Screen):
    focus = "start"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._showcase = Showcase(host)
        self._step: Step | None = None
        self._shape: ShapeSetDoc | None = None

    def update(self, seconds: float) -> None:
        self._showcase.update(seconds)

    def hidden(self) -> None:
        self._showcase.rest()

    def back(self) -> None:
        self.host.library.settings.set(was_welcomed=True)
        self.close()
        if self._shape:
            with suppress(OSError):  # It took seconds to draw, and nothing says that it is kept.
                self.host.library.keep(self._shape)

    def _go_to(self, step: Step) -> None:
        if self._step:
            self._step.close()
        self._step = step
        self.host.push(step)

    def _teach(self, number: int, lesson: Lesson, then: Do) -> None:
        self._go_to(LessonStep(self.host, number, self.back, lesson, then))

    def _chain(self) -> None:
        self._teach(1, bundled_lesson("chain"), self._draw)

    def _draw(self) -> None:
        self._go_to(DrawingStep(self.host, 2, self.back, self._play_own))

    def _play_own(self, cells: Collection[Point], color: str) -> None:
        self._shape = shape = drawn_set(cells, color)
        last = partial(self._go_to, LastStep(self.host, self.back, shape, self._finish))
        bomb = partial(self._teach, 4, bundled_lesson("bomb"), last)
        self._teach(3, mould_lesson(cells, color), bomb)

    def _finish(self) -> None:
        self.back()
        self.host.push(CampaignMap(self.host, bundled_pack(JOURNEY)))

    def build(self, ui: Ui) -> None:
        room = draw_title(ui, self._showcase)
        start = room.centred(room.w, _START[1] + theme.XL * 4).cut_top(_START[1])[0]
        start = start._replace(w=_START[0])
        button(ui, start, "start", "", self._chain, primary=True)
        ui.p.text(tr("Start"), start, theme.GROUND, theme.BANNER, CENTRE, True)
        skip = room.cut_bottom(theme.BUTTON)[0]._replace(w=_START[0])
        button(ui, skip, "skip", tr("Skip to the menu (Esc)"), self.back)
        build_language_button(ui, self.host)
