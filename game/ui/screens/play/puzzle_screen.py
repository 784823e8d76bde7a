"""Playing a puzzle: moves can be undone, and the prover gives hints."""

from game.engine.play.hand import Tray
from game.render import theme
from game.render.outlines import area_picture
from game.search.movegen.line_inputs import Placement
from game.search.prover import TOO_FAST, Verdict
from game.search.prover.refusals import why_up_to_the_clock
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import draw_area, draw_cells, draw_special
from game.ui.views.hud import Layout

_LINES_OF_A_WAY = 7


class PuzzleScreen(GridScreen):
    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.session.poll_hint()

    def _hint_text(self, verdict: Verdict | None) -> str:
        if not verdict:
            return "Thinking…"
        if verdict.moves:
            move = verdict.moves[0]
            how = "Spin the piece into" if move.spin else "Fill"
            slots = self.play.hand.slots if isinstance(self.play.hand, Tray) else ()
            names = [piece and piece.form.shape.name for piece in slots]
            # During a chain, the tray that the hint is for may be yet to come.
            if move.shape in names:
                number = names.index(move.shape) + 1
                return f"{how} the white outline with piece {number} of the tray."
            way_round = ", each colour on its dot" * bool(self._colors_of(move))
            way_round += ", with each special where it is shown" * any(move.specials)
            return (
                f"Hold first, then {how.lower()} the outline{way_round}."
                if move.hold and not slots
                else f"{how} the white outline{way_round}."
            )
        if verdict.result == "impossible":
            return "It cannot be won from here. Undo, or restart."
        if verdict.note == TOO_FAST:
            return "No win was found that works at this speed."
        if verdict.note == why_up_to_the_clock(self.play.whole):
            return "Hints know no clock, and no win was found without it."
        return "No win was found in time."

    def _colors_of(self, move: Placement) -> tuple[str, ...]:
        """Only if they tell one way round from another."""
        return move.colors if self.play.rules.matches_colors and len(set(move.colors)) > 1 else ()

    def _draw_hint(self, p: Painter, move: Placement) -> None:
        grid, frame = self.play.board.grid, self.scene.own_well.frame
        cells = grid.mask(move.cells)
        # Filled, since a white piece's ghost is a white outline too.
        draw_cells(p, area_picture(grid, cells, theme.TEXT), "mass", frame, opacity=0.3)
        draw_area(p, grid, cells, theme.TEXT, frame)
        for cell, color in zip(move.cells, self._colors_of(move), strict=False):
            p.rect(frame.box(*cell).inset(frame.cell / 4), color, theme.ROUND)
        for cell, color, special in zip(move.cells, move.colors, move.specials, strict=False):
            if special:
                draw_special(p, special, frame.box(*cell).inset(frame.cell / 8), color)

    def tools(self) -> list[Command]:
        undo, restart = super().tools()
        return [undo, Command("hint", "Hint", self.session.ask_for_hint, shortcut="H"), restart]

    def build_on_well(self, ui: Ui, layout: Layout) -> Box:
        p, column = ui.p, Stack(super().build_on_well(ui, layout), theme.S)
        if not (hint := self.session.hint):
            return column.rest
        if hint.verdict and hint.verdict.moves:
            self._draw_hint(p, hint.verdict.moves[0])
        for text in filter(None, (hint.way_in, self._hint_text(hint.verdict))):
            lines = p.lines_of(text, column.rest.w, theme.SMALL, _LINES_OF_A_WAY)
            p.paragraph(text, column.bottom(theme.lines(len(lines))), theme.ACCENT, theme.SMALL)
        return column.rest
