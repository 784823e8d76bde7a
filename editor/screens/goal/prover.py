"""Proving the level or the stage that is being edited, and keeping a win as its solution."""

from functools import partial
from typing import NamedTuple

from editor.model.drafts import as_level
from editor.model.edit_session import Tab
from editor.model.problem_words import in_editor_words
from editor.model.puzzle.subject import Subject
from editor.model.stage_edits import with_fresh_board, with_stage
from editor.screens.goal.proof_state import ProofState
from editor.screens.parts.part import Part, Workbench
from game.engine.match import Match
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.codecs.input_text import length_of
from game.formats.model.recording import Solution
from game.formats.model.stages import keeps_stack
from game.formats.play.solutions import recording_of, to_solution, why_unproven
from game.formats.play.stage_runs import stage_alone
from game.language import capitalized, tr
from game.search.movegen.line_inputs import Placement, inputs_for
from game.search.prover import has_no_goal
from game.search.prover.solutions import moves_in
from game.session.options import PlayOptions
from game.text.stage_refusals import why_start_unknown
from game.ui.screens.dialogs.questions import CANCEL, Answer, Question
from game.ui.screens.play.playback_screen import PlaybackScreen

_LONGEST_SHOWN = 10 * 60 * TICKS_PER_SECOND


class _StageWin(NamedTuple):
    solution: Solution
    is_own: bool
    """The designer's, and not the prover's."""


class Prover(Part):
    """It draws nothing. The parts of the Goal tab show what it knows."""

    seconds = 30
    search: ProofState | None = None
    refusal = ""
    _proven_key: object = None
    """Of the subject that those two are about."""
    _offered: Recording | None = None
    _found_solution: Solution | None = None
    """The solution that the prover last stored. Any other counts as the designer's own."""
    _new_win: Solution | None = None
    """The designer's, until they have said whether it replaces the stored one."""
    _stored: tuple[object, list[Placement]] = None, []

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._stage_wins: dict[str, _StageWin] = {}
        """By the play key of each stage. A file stores only a win of the whole level."""

    @property
    def _key(self) -> object:
        subject = self.session.subject()
        return subject and (subject.key, self.session.place.stage)

    @property
    def stage(self) -> Subject | None:
        """The subject, if it is less than the whole level."""
        subject = self.session.subject() if self.session.stage else None
        return subject if subject and not subject.is_whole else None

    @property
    def stage_win(self) -> _StageWin | None:
        return self._stage_wins.get(one.key) if self._stage_wins and (one := self.stage) else None

    @property
    def is_proven(self) -> bool:
        return bool(self.stage_win) or self.session.proof_fault() == ""

    def checked_subject(self, refusal: str, gets_queue: bool = False) -> Subject | None:
        return self.session.subject(gets_queue) if self.bench.checked(refusal) else None

    def fix_seed(self, seed: int = 1) -> None:
        self.session.do_to_whole(tr("Same pieces"), self.session.whole_level.changed(seed=seed))
        self.host.tell(tr("Nothing is left to chance now, so every player gets the same game."))

    def asks_for_a_board(self, subject: Subject) -> bool:
        """It does so if nobody can know what the chosen stage starts with."""
        if not (subject.run and (cause := why_start_unknown(subject.run, subject.level))):
            return False
        number = subject.run.numbers[-1]

        def give() -> None:
            whole = self.session.whole_level
            if keeps_stack(whole, number):
                whole = with_fresh_board(whole, number)
            self.session.do_to_whole(tr("Board"), with_stage(whole, number, queue=self.level.queue))
            self.bench.show_tab(Tab.BOARD)

        text = capitalized(
            tr(
                "{cause}. So its start is different in every game. "
                "With a board of its own, it always starts the same.",
                cause=in_editor_words(cause),
            )
        )
        answer = Answer("own-board", tr("Give it a board"), give)
        self.host.push(
            Question(self.host, tr("Where does this stage start?"), text, answer, CANCEL)
        )
        return True

    def prove(self) -> None:
        self.forget()
        subject = self.checked_subject(tr("This cannot be proven yet"))
        if subject and subject.level.depends_on_chance and not subject.refusal:
            self.fix_seed()
            subject = self.checked_subject(tr("This cannot be proven yet"))
        if not subject:
            return
        self._proven_key, self.refusal = self._key, subject.refusal
        if not self.refusal:
            own = self.stored_moves() if self.has_own_solution else []
            self.search = ProofState(subject.level, self.seconds, own)
        elif self.level.queue:
            self.asks_for_a_board(subject)

    def forget(self) -> None:
        if self.search:
            self.search.stop()
        self.search, self.refusal, self._offered = None, "", None

    def drop_stale_proof(self) -> None:
        if (self.search or self.refusal) and self._proven_key != self._key:
            self.forget()

    def keep_up(self) -> None:
        self.drop_stale_proof()
        if not (self.search and self.search.poll()):
            return
        self.host.ui.animate()
        recording = self.search.findings.verdict.recording
        if recording and recording is not self._offered:
            self._offered, stage = recording, self.stage
            solution = self._proof_in(recording, stage.level if stage else None)
            if solution and not self.has_own_solution:
                self.store(solution)
                self.owns(solution)

    @property
    def has_own_solution(self) -> bool:
        if self.stage:
            return win.is_own if (win := self.stage_win) else bool(self.stored_moves())
        return self._level_has_own_solution

    @property
    def _level_has_own_solution(self) -> bool:
        stored = self.session.whole_level.solution
        return stored not in (None, self._found_solution) and not self.session.proof_fault()

    def stored_moves(self) -> list[Placement]:
        """Of the subject's solution, if that wins."""
        session, win = self.session, self.stage_win
        solution = win.solution if win else session.whole_level.solution
        if not (solution and self.is_proven and (subject := session.subject())):
            return []
        if self._stored[0] != (about := (session.play_key(), self._key, solution)):
            level = subject.level if win else session.engine_level()
            is_quick = win or session.is_quick_to_replay
            is_short = is_quick and length_of(solution.inputs) <= _LONGEST_SHOWN
            moves = moves_in(level, recording_of(solution)) if is_short else []
            self._stored = about, moves if win else subject.part_of(level, moves)
        return self._stored[1]

    def _proof_in(self, recording: Recording, stage: Level | None = None) -> Solution | None:
        """A win counts only if replaying it proves the level, or that stage."""
        level = stage or self.session.engine_level()
        if reason := why_unproven(level, solution := to_solution(recording)):
            # For a mode that is dealt anew each time, that is no fault.
            say = self.host.tell if self.level.queue is None else self.host.warn
            say(tr("The win is no proof: {cause}.", cause=reason))
        return None if reason else solution

    def store(self, solution: Solution, is_told: bool = False) -> None:
        """As the subject's."""
        if stage := self.stage:
            self._stage_wins[stage.key] = _StageWin(solution, is_own=True)
        else:
            self.store_in_level(solution)
        if is_told:
            self.host.tell(
                tr("This is now the stage's solution.")
                if stage
                else tr("This is now the level's solution.")
            )

    def store_in_level(self, solution: Solution | None) -> None:
        if solution != (level := self.session.whole_level).solution:
            self._found_solution = None
            label = tr("Solution") if solution else tr("Forget the solution")
            self.session.do_to_whole(label, level.changed(solution=solution))

    def owns(self, solution: Solution) -> None:
        if stage := self.stage:
            self._stage_wins[stage.key] = _StageWin(solution, is_own=False)
        else:
            self._found_solution = solution

    def play_stage(self) -> None:
        """From where its start is known, or else on the last board that was laid."""
        if not ((subject := self.checked_subject(tr("This cannot be played yet"))) and subject.run):
            return
        doc, on_win = subject.doc, None
        if why_start_unknown(subject.run, subject.level):
            doc = stage_alone(as_level(self.session.document()), subject.run.numbers[-1])
        elif not subject.refusal:
            on_win = self.designer_won if subject.is_whole else partial(self._won_stage, subject)
        doc = doc.with_look_of(self.session.pack_look)
        self.host.play(doc, PlayOptions(is_test=True, on_win=on_win))

    def _won_stage(self, stage: Subject, recording: Recording) -> None:
        if solution := self._proof_in(recording, stage.level):
            self._stage_wins[stage.key] = _StageWin(solution, is_own=True)
            self.host.tell(tr("You won, so this stage is proven."))

    def designer_won(self, recording: Recording) -> None:
        if has_no_goal(self.session.engine_level()):
            self.host.tell(
                tr(
                    "The level has no goal, so there is nothing to prove; "
                    "give it one on the Goal tab."
                )
            )
            return
        level = self.session.engine_level()
        if level.depends_on_chance:
            if any(part.queue is None for part in level.parts):
                return
            self.fix_seed(recording.seed)
        solution = self._proof_in(recording)
        if solution and self._level_has_own_solution and solution != self.level.solution:
            self._new_win = solution
        elif solution:
            self._store_own(solution)

    def _store_own(self, solution: Solution) -> None:
        self.store_in_level(solution)
        self.host.tell(tr("Proven. You won, and that is now the level's solution."))

    def ask_about_win(self) -> None:
        """Once the designer is back from the game."""
        win, self._new_win = self._new_win, None
        if win:
            text = tr(
                "You won in a new way. A level stores only one solution, and it already has one."
            )
            keep = Answer("keep", tr("Keep the stored one"))
            store = Answer("store", tr("Store my new win"), partial(self._store_own, win))
            self.host.push(Question(self.host, tr("Which solution?"), text, keep, store))

    def watch(self, recording: Recording) -> None:
        if self.bench.checked(tr("This cannot be watched yet")):
            stage, session = self.stage, self.session
            doc = stage.doc if stage else session.whole_level
            level, title = (
                stage.level if stage else session.engine_level(),
                doc.name or tr("Solution"),
            )
            self.host.push(PlaybackScreen(self.host, title, level, recording, looks=doc.looks))

    def recording_for(self, moves: list[Placement]) -> Recording | None:
        subject = self.session.subject()
        if not (recording := subject and inputs_for(Match(subject.level), moves, watchable=True)):
            self.host.warn(tr("These moves cannot be made at the level's speed."))
        return recording or None

    def watch_moves(self, moves: list[Placement]) -> None:
        if recording := self.recording_for(moves):
            self.watch(recording)


class ProverPart(Part):
    def __init__(self, prover: Prover) -> None:
        super().__init__(prover.bench)
        self._prover = prover
