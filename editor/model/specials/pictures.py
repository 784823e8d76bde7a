"""A reaction's pictures as places that are painted. Its characters are chosen here.

Every edit gives a reaction that is well formed, since the other tabs run the level's rules too.
"""

from collections.abc import Callable, Iterable, Mapping
from string import ascii_letters, digits
from typing import Any, NamedTuple, TypeVar

from editor.model.drafts import EditError
from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN
from game.engine.rules.reactions.reaction import (
    CELL,
    CLEAR,
    EMPTY,
    MARK,
    NEW,
    SAME,
    SET,
    TURN,
    Change,
    Test,
)
from game.formats import limits
from game.formats.model.reactions import (
    ANY,
    BUILT_IN_CHANGES,
    BUILT_IN_TESTS,
    AlsoDoc,
    ChangeDoc,
    ReactionDoc,
    TestDoc,
)
from game.formats.model.rules import RulesDoc
from game.language import tr, trn

V = TypeVar("V", Test, Change)
D = TypeVar("D", TestDoc, ChangeDoc)
_ROOMY = 3
"""The side of a new picture."""
ALSO = -1, -1
"""The place that stands for `also`. The others are a column, and a row from the top."""
_COPIED = {
    "color": tr("The colour is copied from the place in Before that is marked Same colour."),
    "special": tr("The kind is copied from the place in Before that is marked Same kind."),
}
_NOTHING_TO_COPY = {
    "color": tr("Before has no cell whose colour could be copied."),
    "special": tr("Before has no cell whose kind could be copied."),
}
_TRIMMED = {
    "row": tr("It reaches along every row of the picture, so blank ones have gone."),
    "column": tr("It reaches along every column of the picture, so blank ones have gone."),
}


class Edited(NamedTuple):
    doc: ReactionDoc
    news: str = ""
    """What else had to change."""


def _test_doc(test: Test) -> TestDoc:
    if test.kind != CELL:
        return TestDoc().changed(is_=test.kind)
    same = ("color",) * test.same_color + ("special",) * test.same_special
    flags = {"inert": test.inert, "clearing": test.clearing}
    return TestDoc().changed(special=test.specials, color=test.color or None, same=same, **flags)


def _change_doc(change: Change) -> ChangeDoc:
    color, is_new = change.color or None, change.kind == NEW
    return ChangeDoc().changed(color=color, special=change.special, new=is_new)


def _spelled(
    values: Iterable[V],
    built_in: Mapping[str, V | None],
    old: Mapping[str, D],
    doc: Callable[[V], D],
) -> tuple[dict[V | None, str], dict[str, D]]:
    """The character of each value, and the legend. An entry that is still used stays as it is."""
    chars: dict[Any, str] = {value: char for char, value in built_in.items()}
    wanted = [value for value in dict.fromkeys(values) if value not in chars]
    if len(wanted) > limits.MEANINGS:
        raise EditError(
            trn(
                "A picture can have {count} kind of place.",
                "A picture can have {count} different kinds of place.",
                limits.MEANINGS,
            )
        )
    legend: dict[str, D] = {}
    for char, entry in old.items():
        if entry.value in wanted and entry.value not in chars and char not in built_in:
            chars[entry.value], legend[char] = char, entry
    free = (char for char in ascii_letters.swapcase() + digits if char not in {*built_in, *legend})
    for value in wanted:
        if value not in chars:
            chars[value] = next(free)
            legend[chars[value]] = doc(value)
    return chars, legend


class Pictures:
    """A copy to work on. A place that holds `?` is left out."""

    def __init__(self, doc: ReactionDoc, rules: RulesDoc) -> None:
        self._doc, self._rules, self._news = doc, rules, ""
        self.width, self.height = max(1, *map(len, doc.find)), len(doc.find)
        self.tests = self._places(doc.find, doc.also.find if doc.also else ANY, doc.test_of)
        self.changes = self._places(doc.make, doc.also.make if doc.also else ANY, doc.change_of)

    def _places(
        self, rows: tuple[str, ...], also: str, value_of: Callable[[str], V | None]
    ) -> dict[Point, V]:
        chars = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)}
        chars = {at: char for at, char in chars.items() if self.holds(at)} | {ALSO: also}
        return {at: value for at, char in chars.items() if (value := value_of(char))}

    def holds(self, at: Point) -> bool:
        return 0 <= at[0] < self.width and 0 <= at[1] < self.height

    def _cells(self) -> list[Point]:
        """The places that test for a cell, the likeliest to be the picture's subject first."""

        def rank(at: Point) -> tuple[bool, bool, float]:
            test = self.tests[at]
            off_centre = abs(2 * at[0] + 1 - self.width) + abs(2 * at[1] + 1 - self.height)
            return not test.clearing, not set(test.specials) - {PLAIN}, off_centre

        cells = (at for at, test in self.tests.items() if test.kind == CELL and at != ALSO)
        return sorted(cells, key=rank)

    def _has_no_color(self, test: Test) -> bool:
        inert = {one.name for one in self._rules.specials if one.inert}
        return bool(test.inert or (test.specials and inert.issuperset(test.specials)))

    def _supply_same(self, field: str) -> None:
        """What copies a colour or a special needs a place that gives it."""
        flag = f"same_{field}"
        copying = [at for at, one in self.changes.items() if getattr(one, field) == SAME]
        also = self.tests.get(ALSO)
        also_copies, cells = bool(also and getattr(also, flag)), self._cells()
        if not (copying or also_copies) or any(getattr(self.tests[at], flag) for at in cells):
            return
        if field == "color":
            cells = [at for at in cells if not self._has_no_color(self.tests[at])]
        if cells:
            self.tests[cells[0]] = with_field(self.tests[cells[0]], flag, True)
            self._news = _COPIED[field]
            return
        self._news = _NOTHING_TO_COPY[field]
        for at in copying:
            own = self._rules.palette[0] * (field == "color" and self.changes[at].kind == NEW)
            self.changes[at] = with_field(self.changes[at], field, own)
        if also and also_copies:
            self.tests[ALSO] = with_field(also, flag, False)

    def _supply_clearing(self) -> None:
        cells = self._cells()
        if self._doc.when != CLEAR or any(self.tests[at].clearing is not None for at in cells):
            return
        if cells:
            self.tests[cells[0]] = self.tests[cells[0]]._replace(clearing=True)
            self._news = tr("A reaction on a clear needs one place that is clearing.")
        else:
            self._doc = self._doc.changed(when="rest")
            self._news = tr(
                "No place is clearing any more, so it now runs when things come to rest."
            )

    def put(self, at: Point, test: Test | None, change: Change | None) -> None:
        """An empty place can only get a new cell, and a cell can only be changed."""
        if change and test and change.kind in (SET, NEW) and test.kind in (EMPTY, CELL):
            change = change._replace(kind=NEW if test.kind == EMPTY else SET)
        if change and change.kind == NEW and not change.color:
            has_source = any(not self._has_no_color(self.tests[one]) for one in self._cells())
            change = change._replace(color=SAME if has_source else self._rules.palette[0])
        self.tests.pop(at, None)
        self.changes.pop(at, None)
        self.tests |= {at: test} if test else {}
        self.changes |= {at: change} if change else {}

    def set_when(self, when: str) -> None:
        if self._doc.when == CLEAR != when:
            for at in self._cells():
                if self.tests[at].clearing:
                    self.tests[at] = self.tests[at]._replace(clearing=None)
        elif when == CLEAR and not self._cells():
            self.put((self.width // 2, self.height // 2), Test(clearing=True), None)
        beat = {} if when == TURN else {"every": 1, "every_seconds": None}
        self._doc = self._doc.changed(when=when, **beat)

    def _reach_axes(self, within: str) -> tuple[int, ...]:
        """Those along which the picture's size decides how far `also` reaches."""
        if within not in ("row", "column"):
            return ()
        return (0, 1) if self._doc.turns == "all" else (int(within == "row"),)

    def set_also(self, within: str) -> None:
        """It reaches along all the picture's rows or columns, so blank ones go while it does."""
        also = self._doc.also
        for axis in self._reach_axes(also.in_ if also else ""):
            self.resize(axis, max(_ROOMY, self.height if axis else self.width))
        size = self.width, self.height
        for axis in self._reach_axes(within):
            used = [at[axis] for at in (*self.tests, *self.changes) if at != ALSO] or [0]
            self._reframe(axis, min(used), max(used) - min(used) + 1)
        if size != (self.width, self.height):
            self._news = _TRIMMED[within]
        if within and not also:
            also = AlsoDoc(in_="row", find=ANY, make=ANY)
            self.put(ALSO, Test(), Change(MARK))
        elif not within:
            self.put(ALSO, None, None)
        self._doc = self._doc.changed(also=also.changed(in_=within) if also and within else None)

    def _reframe(self, axis: int, first: int, size: int) -> None:
        self.width, self.height = (self.width, size) if axis else (size, self.height)

        def moved(places: dict[Point, V]) -> dict[Point, V]:
            dx, dy = (0, first) if axis else (first, 0)
            inside = {(x - dx, y - dy): one for (x, y), one in places.items() if (x, y) != ALSO}
            also = {ALSO: places[ALSO]} if ALSO in places else {}
            return {at: one for at, one in inside.items() if self.holds(at)} | also

        self.tests, self.changes = moved(self.tests), moved(self.changes)

    def resize(self, axis: int, size: int) -> None:
        """It grows on each side in turn, and shrinks where it is blank if it can."""
        while (now := self.height if axis else self.width) != size:
            at_start = now % 2 == (now > size)
            if now < size:
                self._reframe(axis, -at_start, now + 1)
                continue
            used = {at[axis] for at in (*self.tests, *self.changes)}
            if (0 in used) != (now - 1 in used):
                at_start = now - 1 in used
            self._reframe(axis, at_start, now - 1)

    def written(self) -> Edited:
        self._supply_clearing()
        self._supply_same("color")
        self._supply_same("special")
        doc = self._doc
        finds, tests = _spelled(self.tests.values(), BUILT_IN_TESTS, doc.tests, _test_doc)
        makes, changes = _spelled(self.changes.values(), BUILT_IN_CHANGES, doc.changes, _change_doc)

        def rows(chars: Mapping[V | None, str], places: Mapping[Point, V]) -> tuple[str, ...]:
            across = range(self.width)
            return tuple(
                "".join(chars[places.get((x, y))] for x in across) for y in range(self.height)
            )

        also = doc.also and doc.also.changed(
            find=finds[self.tests.get(ALSO)], make=makes[self.changes.get(ALSO)]
        )
        find, make = rows(finds, self.tests), rows(makes, self.changes)
        doc = doc.changed(find=find, make=make, tests=tests, changes=changes, also=also)
        return Edited(doc, self._news)


def with_field(value: V, field: str, to: Any) -> V:
    return value._replace(**{field: to})
