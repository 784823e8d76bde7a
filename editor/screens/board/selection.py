"""What can be done with the selected cells of a board, and pasting a copy of some."""

from collections.abc import Callable
from functools import partial

from editor.model.board.sketch import mirror_in
from editor.model.board.special_brush import is_lacking
from editor.model.board.stamps import Stamp, is_copy_of_cells
from editor.screens.board.canvas import BoardCanvas
from editor.screens.board.tools import BoardTool
from editor.screens.parts.part import Part, Workbench
from game.formats.model.level import LevelDoc
from game.formats.problems import BadInputError, quoted
from game.language import any_of, tr, trc
from game.render import theme
from game.storage.files import explain
from game.systems.clipboard import ClipboardError
from game.systems.keys import ARROWS
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Do, Shortcut
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_button

_MOVES = {
    "left": tr("Move left"),
    "right": tr("Move right"),
    "up": tr("Move up"),
    "down": tr("Move down"),
}


class SelectionPanel(Part):
    def __init__(self, bench: Workbench, canvas: BoardCanvas) -> None:
        super().__init__(bench)
        self._canvas, self._tools = canvas, canvas.tools

    def _select_all(self) -> None:
        tools = self._tools
        tools.tool, tools.selection = BoardTool.SELECT, tools.sketch.filled
        self.bench.focus = "board"

    def _copy(self, cut: bool = False) -> None:
        tools = self._tools
        copy = Stamp.copy_of(tools.sketch, tools.selection)
        try:
            self.host.ui.clipboard.set_clipboard_text(copy.to_text())
        except ClipboardError as error:
            self.host.warn(str(error))
            return
        if cut:
            tools.apply(tr("Cut"), tools.sketch.put([], tools.selection))
            tools.selection = 0
        else:
            self.host.tell(tr("Copied. Paste it here, or in another level."))

    def paste(self, text: str) -> None:
        """The copy becomes the stamp, so that it covers nothing until it is placed."""
        try:
            stamp = Stamp.from_text(text)
        except BadInputError as error:
            self.host.warn(tr("The copied cells cannot be pasted: {cause}.", cause=explain(error)))
            return
        self._tools.take_stamp(stamp)
        ui, self.bench.focus = self.host.ui, "board"
        # Away from the mouse, the copy shows at the keyboard's cursor.
        ui.by_keyboard |= not self._canvas.view.box.holds(*ui.mouse)
        looks = (chunk.look for _, chunk in stamp.parts)
        if lacking := sorted({one.special for one in looks if is_lacking(one, self.level.rules)}):
            names = any_of(map(quoted, lacking))
            self.host.warn(
                tr("This level has no special {names}, so those cells will be plain.", names=names)
            )
        if not stamp.fits(self._tools.sketch.grid):
            width, height = stamp.size
            self.host.warn(
                tr(
                    "The copy is {width} by {height}. Turn it, or enlarge the well.",
                    width=width,
                    height=height,
                )
            )

    def _take_cells(self, content: str | bytes) -> None:
        if isinstance(content, str) and is_copy_of_cells(content):
            self.paste(content)
        else:
            self.host.warn(tr("The clipboard holds no cells. Select some and copy them first."))

    def _mirror(self, upside_down: bool) -> None:
        tools, area = self._tools, self._tools.selection
        move = mirror_in(tools.sketch.grid, area, upside_down)
        tools.apply(trc("drawing", "Mirror"), tools.sketch.mapped(area, move))
        tools.selection = move(area)

    def _for_any_tool(self) -> list[Command]:
        select_all = self._select_all if self._tools.sketch.filled else None
        paste = partial(self.host.ui.clipboard.ask_clipboard, self._take_cells)
        return [
            Command("select-all", tr("Select all"), select_all, "select", "Ctrl+A"),
            Command("paste", tr("Paste"), paste, "stamp", "Ctrl+V"),
        ]

    def _for_selected_cells(self) -> list[Command]:
        tools = self._tools
        sketch, area = tools.sketch, tools.selection

        def edit(label: str, change: Callable[[int], LevelDoc]) -> Do:
            return lambda: tools.apply(label, change(area))

        join, split = (
            edit(trc("cells", "Join"), sketch.joined),
            edit(trc("cells", "Split"), sketch.split),
        )
        commands = (
            Command("copy", tr("Copy"), self._copy, "copy", "Ctrl+C"),
            Command("cut", tr("Cut"), partial(self._copy, cut=True), "eraser", "Ctrl+X"),
            Command(
                "join",
                trc("cells", "Join"),
                join,
                "link",
                "J",
                tr("Make it one piece, in its own colours"),
            ),
            Command(
                "split",
                trc("cells", "Split"),
                split,
                "cut",
                "K",
                tr("Cut it free; again, into single cells"),
            ),
            Command(
                "mirror", trc("drawing", "Mirror"), partial(self._mirror, False), "mirror", "M"
            ),
            Command("flip", trc("drawing", "Flip"), partial(self._mirror, True), "flip", "Shift+M"),
            Command(
                "delete",
                tr("Delete"),
                edit(tr("Delete"), partial(sketch.put, [])),
                "bin",
                shortcut="Delete",
            ),
        )
        return [one if area & sketch.filled else one._replace(do=None) for one in commands]

    def add_shortcuts(self, ui: Ui) -> None:
        for command in self._for_any_tool():
            ui.shortcuts[command.shortcut] = Shortcut(command.label, command.do)

    def build(self, ui: Ui, box: Box) -> None:
        column = Stack(box, theme.XS)
        caption(ui.p, column.top(theme.TITLE_LINE), tr("Selection"))
        slots = [slot for _ in range(5) for slot in column.top(theme.COMPACT).columns(2, theme.XS)]
        commands = (*self._for_any_tool(), *self._for_selected_cells())
        for command, slot in zip(commands, slots, strict=False):
            command_button(ui, slot, command)
        arrows = slots[-1].columns(len(ARROWS), theme.XS)
        for (key, (dx, dy)), slot in zip(ARROWS.items(), arrows, strict=True):
            way = key.lower()
            nudge = partial(self._canvas.nudge, dx, -dy) if self._tools.selection else None
            button(ui, slot, f"move:{way}", _MOVES[way], nudge, way, shortcut="Alt+" + key)
