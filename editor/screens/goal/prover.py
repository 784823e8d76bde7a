"""Proving the level that is being edited, and storing a win as its solution."""

from functools import partial

from editor.screens.goal.proof_state import ProofState
from editor.screens.parts.part import Part
from game.engine.playback import Recording
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.codecs.input_text import length_of
from game.formats.model.recording import Solution
from game.formats.play.solutions import recording_of, to_solution, why_unproven
from game.search.movegen.line_inputs import Placement
from game.search.prover import NO_GOAL, has_no_goal, why_unprovable
from game.search.prover.solutions import moves_in
from game.ui.screens.dialogs.questions import Answer, Question
from game.ui.screens.play.playback_screen import PlaybackScreen

_LONGEST_SHOWN = 10 * 60 * TICKS_PER_SECOND


class Prover(Part):
    """It draws nothing. The parts of the Goal tab show what it knows."""

    seconds = 30
    search: ProofState | None = None
    refusal = ""
    _proven_key: object = None
    """The play key of the level that those two are about."""
    _offered: Recording | None = None
    _found_solution: Solution | None = None
    """The solution that the prover last stored. Any other counts as the designer's own."""
    _new_win: Solution | None = None
    """The designer's, until they have said whether it replaces the stored one."""
    _stored: tuple[object, list[Placement]] = None, []

    def checked_level(self, purpose: str) -> Level | None:
        return self.session.engine_level() if self.bench.checked(purpose) else None

    def fix_seed(self) -> None:
        self.session.do_to_whole("Fix the seed", self.session.whole_level.changed(seed=1))
        self.host.tell("The seed is now fixed, so that every player gets the game proven.")

    def prove(self) -> None:
        self.forget()
        level = self.checked_level("proven")
        if level and level.depends_on_chance and not why_unprovable(level):
            self.fix_seed()
            level = self.checked_level("proven")
        if level:
            self._proven_key, self.refusal = self.session.play_key(), why_unprovable(level)
            self.search = None if self.refusal else ProofState(level, self.seconds)

    def forget(self) -> None:
        if self.search:
            self.search.stop()
        self.search, self.refusal, self._offered = None, "", None

    def drop_stale_proof(self) -> None:
        if (self.search or self.refusal) and self._proven_key != self.session.play_key():
            self.forget()

    def keep_up(self) -> None:
        self.drop_stale_proof()
        if not (self.search and self.search.poll()):
            return
        self.host.ui.animate()
        recording = self.search.findings.verdict.recording
        if recording and recording is not self._offered:
            self._offered, solution = recording, self._proof_in(recording)
            if solution and not self.has_own_solution:
                self.store(solution)
                self.owns(solution)

    @property
    def has_own_solution(self) -> bool:
        stored = self.session.whole_level.solution
        return stored not in (None, self._found_solution) and not self.session.proof_fault()

    def stored_moves(self) -> list[Placement]:
        """Of the stored solution, if that wins."""
        session = self.session
        solution = session.whole_level.solution
        if not solution or session.proof_fault() != "":
            return []
        if self._stored[0] != (about := (session.play_key(), solution)):
            level = session.engine_level()
            is_short = length_of(solution.inputs) <= _LONGEST_SHOWN and session.is_quick_to_replay
            self._stored = about, moves_in(level, recording_of(solution)) if is_short else []
        return self._stored[1]

    def _proof_in(self, recording: Recording) -> Solution | None:
        """A win counts only if replaying it proves the level."""
        level = self.session.engine_level()
        if reason := why_unproven(level, solution := to_solution(recording)):
            # For a mode that is dealt anew each time, that is no fault.
            say = self.host.tell if self.level.queue is None else self.host.warn
            say(f"The win is no proof: {reason}.")
        return None if reason else solution

    def store(self, solution: Solution | None, news: str = "") -> None:
        if solution != (level := self.session.whole_level).solution:
            self._found_solution = None
            label = "Solution" if solution else "Forget the solution"
            self.session.do_to_whole(label, level.changed(solution=solution))
        if news:
            self.host.tell(news)

    def owns(self, solution: Solution | None) -> None:
        self._found_solution = solution

    def designer_won(self, recording: Recording) -> None:
        if has_no_goal(self.session.engine_level()):
            self.host.tell(f"{NO_GOAL.capitalize()} on the Goal tab.")
            return
        solution = self._proof_in(recording)
        if solution and self.has_own_solution and solution != self.level.solution:
            self._new_win = solution
        elif solution:
            self._store_own(solution)

    def _store_own(self, solution: Solution) -> None:
        self.store(solution, "Proven. You won, and that is now the level's solution.")

    def ask_about_win(self) -> None:
        """Once the designer is back from the game."""
        win, self._new_win = self._new_win, None
        if win:
            text = "You won in a new way. A level stores only one solution, and it already has one."
            keep = Answer("keep", "Keep the stored one")
            store = Answer("store", "Store my new win", partial(self._store_own, win))
            self.host.push(Question(self.host, "Which solution?", text, keep, store))

    def watch(self, recording: Recording) -> None:
        if level := self.checked_level("watched"):
            title, looks = self.level.name or "Solution", self.session.whole_level.looks
            self.host.push(PlaybackScreen(self.host, title, level, recording, looks=looks))


class ProverPart(Part):
    def __init__(self, prover: Prover) -> None:
        super().__init__(prover.bench)
        self._prover = prover
