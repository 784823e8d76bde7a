"""One pass: each reaction finds its matches and applies them, round after round.

A place that is altered is done, and nothing looks at it again in that pass. So every test can
read the board as the pass found it, and the alterations are made together at the end.
"""

from collections.abc import Iterable, Sequence

from game.engine.board.board import Board
from game.engine.board.specials import PLAIN, Special
from game.engine.rules.reactions.patterns import Occurrence, Pattern, Search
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


class Pass:
    """`marked` starts as what the clear rule found. `effort` is how much it may still spend."""

    __slots__ = (
        "_applied",
        "_color",
        "_given",
        "_named",
        "_open",
        "_painted",
        "_program",
        "_remarks",
        "_special",
        "altered",
        "board",
        "by_rule",
        "effort",
        "firings",
        "marked",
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
        self._named: dict[str, int] = {}
        for special, cells in board.specials.items():
            self._named[special.name] = cells
        self._applied: dict[Search, int] = {}
        self._color, self._special = "", PLAIN
        """What `same` means in the match that is being applied."""

    def run(self, patterns: Sequence[Pattern]) -> None:
        """Among the open places only the marks change, so only they bring a further round."""
        named = self._named
        seen: dict[Pattern, int] = {}
        while True:
            open_before, fired, again = self._open, len(self.firings), []
            for pattern in patterns:
                if pattern.needs:
                    cells = 0
                    for name in pattern.needs:
                        cells |= named.get(name, 0)
                    pairs = 0 if pattern.gaps else cells
                    for gap in pattern.gaps:
                        pairs |= cells & cells >> gap
                    if not pairs:
                        continue
                if self.effort <= 0:
                    return
                if (pattern.needs_marks and not self.marked) or seen.get(pattern) == self._remarks:
                    again.append(pattern)
                    continue
                seen[pattern] = self._remarks
                self.effort -= pattern.effort
                if matches := self._matches(pattern):
                    self._apply(pattern, matches)
                if pattern.reads_marks or pattern.outcome or (matches and not pattern.acts_once):
                    again.append(pattern)
            if not (self._remarks and again):
                return
            if self._open == open_before and not any(one.times for one in self.firings[fired:]):
                return
            patterns = again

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

    def _cells_of(self, names: Iterable[str]) -> int:
        """An empty place counts as plain, since that is what a new cell is at first."""
        named, cells = self._named, 0
        for name in names:
            cells |= ~sum(named.values()) if name == PLAIN else named.get(name, 0)
        return cells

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
            cells &= self._cells_of(specials)
        if color:
            cells &= board.colors.get(color, 0)
        if inert is not None:
            cells &= board.inert if inert else ~board.inert
        if clearing is not None:
            cells &= self.marked if clearing else ~self.marked
        return cells & ~board.inert if same_color and board.inert else cells

    def _matches(self, pattern: Pattern) -> list[Occurrence]:
        meeting = []
        matches: list[Occurrence] = []
        for one in pattern.tests:
            meeting.append(self._meeting(one))
        for search in pattern.searches:
            found = search.anchors
            for test, shift in search.shifts:
                found &= meeting[test] >> shift
            if not found:
                continue
            for test, shift, inside, outside in search.probes:
                places = meeting[test] >> shift if shift > 0 else meeting[test] << -shift
                found &= places & inside | outside
            if found and len(search.same_color) > 1:
                found = sharing(found, self.board.colors.values(), search.same_color)
            if found and len(search.same_special) > 1:
                kinds = self._cells_of([PLAIN]), *self._named.values()
                found = sharing(found, kinds, search.same_special)
            if found and pattern.outcome:
                idle, cells = found, self._meeting(pattern.outcome)
                for _, shift in search.shifts:
                    idle &= cells >> shift
                found ^= idle
            if pattern.reads_marks and pattern.acts_once and found:
                applied = self._applied.get(search, 0)
                self._applied[search], found = applied | found, found & ~applied
            while found:
                at = found.bit_length() - 1
                found ^= 1 << at
                matches += search.laid_out.get(at) or search.lay_out(at)
        matches.sort()
        return matches

    def _apply(self, pattern: Pattern, matches: list[Occurrence]) -> None:
        also, change_of, colors = pattern.reaction.also, self._change, self.board.colors.items()
        times = found = changed = 0
        at_first = self._remarks
        self.effort -= pattern.effort_of_a_match * len(matches)
        for _, tested, changes, color_from, special_from, reach in matches:
            if tested & self._open != tested:
                continue
            if color_from:
                for self._color, cells in colors:
                    if cells & color_from:
                        break
            if special_from:
                kinds = (name for name, cells in self._named.items() if cells & special_from)
                self._special = next(kinds, PLAIN)
            effect, remarks = 0, self._remarks
            for change, places in changes:
                effect |= change_of(change, places)
            if also and also.change:
                effect |= change_of(also.change, reach & self._alike(also.test))
            if effect:
                times, found, changed = times + 1, found | tested, changed | effect
            elif remarks != self._remarks:
                found |= tested
        if times or self._remarks != at_first:
            self.firings.append(from_fields(Firing, (pattern.number, times, found, changed)))

    def _alike(self, test: Test | None) -> int:
        """For `also`, where `same` is what the match had."""
        if not test:
            return -1
        places = self._meeting(test)
        if test.same_color:
            places &= self.board.colors[self._color]
        return places & self._cells_of([self._special]) if test.same_special else places

    def _change(self, change: Change, places: int) -> int:
        """Gives the cells that it newly marks and the places that it alters."""
        board, (kind, color, special) = self.board, change
        places &= self._open
        places = (
            places ^ places & (board.filled | board.walls) if kind == NEW else places & board.filled
        )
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
            if cells and (cells := cells & ~self._cells_of([to])):
                special = self._program.named.get(to)
                self._given[special] = self._given.get(special, 0) | cells
                altered |= cells
        return altered


def sharing(anchors: int, kinds: Iterable[int], shifts: Sequence[int]) -> int:
    """Those at which all the shifted places are of one of the kinds."""
    sharing = 0
    for cells in kinds:
        found = anchors
        for shift in shifts:
            found &= cells >> shift
        sharing |= found
    return sharing
