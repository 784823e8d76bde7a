"""One open document: its history, and where the designer is in it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar, cast

from editor.model.drafts import (
    Draft,
    as_level,
    checked_document,
    finished,
    is_blank,
    playable_level,
    shapes_in,
)
from editor.model.history import History
from editor.model.own_words import with_own_shape_names, with_own_words
from editor.model.puzzle.subject import Subject, subject_of
from editor.model.rules.first_queue import UNTIMED_NEWS, untimed_by_first_queue
from editor.model.rules.goals import GoalMemory
from editor.model.shape_canvas import is_pushed_together
from editor.model.shapes.brush_colors import colors_on_offer, unmistakable
from editor.model.shapes.warnings import ShapeChecker
from editor.model.stage_edits import folded_in, with_stage
from editor.model.stored_solution import KeyedSolution, SolutionTracker
from game.engine.board.grid import Point
from game.engine.pieces.shapes import Shape
from game.engine.rules.level import Level
from game.formats.building import to_level
from game.formats.checks.lookalikes import Slip
from game.formats.documents import problems_of
from game.formats.mending import slips_of
from game.formats.model.level import LevelDoc, StageDoc
from game.formats.model.look import NO_LOOK, LookDoc
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc
from game.formats.model.stages import stage_as_level
from game.formats.model.suited_rules import with_suited_rules
from game.formats.play.record_keys import play_key
from game.formats.problems import Problem, warning
from game.formats.stock_words import StockWords
from game.language import tr
from game.text.rules import side_effects

T = TypeVar("T")
_PUSHED_NEWS = tr(
    "Its turns lay further apart than the canvas is wide, so they were moved closer. "
    "Undo puts them back."
)
STOCK_NEWS = tr("Text from the template no longer fits, so it is removed.")


class Tab(StrEnum):
    SHAPES = "shapes"
    BOARD = "board"
    RULES = "rules"
    GOAL = "goal"
    STAGES = "stages"
    SPECIALS = "specials"


TAB_NAMES = {
    Tab.SHAPES: tr("Shapes"),
    Tab.BOARD: tr("Board"),
    Tab.RULES: tr("Rules"),
    Tab.GOAL: tr("Goal"),
    Tab.STAGES: tr("Stages"),
    Tab.SPECIALS: tr("Specials"),
}


class SpecialsView(StrEnum):
    """What the Specials tab shows."""

    SHELF = "shelf"
    SPECIAL = "special"
    REACTION = "reaction"
    SANDBOX = "sandbox"


class BoardLayer(StrEnum):
    """What is being drawn on the Board tab."""

    CELLS = "cells"
    PICTURE = "picture"
    OUTLINE = "outline"


class EditPosition(NamedTuple):
    tab: Tab = Tab.SHAPES
    shape: int = 0
    stage: int | None = None
    """None is the level as a whole."""
    page: SpecialsView = SpecialsView.SHELF
    item: int = 0
    """The special or the reaction on that page."""


class EditSession:
    pack_look, pack_kind = NO_LOOK, "pack"

    def __init__(self, draft: Draft, saved: bool = True) -> None:
        self.place = EditPosition()
        self.history = History(draft, self.place, saved)
        self.layer = BoardLayer.CELLS
        self.shape_checker = ShapeChecker()
        self.meant_holes: tuple[str, ...] = ()
        self.news: list[str] = []
        """Messages about side effects of edits, which the editor has yet to show."""
        self._shapes_checked: tuple[Draft | None, tuple[str, ...], list[Problem]] = None, (), []
        self._has_chosen_speed = False
        self._goals = GoalMemory()
        self._cache_of: Draft | None = None
        self._cache: dict[Hashable, object] = {}
        self._solutions = SolutionTracker()
        self.stock_words = StockWords(draft)

    @property
    def whole(self) -> Draft:
        return self.history.state

    @property
    def draft(self) -> Draft:
        """What the tabs show and edit: the whole, or the chosen stage as a level."""
        if (stage := self.place.stage) is None:
            return self.whole
        return self._cached("stage", lambda: stage_as_level(self.whole_level, stage), stage)

    @property
    def stage(self) -> StageDoc | None:
        return None if self.place.stage is None else self.stages[self.place.stage]

    @property
    def stages(self) -> tuple[StageDoc, ...]:
        whole = self.whole
        return whole.stages if isinstance(whole, LevelDoc) and whole.mode_traits.has_grid else ()

    def select_stage(self, stage: int | None) -> None:
        self._go(self.place._replace(stage=stage))

    @property
    def shape(self) -> ShapeDoc:
        return shapes_in(self.draft).shapes[self.place.shape]

    def select(self, shape: int) -> None:
        last = len(shapes_in(self.draft).shapes) - 1
        self.place = self.place._replace(shape=max(0, min(shape, last)))

    def do(
        self, label: str, draft: Draft, gesture: Hashable | None = None, select: int | None = None
    ) -> None:
        if is_pushed_together(self.shape, shapes_in(draft).shapes[self.place.shape :]):
            self.news.append(_PUSHED_NEWS)
        draft = with_own_shape_names(draft)
        if (stage := self.place.stage) is not None:
            draft = folded_in(self.whole_level, stage, self.level, as_level(draft))
            if draft.stages[stage].shapes and not self.stages[stage].shapes:
                news = tr(
                    "Stage {number} now has shapes of its own. "
                    "To change those of every stage, undo and choose Whole level.",
                    number=stage + 1,
                )
                self.news.append(news)
        after = self.place if select is None else self.place._replace(shape=select)
        self.do_to_whole(label, draft, gesture, after)

    def do_to_whole(
        self,
        label: str,
        whole: Draft,
        gesture: Hashable | None = None,
        after: EditPosition | None = None,
    ) -> None:
        if gesture is None:  # One redraws on the draft as it began.
            self.stock_words.note_typing(self.whole, whole)
        if isinstance(whole, LevelDoc):
            whole, old = self._with_fitting_speed(whole), self.level.solution
            whole = self._solutions.after_edit(whole, old, self.play_key, gesture is not None)
        edited, whole = whole, self.stock_words.kept_true(whole)
        if self.stock_words.has_dropped(self.whole, edited, whole):
            self.news.append(STOCK_NEWS)
        self.history.do(label, with_own_words(whole), self.place, after or self.place, gesture)
        self._go(after or self.place)

    def set_stage(self, label: str, **fields: object) -> None:
        assert self.place.stage is not None
        self.do_to_whole(label, with_stage(self.whole_level, self.place.stage, **fields))

    def set_fields(self, label: str, **fields: object) -> None:
        """A shape set becomes a level with its first edit as one."""
        if (changed := self.level.changed(**fields)) != self.level:
            self.do(label, changed)

    def set_rules(self, rules: RulesDoc) -> None:
        self._has_chosen_speed |= rules.start_level != self.level.rules.start_level
        suited = with_suited_rules(self.level.rules, rules)
        self.set_fields(tr("Rules"), rules=suited)
        if news := side_effects(rules, suited):
            self.news.insert(0, news)

    def set_mode(self, mode: str) -> None:
        if mode != self.level.mode:
            self.do_to_whole(tr("Mode"), self._goals.with_mode(self.whole_level, mode))

    def set_goal(self, kind: str, index: int = 0) -> None:
        if [kind] != [goal.kind for goal in self.level.conditions[index : index + 1]]:
            self.do(tr("Goal"), self._goals.with_kind(self.level, kind, index))

    @property
    def takes_solution(self) -> bool:
        """Whether a win says anything about the level."""
        whole = self.whole_level
        level = stage_as_level(whole, len(self.stages) - 1) if self.stages else whole
        has_aim = not level.conditions[0].traits.is_open_ended or level.queue is not None
        has_aim &= not (self.stages and whole.repeat)
        return level.mode_traits.is_provable and has_aim

    def with_speed_for_a_queue(self, level: LevelDoc) -> LevelDoc:
        """At the speed that it, or its last stage, would get along with its first queue."""
        if level.stages:
            view = stage_as_level(level, last := len(level.stages) - 1)
            return folded_in(level, last, view, self.with_speed_for_a_queue(view))
        queued = level.changed(queue=(shapes_in(level).shapes[0].name,))
        untimed = None if self._has_chosen_speed else untimed_by_first_queue(level, queued, None)
        return level.changed(rules=untimed.rules) if untimed else level

    def _with_fitting_speed(self, draft: LevelDoc) -> LevelDoc:
        untimed = untimed_by_first_queue(self.whole_level, draft, self.place.stage)
        if self._has_chosen_speed or not untimed:
            return draft
        self.news.append(UNTIMED_NEWS)
        return untimed

    def _go(self, place: EditPosition) -> None:
        last = len(self.stages) - 1
        stage = None if place.stage is None or last < 0 else max(0, min(place.stage, last))
        self.place = place._replace(stage=stage)
        self.select(place.shape)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Edits within it leave no trace."""
        before = self.__dict__.copy()
        self.news, self.stock_words = [], copy(self.stock_words)
        self._solutions = replace(self._solutions, set_aside=self._solutions.set_aside.copy())
        try:
            with self.history.trial():
                yield
        finally:
            self.__dict__ = before

    def undo(self) -> None:
        self._go(self.history.undo())

    def redo(self) -> None:
        self._go(self.history.redo())

    def _cached(self, name: str, work_out: Callable[[], T], *about: Hashable) -> T:
        """What follows from the draft is worked out once for each state of it."""
        if self._cache_of is not self.whole:
            self._cache_of, self._cache = self.whole, {}
        if (key := (name, *about)) not in self._cache:
            self._cache[key] = work_out()
        return cast(T, self._cache[key])

    @property
    def whole_level(self) -> LevelDoc:
        return self._cached("level", lambda: as_level(self.whole))

    @property
    def level(self) -> LevelDoc:
        return self.whole_level if self.place.stage is None else as_level(self.draft)

    @property
    def look(self) -> LookDoc:
        """That of the chosen stage or the level, with all that it inherits."""
        return self.level.look.over(self.whole_level.look).over(self.pack_look)

    @property
    def _finished(self) -> Draft:
        return self._cached("finished", lambda: finished(self.whole))

    @property
    def _all_problems(self) -> list[Problem]:
        return self._cached("all-problems", lambda: problems_of(self._finished))

    def work_ahead(self) -> None:
        """Fills the caches that an editor's first frames need."""
        self.shape_problems()
        self.level_problems()
        self.play_key()

    def shape_problems(self) -> list[Problem]:
        """The checker holds one draft at a time, so this is worked out again for another stage."""
        draft, meant = self.draft, self.meant_holes
        if self._shapes_checked[0] is not draft or self._shapes_checked[1] is not meant:
            self._shapes_checked = draft, meant, self.shape_checker.problems(draft, meant)
        return self._shapes_checked[2]

    def engine_shape(self, doc: ShapeDoc) -> Shape | None:
        """Of a shape in the draft. None if it is blank."""
        self.shape_problems()
        return self.shape_checker.shape(doc)

    def level_problems(self) -> list[Problem]:
        def find() -> list[Problem]:
            is_level = isinstance(self.draft, LevelDoc)
            found = [p for p in self._all_problems if p.place[0] != "shapes"] if is_level else []
            fault = self.proof_fault()
            return [*found, warning(("solution",), fault)] if fault else found

        return self._cached("problems", find, self.place.stage)

    def slips(self) -> list[Slip[Any]]:
        def find() -> list[Slip[Any]]:
            if isinstance(self.draft, LevelDoc) and not self._all_problems:
                return []  # Every slip is among them, so the level need not be built again.
            return slips_of(self._finished if self.draft is self.whole else finished(self.draft))

        return self._cached("slips", find, self.place.stage)

    def colors_on_offer(self) -> list[str]:
        return self._cached("colors", lambda: colors_on_offer(self.draft), self.place.stage)

    def unmistakable(self, colors: tuple[str, ...]) -> list[str]:
        stage = self.place.stage
        return self._cached("mixed", lambda: unmistakable(self.draft, colors), stage, colors)

    def cell_of(self, problem: Problem) -> Point:
        """Where a problem of the board lies. Its place ends in a row and a column."""
        *_, row, column = (0, 0, *(step for step in problem.place if isinstance(step, int)))
        return column, max(0, _height(self.level) - 1 - row)

    def play_key(self) -> str | None:
        def find() -> str | None:
            return play_key(level) if (level := playable_level(self.whole)) else None

        return self._cached("key", find)

    def subject(self, gets_queue: bool = False) -> Subject | None:
        """What the prover's tools work on. None while the draft has errors."""
        stage = self.place.stage

        def find() -> Subject | None:
            if not self.play_key():
                return None
            return subject_of(as_level(self.document()), self.engine_level(), stage, gets_queue)

        return self._cached("subject", find, stage, gets_queue)

    def proof_fault(self) -> str | None:
        """Why the stored solution is no proof: empty if it is one, None if there is none or it
        is yet to be judged."""
        solution = self.draft.solution if isinstance(self.draft, LevelDoc) else None
        if not solution or not (key := self.play_key()):
            return None
        return self._solutions.fault_of(self.engine_level(), key, solution)

    def unchecked_solution(self) -> KeyedSolution | None:
        """The stored one, if it takes too long to replay within a frame."""
        solution = self.draft.solution if isinstance(self.draft, LevelDoc) else None
        if solution and self.proof_fault() is None and (key := self.play_key()):
            return KeyedSolution(key, solution)
        return None

    @property
    def is_quick_to_replay(self) -> bool:
        """Whether the stored solution was judged without a worker."""
        return not self._solutions.was_slow

    def record_check(self, checked: KeyedSolution, fault: str) -> None:
        self._solutions.record(checked, fault, was_slow=True)
        self._cache.pop(("problems", self.place.stage), None)

    @property
    def has_lost_solution(self) -> bool:
        return bool(self._solutions.set_aside) and not self.level.solution

    def blank_shapes(self) -> int:
        sets = (shapes_in(self.whole), *(stage.shapes for stage in self.stages))
        drawn = (one.shapes for one in sets if isinstance(one, ShapeSetDoc))
        return sum(is_blank(shape) for shapes in drawn for shape in shapes)

    def document(self) -> Draft:
        """The draft as it is saved, played and shared. Raises `BadInputError` if it cannot be."""
        return self._cached("document", lambda: checked_document(self.whole))

    def engine_level(self) -> Level:
        """The document as the engine plays it. Raises as `document` does."""
        return self._cached("engine-level", lambda: to_level(as_level(self.document())))


def _height(level: LevelDoc) -> int:
    rows = level.board.rows
    return len(rows) - next((n for n, row in enumerate(rows) if row.strip(".")), len(rows))
