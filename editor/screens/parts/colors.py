"""Choosing a colour."""

from collections.abc import Callable, Sequence
from colorsys import hsv_to_rgb, rgb_to_hsv
from functools import partial

from editor.screens.parts.part import Part
from game.formats.model.colors import parse_color, to_hex
from game.language import tr, trc
from game.render import theme
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import dialog, labelled, slider

_PARTS = {
    "hue": tr("Hue"),
    "strength": trc("of a colour", "Strength"),
    "brightness": tr("Brightness"),
}
_VIVID = 0.0, 0.85, 1.0


def swatch(
    ui: Ui, box: Box, id: str, color: str, chosen: bool, do: Callable[[], object], tip: str = ""
) -> None:
    box = box.centred(min(box.w, box.h), min(box.w, box.h))
    ui.p.rect(
        box.inset(1 if ui.hovered(id) and not chosen else theme.WALL + chosen),
        color,
        theme.SMALL_RADIUS,
    )
    if chosen:
        ui.p.rect(box, theme.TEXT, theme.RADIUS, theme.OUTLINE)
    ui.add(Control(id, box, do, tip=tip))


def swatches(
    tab: Part,
    ui: Ui,
    slots: Sequence[Box],
    id: str,
    value: str,
    change: Callable[[str], object],
    colors: Sequence[str],
) -> None:
    """A slot for each colour, then the latest mixed ones that fit, and the last for any other."""
    colors = [*dict.fromkeys([*colors, *tab.mixed_colors])][: len(slots) - 1]
    for color, slot in zip(colors, slots, strict=False):
        swatch(ui, slot, f"{id}:{color}", color, color == value, partial(change, color))
    own = len(value) > 1 and value not in colors
    last = slots[len(colors)]

    def mix() -> None:
        tab.host.push(ColorMixer(tab.host, value if len(value) > 1 else theme.ACCENT, change))

    swatch(ui, last, f"{id}:other", value if own else theme.HOVER, own, mix, tr("Any other colour"))
    ui.p.icon("plus", last.cx, last.cy, theme.GROUND if own else theme.TEXT, theme.ICON_S)


def _from_parts(parts: Sequence[float]) -> str:
    return to_hex(*(round(part * 255) for part in hsv_to_rgb(*parts)))


class ColorMixer(Dialog):
    focus = "hue"

    def __init__(self, host: Host, color: str, done: Callable[[str], object]) -> None:
        super().__init__(host)
        self._done = done
        self._typed(color)

    def _typed(self, text: str) -> None:
        try:
            self.color = parse_color(text)
        except ValueError as error:
            self.host.warn(str(error))
        self._parts = list(rgb_to_hsv(*(part / 255 for part in theme.rgba(self.color)[:3])))

    def _slide(self, index: int, value: float) -> None:
        self._parts[index] = value
        self.color = _from_parts(self._parts)

    def _color_at(self, index: int, value: float) -> str:
        """Hues are shown vivid, so that they can be told apart from a grey too."""
        parts = list(self._parts if index else _VIVID)
        parts[index] = value
        return _from_parts(parts)

    def _use(self) -> None:
        color = self.color
        self.host.library.settings.change(lambda old: old.with_latest("mixed_colors", color))
        self._done(color)

    def build(self, ui: Ui) -> None:
        mixed = self.host.settings.mixed_colors
        height = 340 + (theme.CONTROL + theme.S) * bool(mixed)
        row, body = dialog(ui, tr("Mix a colour"), theme.DIALOG_M, height).cut_bottom(
            theme.BUTTON, theme.M
        )
        sample, rest = body.cut_left(theme.BUTTON_M, theme.L)
        ui.p.rect(sample, self.color, theme.RADIUS)
        column = Stack(rest, theme.S)

        def place_for(label: str) -> Box:
            return labelled(ui.p, column.top(theme.CONTROL), label, 270)

        for index, (id, label) in enumerate(_PARTS.items()):
            slide, color_at = partial(self._slide, index), partial(self._color_at, index)
            slider(ui, place_for(label), id, self._parts[index], slide, 0.02, color_at)
        text_field(ui, place_for(tr("Code or name")), "code", self.color, self._typed)
        if mixed:
            for color, slot in zip(mixed, place_for(tr("Mixed before")).columns(8), strict=False):
                take = partial(self._typed, color)
                swatch(ui, slot, f"mixed:{color}", color, color == self.color, take)
        self.buttons(ui, row, Answer("use", tr("Use"), self._use), CANCEL)
