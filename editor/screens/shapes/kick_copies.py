"""Copying one turn's kicks to other turns, and a shape's whole table to other shapes."""

from collections.abc import Callable, Container
from functools import partial

from editor.model.drafts import shapes_in
from editor.model.shapes.kicks import Copying, turn_name, with_kicks, with_kicks_of
from editor.model.shapes.pictures import shape_picture_in
from editor.screens.shapes.canvas import ShapeCanvas
from game.engine.board.grid import Point
from game.engine.pieces.kicks import ANTICLOCKWISE, CLOCKWISE, HALF
from game.formats.model.shape_set import states_of
from game.language import joined, listed, tr, trc, trn
from game.render import theme
from game.ui.screens.dialogs.questions import CANCEL, Answer, Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.lists import plain_list
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, dialog, segments
from game.ui.views.cells import draw_centred

_DIRECTIONS = {
    trc("narrow heading", "Turn right"): CLOCKWISE,
    trc("narrow heading", "Turn left"): ANTICLOCKWISE,
    trc("narrow heading", "Half turn"): HALF,
}
_WAYS = {
    Copying.SAME: tr("As they are"),
    Copying.REVERSED: trc("nudges", "Reversed"),
    Copying.MIRRORED: trc("nudges", "Mirrored"),
}
_ABOUT = {
    Copying.SAME: tr("The same nudges, in the same order."),
    Copying.REVERSED: tr("Each nudge goes the opposite way. That suits the turn back."),
    Copying.MIRRORED: tr("Left and right change places. That suits the turn to the other side."),
}


def _shown(turn: str) -> str:
    return joined(" › ", (f"{90 * state}°" for state in states_of(turn)))


def turn_buttons(
    ui: Ui, box: Box, chosen: Container[str], choose: Callable[[str], object], barred: str = ""
) -> None:
    for (title, direction), part in zip(
        _DIRECTIONS.items(), box.columns(3, theme.SNUG), strict=True
    ):
        heading, *slots = part.rows(5, theme.XS)
        caption(ui.p, heading, title, CENTRE)
        for state, slot in enumerate(slots):
            turn = turn_name(state, state + direction)
            do = None if turn == barred else partial(choose, turn)
            id, tip = f"turn:{turn.lower()}", tr("{turn} in a file", turn=turn)
            button(ui, slot, id, _shown(turn), do, chosen=turn in chosen, tip=tip)


class CopyToTurns(Dialog):
    focus = f"way:{Copying.SAME}"
    way = Copying.SAME

    def __init__(self, canvas: ShapeCanvas, turn: str, offsets: tuple[Point, ...]) -> None:
        super().__init__(canvas.host)
        self._canvas, self._turn, self._offsets = canvas, turn, offsets
        self._picked: set[str] | None = None

    @property
    def _targets(self) -> set[str]:
        """Until the designer picks some, the turn that suits the way of copying."""
        usual = {self.way.partner(self._turn)} - {self._turn}
        return usual if self._picked is None else self._picked

    def _pick(self, turn: str) -> None:
        self._picked = self._targets ^ {turn}

    def _copy(self) -> None:
        turns, offsets = sorted(self._targets), self.way.offsets(self._offsets)
        self._canvas.change(tr("Copy nudges"), lambda shape: with_kicks(shape, turns, offsets))
        self.host.tell(tr("Copied to {turns}.", turns=listed(map(_shown, turns))))

    def build(self, ui: Ui) -> None:
        title = tr("Copy the nudges of {turn}", turn=_shown(self._turn))
        column = Stack(dialog(ui, title, theme.DIALOG_M, 460), theme.S)
        choose = partial(setattr, self, "way")
        segments(ui, column.top(theme.CONTROL), "way", _WAYS, self.way, choose)
        ui.p.text(_ABOUT[self.way], column.top(theme.TEXT_LINE), theme.MUTED, theme.SMALL)
        row = column.bottom(theme.BUTTON)
        turn_buttons(ui, column.top(200), self._targets, self._pick, self._turn)
        if count := len(self._targets):
            label = trn("Copy to {count} turn", "Copy to {count} turns", count)
            self.buttons(ui, row, Answer("copy", label, self._copy), CANCEL)
        else:
            ui.p.text(tr("Click the turns that get them."), row, theme.MUTED, theme.SMALL)
            self.buttons(ui, row, CANCEL)


class CopyToShapes(Dialog):
    focus = "targets"
    way = Copying.SAME

    def __init__(self, canvas: ShapeCanvas) -> None:
        super().__init__(canvas.host)
        self._canvas, self._session = canvas, canvas.session
        self._source, self._shapes = canvas.session.place.shape, shapes_in(canvas.session.draft)
        turning = (n for n, shape in enumerate(self._shapes.shapes) if shape.turn == "rotate")
        self.others = [number for number in turning if number != self._source]
        self._picked: set[int] = set()

    def _pick(self, index: int) -> None:
        self._picked ^= {self.others[index]}

    def _pick_all(self) -> None:
        self._picked = set() if len(self._picked) == len(self.others) else set(self.others)

    def _copy(self) -> None:
        copy = partial(with_kicks_of, source=self._source, targets=self._picked, way=self.way)
        self._canvas.edit(tr("Copy nudges"), copy)
        self.host.tell(
            trn("Copied to {count} shape.", "Copied to {count} shapes.", len(self._picked))
        )

    def build(self, ui: Ui) -> None:
        p, session = ui.p, self._session
        title = tr("Copy all nudges of {shape}", shape=session.shape.name)
        column = Stack(dialog(ui, title, theme.DIALOG_M, 460), theme.S)
        tips = {Copying.SAME: _ABOUT[Copying.SAME], Copying.MIRRORED: tr("For its mirror image")}
        ways = {way: _WAYS[way] for way in tips}
        every, top = column.top(theme.CONTROL).cut_right(theme.BUTTON_M, theme.L)
        segments(ui, top, "way", ways, self.way, partial(setattr, self, "way"), tips)
        is_all = len(self._picked) == len(self.others)
        button(ui, every, "all-shapes", tr("All shapes"), self._pick_all, "tick", chosen=is_all)
        row = column.bottom(theme.BUTTON)

        def draw(index: int, slot: Box) -> None:
            doc, is_picked = self._shapes.shapes[self.others[index]], self.others[index] in picked
            if is_picked:
                p.rect(slot.inset(theme.OUTLINE), theme.ACCENT_DIM, theme.RADIUS)
                p.icon("tick", slot.right - theme.M, slot.y + theme.M, theme.ACCENT, theme.ICON)
            label, picture = slot.inset(theme.S).cut_bottom(theme.CAPTION, theme.XS)
            p.text(doc.name, label, size=theme.SMALL, align=CENTRE)
            if shape := session.engine_shape(doc):
                draw_centred(p, shape_picture_in(session.level, shape), picture, theme.CELL_S)

        picked = self._picked
        items = plain_list(ui, "targets", len(self.others), draw, 84, 5)
        items.open, items.click_opens = self._pick, True
        items.build(ui, column.rest)
        if picked:
            label = trn("Copy to {count} shape", "Copy to {count} shapes", len(picked))
            self.buttons(ui, row, Answer("copy", label, self._copy), CANCEL)
        else:
            p.text(tr("Click the shapes that get them."), row, theme.MUTED, theme.SMALL)
            self.buttons(ui, row, CANCEL)
