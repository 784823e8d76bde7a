"""What the prover says of the level, and the other tools that judge it."""

from collections.abc import Iterator
from functools import partial

from editor.screens.goal.playtest_report import PlaytestLauncher
from editor.screens.goal.proof_state import ProofState
from editor.screens.goal.prover import Prover, ProverPart
from editor.screens.parts.folds import keys_only
from editor.screens.parts.part import STAGE_KEY
from editor.screens.puzzles.make_puzzles import MakePuzzles
from game.formats.model.level import LevelDoc
from game.formats.model.recording import Solution
from game.formats.model.shape_set import ShapeSetDoc
from game.formats.play.solutions import recording_of
from game.formats.play.stage_runs import StageRun, stage_alone
from game.language import as_a_sentence, capitalized, sentences, tr, trc
from game.render import theme
from game.text import difficulty, ideas, proofs, puzzle_titles
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Command, Control, Do
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, command_button, labelled, work_bar
from game.ui.views.model_fields import has_been_used

_PROVE_KEY, _PLAYTEST_KEY = "F6", "F7"
PROOF_KEYS = {_PROVE_KEY: tr("Prove"), _PLAYTEST_KEY: tr("Playtest")}
"""They work from the other tabs too."""
_REPORT_HEIGHT = 204
_Line = tuple[str, str]
"""A text and its colour."""


def _about_a_win(search: ProofState) -> Iterator[_Line]:
    found = search.findings
    yield proofs.shortest(found), theme.TEXT
    yield proofs.solutions(found), theme.TEXT
    if appraisal := search.appraisal:
        if appraisal.rating:
            yield difficulty.line(appraisal.rating), theme.TEXT
        if appraisal.idea:
            yield tr("Idea: {idea}", idea=puzzle_titles.title(appraisal.idea)), theme.TEXT
    if spares := search.spares:
        if spares.unplayed:
            yield proofs.unplayed(spares.unplayed), theme.WARNING
        elif spares.removable:
            yield proofs.removable(spares.removable), theme.WARNING
        elif spares.are_all_needed:
            yield tr("Every piece is needed"), theme.TEXT
    if not (found.complete or search.is_running):
        why = tr("you stopped it") if search.was_stopped else found.note
        yield tr("Not all were counted: {cause}.", cause=why), theme.MUTED


def _report(search: ProofState) -> tuple[str, list[_Line]]:
    verdict = search.findings.verdict
    if verdict.recording:
        return tr("Proven"), list(_about_a_win(search))
    if search.is_counting:
        return tr("Searching…"), []
    if verdict.result == "impossible":
        lines = [(tr("Every way to play these pieces was tried, and none wins."), theme.MUTED)]
        if search.miss:
            lines.append((proofs.miss(search.miss, search.level), theme.WARNING))
        return tr("Impossible"), lines
    why = search.failure or (tr("you stopped the search") if search.was_stopped else verdict.note)
    text = capitalized(tr("{cause}. Allow more time, or win it yourself.", cause=why))
    return trc("whether it can be won", "Unknown"), [(text, theme.WARNING)]


def _question(run: StageRun | None) -> str:
    if not run:
        return tr("Can it be won?")
    first, last = run.numbers[0] + 1, run.numbers[-1] + 1
    if first == last:
        return tr("Can stage {number} be won?", number=last)
    if first + 1 == last:
        return tr("Can stages {first} and {last} be won?", first=first, last=last)
    return tr("Can stages {first} to {last} be won?", first=first, last=last)


class ProofPanel(ProverPart):
    def __init__(self, prover: Prover) -> None:
        super().__init__(prover)
        self._playtest = PlaytestLauncher(prover.bench)

    @property
    def playtest_command(self) -> Command:
        tip = tr("Computer players play the whole level, and say whether people can")
        return Command(
            "playtest", tr("Playtest"), self._playtest.start, "chart", _PLAYTEST_KEY, tip
        )

    def make_puzzles(self) -> None:
        if isinstance(
            doc := self.bench.checked(tr("This cannot be used for puzzles yet")),
            LevelDoc | ShapeSetDoc,
        ):
            if isinstance(doc, LevelDoc) and (stage := self.session.place.stage) is not None:
                doc = stage_alone(doc, stage)
            self.host.push(
                MakePuzzles(self.host, doc, tr("Open as a pack"), self.bench.open_beside)
            )

    def action_of(self, key: str) -> Do | None:
        """For one of `PROOF_KEYS`, unless it is disabled."""
        traits, search = self.level.mode_traits, self._prover.search
        if key == _PROVE_KEY:
            is_idle = not (search and search.is_running)
            return self._prover.prove if traits.is_provable and is_idle else None
        return self._playtest.start

    def _about_stage(self, is_proven: bool) -> str:
        if is_proven:
            return tr("This stage can be won. Prove to see in how many ways, and how hard it is.")
        if self.level.queue is None:
            return tr(
                "A stage with a goal and its own pieces can be proven by itself. Try Find pieces."
            )
        return tr("Play this stage and win it, or press Prove and let the computer search.")

    def _state(self) -> tuple[str, list[_Line]]:
        prover = self._prover
        is_proven, stage = prover.is_proven, prover.stage
        title = tr("Proven") if is_proven else tr("Not proven yet")
        if prover.refusal:
            return title, [(as_a_sentence(prover.refusal), theme.WARNING)]
        if prover.search:
            found, lines = _report(prover.search)
            return title if is_proven and not prover.search.is_counting else found, lines
        is_open_ended = not self.session.stages and self.level.conditions[0].traits.is_open_ended
        if stage:
            text = self._about_stage(is_proven)
        elif is_proven and is_open_ended:
            text = tr("There is no goal. The stored solution only gets to the end without losing.")
        elif is_proven:
            text = tr(
                "The stored solution wins. Prove to see whether others do, and how hard it is."
            )
        elif self.session.whole_level.queue is None and not self.session.stages:
            title = tr("Try it and see")
            text = tr(
                "While the pieces come at random, every game is different. "
                "Playtest lets computer players try it."
            )
        elif is_open_ended and not self.level.fail:
            text = tr("Choose a goal. Without one there is nothing to prove.")
        else:
            text = tr("Press Try and win it, or press Prove and let the computer search for a win.")
        return title, [(text, theme.MUTED)]

    def _build_report(self, ui: Ui, panel: Box) -> None:
        p, search, (title, lines) = ui.p, self._prover.search, self._state()
        p.panel(panel)
        if search and (appraisal := search.appraisal) and appraisal.rating:
            hint = ideas.hint(appraisal.idea) if appraisal.idea else ""
            tip = sentences(difficulty.explanation(appraisal.rating), hint)
            ui.add(Control("report", panel, tip=tip, focusable=False))
        column = Stack(panel.inset(theme.ROOMY, theme.S), theme.XXS)
        color = theme.ACCENT if self._prover.is_proven else theme.TEXT
        p.text(title, column.top(theme.COMPACT), color, theme.LARGE, bold=True)
        if search and search.is_running:
            work_bar(ui, column.bottom(theme.M), search.progress)
        for text, color in lines:
            if column.rest.h >= theme.lines(1):
                column.top(p.paragraph(text, column.rest, color, theme.SMALL))

    def _watch(self, solution: Solution) -> None:
        self._prover.watch(recording_of(solution))

    def _build_proving(self, ui: Ui, column: Stack) -> None:
        prover, subject = self._prover, self._prover.stage
        caption(ui.p, column.top(theme.CAPTION), _question(subject.run if subject else None))
        self._build_report(ui, column.top(_REPORT_HEIGHT))
        tip = tr("Count its solutions, and find the shortest")
        command = Command("prove", tr("Prove"), prover.prove, "tick", _PROVE_KEY, tip)
        if prover.search and prover.search.is_running:
            command = Command(
                "prove", tr("Stop"), prover.search.stop, "close", tip=tr("Keep what it has")
            )
        if not (self.is_calm and self.level.queue is None):
            command_button(ui, column.top(theme.BUTTON), command)
        search = prover.search
        ran_out = bool(search and not (search.is_running or search.findings.complete))
        if not self.is_calm or has_been_used(ui, "seconds-allowed", ran_out):
            label, keep = tr("Seconds allowed"), partial(setattr, prover, "seconds")
            place = labelled(ui.p, column.top(theme.ROW), label, theme.FIELD_S)
            number_field(ui, place, "seconds-allowed", label, prover.seconds, keep, 1, 3600, by=10)
        watch, stored = None, self.session.whole_level.solution
        if self.is_calm and not (stored or self.session.stage):
            return
        left, right = column.top(theme.ROW).columns(2, theme.SNUG)
        if subject and (moves := prover.stored_moves()):
            watch = partial(prover.watch_moves, moves)
        elif stored and not subject:
            watch = partial(self._watch, stored)
        button(
            ui,
            left,
            "watch",
            trc("a recorded game", "Watch"),
            watch,
            "play",
            tip=tr("Watch the stored solution"),
        )
        if self.session.stage:
            play, tip = prover.play_stage, tr("Play only this stage, and come back")
            button(ui, right, "play-stage", tr("Try the stage"), play, shortcut=STAGE_KEY, tip=tip)
        else:
            forget = partial(prover.store_in_level, None) if stored else None
            button(
                ui,
                right,
                "forget",
                tr("Forget"),
                forget,
                "bin",
                tip=tr("Forget the stored solution"),
            )
        column.top(theme.XS)

    def build(self, ui: Ui, box: Box) -> None:
        column = Stack(box, theme.SNUG)
        if self.level.mode_traits.is_provable:
            self._build_proving(ui, column)
        self.build_tools(ui, column)

    def build_tools(self, ui: Ui, column: Stack) -> None:
        proven = tr("A pack of proven puzzles")
        commands = (
            self.playtest_command,
            Command("make-puzzles", tr("Make puzzles"), self.make_puzzles, "spark", "M", proven),
        )[: 1 + self.level.mode_traits.has_grid]
        if self.is_calm:
            keys_only(ui, commands)
            commands = commands[: self.level.queue is None]
        else:
            caption(ui.p, column.top(theme.CAPTION), tr("With these shapes and rules"))
        for command in commands:
            command_button(ui, column.top(theme.BAR), command)
