"""Playing a puzzle: moves can be undone, and the prover gives hints."""

from collections.abc import Sequence

from game.engine.board.grid import Point
from game.engine.inputs import Action
from game.engine.play.hand import Tray
from game.language import sentences, tr
from game.render import theme
from game.search.movegen.line_inputs import Placement
from game.search.prover import TOO_FAST, Verdict
from game.search.prover.refusals import why_up_to_the_clock
from game.session.hints import Hint
from game.text.ideas import hint as idea_text
from game.text.ideas import when_needed
from game.text.move_hints import move_steps, way_back
from game.ui.screens.play.grid_screen import GridScreen
from game.ui.toolkit.controls import Command
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import draw_special
from game.ui.views.hint_cards import HintCard
from game.ui.views.hint_marks import draw_rings, draw_target
from game.ui.views.hud import Layout
from game.ui.views.idea_view import idea_pictures

_MOST_STEPS = 8
_FILL = {
    (False, False): tr("Fill the dashed outline."),
    (True, False): tr("Fill the dashed outline, each colour on its sample."),
    (False, True): tr("Fill the dashed outline, with each special where it is shown."),
    (True, True): tr(
        "Fill the dashed outline, each colour on its sample, with each special where it is shown."
    ),
}
"""By whether the colours matter, and whether there are specials."""


class PuzzleScreen(GridScreen):
    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.session.poll_hint()

    def _key_for(self, action: str) -> str:
        seat = self.session.players[self.session.own].seat
        return self.host.devices.key_in_play(seat, self.play.hovers, action)

    def _hint_text(self, verdict: Verdict | None) -> str:
        if not verdict:
            return tr("Thinking…")
        if verdict.moves:
            move = verdict.moves[0]
            slots = self.play.hand.slots if isinstance(self.play.hand, Tray) else ()
            names = [piece and piece.form.shape.name for piece in slots]
            # During a chain, the tray that the hint is for may be yet to come.
            if move.shape in names:
                number = names.index(move.shape) + 1
                return tr("Fill the dashed outline with piece {number} of the tray.", number=number)
            fill = _FILL[bool(self._colors_of(move)), any(move.specials)]
            if move.hold and not slots:
                key = self._key_for(Action.HOLD)
                return sentences(
                    tr("Press {key} to hold this piece, and use the next.", key=key), fill
                )
            return fill
        if verdict.result == "impossible":
            advice = "" if self.session.moves_to_undo else tr("Undo, or restart.")
            return sentences(tr("It cannot be won from here."), advice)
        if verdict.note == TOO_FAST:
            return tr("No win was found that works at this speed.")
        if verdict.note == why_up_to_the_clock(self.play.whole):
            return tr("Hints know no clock, and no win was found without it.")
        return tr("No win was found in time.")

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
        tip = tr("Show the next move") if self.session.guide else tr("Get help with this puzzle")
        return [
            undo,
            redo,
            Command("hint", tr("Hint"), self.session.ask_for_hint, "spark", "H", tip),
            restart,
        ]

    def _move_words(self, hint: Hint) -> list[tuple[str, str]]:
        steps = move_steps(hint.way_in.before, hint.way_in.after, self._key_for)
        if steps[_MOST_STEPS:]:
            steps[_MOST_STEPS - 1 :] = [tr("Then ask for the rest.")]
        return [(self._hint_text(hint.verdict), theme.GOLD), *((one, theme.TEXT) for one in steps)]

    def _advice(self) -> list[tuple[str, str]]:
        """On the position as it stands."""
        session = self.session
        hint, guide, to_undo = session.hint, session.guide, session.moves_to_undo
        verdict = hint.verdict if hint else None
        if hint and verdict and verdict.moves and session.hint_shows_move:
            return self._move_words(hint)
        if verdict and not verdict.moves and (session.hint_shows_move or self._is_lost):
            return [(sentences(self._hint_text(verdict), way_back(to_undo)), theme.WARNING)]
        if (hint and not verdict) or (guide and guide.search.is_thinking):
            return [(tr("Thinking…"), theme.MUTED)]
        return [(way_back(to_undo), theme.WARNING)] if to_undo else []

    @property
    def _is_lost(self) -> bool:
        hint = self.session.hint
        return bool(hint and hint.verdict and hint.verdict.result == "impossible")

    def hint_cards(self, p: Painter) -> list[HintCard]:
        session, advice = self.session, self._advice()
        cards = [HintCard(tr("Hint"), advice)] if advice else []
        guide, bearings, to_undo = session.guide, session.bearings, session.moves_to_undo
        idea = bearings.idea if to_undo or (bearings.rest and not self._is_lost) else None
        if guide and idea and not session.is_taught:
            said = [(idea_text(idea, is_pictured=True), theme.TEXT)]
            if not to_undo and bearings.moves_before_idea is not None:
                said.append((when_needed(bearings.moves_before_idea), theme.GOLD))
            if not advice:
                said.append((tr("Another hint shows the move."), theme.MUTED))
            pictures = p.derived(idea, "placed", lambda: idea_pictures(idea, guide.moves))
            cards.append(HintCard(tr("The idea"), said, pictures, is_extra=bool(advice)))
        return cards

    def build_on_well(self, ui: Ui, layout: Layout) -> None:
        super().build_on_well(ui, layout)
        hint = self.session.hint
        if hint and hint.verdict and hint.verdict.moves and self.session.hint_shows_move:
            self._draw_hint(ui.p, hint.verdict.moves[0], hint.way_in.stop)
            draw_rings(ui.p, hint.way_in.stop, self.scene.own_well.frame)
