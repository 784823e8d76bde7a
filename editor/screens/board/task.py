"""The goal and the pieces beside the board, since a board is drawn for them."""

from functools import partial

from editor.model.edit_session import Tab
from editor.model.guidance import is_tiling
from editor.screens.parts.headings import heading
from editor.screens.parts.part import Part
from editor.screens.parts.queued_pieces import entry_picture, shape_of
from game.formats.model.level import entry_of
from game.formats.model.level_parts import board_of, rules_and_goal
from game.language import joined, tr, trn, whole
from game.render import theme
from game.text.goals import goal_text
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, card
from game.ui.views.cells import draw_centred

_IN_A_ROW = 4


class PlayersTask(Part):
    def _draw_pieces(self, ui: Ui, row: Box) -> None:
        queue = self.level.queue or ()
        slots = row.columns(_IN_A_ROW, theme.XS)
        if (hidden := len(queue) - _IN_A_ROW + 1) > 1:
            ui.p.text(
                joined("", ("+", whole(hidden))), slots.pop(), theme.MUTED, theme.SMALL, CENTRE
            )
        for queued, slot in zip(queue, slots, strict=False):
            if shape := shape_of(self, entry := entry_of(queued)):
                draw_centred(ui.p, entry_picture(self.level, entry, shape), slot, theme.CELL_S)

    def _misfit(self) -> str:
        """A tiling's pieces must add up to its outline, which is easily lost while drawing."""
        level = self.level
        if not (level.queue and is_tiling(level)):
            return ""
        shapes = (shape_of(self, entry_of(queued)) for queued in level.queue)
        cells, board = sum(len(shape.colors) for shape in shapes if shape), board_of(level)
        places = (board.grid.well & ~board.solid).bit_count()
        if cells == places:
            return ""
        room = trn("{count} empty place", "{count} empty places", places)
        return trn(
            "The pieces have {count} cell, for {places}.",
            "The pieces have {count} cells, for {places}.",
            cells,
            places=room,
        )

    def build(self, ui: Ui, box: Box) -> None:
        p, level, column = ui.p, self.level, Stack(box, theme.XS)
        if not level.can_be_won or self.session.stages:
            return
        heading(p, column, tr("The player's task"))
        text = p.derived(level, "task", lambda: goal_text(rules_and_goal(level)))
        lines = p.height_of(text, box.w - theme.L, theme.SMALL, 3)
        slot = column.top(lines + theme.L + theme.BUTTON * bool(level.queue))
        show = partial(self.bench.show_tab, Tab.GOAL)
        card(ui, slot, "players-task", show, tip=tr("Change the goal or the pieces"))
        words, pieces = slot.inset(theme.ROOMY).cut_top(lines, theme.XS)
        p.paragraph(text, words, theme.TEXT, theme.SMALL)
        self._draw_pieces(ui, pieces)
        if misfit := p.derived(level, "misfit", self._misfit):
            column.top(p.paragraph(misfit, column.rest, theme.WARNING, theme.SMALL))
        if level.is_puzzle and column.rest.h >= theme.CONTROL:
            tip = tr("Let the computer look for a list of pieces that wins this board")
            place, find = column.top(theme.CONTROL), self.bench.find_pieces
            button(ui, place, "find-a-queue", tr("Find pieces that win"), find, "spark", tip=tip)
