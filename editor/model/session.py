"""One open document: its history, and where the designer is in it."""

from collections.abc import Hashable
from typing import NamedTuple

from editor.model.advice import Adviser
from editor.model.drafts import Draft, finished, is_blank, shapes_in
from editor.model.history import History
from game.formats.documents import complete, problems_of
from game.formats.problems import BadInputError, Problem
from game.formats.shape_set import ShapeDoc


class Place(NamedTuple):
    tab: str = "Shapes"
    shape: int = 0


class Session:
    def __init__(self, draft: Draft, saved: bool = True) -> None:
        self.place = Place()
        self.history = History(draft, self.place, saved)
        self.adviser = Adviser()
        self._advised: tuple[Draft, list[Problem]] | None = None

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
        before = self.place
        after = before if select is None else before._replace(shape=select)
        self.history.do(label, draft, before, after, gesture)
        self._go(after)

    def _go(self, place: Place) -> None:
        self.place = place
        self.select(place.shape)

    def undo(self) -> None:
        self._go(self.history.undo())

    def redo(self) -> None:
        self._go(self.history.redo())

    def shape_problems(self) -> list[Problem]:
        if not self._advised or self._advised[0] is not self.draft:
            self._advised = self.draft, self.adviser.problems(self.draft)
        return self._advised[1]

    def blank_shapes(self) -> int:
        return sum(map(is_blank, shapes_in(self.draft).shapes))

    def document(self) -> Draft:
        """The draft as it is saved, played and shared. Raises `BadInputError` if it cannot be."""
        doc = finished(self.draft)
        if not shapes_in(doc).shapes:
            raise BadInputError("Every shape is blank. Draw a cell first.")
        if errors := [problem for problem in problems_of(doc) if problem.is_error]:
            raise BadInputError(errors)
        done = complete(doc)
        assert isinstance(done, Draft)
        return done
