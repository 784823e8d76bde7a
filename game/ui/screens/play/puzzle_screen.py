"""Playing a puzzle: moves can be undone, and the prover gives hints."""

from game.engine.hand import Tray
from game.engine.inputs import Action
from game.engine.match import Match
from game.formats.model.level import LevelDoc
from game.jobs.job import Job
from game.library.scores import Record
from game.render import theme
from game.render.outlines import area_picture
from game.render.ways_in import way_in
from game.search.performing import Placement
from game.search.prover import TOO_FAST, Proving, Verdict
from game.search.work import SHARES
from game.ui.screens.dialogs.questions import Answer
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.screens.play.over_game import Tested
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Shortcut
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button
from game.ui.views.cells import draw_area, draw_cells
from game.ui.views.show import MatchShow

_HINT_SECONDS = 15
_LINES_OF_A_WAY = 7
_MOST_UNDOS = 200
_QUICK_SPEED = 3
"""From here an undo counts down. Below it, waiting would be the greater bother."""
_UNDO_KEYS = ("U", "Backspace", "Ctrl+Z")


class PuzzleScreen(GridScreen):
    def __init__(
        self,
        host: Host,
        doc: LevelDoc,
        tested: Tested | None = None,
    ) -> None:
        self._proof: Job[Proving] | None = None
        self._inputs_before_hint = 0
        super().__init__(host, doc, tested)

    def begin(self) -> None:
        super().begin()
        self._turns: list[Match] = [self.match.copy()]
        """The game as it began and as each piece locked, before any key for the next."""
        self._drop_hint()

    @property
    def is_worth_keeping(self) -> bool:
        return self.level.is_open_ended and super().is_worth_keeping

    def _drop_hint(self) -> None:
        if self._proof:
            self._proof.cancel()
        self._proof = None
        self.hint: Verdict | None = None

    def _note_turn(self) -> None:
        if self.play.tally.pieces > self._turns[-1].games[0].play.tally.pieces:
            self._drop_hint()
            self._turns = [*self._turns[-_MOST_UNDOS:], self.match.copy()]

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
        """Back to before the last piece locked."""
        self.start_with(self._go_back)
        if self.play.speed_level >= _QUICK_SPEED:
            self.count_down()

    def _go_back(self) -> None:
        if len(self._turns) > 1:
            self._turns.pop()
        self.match = match = self._turns[-1].copy()
        match.release_all(0)
        game = match.games[0]
        while game.step:
            match.tick()
        game.take_events()
        self.show = MatchShow(self.host, match, self.doc.name)
        self._drop_hint()

    def ask_for_hint(self) -> None:
        """During a countdown or a chain, it is for the piece that is coming."""
        match = self.match.copy()
        while not (match.games[0].in_control or match.over):
            match.tick()
        if not (match.over or self._proof):
            self._drop_hint()
            self._inputs_before_hint = len(match.logs[0])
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

    def keep_score(self, record: Record) -> None:
        if record.won:
            self.scores.update(lambda scores: scores.with_solved(self.key))

    def choices_after(self) -> list[Answer]:
        usual = super().choices_after()
        return usual if self.is_a_win else [Answer("undo", "Undo", self.undo), *usual]

    def shortcuts_after(self) -> dict[str, Shortcut]:
        return dict.fromkeys(_UNDO_KEYS, Shortcut("Undo", self._undo_after_end))

    def _undo_after_end(self) -> None:
        self.host.screens[-1].close()
        self.undo()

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

    def build_tools(self, ui: Ui, about: Box) -> Box:
        p, game = ui.p, self.match.games[0]
        if self.hint and self.hint.moves:
            self._draw_hint(p, self.hint.moves[0])
        # A tray needs all of the right side.
        corner = p.canvas.inset(theme.ROOMY, theme.M).cut_right(theme.BUTTON_M)[0]
        column = Stack(about if self.level.rules.tray else corner, theme.S)
        button(ui, column.bottom(theme.BAR), "restart", "Restart", self.restart, "anticlockwise")
        button(
            ui, column.bottom(theme.BAR), "hint", "Hint", self.ask_for_hint, "spark", shortcut="H"
        )
        button(
            ui,
            column.bottom(theme.BAR),
            "undo",
            "Undo",
            self.undo if game.play.tally.pieces else None,
            "undo",
            shortcut="U",
        )
        ui.shortcuts |= dict.fromkeys(_UNDO_KEYS, ui.shortcuts["U"])
        if text := self._hint_text():
            p.paragraph(text, column.bottom(theme.lines(4)), theme.ACCENT, theme.SMALL)
        rest = Stack(column.rest if self.level.rules.tray else about, theme.S)
        recording = None if self.play.hovers or not self.hint else self.hint.recording
        if recording and (way := way_in(recording.logs[0][self._inputs_before_hint :])):
            lines = p.lines_of(way, rest.rest.w, theme.SMALL, _LINES_OF_A_WAY)
            p.paragraph(way, rest.bottom(theme.lines(len(lines))), theme.ACCENT, theme.SMALL)
        return rest.rest
