"""What the prover's tools work on: the whole level, or the chosen stage."""

from typing import NamedTuple

from editor.model.problem_words import in_editor_words
from editor.model.stage_edits import folded_in
from game.engine.play.stages import play_of
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.model.level import LevelDoc
from game.formats.model.stages import stage_as_level
from game.formats.play.record_keys import play_key
from game.formats.play.stage_runs import StageRun, run_to
from game.language import all_of, tr, trn
from game.search.movegen.line_inputs import Placement
from game.search.prover import why_unprovable
from game.search.prover.solutions import following, plays_through
from game.text.stage_refusals import why_run_unprovable

_MOST_NAMED = 4


def _views(doc: LevelDoc) -> list[LevelDoc]:
    return [stage_as_level(doc, n) for n in range(len(doc.stages))] or [doc]


def _with_changes(level: LevelDoc, before: LevelDoc, after: LevelDoc) -> LevelDoc:
    """Only what differs, so that blank shapes and the like stay in the draft."""
    old_rules = before.rules.__dict__
    rules = {name: new for name, new in after.rules.__dict__.items() if new != old_rules[name]}
    changes = {
        name: new
        for name in ("queue", "goal", "board")
        if (new := getattr(after, name)) != getattr(before, name)
    }
    return level.changed(**changes, rules=level.rules.changed(**rules))


class Subject(NamedTuple):
    doc: LevelDoc
    level: Level
    key: str
    run: StageRun | None = None
    """None if no stage is chosen."""
    is_whole: bool = True
    """Whether its win is a win of the whole level, which can then be stored."""

    @property
    def refusal(self) -> str:
        level = self.level
        if self.run:
            return in_editor_words(why_run_unprovable(self.run, level))
        endless = [str(n) for n, part in enumerate(level.parts, 1) if part.queue is None]
        if not (level.stages and level.mode_traits.is_provable and (endless or level.repeats)):
            return in_editor_words(why_unprovable(level))
        if level.repeats:
            return tr(
                "the stages repeat, so the whole cannot be proven; choose a stage above to "
                "prove it alone"
            )
        if len(endless) > _MOST_NAMED:
            return trn(
                "{count} stage has no list of pieces, so the whole cannot be proven; choose a "
                "stage above to prove it alone",
                "{count} stages have no list of pieces, so the whole cannot be proven; choose a "
                "stage above to prove it alone",
                len(endless),
            )
        return trn(
            "stage {numbers} has no list of pieces, so the whole cannot be proven; choose a stage "
            "above to prove it alone",
            "stages {numbers} have no list of pieces, so the whole cannot be proven; choose a "
            "stage above to prove it alone",
            len(endless),
            numbers=all_of(endless),
        )

    def put_back(self, whole: LevelDoc, changed: LevelDoc) -> LevelDoc:
        """The draft, with what differs between this and `changed`."""
        if self.is_whole and changed.solution != self.doc.solution:
            whole = whole.changed(solution=changed.solution)
        if not whole.stages:
            return _with_changes(whole, self.doc, changed)
        numbers = self.run.numbers if self.run else range(len(whole.stages))
        for n, before, after in zip(numbers, _views(self.doc), _views(changed), strict=True):
            view = stage_as_level(whole, n)
            whole = folded_in(whole, n, view, _with_changes(view, before, after))
        return whole

    def part_of(self, whole: Level, win: list[Placement]) -> list[Placement]:
        """The moves of the whole level's win that win this. There may be none."""
        if not self.run:
            return win
        plays = zip(plays_through(whole, win), win, strict=False)
        moves = [move for play, move in plays if play.stage_number in self.run.numbers]
        return moves if following(play_of(self.level), moves) else []


def subject_of(doc: LevelDoc, level: Level, stage: int | None, gets_queue: bool = False) -> Subject:
    """`level` is built from `doc`."""
    if stage is None:
        return Subject(doc, level, play_key(level))
    run = run_to(doc, level, stage, gets_queue)
    is_whole = len(run.numbers) == len(level.stages) and not level.repeats
    own = run.doc.changed(solution=doc.solution) if is_whole else run.doc
    level = to_level(own)
    return Subject(own, level, play_key(level), run, is_whole)
