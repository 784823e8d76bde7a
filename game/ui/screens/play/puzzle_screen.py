"""Playing a puzzle: moves can be undone, and the prover gives hints."""

from game.engine.inputs import Action
from game.engine.play.hand import Tray
from game.jobs.job import Job
from game.render import theme
from game.render.outlines import area_picture
from game.replays.review import Review
from game.search.movegen.line_inputs import Placement
from game.search.prover import TOO_FAST, Proving, Verdict
from game.search.shared_work import SHARES
from game.storage.medals import puzzle_medal
from game.storage.unfinished import ResumeState
from game.text.move_hints import way_in
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.screens.play.result_saver import Awards
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import draw_area, draw_cells
from game.ui.views.hud import Layout

_HINT_SECONDS = 15
_LINES_OF_A_WAY = 7


class PuzzleScreen(GridScreen):
    _proof: Job[Proving] | None = None
    _inputs_before_hint = _pieces_at_hint = 0
    _hints = 0
    """Since the last win: a restart does not make the player forget one."""

    def new_game(self, seed: int | None, start: Review | None) -> None:
        super().new_game(seed, start)
        self._undos = 0
        if start and (waiting := self.options.waiting):
            self._hints, self._undos = waiting.state.hints, waiting.state.undos

    def set_up(self) -> None:
        self._drop_hint()

    def _drop_hint(self) -> None:
        if self._proof:
            self._proof.cancel()
        self._proof = None
        self.hint: Verdict | None = None

    def _note_turn(self) -> None:
        if self.play.tally.pieces != self._pieces_at_hint:
            self._drop_hint()

    @property
    def _waits_for_hint(self) -> bool:
        """A hint is checked from the position in which it was asked for."""
        return self.is_timed and self._proof is not None

    def take_input(self, player: int, action: Action, pressed: bool) -> None:
        if pressed and self._waits_for_hint:
            self._drop_hint()
        super().take_input(player, action, pressed)

    def send(self, player: int, action: Action, pressed: bool) -> None:
        could_hold = not self.play.hand.hold_used
        super().send(player, action, pressed)
        if could_hold and self.play.hand.hold_used:
            hint = self.hint
            self._drop_hint()
            if hint and hint.moves and hint.moves[0].hold:
                self.hint = hint._replace(moves=[hint.moves[0]._replace(hold=0)])
        self._note_turn()

    def tick(self) -> None:
        super().tick()
        self._note_turn()

    def undo(self) -> None:
        self._undos += 1
        super().undo()

    def ask_for_hint(self) -> None:
        """During a countdown or a chain, it is for the piece that is coming."""
        match = self.match.copy()
        while not (match.games[0].in_control or match.over):
            match.tick()
        if not (match.over or self._proof):
            self._drop_hint()
            self._hints += 1
            self._inputs_before_hint = len(match.logs[0])
            self._pieces_at_hint = self.play.tally.pieces
            self._proof = Job(Proving(match, SHARES), _HINT_SECONDS)

    def update(self, seconds: float) -> None:
        if not self._waits_for_hint:
            super().update(seconds)
        if self._proof and self._proof.poll() and not self._proof.is_running:
            self.hint, self._proof = self._proof.work.verdict, None
            self.count_down()

    def removed(self) -> None:
        self._drop_hint()
        super().removed()

    def awards(self) -> Awards:
        is_won = self.run.attempt().won
        medal = puzzle_medal(self._hints, self._undos) * is_won
        self._hints *= not is_won
        return super().awards()._replace(puzzle_medal=medal)

    def resume_state(self) -> ResumeState:
        return super().resume_state().changed(hints=self._hints, undos=self._undos)

    def _hint_text(self) -> str:
        if not self.hint:
            return "Thinking…" if self._proof else ""
        if self.hint.moves:
            move = self.hint.moves[0]
            how = "Spin the piece into" if move.spin else "Fill"
            slots = self.play.hand.slots if isinstance(self.play.hand, Tray) else ()
            names = [piece and piece.form.shape.name for piece in slots]
            # During a chain, the tray that the hint is for may be yet to come.
            if move.shape in names:
                number = names.index(move.shape) + 1
                return f"{how} the white outline with piece {number} of the tray."
            way_round = ", each colour on its dot" * bool(self._colors_of(move))
            return (
                f"Hold first, then {how.lower()} the outline{way_round}."
                if move.hold and not slots
                else f"{how} the white outline{way_round}."
            )
        if self.hint.result == "impossible":
            return "It cannot be won from here. Undo, or restart."
        if self.hint.note == TOO_FAST:
            return "No win was found that works at this speed."
        return "No win was found in time."

    def _colors_of(self, move: Placement) -> tuple[str, ...]:
        """Only if they tell one way round from another."""
        return move.colors if self.play.rules.matches_colors and len(set(move.colors)) > 1 else ()

    def _draw_hint(self, p: Painter, move: Placement) -> None:
        grid, frame = self.play.board.grid, self.views[0].frame
        cells = grid.mask(move.cells)
        # Filled, since a white piece's ghost is a white outline too.
        draw_cells(p, area_picture(grid, cells, theme.TEXT), "mass", frame, opacity=0.3)
        draw_area(p, grid, cells, theme.TEXT, frame)
        for cell, color in zip(move.cells, self._colors_of(move), strict=False):
            p.rect(frame.box(*cell).inset(frame.cell / 4), color, theme.ROUND)

    def tools(self) -> list[Command]:
        undo, restart = super().tools()
        return [undo, Command("hint", "Hint", self.ask_for_hint, shortcut="H"), restart]

    def build_on_well(self, ui: Ui, layout: Layout) -> Box:
        p, column = ui.p, Stack(super().build_on_well(ui, layout), theme.S)
        if self.hint and self.hint.moves:
            self._draw_hint(p, self.hint.moves[0])
        recording = None if self.play.hovers or not self.hint else self.hint.recording
        way = way_in(recording.logs[0][self._inputs_before_hint :]) if recording else ""
        for text in filter(None, (way, self._hint_text())):
            lines = p.lines_of(text, column.rest.w, theme.SMALL, _LINES_OF_A_WAY)
            p.paragraph(text, column.bottom(theme.lines(len(lines))), theme.ACCENT, theme.SMALL)
        return column.rest
