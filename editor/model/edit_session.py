"""One open document: its history, and where the designer is in it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar, cast

from editor.model.drafts import Draft, as_level, finished, is_blank, shapes_in
from editor.model.history import History
from editor.model.rules.first_queue import UNTIMED_NEWS, untimed_by_first_queue
from editor.model.rules.goals import GoalMemory
from editor.model.shapes.brush_colors import colors_on_offer, unmistakable
from editor.model.shapes.warnings import Adviser
from editor.model.stage_edits import folded_in, with_stage
from game.engine.board.grid import Point
from game.engine.pieces.shapes import Shape
from game.engine.rules.level import Level
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.checks.mending import slips_of
from game.formats.checks.slips import Slip
from game.formats.documents import complete, problems_of
from game.formats.model.level import LevelDoc, StageDoc
from game.formats.model.recording import Solution, length_of
from game.formats.model.rules import RulesDoc
from game.formats.model.shape_set import ShapeDoc, ShapeSetDoc
from game.formats.model.suited_rules import with_suited_rules
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError, Problem, warning
from game.formats.solutions import SolutionCheck, why_unproven
from game.formats.stages import stage_as_level
from game.text.rule_changes import side_effects

T = TypeVar("T")
_LONGEST_RECHECK = 5 * 60 * TICKS_PER_SECOND
"""A longer solution takes too long to replay for each change that a search tries."""
_QUICK_CHECK = 0.025
"""Seconds of the processor for replaying a solution within a frame."""


class Tab(StrEnum):
    SHAPES = "shapes"
    BOARD = "board"
    RULES = "rules"
    GOAL = "goal"
    STAGES = "stages"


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


class Unchecked(NamedTuple):
    """A stored solution that takes too long to replay within a frame."""

    play_key: str
    solution: Solution


class EditSession:
    def __init__(self, draft: Draft, saved: bool = True) -> None:
        self.place = EditPosition()
        self.history = History(draft, self.place, saved)
        self.layer = BoardLayer.CELLS
        self.adviser = Adviser()
        self.meant_holes: tuple[str, ...] = ()
        self.news: list[str] = []
        """What edits have changed unasked, until the designer has been told."""
        self._advised: tuple[Draft | None, tuple[str, ...], list[Problem]] = None, (), []
        self._has_chosen_speed = False
        self._goals = GoalMemory()
        self._known_for: Draft | None = None
        self._known: dict[Hashable, object] = {}
        self._replayed: tuple[str, Solution | None, str | None] = ("", None, "")
        self._slow: Unchecked | None = None
        self._put_aside: dict[str, Solution] = {}
        """By the play key of the level that each solves."""

    @property
    def whole(self) -> Draft:
        return self.history.state

    @property
    def draft(self) -> Draft:
        """What the tabs show and edit: the whole, or the chosen stage as a level."""
        if (stage := self.place.stage) is None:
            return self.whole
        return self._once("stage", lambda: stage_as_level(self.whole_level, stage), stage)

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
        if self.place.stage is not None:
            draft = folded_in(self.whole_level, self.place.stage, self.level, as_level(draft))
        after = self.place if select is None else self.place._replace(shape=select)
        self.do_to_whole(label, draft, gesture, after)

    def do_to_whole(
        self,
        label: str,
        whole: Draft,
        gesture: Hashable | None = None,
        after: EditPosition | None = None,
    ) -> None:
        if isinstance(whole, LevelDoc):
            whole = self._with_fitting_solution(
                self._with_fitting_speed(whole), gesture is not None
            )
        self.history.do(label, whole, self.place, after or self.place, gesture)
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
        self.set_fields("Rules", rules=suited)
        if news := side_effects(rules, suited):
            self.news.append(news)

    def set_mode(self, mode: str) -> None:
        if mode != self.level.mode:
            self.do_to_whole("Mode", self._goals.with_mode(self.whole_level, mode))

    def set_goal(self, kind: str, index: int = 0) -> None:
        if [kind] != [goal.kind for goal in self.level.conditions[index : index + 1]]:
            self.do("Goal", self._goals.with_kind(self.level, kind, index))

    @property
    def takes_solution(self) -> bool:
        """Whether a win says anything about the level."""
        whole = self.whole_level
        level = stage_as_level(whole, len(self.stages) - 1) if self.stages else whole
        has_aim = not level.conditions[0].traits.is_open_ended or level.queue is not None
        has_aim &= not (self.stages and whole.repeat)
        return level.mode_traits.is_provable and has_aim

    def with_speed_for_a_queue(self, level: LevelDoc) -> LevelDoc:
        """At the speed that it would have once it were given one."""
        queued = level.changed(queue=(shapes_in(level).shapes[0].name,))
        untimed = None if self._has_chosen_speed else untimed_by_first_queue(level, queued, None)
        return level.changed(rules=untimed.rules) if untimed else level

    def _with_fitting_speed(self, draft: LevelDoc) -> LevelDoc:
        untimed = untimed_by_first_queue(self.whole_level, draft, self.place.stage)
        if self._has_chosen_speed or not untimed:
            return draft
        self.news.append(UNTIMED_NEWS)
        return untimed

    def _with_fitting_solution(self, draft: LevelDoc, in_gesture: bool) -> LevelDoc:
        """A solution that the edit carries along stays while it wins. Otherwise it is put aside,
        and comes back if a later edit changes the level back, or lets it win again."""
        own = self.level.solution
        is_carried = draft.solution and (in_gesture or draft.solution is own)
        if is_carried and own:
            level = _engine_level(draft)
            # One that is yet to be judged stays, and is then warned of if it does not win.
            key = _key_of(level)
            if key == self.play_key() or (level and key and not self._fault_of(level, key, own)):
                return draft
            if key := self.play_key():
                self._put_aside[key] = own
        if is_carried:
            # A gesture redraws on the level as it began, which may still have had a solution.
            draft = draft.changed(solution=None)
        if self._put_aside and not (draft.solution or in_gesture):
            return self._with_solution_back(draft)
        return draft

    def _with_solution_back(self, draft: LevelDoc) -> LevelDoc:
        level = _engine_level(draft)
        if not level or (key := play_key(level)) == self.play_key():
            return draft
        if key not in self._put_aside:
            latest = next(reversed(self._put_aside))
            if self._fault_of(level, key, self._put_aside[latest]) != "":
                return draft
            key = latest
        return draft.changed(solution=self._put_aside.pop(key))

    def _go(self, place: EditPosition) -> None:
        last = len(self.stages) - 1
        stage = None if place.stage is None or last < 0 else max(0, min(place.stage, last))
        self.place = place._replace(stage=stage)
        self.select(place.shape)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Edits within it leave no trace."""
        before = self.__dict__.copy()
        self.news, self._put_aside = [], self._put_aside.copy()
        try:
            with self.history.trial():
                yield
        finally:
            self.__dict__ = before

    def undo(self) -> None:
        self._go(self.history.undo())

    def redo(self) -> None:
        self._go(self.history.redo())

    def _once(self, name: str, work_out: Callable[[], T], *about: Hashable) -> T:
        """What follows from the draft is worked out once for each state of it."""
        if self._known_for is not self.whole:
            self._known_for, self._known = self.whole, {}
        if (key := (name, *about)) not in self._known:
            self._known[key] = work_out()
        return cast(T, self._known[key])

    @property
    def whole_level(self) -> LevelDoc:
        return self._once("level", lambda: as_level(self.whole))

    @property
    def level(self) -> LevelDoc:
        return self.whole_level if self.place.stage is None else as_level(self.draft)

    @property
    def _finished(self) -> Draft:
        return self._once("finished", lambda: finished(self.whole))

    @property
    def _all_problems(self) -> list[Problem]:
        return self._once("all problems", lambda: problems_of(self._finished))

    def work_ahead(self) -> None:
        """All that an editor's first frames ask for."""
        self.shape_problems()
        self.level_problems()
        self.play_key()

    def shape_problems(self) -> list[Problem]:
        """The adviser knows one draft at a time, so this is worked out again for another stage."""
        draft, meant = self.draft, self.meant_holes
        if self._advised[0] is not draft or self._advised[1] is not meant:
            self._advised = draft, meant, self.adviser.problems(draft, meant)
        return self._advised[2]

    def engine_shape(self, doc: ShapeDoc) -> Shape | None:
        """Of a shape in the draft. None if it is blank."""
        self.shape_problems()
        return self.adviser.shape(doc)

    def level_problems(self) -> list[Problem]:
        def find() -> list[Problem]:
            is_level = isinstance(self.draft, LevelDoc)
            found = [p for p in self._all_problems if p.place[0] != "shapes"] if is_level else []
            fault = self.proof_fault()
            return [*found, warning(("solution",), fault)] if fault else found

        return self._once("problems", find, self.place.stage)

    def slips(self) -> list[Slip[Any]]:
        def find() -> list[Slip[Any]]:
            if isinstance(self.draft, LevelDoc) and not self._all_problems:
                return []  # Every slip is among them, so the level need not be built again.
            return slips_of(self._finished if self.draft is self.whole else finished(self.draft))

        return self._once("slips", find, self.place.stage)

    def colors_on_offer(self) -> list[str]:
        return self._once("colors", lambda: colors_on_offer(self.draft), self.place.stage)

    def unmistakable(self, colors: tuple[str, ...]) -> list[str]:
        stage = self.place.stage
        return self._once("mixed", lambda: unmistakable(self.draft, colors), stage, colors)

    def cell_of(self, problem: Problem) -> Point:
        """Where a problem of the board lies. Its place ends in a row and a column."""
        *_, row, column = (0, 0, *(step for step in problem.place if isinstance(step, int)))
        return column, max(0, _height(self.level) - 1 - row)

    def play_key(self) -> str | None:
        return self._once("key", lambda: _key_of(_engine_level(self.whole)))

    def _fault_of(self, level: Level, key: str, solution: Solution) -> str | None:
        if self._replayed[:2] != (key, solution):
            self._replayed = key, solution, SolutionCheck(level, solution).work(_QUICK_CHECK)
        return self._replayed[2]

    def proof_fault(self) -> str | None:
        """Why the stored solution is no proof: empty if it is one, None if there is none or it
        is yet to be judged."""
        solution = self.draft.solution if isinstance(self.draft, LevelDoc) else None
        if not solution or not (key := self.play_key()):
            return None
        return self._fault_of(self.engine_level(), key, solution)

    def unchecked_solution(self) -> Unchecked | None:
        solution = self.draft.solution if isinstance(self.draft, LevelDoc) else None
        if solution and self.proof_fault() is None and (key := self.play_key()):
            return Unchecked(key, solution)
        return None

    @property
    def is_quick_to_replay(self) -> bool:
        """Whether the stored solution was judged without a worker."""
        return self._replayed[:2] != self._slow

    def judge(self, checked: Unchecked, fault: str) -> None:
        self._replayed, self._slow = (*checked, fault), checked
        self._known.pop(("problems", self.place.stage), None)

    @property
    def has_lost_solution(self) -> bool:
        return bool(self._put_aside) and not self.level.solution

    def blank_shapes(self) -> int:
        sets = (shapes_in(self.whole), *(stage.shapes for stage in self.stages))
        drawn = (one.shapes for one in sets if isinstance(one, ShapeSetDoc))
        return sum(is_blank(shape) for shapes in drawn for shape in shapes)

    def document(self) -> Draft:
        """The draft as it is saved, played and shared. Raises `BadInputError` if it cannot be."""
        return self._once("document", lambda: _document(self.whole))

    def engine_level(self) -> Level:
        """The document as the engine plays it. Raises as `document` does."""
        return self._once("engine level", lambda: to_level(as_level(self.document())))


def _height(level: LevelDoc) -> int:
    rows = level.board.rows
    return len(rows) - next((n for n, row in enumerate(rows) if row.strip(".")), len(rows))


def _document(draft: Draft) -> Draft:
    doc = finished(draft)
    if not shapes_in(doc).shapes:
        raise BadInputError("Every shape is blank. Draw a cell first.")
    if errors := [problem for problem in problems_of(doc) if problem.is_error]:
        raise BadInputError(errors)
    done = complete(doc)
    assert isinstance(done, Draft)
    return done


def _engine_level(draft: Draft) -> Level | None:
    try:
        return to_level(as_level(_document(draft)))
    except BadInputError:
        return None


def _key_of(level: Level | None) -> str | None:
    return play_key(level) if level else None


def still_wins(level: Level, solution: Solution) -> bool:
    return length_of(solution.inputs) <= _LONGEST_RECHECK and not why_unproven(level, solution)
