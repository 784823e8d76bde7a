"""Reactions that can never match or change anything, and losing conditions that wait in vain.

Each test here is generous, so a warning is never given for a reaction that can match.
"""

from collections.abc import Iterator

from game.engine.board.palette import INERT_COLOR
from game.engine.board.specials import PLAIN, by_name
from game.engine.rules.level import GarbagePlan, Level
from game.engine.rules.reactions.reaction import (
    CELL,
    CLEAR,
    EMPTY,
    LOCK,
    MARK,
    NEW,
    NEXT,
    REST,
    SAME,
    TURN,
    WALL,
    Picture,
    Reaction,
    Test,
)
from game.formats.checks.lookalikes import dealt_colors
from game.formats.model.level import LevelDoc
from game.formats.problems import Place, Problem, quoted, warning
from game.language import tr


class Stock:
    """All that can ever be on a level's board. Any stage may get what another leaves."""

    def __init__(self, level: Level) -> None:
        self.specials, self.colors = {PLAIN}, set[str]()
        self.has_inert = self.has_anchors = self.has_walls = False
        self.marking: set[str] = set()
        """The kinds of pass in which a cell can be marked."""
        for part in level.parts:
            self._add_level(part)
        waiting = {
            (one, id(part.rules)): part for part in level.parts for one in part.rules.reactions
        }
        while found := [key for key, part in waiting.items() if not self.why_idle(key[0], part)]:
            for key in found:
                self._add_reaction(key[0], waiting.pop(key))

    def _add_level(self, part: Level) -> None:
        board, rules, plan = part.board, part.rules, part.garbage or GarbagePlan()
        self.specials |= {one.name for one in board.specials} | {
            one.special for one in rules.sprinkle
        }
        self.specials |= {name for shape in part.dealt_shapes for name in shape.specials}
        self.specials |= {name for entry in part.queue or () for name in entry.specials}
        self.colors |= {*board.colors, *dealt_colors(part)}
        if part.garbage or part.mode_traits.has_opponent:
            self.specials.add(plan.special or PLAIN)
            self.colors |= {INERT_COLOR, *rules.colors}
            self.has_inert = True
        self.has_inert |= bool(board.inert) or any(one.inert for one in rules.specials)
        self.has_anchors |= bool(board.anchored or plan.anchored)
        self.has_anchors |= any(one.anchored for one in rules.specials)
        self.has_walls |= bool(board.walls)
        if not rules.clear_traits.never:
            self.marking.add(REST)

    def _add_reaction(self, reaction: Reaction, part: Level) -> None:
        for kind, color, special in reaction.changes:
            if kind == MARK:
                self.marking |= _passes_of(reaction)
            self.colors |= {color} - {"", SAME}
            if special == NEXT:  # Which of them it ages is not worked out.
                self.specials |= {one.next for one in part.rules.specials}
            self.specials |= {special} - {"", SAME, NEXT}

    def why_idle(self, reaction: Reaction, part: Level, advises: bool = False) -> str:
        """Why it can never match."""
        for test in reaction.tests:
            if why := self._why_unmet(test, reaction, part, advises):
                return why
        causes = [self._why_unfit(find, reaction, part) for find, _ in reaction.turned()]
        return causes[0] if all(causes) else ""

    def _why_unmet(self, test: Test, reaction: Reaction, part: Level, advises: bool) -> str:
        named = by_name(part.rules.specials)
        if test.specials and self.specials.isdisjoint(test.specials):
            name = quoted(test.specials[0])
            if not advises:
                return tr("no {name} gets into the game", name=name)
            return tr("no {name} gets into the game; paint one, or put it on pieces", name=name)
        if test.color and test.color not in self.colors:
            return tr("no cell of this level is {color}", color=test.color)
        is_inert = bool(test.specials) and all(n in named and named[n].inert for n in test.specials)
        if test.same_color and (test.inert or is_inert):
            return tr("an inert cell never has the same colour as another")
        if is_inert and test.inert is False:
            return tr("{name} is always inert", name=quoted(test.specials[0]))
        if test.inert and not self.has_inert:
            return tr("the level has no inert cell")
        if test.clearing and self.marking.isdisjoint(_passes_of(reaction)):
            return tr("it looks for a cell that is clearing, and nothing clears one at that moment")
        return ""

    def _why_unfit(self, find: Picture[Test], reaction: Reaction, part: Level) -> str:
        rules, grid = part.rules, part.board.grid
        kinds = {(x, y): one.kind for y, row in enumerate(find) for x, one in enumerate(row) if one}
        inner = [at for at, kind in kinds.items() if kind in (CELL, EMPTY)]
        if not inner:
            return ""
        xs, ys = zip(*inner, strict=True)
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        if right - left >= grid.width or bottom - top >= grid.height - rules.hidden_rows:
            return tr("its picture is larger than the well")
        walls = [x for (x, y), kind in kinds.items() if kind == WALL and y <= bottom]
        if walls and not self.has_walls:
            sides = [x for x in walls if x <= right], [x for x in walls if x >= left]
            if all(sides) and min(sides[1]) - max(sides[0]) <= grid.width:
                return tr("it has a wall where this well has none")
        is_packed = rules.gravity_traits.packs_columns and rules.falls_after_lock
        if is_packed and reaction.when in (REST, TURN) and not self.has_anchors:
            cells = (at for at, kind in kinds.items() if kind == CELL)
            if any(kinds.get((x, y + 1)) == EMPTY for x, y in cells):
                return tr("under this gravity no cell rests over an empty place")
        return ""


def _passes_of(reaction: Reaction) -> set[str]:
    return {LOCK, REST, TURN} if reaction.when == CLEAR else {reaction.when}


def _does_nothing(reaction: Reaction) -> bool:
    pairs = [
        pair
        for rows in zip(reaction.find, reaction.make, strict=True)
        for pair in zip(*rows, strict=True)
    ]
    pairs += [(reaction.also.test, reaction.also.change)] if reaction.also else []
    return not any(
        change
        and (not test or (test.kind != WALL and (test.kind == EMPTY) == (change.kind == NEW)))
        for test, change in pairs
    )


def _problems_of(parts: list[Level], stock: Stock, place: Place) -> Iterator[Problem]:
    """`parts` share these reactions, and one that can match in any of them is not idle."""
    for index, reaction in enumerate(parts[0].rules.reactions if parts else ()):
        name = reaction.name and quoted(reaction.name)
        if all(stock.why_idle(reaction, part) for part in parts):
            why = stock.why_idle(reaction, parts[0], advises=True)
            if name:
                cause = tr("{name} can never match: {cause}", name=name, cause=why)
            else:
                cause = tr("it can never match: {cause}", cause=why)
            yield warning((*place, index), cause)
        elif _does_nothing(reaction):
            if name:
                cause = tr("{name} changes nothing that its picture finds", name=name)
            else:
                cause = tr("it changes nothing that its picture finds")
            yield warning((*place, index, "make"), cause)


def idle_problems(doc: LevelDoc, level: Level) -> Iterator[Problem]:
    if not any(part.rules.specials or part.rules.reactions for part in level.parts):
        return
    stock = Stock(level)
    own = [bool(stage.rules.__dict__["reactions"] is not None) for stage in doc.stages] or [False]
    sharing = [part for part, has_own in zip(level.parts, own, strict=True) if not has_own]
    yield from _problems_of(sharing, stock, ("rules", "reactions"))
    for number, (part, has_own) in enumerate(zip(level.parts, own, strict=True)):
        place: Place = ("stages", number) if level.stages else ()
        if has_own:
            yield from _problems_of([part], stock, (*place, "rules", "reactions"))
        if absent := {goal.special for goal in part.fails} - stock.specials - {""}:
            yield warning(
                (*place, "fail"), tr("no {name} gets into the game", name=quoted(min(absent)))
            )
