"""Proving the level that is being edited."""

from functools import cached_property, partial
from typing import NamedTuple

from editor.model.drafts import as_level
from editor.screens.goal.playtesting import Playtesting
from editor.screens.parts.part import Part
from game.engine.level import Level
from game.engine.playback import Recording
from game.formats.building import to_level
from game.formats.model.recording import Solution
from game.formats.solutions import recording_of, to_solution, why_unproven
from game.jobs.proofs import Proof
from game.render import theme, words
from game.search.prover import why_unprovable
from game.ui.screens.dialogs.questions import Answer, Question
from game.ui.screens.play.watch import Watch
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Do
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, labelled, work_bar

_PROVE_KEY, _PLAYTEST_KEY = "F6", "F7"
PROOF_KEYS = {_PROVE_KEY: "Prove", _PLAYTEST_KEY: "Playtest"}
"""They work from the other tabs too."""


class _Win(NamedTuple):
    solution: Solution
    by_prover: bool
    news: str


class ProofPanel(Part):
    seconds = 30
    _proof: Proof | None = None
    _about: object = None
    """The play key that the running proof, `_note` or `_other_win` speaks of."""
    _other_win: _Win | None = None
    """One that would take the place of the stored solution, if the designer says so."""
    _is_asked_about = True
    _provers: Solution | None = None
    """The solution that the prover last stored. Any other counts as the designer's own."""
    _note = ""

    def _engine_level(self, purpose: str) -> Level | None:
        return to_level(as_level(self.session.document())) if self.bench.checked(purpose) else None

    def prove(self) -> None:
        self.cancel()
        level = self._engine_level("proven")
        if level and level.depends_on_chance and not why_unprovable(level):
            self.session.set_fields("Fix the seed", seed=1)
            self.host.tell("The seed is now fixed, so that every player gets the game proven.")
            level = self._engine_level("proven")
        if not level:
            return
        self._about = self.session.play_key()
        if reason := why_unprovable(level):
            self._note = f"{reason.capitalize()}."
        else:
            self._proof = Proof(level, self.seconds)

    def cancel(self) -> None:
        if self._proof:
            self._proof.cancel()
        self._proof, self._note, self._other_win = None, "", None

    def keep_up(self) -> None:
        if (
            self._proof or self._note or self._other_win
        ) and self._about != self.session.play_key():
            self.cancel()
        verdict = self._proof and self._proof.poll()
        if not verdict:
            return
        self._proof = None
        if verdict.recording:
            news = f"The prover won with {words.counted(len(verdict.moves), 'piece')}"
            self._offer(verdict.recording, True, news)
        elif verdict.result == "impossible":
            self._note = "Impossible: every way to play this queue was tried, and none wins."
        else:
            self._note = f"Unknown: {verdict.note}. Allow more time, or win it yourself."

    def designer_won(self, recording: Recording) -> None:
        self._offer(recording, False, "You won")
        self._is_asked_about = False

    def _offer(self, recording: Recording, by_prover: bool, news: str) -> None:
        """A win is stored if replaying it proves the level, and no line of the designer's is
        lost by that."""
        level, stored = to_level(as_level(self.session.document())), self.level.solution
        win = _Win(to_solution(level, recording), by_prover, news)
        if reason := why_unproven(level, win.solution):
            self.host.warn(f"The win is no proof: {reason}.")
        elif stored in (None, self._provers, win.solution):
            self._store(win)
        else:
            self._other_win, self._about = win, self.session.play_key()
            self.host.ui.animate()

    def _store(self, win: _Win) -> None:
        if win.solution != self.level.solution:
            self._provers = win.solution if win.by_prover else None
        self._other_win = None
        self.session.set_fields("Solution", solution=win.solution)
        self.host.tell(f"Proven. {win.news}, and that is now the level's solution.")

    def ask_about_win(self) -> None:
        """Once the designer is back from the game."""
        win, was_asked, self._is_asked_about = self._other_win, self._is_asked_about, True
        if win and not win.by_prover and not was_asked:
            text = "You won in a new way. A level stores only one solution, and it already has one."
            keep = Answer("keep", "Keep the stored one")
            store = Answer("store", "Store my new win", partial(self._store, win))
            self.host.push(Question(self.host, "Which solution?", text, keep, store))

    def _build_other_win(self, ui: Ui, box: Box, win: _Win) -> None:
        row, text = box.cut_bottom(theme.COMPACT, theme.XS)
        ui.p.paragraph(f"{win.news}. Your stored solution is kept.", text, size=theme.SMALL)
        watch, use = row.columns(2, theme.SNUG)
        button(ui, watch, "watch-this-win", "Watch this win", partial(self._watch, win.solution))
        button(ui, use, "store-it-instead", "Store it instead", partial(self._store, win))

    def _watch(self, solution: Solution) -> None:
        if level := self._engine_level("watched"):
            title = self.level.name or "Solution"
            self.host.push(Watch(self.host, title, level, recording_of(solution)))

    @cached_property
    def _playtesting(self) -> Playtesting:
        return Playtesting(self.bench)

    def action_of(self, key: str) -> Do | None:
        """For one of `PROOF_KEYS`, unless it is disabled."""
        if key == _PROVE_KEY:
            return None if self._proof else self.prove
        return self._playtesting.start if self.level.mode_traits.has_grid else None

    def build(self, ui: Ui, box: Box) -> None:
        p, column = ui.p, Stack(box, theme.SNUG)
        caption(p, column.top(theme.CAPTION), "Can it be won?")
        panel = column.top(132)
        p.rect(panel, theme.PANEL, theme.RADIUS)
        heading, text = panel.inset(theme.ROOMY).cut_top(theme.TITLE_LINE, theme.XS)
        proven = self.session.proof_fault() == ""
        title = "Searching…" if self._proof else "Proven" if proven else "Not proven"
        p.text(title, heading, theme.ACCENT if proven else theme.TEXT, theme.LARGE, bold=True)
        if self._proof:
            work_bar(ui, text, self._proof.progress)
        elif self._other_win:
            self._build_other_win(ui, text, self._other_win)
        elif self._note:
            p.paragraph(self._note, text, theme.WARNING, theme.SMALL)
        elif proven:
            p.paragraph(
                "The stored solution was replayed, and wins. Edits keep it while it wins.",
                text,
                size=theme.SMALL,
            )
        else:
            p.paragraph(
                "Let the prover search, or play it and win: either is stored as the solution.",
                text,
                size=theme.SMALL,
            )
        if self._proof:
            button(ui, column.top(theme.BUTTON), "prove", "Cancel", self.cancel, "close")
        else:
            button(
                ui,
                column.top(theme.BUTTON),
                "prove",
                "Prove",
                self.prove,
                "tick",
                shortcut=_PROVE_KEY,
                tip="Search for a win",
            )
        place = labelled(p, column.top(theme.ROW), "Seconds allowed", theme.FIELD_S)
        number_field(
            ui,
            place,
            "seconds-allowed",
            "Seconds allowed",
            self.seconds,
            lambda n: setattr(self, "seconds", n),
            1,
            3600,
            by=10,
        )
        watch, forget = column.top(theme.ROW).columns(2, theme.SNUG)
        stored = self.level.solution is not None
        button(
            ui,
            watch,
            "watch",
            "Watch",
            partial(self._watch, self.level.solution) if self.level.solution else None,
            "play",
            tip="Watch the stored solution",
        )
        button(
            ui,
            forget,
            "forget",
            "Forget",
            (lambda: self.session.set_fields("Forget the solution", solution=None))
            if stored
            else None,
            "bin",
        )
        column.top(theme.M)
        caption(p, column.top(theme.CAPTION), "How hard is it?")
        p.paragraph(
            "The bot plays it many times, and shows how long it lasts and which shapes hurt most.",
            column.top(theme.lines(3)),
            size=theme.SMALL,
        )
        do = self.action_of(_PLAYTEST_KEY)
        button(
            ui,
            column.top(theme.BUTTON),
            "playtest",
            "Playtest",
            do,
            "chart",
            shortcut=_PLAYTEST_KEY,
        )
