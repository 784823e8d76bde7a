"""Playing a puzzle: moves can be undone, and the prover gives hints."""

from collections.abc import Sequence

from game.engine.board.grid import Point
from game.engine.inputs import Action
from game.engine.play.hand import Tray
from game.render import theme
from game.search.movegen.line_inputs import Placement
from game.search.prover import TOO_FAST, Verdict
from game.search.prover.refusals import why_up_to_the_clock
from game.session.hints import Hint
from game.text.move_hints import move_steps, way_back
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import draw_special
from game.ui.views.hint_marks import draw_rings, draw_target
from game.ui.views.hud import NOWHERE, Layout
from game.ui.views.idea_view import draw_idea_card
from game.ui.views.key_view import key_of

_MOST_LINES, _MOST_STEPS = 5, 8


class PuzzleScreen(GridScreen):
    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.session.poll_hint()

    def _key_for(self, action: str) -> str:
        seat = self.session.players[self.session.own].seat
        return self.host.devices.key_in_play(seat, self.play.hovers, action)

    def _hint_text(self, verdict: Verdict | None) -> str:
        if not verdict:
            return "Thinking…"
        if verdict.moves:
            move = verdict.moves[0]
            slots = self.play.hand.slots if isinstance(self.play.hand, Tray) else ()
            names = [piece and piece.form.shape.name for piece in slots]
            # During a chain, the tray that the hint is for may be yet to come.
            if move.shape in names:
                number = names.index(move.shape) + 1
                return f"Fill the gold outline with piece {number} of the tray."
            way_round = ", each colour on its sample" * bool(self._colors_of(move))
            way_round += ", with each special where it is shown" * any(move.specials)
            first = "Fill"
            if move.hold and not slots:
                first = (
                    f"Press {self._key_for(Action.HOLD)} to hold this piece. With the next, fill"
                )
            return f"{first} the gold outline{way_round}."
        if verdict.result == "impossible":
            return "It cannot be won from here." + " Undo, or restart." * (
                not self.session.moves_to_undo
            )
        if verdict.note == TOO_FAST:
            return "No win was found that works at this speed."
        if verdict.note == why_up_to_the_clock(self.play.whole):
            return "Hints know no clock, and no win was found without it."
        return "No win was found in time."

    def _colors_of(self, move: Placement) -> tuple[str, ...]:
        """Only if they tell one way round from another."""
        return move.colors if self.play.rules.matches_colors and len(set(move.colors)) > 1 else ()

    def _draw_hint(self, p: Painter, move: Placement, ringed: Sequence[Point]) -> None:
        frame = self.scene.own_well.frame
        has_signs = any(move.specials) or (p.patterns and len(set(move.colors)) == 1)
        draw_target(
            p, move.cells, frame, move.colors if has_signs else self._colors_of(move), ringed
        )
        for cell, color, special in zip(move.cells, move.colors, move.specials, strict=False):
            if special:
                draw_special(p, special, frame.box(*cell).inset(frame.cell / 8), color)

    def tools(self) -> list[Command]:
        undo, redo, restart = super().tools()
        tip = "Show the next move" if self.session.guide else "Tell the puzzle's idea"
        return [
            undo,
            redo,
            Command("hint", "Hint", self.session.ask_for_hint, "spark", "H", tip),
            restart,
        ]

    def _say(self, p: Painter, column: Stack, *said: tuple[str, str]) -> None:
        """Texts with their colours, on one card."""
        width = column.rest.w - 2 * theme.ROOMY
        heights = [p.height_of(text, width, theme.SMALL, _MOST_LINES) for text, _ in said]
        p.panel(card := column.bottom(sum(heights) + theme.XS * (len(said) - 1) + 2 * theme.S))
        lines = Stack(card.inset(theme.ROOMY, theme.S), theme.XS)
        for (text, color), height in zip(said, heights, strict=True):
            p.paragraph(text, lines.top(height), color, theme.SMALL)

    def _build_move(self, p: Painter, column: Stack, hint: Hint, move: Placement) -> None:
        before, stop, after = hint.way_in
        self._draw_hint(p, move, stop)
        draw_rings(p, stop, self.scene.own_well.frame)
        steps = move_steps(before, after, self._key_for)
        if steps[_MOST_STEPS:]:
            steps[_MOST_STEPS - 1 :] = ["Then ask for the rest."]
        aim = self._hint_text(hint.verdict), theme.GOLD
        self._say(p, column, aim, *((step, theme.TEXT) for step in steps))

    def build_on_well(self, ui: Ui, layout: Layout) -> Box:
        session, room = self.session, super().build_on_well(ui, layout)
        p, column = ui.p, Stack(room.cut_bottom(theme.S)[1], theme.S)
        hint, guide, shows_move = session.hint, session.guide, session.hint_shows_move
        verdict, bearings = hint.verdict if hint else None, session.bearings
        to_undo = session.moves_to_undo
        is_lost = bool(verdict and verdict.result == "impossible")
        idea = bearings.idea if to_undo or (bearings.rest and not is_lost) else None
        if hint and verdict and verdict.moves and shows_move:
            self._build_move(p, column, hint, verdict.moves[0])
        elif verdict and not verdict.moves and (shows_move or is_lost):
            text = f"{self._hint_text(verdict)} {way_back(to_undo)}"
            self._say(p, column, (text.strip(), theme.WARNING))
        elif (hint and not verdict) or (guide and guide.search.is_thinking):
            self._say(p, column, ("Thinking…", theme.MUTED))
        elif to_undo:
            self._say(p, column, (way_back(to_undo), theme.WARNING))
        elif idea:
            self._say(p, column, ("Another hint shows the move.", theme.MUTED))
        if idea:
            spare = NOWHERE if key_of(p, self.play) else layout.aside
            draw_idea_card(p, idea, None if to_undo else bearings.moves_before_idea, column, spare)
        return column.rest
