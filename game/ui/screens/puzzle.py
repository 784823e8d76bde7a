"""Playing a puzzle: moves can be undone, and the prover gives hints."""

from game.engine.board import Board
from game.engine.inputs import Action
from game.engine.match import Match
from game.formats.level_doc import LevelDoc
from game.jobs.proofs import Proof
from game.library.scores import Record
from game.render import theme
from game.search.prover import Verdict
from game.ui.app import App
from game.ui.box import Box, Stack
from game.ui.cells import draw_cells
from game.ui.controls import Do
from game.ui.screens.play import PlayScreen
from game.ui.screens.playing import Tested
from game.ui.ui import Ui
from game.ui.well_view import WellView
from game.ui.widgets import button

_HINT_SECONDS = 15
_MOST_UNDOS = 200


class PuzzleScreen(PlayScreen):
    def __init__(
        self,
        app: App,
        doc: LevelDoc,
        tested: Tested | None = None,
    ) -> None:
        self._proof: Proof | None = None
        super().__init__(app, doc, tested)

    def restart(self) -> None:
        super().restart()
        self._turns: list[Match] = [self.match.copy()]
        """The game at the start of each piece so far."""
        self._drop_hint()

    def _drop_hint(self) -> None:
        if self._proof:
            self._proof.cancel()
        self._proof = None
        self.hint: Verdict | None = None

    def _note_turn(self) -> None:
        game = self.match.games[0]
        if game.play.pieces > self._turns[-1].games[0].play.pieces:
            self._drop_hint()
            if game.in_control:
                self._turns = [*self._turns[-_MOST_UNDOS:], self.match.copy()]

    def send(self, player: int, action: Action, pressed: bool) -> None:
        if (
            action is Action.HOLD
            and pressed
            and self.hint
            and self.hint.moves[:1]
            and self.hint.moves[0].hold
        ):
            self.hint = self.hint._replace(moves=[self.hint.moves[0]._replace(hold=False)])
        elif action is Action.HOLD and pressed:
            self._drop_hint()
        super().send(player, action, pressed)
        self._note_turn()

    def undo(self) -> None:
        """Back to before the last piece locked."""
        self.seats.release_all()
        if (
            len(self._turns) > 1
            and self._turns[-1].games[0].play.pieces == self.match.games[0].play.pieces
        ):
            self._turns.pop()
        self.resume_from(self._turns[-1].copy())
        for action in self.match.games[0].held_actions:
            self.match.apply(0, action, False)
        self._drop_hint()

    def resume_from(self, match: Match) -> None:
        self.match, self.views = match, [WellView(match.games[0])]
        self.ticks_since_end = 0

    def ask_for_hint(self) -> None:
        if self.match.games[0].in_control:
            self._drop_hint()
            self._proof = Proof(self.match.games[0].play, _HINT_SECONDS)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._note_turn()
        if self._proof and (verdict := self._proof.poll()):
            self._proof, self.hint = None, verdict

    def removed(self) -> None:
        self._drop_hint()
        super().removed()

    def keep_score(self, record: Record) -> None:
        if record.won:
            self.app.library.scores.update(lambda scores: scores.with_solved(self.key))

    def choices_after(self) -> dict[str, Do | None]:
        usual = super().choices_after()
        return usual if self.is_a_win else {"Undo": self.undo} | usual

    def _hint_text(self) -> str:
        if not self.hint:
            return "Thinking…" if self._proof else ""
        if self.hint.moves:
            return (
                "Hold first, then fill the outline."
                if self.hint.moves[0].hold
                else "Fill the white outline."
            )
        if self.hint.result == "impossible":
            return "It cannot be won from here. Undo, or restart."
        return "No win was found in time."

    def build(self, ui: Ui) -> None:
        super().build(ui)
        p, game = ui.p, self.match.games[0]
        if self.hint and self.hint.moves:
            grid = game.board.grid
            cells = grid.mask(self.hint.moves[0].cells)
            outline = p.kept((grid, cells), lambda: Board(grid, cells, colors={theme.TEXT: cells}))
            draw_cells(p, outline, "mass", self.views[0].frame, style="ghost")
        column = Stack(Box(p.canvas.right - 152, 64, 140, p.canvas.h - 80), theme.S)
        button(ui, column.bottom(40), "Restart", self.restart, "anticlockwise")
        button(ui, column.bottom(40), "Hint", self.ask_for_hint, "spark", shortcut="H")
        button(
            ui,
            column.bottom(40),
            "Undo",
            self.undo if game.play.pieces else None,
            "undo",
            shortcut="U",
        )
        ui.shortcuts |= dict.fromkeys(("Backspace", "Ctrl+Z"), ui.shortcuts["U"])
        p.paragraph(self._hint_text(), column.bottom(66), theme.ACCENT, theme.SMALL)
