"""The buttons and keys that step through a recorded game."""

from collections.abc import Callable
from typing import NamedTuple

from game.language import tr, trc
from game.render import theme
from game.replays.stepper import Stepper
from game.systems.keys import Key
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.keycaps import draw_keycaps, keycap_width
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button

STEP_WIDTH, _LABEL_WIDTH = 184, 84
_REPEAT_DELAY, _REPEAT_EVERY = 0.35, 0.08
_PIECE, _FRAME = trc("step of a replay", "Piece"), trc("step of a replay", "Frame")


class _Step(NamedTuple):
    id: str
    label: str
    icon: str
    place: str
    """Of its key."""
    meaning: str
    take: Callable[[Stepper], object]


BACK = (
    _Step("piece-back", _PIECE, "to-start", "J", tr("One piece back"), Stepper.to_previous_piece),
    _Step("frame-back", _FRAME, "left", ",", tr("One frame back"), lambda one: one.by_frames(-1)),
)
FORWARD = (
    _Step("frame-on", _FRAME, "right", ".", tr("One frame on"), lambda one: one.by_frames(1)),
    _Step("piece-on", _PIECE, "to-end", "L", tr("One piece on"), Stepper.to_next_piece),
)


class StepControls:
    def __init__(self, host: Host, move: Callable[[Callable[[Stepper], object]], object]) -> None:
        """`move` is given what a step does."""
        self._host, self._move = host, move
        self._held: tuple[_Step, float] | None = None

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        label_of = self._host.devices.label_of
        return tuple((label_of(one.place), one.meaning) for one in (*BACK, *FORWARD))

    def key_down(self, key: Key) -> bool:
        step = next((one for one in (*BACK, *FORWARD) if one.place == key.position), None)
        if not step or key.ctrl or key.alt:
            return False
        self._held = step, self._host.ui.time + _REPEAT_DELAY
        self._move(step.take)
        return True

    def key_up(self, key: Key) -> None:
        if self._held and self._held[0].place == key.position:
            self._held = None

    def repeat(self) -> None:
        """Call it only once the last step is done, so that a held key never runs ahead."""
        ui = self._host.ui
        if self._held:
            ui.animate()
            step, due = self._held
            if ui.time >= due:
                self._held = step, ui.time + _REPEAT_EVERY
                self._move(step.take)

    def build(self, ui: Ui, box: Box, step: _Step, is_possible: bool) -> None:
        def take() -> None:
            self._move(step.take)

        key = self._host.devices.label_of(step.place)
        button(ui, box, step.id, "", take if is_possible else None, tip=step.meaning)
        face = box.inset(theme.ROOMY, theme.S)
        room = max(_LABEL_WIDTH, face.w - keycap_width(ui.p, key, theme.TEXT_LINE) - theme.XXS)
        words, cap = face.cut_left(room, theme.XXS)
        ink = theme.TEXT if is_possible else theme.FAINT
        ui.p.text(step.label, words, ink, theme.SMALL, icon=step.icon)
        draw_keycaps(ui.p, cap.centred(cap.w, theme.TEXT_LINE), [key], RIGHT)
