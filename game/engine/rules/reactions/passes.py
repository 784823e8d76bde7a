"""One pass: each reaction finds its matches and applies them, round after round.

A place that is altered is done, and nothing looks at it again in that pass. So every test can
read the board as the pass found it, and the alterations are made together at the end.
"""

from collections.abc import Iterable, Sequence

from game.engine.board.board import Board
from game.engine.board.grid import indices
from game.engine.board.specials import PLAIN, Special
from game.engine.rules.reactions.patterns import ROWS_UNDER, Orientation, Pattern
from game.engine.rules.reactions.reaction import (
    CELL,
    EMPTY,
    MARK,
    NEW,
    NEXT,
    REMOVE,
    SAME,
    SPARE,
    WALL,
    Change,
    Test,
)
from game.engine.rules.reactions.reaction_set import Program
from game.engine.rules.steps import Firing
from game.engine.slots import from_fields

EFFORT_OF_A_MATCH = 10
_Match = tuple[int, int, int, int, int]
"""The row and column of its corner, the number of its orientation, and its anchor's x and y."""


class Pass:
    """`marked` starts as what the clear rule found. `effort` is how much it may still spend."""

    __slots__ = (
        "_applied", "_color", "_given", "_open", "_painted", "_program", "_remarks", "_special",
        "altered", "board", "by_rule", "effort", "firings", "marked",
    )  # fmt: skip

    def __init__(self, board: Board, program: Program, marked: int, effort: int) -> None:
        self.board, self._program, self.effort = board, program, effort
        self.marked = self.by_rule = marked
        """The second holds the marks that only the clear rule gave."""
        self.altered = 0
        self.firings: list[Firing] = []
        self._open = program.visible
        """The places that are not done."""
        self._remarks = 0
        """How often the marks have changed."""
        self._painted: dict[str, int] = {}
        """The cells that get each colour. Under "" are those that are removed."""
        self._given: dict[Special | None, int] = {}
        self._applied: dict[Orientation, int] = {}
        self._color, self._special = "", PLAIN
        """What `same` means in the match that is being applied."""

    def run(self, patterns: Sequence[Pattern]) -> None:
        specials, seen = self.board.specials, dict[Pattern, int]()
        while True:
            open_before, fired = self._open, len(self.firings)
            for pattern in patterns:
                # Only marks change among the open places, so only they can bring new matches.
                if seen.get(pattern) == self._remarks or self.effort <= 0:
                    continue
                seen[pattern] = self._remarks
                if pattern.needs_marks and not self.marked:
                    continue
                if pattern.needs is None or not pattern.needs.isdisjoint(specials):
                    self.effort -= pattern.effort
                    if matches := self._matches(pattern):
                        self._apply(pattern, matches)
            if not self._remarks:
                return
            if self._open == open_before and not any(one.times for one in self.firings[fired:]):
                return

    def result(self) -> Board:
        """With the alterations made, and the marked cells still there."""
        board, painted = self.board, self._painted
        if painted:
            if removed := painted.pop("", 0):
                board = board.without(removed)
            board = board.painted(painted) if painted else board
        for special, cells in self._given.items():
            board = board.with_special(cells, special)
        return board

    def _meeting(self, test: Test) -> int:
        """The open places that meet it, apart from what they must share."""
        board, kind = self.board, test.kind
        if kind != CELL:
            if kind == EMPTY:
                return self._open & ~(board.filled | board.walls)
            return self._open & (board.walls if kind == WALL else board.filled | board.walls)
        _, specials, color, inert, clearing, same_color, _ = test
        cells = board.filled & self._open
        if specials:
            cells &= board.cells_of(specials)
        if color:
            cells &= board.colors.get(color, 0)
        if inert is not None:
            cells &= board.inert if inert else ~board.inert
        if clearing is not None:
            cells &= self.marked if clearing else ~self.marked
        return cells & ~board.inert if same_color and board.inert else cells

    def _matches(self, pattern: Pattern) -> list[_Match]:
        board, stride = self.board, self.board.grid.stride
        meeting = [self._meeting(test) for test in pattern.tests]
        matches: list[_Match] = []
        for number, one in enumerate(pattern.orientations):
            found = one.anchors
            for test, shift in one.shifts:
                found &= meeting[test] >> shift
            if not found:
                continue
            for test, shift, inside, outside in one.probes:
                places = meeting[test] >> shift if shift > 0 else meeting[test] << -shift
                found &= places & inside | outside
            if found and len(one.same_color) > 1:
                found = _sharing(found, board.colors.values(), one.same_color)
            if found and len(one.same_special) > 1:
                kinds = board.cells_of((PLAIN,)), *board.specials.values()
                found = _sharing(found, kinds, one.same_special)
            if found and pattern.acts_once:
                applied = self._applied.get(one, 0)
                self._applied[one], found = applied | found, found & ~applied
            if found:
                left, down = one.anchor
                for at in indices(found):
                    y, x = divmod(at, stride)
                    matches.append((y - down, x - left, number, x, y))
        matches.sort()
        return matches

    def _apply(self, pattern: Pattern, matches: list[_Match]) -> None:
        stride, also, visible = self.board.grid.stride, pattern.reaction.also, self._program.visible
        orientations, under, reads_same = (
            pattern.orientations,
            ROWS_UNDER * stride,
            pattern.reads_same,
        )
        times = found = changed = 0
        self.effort -= EFFORT_OF_A_MATCH * len(matches)
        for _, _, number, x, y in matches:
            one, lift = orientations[number], y * stride
            tested, changes = one.footprints.get(x) or one.footprint(x)
            tested = tested << lift >> under
            if tested & visible & ~self._open:
                continue
            if reads_same:
                self._note_same(one, lift + x)
            effect, remarks = 0, self._remarks
            for change, cells in changes:
                effect |= self._change(change, cells << lift >> under)
            if also and also.change:
                places = one.reach(also.within, x, y)
                effect |= self._change(also.change, places & self._alike(also.test))
            if effect or remarks != self._remarks:
                times, found, changed = times + (effect != 0), found | tested, changed | effect
        if times or found or changed:
            self.firings.append(from_fields(Firing, (pattern.number, times, found, changed)))

    def _note_same(self, one: Orientation, anchor: int) -> None:
        if one.same_color:
            cell = 1 << anchor + one.same_color[0]
            for self._color, cells in self.board.colors.items():  # noqa: B020
                if cells & cell:
                    break
        if one.same_special:
            cell, specials = 1 << anchor + one.same_special[0], self.board.specials.items()
            self._special = next((kind.name for kind, cells in specials if cells & cell), PLAIN)

    def _alike(self, test: Test | None) -> int:
        """For `also`, where `same` is what the match had."""
        if not test:
            return -1
        places = self._meeting(test)
        if test.same_color:
            places &= self.board.colors[self._color]
        return places & self.board.cells_of((self._special,)) if test.same_special else places

    def _change(self, change: Change, places: int) -> int:
        """Gives the cells that it newly marks and the places that it alters."""
        board, (kind, color, special) = self.board, change
        places &= self._open & (~(board.filled | board.walls) if kind == NEW else board.filled)
        if not places:
            return 0
        if kind == MARK:
            new = places & ~self.marked
            self.marked, self.by_rule = self.marked | places, self.by_rule & ~places
            self._remarks += new != 0
            return new
        if kind == SPARE:
            self._unmark(places & self.by_rule)
            return 0
        altered = 0
        if color or kind == REMOVE:
            color = self._color if color == SAME else color
            altered = places if kind in (NEW, REMOVE) else places & ~board.colors.get(color, 0)
            if altered:
                self._painted[color] = self._painted.get(color, 0) | altered
        if special:
            altered |= self._give(self._special if special == SAME else special, places)
        self.altered |= altered
        if unmarked := places & self.marked:
            self._unmark(unmarked)
        self._open ^= altered | unmarked
        return altered

    def _unmark(self, cells: int) -> None:
        self.marked, self.by_rule = self.marked ^ cells, self.by_rule & ~cells
        self._remarks += cells != 0

    def _give(self, name: str, places: int) -> int:
        """Gives those whose special becomes another."""
        board, altered = self.board, 0
        if name == NEXT:
            parts = [(kind.next, cells & places) for kind, cells in board.specials.items()]
        else:
            parts = [(name, places)]
        for to, cells in parts:
            # An empty place counts as plain, since that is what a new cell is at first.
            have = ~sum(board.specials.values()) if to == PLAIN else board.cells_of((to,))
            if cells := cells & ~have:
                special = self._program.named.get(to)
                self._given[special] = self._given.get(special, 0) | cells
                altered |= cells
        return altered


def _sharing(anchors: int, kinds: Iterable[int], shifts: Sequence[int]) -> int:
    """Those at which all the shifted places are of one of the kinds."""
    sharing = 0
    for cells in kinds:
        found = anchors
        for shift in shifts:
            found &= cells >> shift
        sharing |= found
    return sharing
