"""The sandbox: drop a piece on a scratch board, and step through what follows."""

from functools import partial

from editor.model.drafts import shapes_in
from editor.model.specials.sandbox import Sandbox, landing
from editor.screens.parts.colors import swatch
from editor.screens.parts.part import Workbench
from editor.screens.specials.page import SpecialsPage
from editor.screens.specials.paint_grid import PaintGrid, Stroke
from editor.screens.specials.sandbox_story import SandboxStory
from editor.screens.specials.tiles import draw_cell
from game.engine.board.board import Board
from game.engine.board.grid import Point
from game.engine.board.specials import Special, by_name
from game.engine.pieces.placement import Piece, Spot
from game.engine.pieces.shapes import Shape
from game.engine.play.deal import piece_of
from game.formats import limits
from game.formats.model.level_parts import board_of, other_colors
from game.formats.model.shape_set import ShapeDoc, to_shape
from game.language import tr, trc
from game.render import theme
from game.render.outlines import piece_picture
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, command_row, labelled, segments, toggle
from game.ui.views.cells import Frame, draw_cells, draw_centred, draw_hidden_rows, draw_well

_TOOLS = {"drop": trc("tool", "Drop"), "paint": trc("tool", "Paint"), "erase": tr("Erase")}
_TOOL_TIPS = {
    "drop": tr("Land a piece where you click. The right button turns it."),
    "paint": tr("Set cells down without setting anything off. The right button erases."),
    "erase": tr("Take cells away"),
}
_ONE_CELL = to_shape(ShapeDoc(name="cell", rows=("?",)), {})
_ACROSS = 6


class SandboxPage(SpecialsPage):
    tool = "drop"
    _shape = _turns = 0
    _special = _color = ""
    _start: Board | None = None
    """The level's board, as the sandbox last took it."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.story = SandboxStory(bench)

    @property
    def sandbox(self) -> Sandbox:
        return self.story.sandbox

    def _follow_level(self, ui: Ui) -> None:
        level = self.level
        board = ui.p.derived(level, "board", lambda: board_of(level))
        start, specials = self._start, self.engine_rules.specials
        if not start or (start is not board and start.under(specials) != board):
            self.story.sandbox = Sandbox(board, self.engine_rules)
        self._start, self.sandbox.rules = board, self.engine_rules

    def _shapes(self) -> list[Shape]:
        shapes = map(self.session.engine_shape, shapes_in(self.session.draft).shapes)
        return [_ONE_CELL, *filter(None, shapes)]

    def _colors(self) -> list[str]:
        on_board = self._start.colors if self._start else ()
        offered = (*self.rules.palette, *on_board, *sorted(other_colors(self.level)))
        return list(dict.fromkeys(offered))[: 2 * (_ACROSS + 2)]

    def _ink(self) -> tuple[str, Special | None]:
        color = self._color or self.rules.palette[0]
        return color, by_name(self.sandbox.rules.specials).get(self._special)

    def _piece(self, shape: Shape) -> Piece:
        """The chosen special goes on its last cell, and the colour on its `?` cells."""
        (color, special), rules = self._ink(), self.sandbox.rules
        own = [*map(by_name(rules.specials).get, shape.specials or [""] * len(shape.cells))]
        own[-1] = special or own[-1]
        colors = tuple(one or color for one in shape.colors)
        grid = self.sandbox.chain.board.grid
        return piece_of(shape, grid, colors, rules.turning, tuple(own) if any(own) else ())

    def _aim(self, at: Point) -> tuple[Piece, Spot | None]:
        shapes, board = self._shapes(), self.sandbox.chain.board
        piece = self._piece(shapes[min(self._shape, len(shapes) - 1)])
        state, place = self._turns % len(piece.form.poses), (at[0], board.grid.height - 1 - at[1])
        return piece, landing(board, piece, state, place, self.sandbox.rules.hovers)

    def _turn(self) -> None:
        self._turns += 1

    def _lock(self, piece: Piece | None = None, spot: Spot | None = None) -> None:
        self.sandbox.lock(piece, spot)
        self.story.go_to(0, plays=True)

    def _begin(self, start: Point, is_right: bool) -> Stroke | None:
        sandbox = self.sandbox
        if self.tool != "drop":
            sandbox.lay(board := sandbox.chain.board)
            ink = ("", None) if is_right or self.tool == "erase" else self._ink()
            return lambda at: sandbox.paint((at[0], board.grid.height - 1 - at[1]), *ink)
        piece, spot = self._aim(start)
        if is_right:
            self._turn()
        elif spot:
            self._lock(piece, spot)
        else:
            self.host.tell(tr("The piece has no room there."))
        return None

    def _take_back(self) -> None:
        self.sandbox.take_back()
        self.story.go_to(len(self.sandbox.stops))

    def _build_inks(self, ui: Ui, column: Stack) -> None:
        p, specials, (color, chosen) = ui.p, (None, *self.sandbox.rules.specials), self._ink()
        colors = self._colors()
        rows = -(-len(colors) // (_ACROSS + 2))
        for one, slot in zip(
            colors, column.top(theme.COMPACT * rows).grid(_ACROSS + 2, rows), strict=False
        ):
            swatch(ui, slot, f"ink:{one}", one, one == color, partial(setattr, self, "_color", one))

        def select(index: int) -> None:
            self._special = special.name if (special := specials[index]) else ""

        def draw(index: int, slot: Box) -> None:
            draw_cell(p, slot.inset(theme.SNUG), color, specials[index])

        items = ItemList(
            "sandbox-specials", len(specials), specials.index(chosen), select, draw, theme.BAR
        )
        items.columns, rows = _ACROSS, 1 + (len(specials) > _ACROSS)
        items.build(ui, column.top(rows * (theme.BAR + theme.XS) - theme.XS))

    def _build_pieces(self, ui: Ui, column: Stack) -> None:
        shapes = self._shapes()

        def draw(index: int, slot: Box) -> None:
            piece = self._piece(shapes[index])
            state = self._turns % len(piece.form.poses)
            picture = ui.p.derived(piece, state, lambda: piece_picture(piece, state))
            draw_centred(ui.p, picture, slot.inset(theme.XS), theme.CELL_M)

        chosen, select = min(self._shape, len(shapes) - 1), partial(setattr, self, "_shape")
        turn = column.bottom(theme.COMPACT)
        ItemList(
            "sandbox-shapes", len(shapes), chosen, select, draw, theme.TALL + theme.XS, 4
        ).build(ui, column.rest)
        button(ui, turn, "turn-the-piece", tr("Turn it"), self._turn, "clockwise", shortcut="R")

    def _build_tools(self, ui: Ui, box: Box) -> None:
        p, column, sandbox, start = ui.p, Stack(box, theme.SNUG), self.sandbox, self._start
        assert start
        choose = partial(setattr, self, "tool")
        segments(ui, column.top(theme.ROW), "sandbox-tool", _TOOLS, self.tool, choose, _TOOL_TIPS)
        lower = Stack(
            column.bottom((3 + sandbox.rules.reactions.go_by_clock) * theme.BAR + theme.S),
            theme.SNUG,
        )
        if self.tool != "erase":
            self._build_inks(ui, column)
        if self.tool == "drop":
            self._build_pieces(ui, column)
        lower.top(theme.XS)
        place = labelled(p, lower.top(theme.ROW), tr("Piece number"), theme.FIELD_S)
        tip = tr("A reaction that runs every so many pieces goes by this")
        number_field(
            ui,
            place,
            "lock-number",
            tr("Piece number"),
            sandbox.number,
            sandbox.set_number,
            1,
            limits.COUNT,
            tip=tip,
        )
        if sandbox.rules.reactions.go_by_clock:
            due, row = partial(setattr, sandbox, "timers_are_due"), lower.top(theme.ROW)
            tip = tr("For reactions that run every so many seconds")
            toggle(ui, row, "timers", tr("On the beat"), sandbox.timers_are_due, due, tip)
        back = self._take_back if sandbox.can_take_back else None
        tip = tr("As if a piece had just landed")
        empty = Board(start.grid, walls=start.walls)
        for commands in (
            [
                Command("lock-now", trc("button", "Set it off"), self._lock, tip=tip),
                Command("take-back", tr("Take back"), back),
            ],
            [
                Command("level-board", tr("Level's board"), partial(sandbox.start_over, start)),
                Command(
                    "empty-well", trc("button", "Empty well"), partial(sandbox.start_over, empty)
                ),
            ],
        ):
            command_row(ui, lower.top(theme.ROW), commands, theme.XS)

    def build(self, ui: Ui, box: Box) -> None:
        self._follow_level(ui)
        p, row = ui.p, Stack(box, theme.L)
        self._build_tools(ui, row.left(270))
        side, grid = row.right(theme.SIDEBAR), self.sandbox.chain.board.grid
        frame = Frame.fitting(
            p, row.rest.inset(theme.WALL), grid.width, grid.height, theme.CELL_XXL
        )
        well = PaintGrid("sandbox-well", frame, grid.width, grid.height, self._begin)
        draw_well(p, frame, grid.width, grid.height)
        draw_hidden_rows(p, frame, grid, self.rules.hidden_rows)
        with p.clipped(frame.box(0, 0, grid.width, grid.height)):
            self.story.draw_well(ui, frame)
            if self.tool == "drop" and self.story.is_over and (at := well.pointed_at(ui)):
                piece, spot = self._aim(at)
                if spot:
                    picture = p.derived(piece, spot.state, lambda: piece_picture(piece, spot.state))
                    draw_cells(p, picture, "piece", frame.moved(spot.x, spot.y), style="ghost")
        well.build(ui, shows_cursor=ui.by_keyboard or self.tool != "drop")
        p.panel(side)
        self.story.build(ui, side.inset(theme.ROOMY))
