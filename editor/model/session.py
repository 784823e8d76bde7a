"""One open document: its history, and where the designer is in it."""

from collections.abc import Callable, Hashable
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar, cast

from editor.model.advice import Adviser
from editor.model.brush_colors import colors_on_offer
from editor.model.drafts import Draft, as_level, finished, is_blank, shapes_in
from editor.model.goals import GoalMemory
from editor.model.history import History
from game.engine.grid import Point
from game.engine.level import Level
from game.engine.timing import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.checks.mending import slips_of
from game.formats.checks.slips import Slip
from game.formats.documents import complete, problems_of
from game.formats.model.level import LevelDoc, RulesDoc
from game.formats.model.recording import Solution, length_of
from game.formats.model.shape_set import ShapeDoc
from game.formats.model.suited_rules import with_suited_rules
from game.formats.play_keys import play_key
from game.formats.problems import BadInputError, Problem, warning
from game.formats.solutions import why_unproven

T = TypeVar("T")
_LONGEST_RECHECK = 5 * 60 * TICKS_PER_SECOND
"""A longer solution takes too long to replay after each edit."""


class Tab(StrEnum):
    SHAPES = "shapes"
    BOARD = "board"
    RULES = "rules"
    GOAL = "goal"


class Whereabouts(NamedTuple):
    tab: Tab = Tab.SHAPES
    shape: int = 0


class Session:
    def __init__(self, draft: Draft, saved: bool = True) -> None:
        self.place = Whereabouts()
        self.history = History(draft, self.place, saved)
        self.adviser = Adviser()
        self._goals = GoalMemory()
        self._known_for: Draft | None = None
        self._known: dict[str, object] = {}
        self._replayed: tuple[str, Solution | None, str] = ("", None, "")
        self._put_aside: dict[str, Solution] = {}
        """By the play key of the level that each solves."""

    @property
    def draft(self) -> Draft:
        return self.history.state

    @property
    def shape(self) -> ShapeDoc:
        return shapes_in(self.draft).shapes[self.place.shape]

    def select(self, shape: int) -> None:
        last = len(shapes_in(self.draft).shapes) - 1
        self.place = self.place._replace(shape=max(0, min(shape, last)))

    def do(
        self, label: str, draft: Draft, gesture: Hashable | None = None, select: int | None = None
    ) -> None:
        if isinstance(draft, LevelDoc):
            draft = self._with_fitting_solution(draft, gesture is not None)
        before = self.place
        after = before if select is None else before._replace(shape=select)
        self.history.do(label, draft, before, after, gesture)
        self._go(after)

    def set_fields(self, label: str, **fields: object) -> None:
        """A shape set becomes a level with its first edit as one."""
        if (changed := self.level.changed(**fields)) != self.level:
            self.do(label, changed)

    def set_rules(self, rules: RulesDoc) -> None:
        self.set_fields("Rules", rules=with_suited_rules(self.level.rules, rules))

    def set_mode(self, mode: str) -> None:
        if mode != self.level.mode:
            self.do("Mode", self._goals.with_mode(self.level, mode))

    def set_goal(self, kind: str) -> None:
        if kind != self.level.goal.kind:
            self.do("Goal", self._goals.with_kind(self.level, kind))

    @property
    def takes_solution(self) -> bool:
        """Whether a win says anything about the level."""
        level = self.level
        has_aim = not level.goal.traits.is_open_ended or level.queue is not None
        return level.mode_traits.is_provable and has_aim

    def _with_fitting_solution(self, draft: LevelDoc, in_gesture: bool) -> LevelDoc:
        """A solution that the edit carries along stays while it wins. Otherwise it is put aside,
        and comes back if a later edit changes the level back, or lets it win again."""
        own = self.level.solution
        is_carried = draft.solution and (in_gesture or draft.solution is own)
        if is_carried and own:
            level = _engine_level(draft)
            if _key_of(level) == self.play_key() or (level and _still_wins(level, own)):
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
            key = next(reversed(self._put_aside))
            if not _still_wins(level, self._put_aside[key]):
                return draft
        return draft.changed(solution=self._put_aside.pop(key))

    def _go(self, place: Whereabouts) -> None:
        self.place = place
        self.select(place.shape)

    def undo(self) -> None:
        self._go(self.history.undo())

    def redo(self) -> None:
        self._go(self.history.redo())

    def _once(self, name: str, work_out: Callable[[], T]) -> T:
        """What follows from the draft is worked out once for each state of it."""
        if self._known_for is not self.draft:
            self._known_for, self._known = self.draft, {}
        if name not in self._known:
            self._known[name] = work_out()
        return cast(T, self._known[name])

    @property
    def level(self) -> LevelDoc:
        return self._once("level", lambda: as_level(self.draft))

    @property
    def _finished(self) -> Draft:
        return self._once("finished", lambda: finished(self.draft))

    @property
    def _all_problems(self) -> list[Problem]:
        return self._once("all problems", lambda: problems_of(self._finished))

    def shape_problems(self) -> list[Problem]:
        return self._once("shapes", lambda: self.adviser.problems(self.draft))

    def level_problems(self) -> list[Problem]:
        def find() -> list[Problem]:
            is_level = isinstance(self.draft, LevelDoc)
            found = [p for p in self._all_problems if p.place[0] != "shapes"] if is_level else []
            found += [slip.problem for slip in self.slips() if slip.problem.place[0] == "shapes"]
            fault = self.proof_fault()
            return [*found, warning(("solution",), fault)] if fault else found

        return self._once("problems", find)

    def slips(self) -> list[Slip[Any]]:
        """Like the other problems of a shape, its slips have the place `("shapes", index)`."""

        def find() -> list[Slip[Any]]:
            if isinstance(self.draft, LevelDoc) and not self._all_problems:
                return []  # Every slip is among them, so the level need not be built again.
            shapes = shapes_in(self.draft).shapes
            slips = slips_of(self._finished)
            kept = [n for n, shape in enumerate(shapes if slips else ()) if not is_blank(shape)]
            for number, slip in enumerate(slips):
                if slip.problem.place[0] == "shapes":
                    place = "shapes", kept[int(slip.problem.place[-2])]
                    slips[number] = slip._replace(problem=slip.problem._replace(place=place))
            return slips

        return self._once("slips", find)

    def colors_on_offer(self) -> list[str]:
        return self._once("colors", lambda: colors_on_offer(self.draft))

    def cell_of(self, problem: Problem) -> Point:
        """Where a problem of the board lies. Its place ends in a row and a column."""
        *_, row, column = (0, 0, *(step for step in problem.place if isinstance(step, int)))
        return column, max(0, _height(self.level) - 1 - row)

    def play_key(self) -> str | None:
        return self._once("key", lambda: _key_of(_engine_level(self.draft)))

    def proof_fault(self) -> str | None:
        """Why the stored solution is no proof: empty if it is one, None if there is none."""
        solution = self.draft.solution if isinstance(self.draft, LevelDoc) else None
        if not solution or not (key := self.play_key()):
            return None
        if self._replayed[:2] != (key, solution):
            self._replayed = (
                key,
                solution,
                why_unproven(to_level(as_level(self.document())), solution),
            )
        return self._replayed[2]

    @property
    def has_lost_solution(self) -> bool:
        return bool(self._put_aside) and not self.level.solution

    def blank_shapes(self) -> int:
        return sum(map(is_blank, shapes_in(self.draft).shapes))

    def document(self) -> Draft:
        """The draft as it is saved, played and shared. Raises `BadInputError` if it cannot be."""
        return self._once("document", lambda: _document(self.draft))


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


def _still_wins(level: Level, solution: Solution) -> bool:
    return length_of(solution.inputs) <= _LONGEST_RECHECK and not why_unproven(level, solution)
