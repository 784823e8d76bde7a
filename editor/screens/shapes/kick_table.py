"""Editing a shape's own kicks."""

from collections.abc import Callable, Sequence
from functools import partial

from editor.model.drafts import reordered, spliced
from editor.model.shapes.kicks import with_kicks
from editor.model.shapes.pictures import shape_picture_in
from editor.screens.shapes.canvas import ShapeCanvas
from editor.screens.shapes.kick_copies import CopyToShapes, CopyToTurns, turn_buttons
from game.engine.board.grid import Point
from game.engine.pieces.kicks import Turning, auto_kicks, listed_kicks
from game.formats import limits
from game.formats.model.shape_set import states_of
from game.language import listed, sentences, tr, trc
from game.render import theme
from game.ui.screens.dialogs.questions import Dialog
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_row, dialog, empty_state, labelled
from game.ui.views.cells import Frame, draw_cells

_ABOUT = tr(
    "A turning piece tries these places in order, and takes the first that fits. "
    "The outline is the piece before the turn."
)
_AUTOMATIC = tr("This turn is automatic; an edit makes it your own.")


def _in_words(dx: int, dy: int) -> str:
    # Translators: how many cells a piece is nudged by, as in "1 left, 2 up".
    across = (
        trc("nudge", "{cells} right", cells=dx)
        if dx > 0
        else trc("nudge", "{cells} left", cells=-dx)
    )
    upward = (
        trc("nudge", "{cells} up", cells=dy) if dy > 0 else trc("nudge", "{cells} down", cells=-dy)
    )
    ways = [way for cells, way in ((dx, across), (dy, upward)) if cells]
    return listed(ways) if ways else tr("In place")


class KickTable(Dialog):
    focus = "offsets"

    def __init__(self, canvas: ShapeCanvas) -> None:
        super().__init__(canvas.host)
        self._canvas, self._session = canvas, canvas.session
        self.turn = "0>R"
        self.selected = 0

    def _store(self, offsets: Sequence[Point] | None, select: int = 0) -> None:
        self._canvas.change(
            tr("Edit nudges"), lambda shape: with_kicks(shape, [self.turn], offsets)
        )
        self.selected = max(0, select)

    def build(self, ui: Ui) -> None:
        p = ui.p
        shape = self._session.engine_shape(self._session.shape)
        assert shape
        body = dialog(ui, tr("Nudges (kicks) of {shape}", shape=shape.name), theme.DIALOG_FULL, 620)
        left, right = body.cut_left(330, theme.L)
        column = Stack(left, theme.S)
        turn_buttons(ui, column.top(170), [self.turn], partial(setattr, self, "turn"))
        old, new = states_of(self.turn)
        before, after = shape.poses[old], shape.poses[new]
        own = listed_kicks(shape, old, new)
        if own is None:
            rules = self._session.level.rules
            turning = Turning(rules.flip, rules.half_kicks, rules.entry_at)
            automatic = auto_kicks(before, after, (new - old + 1) % 4 - 1, turning)
            in_reach = tuple(k for k in automatic if max(map(abs, k)) <= limits.KICK_REACH)
            offsets, kind = in_reach[: limits.KICKS_PER_TURN], _AUTOMATIC
        else:
            offsets, kind = tuple(own), tr("Drag to reorder.")
        self.selected = min(self.selected, len(offsets) - 1) if self.selected >= 0 else 0
        column.top(theme.XS)
        self._build_fields(ui, column, offsets, own is not None)
        picture_of = partial(shape_picture_in, self._session.level, shape)

        def draw(index: int, box: Box) -> None:
            dx, dy = offsets[index]
            x, y = after.left - before.left + dx, after.bottom - before.bottom + dy
            low_x, low_y = min(0, x), min(0, y)
            across = max(before.width, x + after.width) - low_x
            high = max(before.height, y + after.height) - low_y
            label, picture = box.inset(theme.S).cut_bottom(theme.CAPTION, theme.XS)
            frame = Frame.fitting(p, picture, across, high, theme.CELL_M).moved(-low_x, -low_y)
            draw_cells(p, picture_of(old), "piece", frame, style="ghost")
            draw_cells(p, picture_of(new), "piece", frame.moved(x, y), opacity=0.85)
            caption(p, picture.cut_top(theme.M)[0], str(index + 1))
            p.text(_in_words(dx, dy), label, size=theme.SMALL, align=CENTRE)

        note, grid = right.cut_top(theme.BUTTON, theme.S)
        p.paragraph(sentences(_ABOUT, kind), note, size=theme.SMALL)
        items = ItemList(
            "offsets", len(offsets), self.selected, partial(setattr, self, "selected"), draw, 140, 5
        )
        items.move = lambda index, target: self._store(reordered(offsets, index, target), target)
        items.build(ui, grid)
        if not offsets:
            empty_state(p, grid, tr("With no place to try, this turn is always refused. Add one."))

    def _build_fields(self, ui: Ui, column: Stack, offsets: tuple[Point, ...], own: bool) -> None:
        at, reach = self.selected, limits.KICK_REACH
        x, y = offsets[at] if offsets else (0, 0)

        def put(right: int, up: int) -> None:
            self._store(spliced(offsets, max(0, at), 1, (right, up)), at)

        def mover(target: int) -> Callable[[], None] | None:
            if not 0 <= target < len(offsets):
                return None
            return lambda: self._store(reordered(offsets, at, target), target)

        for id, label, value, change in (
            ("right", tr("Cells to the right"), x, partial(put, up=y)),
            ("up", tr("Cells up"), y, partial(put, x)),
        ):
            place = labelled(ui.p, column.top(theme.CONTROL), label)
            number_field(ui, place, id, label, value, change, -reach, reach)
        grow = partial(self._store, spliced(offsets, at + 1, 0, (x, y)), at + 1)
        add = grow if len(offsets) < limits.KICKS_PER_TURN else None
        remove = partial(self._store, spliced(offsets, at, 1), at) if offsets else None
        commands = (
            Command("add-an-offset", tr("Add a place"), add, "plus", "N"),
            Command("remove-this-offset", tr("Remove it"), remove, "bin", shortcut="Delete"),
            Command("try-it-earlier", tr("Try it earlier"), mover(at - 1), "left", "Ctrl+Left"),
            Command("try-it-later", tr("Try it later"), mover(at + 1), "right", "Ctrl+Right"),
        )
        for pair in (commands[:2], commands[2:]):
            command_row(ui, column.top(theme.CONTROL), pair, theme.SNUG)
        reset, row = partial(self._store, None) if own else None, column.top(theme.CONTROL)
        button(ui, row, "make-this-turn-automatic", tr("Make this turn automatic"), reset)
        to_turns = CopyToTurns(self._canvas, self.turn, offsets)
        to_shapes = CopyToShapes(self._canvas)
        share = partial(self.host.push, to_shapes) if to_shapes.others else None
        copies = (
            Command("copy-to-turns", tr("Copy to turns"), partial(self.host.push, to_turns)),
            Command("copy-to-shapes", tr("Copy to shapes"), share, tip=tr("Its whole table")),
        )
        command_row(ui, column.top(theme.CONTROL), copies, theme.SNUG)
        button(ui, column.bottom(theme.BUTTON), "done", tr("Done"), self.close, primary=True)
