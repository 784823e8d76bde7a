"""The Board tab: tools on the left, the well in the middle, the brush on the right."""

from functools import partial

from editor.model.board.special_brush import with_special
from editor.model.board.stamps import Stamp
from editor.model.drafts import shapes_in
from editor.model.edit_session import BoardLayer, Tab
from editor.model.specials.shelf import shelf, taken_from_shelf
from editor.screens.board.canvas import BoardCanvas
from editor.screens.board.gravity_preview import GravityPreview
from editor.screens.board.selection import SelectionPanel
from editor.screens.board.task import PlayersTask
from editor.screens.board.tools import BOARD_TOOLS, PAINTING_TOOLS, BoardTool, BoardTools
from editor.screens.parts.colors import swatches
from editor.screens.parts.folds import keys_only
from editor.screens.parts.headings import heading
from editor.screens.parts.part import Part, Workbench
from editor.screens.parts.scenery import draw_scenery
from editor.screens.parts.special_brushes import SpecialBrushes
from editor.screens.parts.well_size import well_size_fields
from game.engine.board.board import Board
from game.engine.board.palette import INERT_COLOR
from game.formats import limits
from game.formats.model.board_letters import Look
from game.formats.model.level import GarbageDoc
from game.formats.model.level_parts import board_of
from game.formats.model.stages import keeps_stack
from game.language import sentences, tr, trc, trn
from game.render import theme
from game.text.goals import GOAL
from game.text.rules import Wording
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import CENTRE, LEFT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import (
    button,
    caption,
    command_button,
    command_row,
    labelled,
    segments,
    toggle,
)

_SPECIALS_WIDTH = 4 * theme.CONTROL + 3 * theme.XS
_MOST_NAMED_ROWS = 3
_ADD_A_BOMB = tr("Add a bomb")
"""It is the first special on the shelf."""
_USUAL_TOOLS = BoardTool.BRUSH, BoardTool.ERASER, BoardTool.FILL
_LAYER_NAMES = {
    BoardLayer.CELLS: trc("layer", "Cells"),
    BoardLayer.PICTURE: trc("layer", "Picture"),
    BoardLayer.OUTLINE: trc("layer", "Outline"),
}
_LAYER_HINTS = {
    BoardLayer.PICTURE: tr("What the player must build. Draw it, or stamp a shape."),
    BoardLayer.OUTLINE: tr("Where a piece of this stage should go. Draw it, or stamp a shape."),
}
_LAYER_TIPS = {
    BoardLayer.CELLS: tr("What the well starts with"),
    BoardLayer.PICTURE: tr("What the player must build"),
    BoardLayer.OUTLINE: tr("Where a piece of this stage should go"),
}
_MATERIALS = {
    "cell": Wording(trc("material", "Colour"), tr("An ordinary cell, in a colour")),
    "inert": Wording(
        trc("material", "Grey"),
        tr("Inert, like garbage: it fills rows, but never matches a colour"),
    ),
    "tough": Wording(trc("material", "Tough"), tr("Grey, and takes two matched cells to remove")),
    "wall": Wording(
        trc("material", "Wall"), tr("Never moves or clears. In a tower it is an obstacle.")
    ),
}


def _about_garbage(plan: GarbageDoc) -> str:
    rows, pins = max(plan.start, plan.keep), plan.anchored
    if rows and pins:
        return tr("Play adds garbage and pinned cells")
    if rows:
        return trn("Play adds {count} garbage row", "Play adds {count} garbage rows", rows)
    return (
        trn("Play adds {count} pinned cell", "Play adds {count} pinned cells", pins) if pins else ""
    )


def _about_loose_cells(count: int, fall: str) -> str:
    if fall == "after-lock":
        return trn(
            "{count} cell will fall after the first piece",
            "{count} cells will fall after the first piece",
            count,
        )
    return trn(
        "{count} cell will fall after the first clear",
        "{count} cells will fall after the first clear",
        count,
    )


class BoardTab(Part):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.tools = BoardTools(bench)
        self.canvas = BoardCanvas(self.tools)
        self.selection = SelectionPanel(bench, self.canvas)
        self._task = PlayersTask(bench)
        self._offered: list[str] = []
        self._has_chosen_color = False
        self._last_color = self.tools.look.color

    def build(self, ui: Ui, box: Box) -> None:
        row = Stack(box, theme.L if self.is_calm else theme.ROOMY)
        left = Stack(row.left(theme.SIDEBAR_S if self.is_calm else theme.TOOL), theme.XS)
        side = Stack(row.right(theme.SIDEBAR), theme.SNUG)
        self._build_tools(ui, left)
        footer, area = row.rest.cut_bottom(theme.CONTROL, theme.S)
        brushes = SpecialBrushes(self.level, self.tools.brush.special)
        has_specials = brushes and self.tools.layer is BoardLayer.CELLS and not self.is_calm
        strip, area = area.cut_right(_SPECIALS_WIDTH, theme.ROOMY) if has_specials else (None, area)
        area = draw_scenery(self.host, self.session.look.backdrop, area)
        board, loose = self.canvas.build(ui, area)
        self._build_footer(ui, footer, board, loose)
        if strip:
            title, strip = strip.cut_top(theme.CAPTION, theme.SNUG)
            caption(ui.p, title, tr("Specials"))
            brushes.build(ui, strip, self.tools.look.color, self.choose_special)
        if self.is_calm:
            heading(ui.p, left, tr("Size of the well"))
        well_size_fields(self, ui, left if self.is_calm else side)
        if self.is_calm:
            self._task.build(ui, left.rest)
        self._build_garbage(ui, side)
        self._build_layers(ui, side)
        if self.tools.layer is BoardLayer.CELLS:
            self._build_brush(ui, side)
            level = self.level
            takes_specials = level.mode_traits.has_grid and not level.rules.clear_traits.never
            if self.is_calm and (brushes or takes_specials):
                self._build_specials(ui, side, brushes)
        if self.tools.tool is BoardTool.SELECT:
            self.selection.build(ui, side.rest)
        else:
            self.selection.add_shortcuts(ui)
            self._build_stamps(ui, side)

    def choose_special(self, name: str) -> None:
        """It also goes on the selected cells."""
        tools = self.tools
        tools.special, self.session.layer = name, BoardLayer.CELLS
        if name:
            tools.look = tools.look._replace(wall=False)
        if tools.selection:
            tools.apply(tr("Special"), with_special(tools.sketch, tools.selection, name))
        elif tools.tool not in PAINTING_TOOLS:
            tools.tool = BoardTool.BRUSH

    def _add_first_special(self) -> None:
        """To be painted, and not put on pieces as well."""
        session, entry = self.session, shelf()[0]
        count = len(self.level.rules.specials)
        taken = taken_from_shelf(
            session.whole_level, session.place.stage, entry.changed(sprinkle=())
        )
        session.do_to_whole(_ADD_A_BOMB, taken.level)
        self.tools.selection, self.bench.focus = 0, "board"
        self.choose_special(self.level.rules.specials[count].name)
        self.host.tell(sentences(tr("Click in the well to place it."), entry.line, taken.news))

    def _build_specials(self, ui: Ui, column: Stack, brushes: SpecialBrushes) -> None:
        heading(ui.p, column, tr("Special cells"))
        show, tip = (
            partial(self.bench.show_tab, Tab.SPECIALS, "shelf"),
            tr("Ice, keys, lasers and more"),
        )
        others = Command("other-specials", trc("specials", "Others"), show, "spark", tip=tip)
        if brushes:
            place = column.top(brushes.named_height(column.rest.w, _MOST_NAMED_ROWS))
            brushes.build(ui, place, self.tools.look.color, self.choose_special)
            if self.is_calm:
                command_row(ui, column.top(theme.CONTROL), (others,), theme.XS)
            return
        label, tip = _ADD_A_BOMB, shelf()[0].line
        add = Command("add-first-special", label, self._add_first_special, "plus", tip=tip)
        command_row(ui, column.top(theme.CONTROL), (add, others), theme.XS)

    def _build_garbage(self, ui: Ui, column: Stack) -> None:
        """It is dealt anew for each game, so the board cannot show it."""
        plan, stage = self.level.garbage, self.session.place.stage
        if stage and keeps_stack(self.session.whole_level, stage):
            plan = self.session.stages[stage].garbage or GarbageDoc()
        if label := _about_garbage(plan):
            show, tip = (
                partial(self.bench.show_tab, Tab.RULES, "garbage"),
                tr("See how it may start"),
            )
            button(ui, column.top(theme.COMPACT), "starting-garbage", label, show, tip=tip)

    def _build_layers(self, ui: Ui, column: Stack) -> None:
        tools, session = self.tools, self.session
        layers = tools.layers
        is_used = BoardLayer.PICTURE in layers or bool(session.stage and session.stage.outlines)
        if len(layers) == 1 or (self.is_calm and not is_used and tools.layer is BoardLayer.CELLS):
            return
        options = {layer: _LAYER_NAMES[layer] for layer in tools.layers}
        choose = partial(setattr, session, "layer")
        segments(ui, column.top(theme.COMPACT), "layer", options, tools.layer, choose, _LAYER_TIPS)
        if tools.layer is BoardLayer.OUTLINE:

            def pick(number: int) -> None:
                tools.outlined = number - 1

            place, label = labelled(ui.p, column.top(theme.ROW), tr("For piece")), tr("For piece")
            number_field(
                ui, place, "for-piece", label, tools.outlined + 1, pick, 1, limits.OUTLINES
            )

    def _choose(self, tool: BoardTool) -> None:
        self.tools.tool, self.bench.focus = tool, "board"
        if tool is not BoardTool.SELECT:
            self.tools.selection = 0
        if tool is BoardTool.STAMP and not self.tools.stamp:
            self._stamp_shape(self.session.place.shape)

    def _build_tools(self, ui: Ui, column: Stack) -> None:
        view, chosen = self.canvas.view, self.tools.tool
        if self.is_calm:
            caption(ui.p, column.top(theme.CAPTION), tr("Tools"))

        def offer(command: Command, is_usual: bool) -> None:
            if is_usual or not self.is_calm:
                command_button(ui, column.top(theme.TOOL), command)
            else:
                keys_only(ui, [command])

        for tool, (label, icon, key, _) in BOARD_TOOLS.items():
            do = partial(self._choose, tool)
            command = Command(f"tool:{tool}", label, do, icon, key, chosen=tool is chosen)
            offer(command, tool in _USUAL_TOOLS or tool is chosen)
        if not self.is_calm:
            column.top(theme.S)
        offer(Command("zoom-in", tr("Zoom in"), partial(view.zoom_by, 1.5), "plus", "="), False)
        offer(
            Command("zoom-out", tr("Zoom out"), partial(view.zoom_by, 1 / 1.5), "minus", "-"), False
        )
        fit = partial(setattr, view, "zoom", 1)
        offer(
            Command("show-the-whole-well", tr("Show the whole well"), fit, "fit", "0"),
            view.zoom > 1,
        )

    def _build_footer(self, ui: Ui, box: Box, board: Board, loose: int) -> None:
        tools, row = self.tools, Stack(box, theme.S)
        level, stage = self.level, self.session.place.stage
        falls, hint = board.filled and level.mode_traits.has_grid, ""
        show = (lambda: self.host.push(GravityPreview(self.host, level))) if falls else None
        tip = tr("Step through what this board does, under any gravity")
        preview = Command("gravity-preview", tr("See what falls"), show, "land", "G", tip)
        if self.is_calm:
            keys_only(ui, [preview])
        else:
            command_button(ui, row.right(theme.BUTTON_L), preview)
        if tools.layer is not BoardLayer.CELLS:
            hint = _LAYER_HINTS[tools.layer]
        elif stage and keeps_stack(self.session.whole_level, stage):
            hint = tr(
                "The stack goes on from the stage before. Drawing gives this one its own board."
            )
        elif loose:
            anchor, settle = row.right(theme.BUTTON_S), row.right(theme.BUTTON_S)
            text = _about_loose_cells(loose.bit_count(), level.rules.fall)
            ui.p.note(text, row.rest, theme.WARNING)
            fall = partial(tools.sketch.settled, board)
            button(
                ui,
                settle,
                "settle-them",
                tr("Drop them"),
                lambda: tools.apply(tr("Drop them"), fall()),
            )
            fix = partial(tools.sketch.restyled, loose, lambda look: look._replace(anchored=True))
            button(
                ui,
                anchor,
                "anchor-them",
                tr("Pin them"),
                lambda: tools.apply(tr("Pin them"), fix()),
            )
        elif not level.mode_traits.has_grid and not board.filled:
            hint = tr(
                "Cells are the base, and walls are obstacles. Without cells the base is plain."
            )
        else:
            by_keys = ui.by_keyboard and ui.focused("board")
            hint = (
                tr("Arrows move, Space uses the tool, Shift+arrows drag.")
                if by_keys
                else tools.hint
            )
        if hint:
            ui.p.text(hint, row.rest, theme.MUTED, theme.FINE, CENTRE if self.is_calm else LEFT)

    def _set_look(self, **changes: str | bool) -> None:
        """A change of brush also restyles the selection."""
        tools = self.tools
        self._has_chosen_color |= "color" in changes

        def restyle(look: Look) -> Look:
            new = look._replace(**changes)  # type: ignore[arg-type]
            return new if new.color else new._replace(color=tools.look.color)

        tools.look = restyle(tools.look)
        if tools.selection:
            tools.apply(tr("Restyle"), tools.sketch.restyled(tools.selection, restyle))

    def _set_color(self, color: str) -> None:
        self._set_look(color=color)

    def set_material(self, material: str) -> None:
        look, is_inert = self.tools.look, material in ("inert", "tough")
        if not look.inert:
            self._last_color = look.color
        qualities = {"inert": is_inert, "tough": material == "tough", "wall": material == "wall"}
        if is_inert or look.inert:
            self._set_look(color=INERT_COLOR if is_inert else self._last_color, **qualities)
        else:
            self._set_look(**qualities)

    def _build_materials(self, ui: Ui, box: Box) -> None:
        look = self.tools.look
        chosen = (
            "wall" if look.wall else "tough" if look.tough else "inert" if look.inert else "cell"
        )
        has_tough = look.tough or self.level.rules.clear_traits.by_color
        shown = {id: one for id, one in _MATERIALS.items() if has_tough or id != "tough"}
        labels, tips = ({id: one[part] for id, one in shown.items()} for part in (0, 1))
        segments(ui, box, "material", labels, chosen, self.set_material, tips)

    def _build_brush(self, ui: Ui, column: Stack) -> None:
        tools, offered = self.tools, self.session.colors_on_offer()
        caption(ui.p, column.top(theme.CAPTION), tr("Paint with"))
        self._build_materials(ui, column.top(theme.COMPACT))
        if tools.look.wall:
            return
        dealt = [shape.color for shape in shapes_in(self.session.draft).shapes[:8] if shape.color]
        colors = [*(offered or [*dict.fromkeys([*dealt, *theme.SWATCHES])])[:15], INERT_COLOR]
        if offered != self._offered:
            self._offered = offered
            # The brush must not begin with a colour that nothing matches.
            is_kept = tools.look.inert or (self._has_chosen_color and tools.look.color in colors)
            if offered and not is_kept:
                tools.look = tools.look._replace(color=offered[0])
        slots = column.top(theme.ITEM).grid(9, 2)
        swatches(self, ui, slots, "colour", tools.look.color, self._set_color, colors)
        if not self.is_calm or tools.look.anchored or self._has_pins(ui):
            row, tip = (
                column.top(theme.TITLE_LINE),
                tr("Anchored: it also holds up what rests on it"),
            )
            label, is_on = tr("Pinned, so it never falls"), tools.look.anchored
            toggle(ui, row, "anchored", label, is_on, lambda on: self._set_look(anchored=on), tip)
        if not (self.is_calm and tools.joined):
            row, tip = column.top(theme.TITLE_LINE), tr("Otherwise each cell is a piece by itself")
            label, join = tr("A stroke is one piece"), partial(setattr, tools, "joined")
            toggle(ui, row, "a-stroke-is-one-piece", label, tools.joined, join, tip)

    def _has_pins(self, ui: Ui) -> bool:
        """Or needs some, for a goal that is about them."""
        level = self.level
        board = ui.p.derived(level, "board", lambda: board_of(level))
        return bool(board.anchored) or any(GOAL[goal.kind].needs_pins for goal in level.conditions)

    def _stamp_shape(self, index: int) -> None:
        if shape := self.session.engine_shape(shapes_in(self.session.draft).shapes[index]):
            self.tools.take_stamp(Stamp.of_shape(shape, self.tools.look), index)

    def _build_stamps(self, ui: Ui, column: Stack) -> None:
        tools, shapes = self.tools, shapes_in(self.session.draft).shapes
        turn, title = column.top(theme.COMPACT).cut_right(theme.BUTTON_S)
        caption(ui.p, title.cut_bottom(theme.CAPTION)[0], tr("Stamp a shape"))
        stamp = tools.stamp if tools.tool is BoardTool.STAMP else None
        do = (lambda: setattr(tools, "stamp", stamp.turned())) if stamp else None
        command = Command(
            "turn-the-stamp", trc("the stamp", "Turn"), do, "clockwise", "R", tr("Turn the stamp")
        )
        if stamp:
            command_button(ui, turn, command)
        else:
            keys_only(ui, [command])
        chosen = tools.stamped if stamp and tools.stamped is not None else -1
        ItemList(
            "stamps", len(shapes), chosen, self._stamp_shape, self.shape_drawer(ui), theme.ITEM, 4
        ).build(ui, column.rest)
