"""What each special is to the player. Only pictures and goals tell, never a name."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from game.engine.board.specials import PLAIN, by_name
from game.engine.rules.goal_set import GoalSet
from game.engine.rules.level import Level
from game.engine.rules.reactions.reaction import (
    MARK,
    NEW,
    NEXT,
    REMOVE,
    SAME,
    SET,
    Change,
    Reaction,
    Test,
)

Names = set[str]
_Link = tuple[str, str]
"""A special, and what a reaction makes of it."""
_GONE = ""
"""What a special becomes when its cell is marked or removed."""


def tests_of(reaction: Reaction) -> list[Test]:
    """One for each place of its picture that has one."""
    return [test for row in reaction.find for test in row if test]


def needs_marks(reaction: Reaction) -> bool:
    return any(test.clearing for test in reaction.tests)


def _effects(reaction: Reaction) -> Iterator[tuple[Test | None, Change]]:
    """Each change, with the test of the place that it acts on."""
    for tests, changes in zip(reaction.find, reaction.make, strict=True):
        yield from ((test, change) for test, change in zip(tests, changes, strict=True) if change)
    if (also := reaction.also) and also.change:
        yield also.test, also.change


def _named(tests: Iterable[Test | None]) -> Names:
    return {name for test in tests if test for name in test.specials} - {PLAIN}


def _tested_by(reactions: Iterable[Reaction]) -> Names:
    return _named(test for one in reactions for test in one.tests)


def _cells_added(reaction: Reaction) -> int:
    return sum((one.kind == NEW) - (one.kind in (MARK, REMOVE)) for _, one in _effects(reaction))


def _steps_to(ends: Names, links: Iterable[_Link]) -> dict[str, int]:
    """Of each name that leads to one of them, the fewest links between."""
    steps, links = dict.fromkeys(ends, 0), list(links)
    while more := {one for one, to in links if to in steps and one not in steps}:
        steps |= dict.fromkeys(more, max(steps.values()) + 1)
    return steps


def _lengths(links: Mapping[str, str]) -> dict[str, int]:
    """How many links follow from each name. One that leads into a circle is left out."""
    return {
        name: n for name, n in _steps_to({*links.values()} - {*links}, links.items()).items() if n
    }


class Roles:
    """Each field names specials. One special can have several roles."""

    def __init__(self, level: Level) -> None:
        rules, goals, fails = level.rules, level.goals, level.fails
        self._reactions = reactions = rules.reactions
        self._next = {name: one.next for name, one in by_name(rules.specials).items()}
        self._asked = {goal.reaction for goal in goals if goal.reaction}
        self._banned = {goal.reaction for goal in fails if goal.reaction}
        self._links = cache(self._links_of)
        links = [link for one in reactions for link in self._links(one)]
        struck = [link for one in reactions if needs_marks(one) for link in self._links(one)]

        self.merges = dict(link for one in reactions for link in self._merges(one, dict(struck)))
        """What two or more alike become; below, how often that can go on."""
        self.merges_left = _lengths(self.merges)
        merged = (self.merges.get(name) for name in self._changed_by(self._asked))
        self.wanted = _steps_to(_to_have(goals) | set(filter(None, merged)), links)
        """What a goal wants on the board, and what becomes that, by the steps between."""
        fatal, precious = _to_have(fails), _to_clear(fails) | self._changed_by(self._banned)
        self.wards = {name: steps for name, steps in _steps_to(fatal, links).items() if steps}
        """Those whose loss loses, each with the blows that would end it."""
        self.wards |= {name: steps + 1 for name, steps in _steps_to(precious, links).items()}

        unprompted = [one for one in reactions if _is_unprompted(one)]
        self.passing = _tested_by(unprompted)
        """Those that change by themselves; below, those that go by themselves."""
        self.doomed = {name for one in unprompted for name, to in self._links(one) if to == _GONE}

        clearing = (one for one in reactions if _cells_added(one) < 0 and not needs_marks(one))
        self.sparks = _named(test for one in clearing for test in one.tests if test.same_color)
        """Those that start a clear among cells of their colour."""

        kept = {*self.wanted, *self.wards, *self.merges, *self.merges.values()}
        self.blows = _lengths({one: to for one, to in struck if to != _GONE and one not in kept})
        """The clears that change each before one can take it."""
        held = self._held() - {*self.blows}
        self.locks = {one for one, _ in links if one in held} - kept
        """Those that no clear takes, but that a reaction does."""
        kept |= held - self.locks
        self.pests = (_tested_by(filter(self.is_harmful, reactions)) | fatal) - kept
        """Those that spread, or that harm a ward."""
        asked = (one for one in reactions if one.name in self._asked and needs_marks(one))
        sought = _to_clear(goals) | _in_the_way_of_goals(level) | self.pests | _tested_by(asked)
        self.quarry = {*_steps_to(sought | self._keys_to(sought | self.locks), struck)} - kept
        """Those that it pays to clear."""

    def is_harmful(self, reaction: Reaction) -> bool:
        if reaction.name in self._banned or any(n in self.wards for n, _ in self._links(reaction)):
            return True
        own = _named(reaction.tests)
        infects = any(
            change.kind == SET and change.special in own and change.special not in _named([test])
            for test, change in _effects(reaction)
        )
        return (infects or _cells_added(reaction) > 0) and not self._serves_a_goal(reaction)

    def is_useful(self, reaction: Reaction) -> bool:
        if self.is_harmful(reaction):
            return False
        dooms = any(change.special in self.doomed for change in reaction.changes)
        strikes = any(name in self.quarry for name, _ in self._links(reaction))
        pays = reaction.points or _cells_added(reaction) < 0
        return bool(pays or dooms or strikes or self._serves_a_goal(reaction))

    def _serves_a_goal(self, reaction: Reaction) -> bool:
        made = {to for _, to in self._links(reaction)} | {one.special for one in reaction.changes}
        return reaction.name in self._asked or not made.isdisjoint(self.wanted)

    def _names_for(self, test: Test | None) -> list[str]:
        """A test for the same special, whichever it is, is about them all."""
        is_about_all = test and test.same_special and not test.specials
        return [*self._next] if is_about_all else sorted(_named([test]))

    def _links_of(self, reaction: Reaction) -> list[_Link]:
        """Each special that it tests for and changes, with what that becomes."""
        links = []
        for test, (kind, _, to) in _effects(reaction):
            for name in self._names_for(test):
                if kind in (MARK, REMOVE):
                    links.append((name, _GONE))
                elif kind == SET and to not in ("", SAME, name):
                    links.append((name, self._next.get(name, PLAIN) if to == NEXT else to))
        return links

    def _merges(self, reaction: Reaction, when_marked: dict[str, str]) -> Iterator[_Link]:
        """The cell that stays is changed at once, or is marked and then changed by another."""
        for name, to in self._links(reaction) if _cells_added(reaction) < 0 else ():
            alike = [
                test
                for test in tests_of(reaction)
                if test.specials == (name,) or (test.same_special and name in self._names_for(test))
            ]
            to = when_marked.get(name, _GONE) if to == _GONE else to
            if len(alike) > 1 and to not in (_GONE, PLAIN):
                yield name, to

    def _changed_by(self, named: Names) -> Names:
        return {n for one in self._reactions if one.name in named for n, _ in self._links(one)}

    def _held(self) -> Names:
        """Those that a reaction keeps as they are when they would clear."""
        return _named(
            test
            for one in self._reactions
            for test, change in _effects(one)
            if test and test.clearing and change.kind not in (MARK, REMOVE, NEW)
            if change.special in ("", SAME) and len(tests_of(one)) == 1
        )

    def _keys_to(self, doors: Names) -> Names:
        """Those whose clearing changes one of these."""
        return _named(
            test
            for one in self._reactions
            if any(name in doors for name, _ in self._links(one))
            for test in one.tests
            if test.clearing
        )


def _in_the_way_of_goals(level: Level) -> Names:
    """Those among the cells that must go from the first board."""
    board, left = level.board, 0
    for goal in level.goals:
        left |= goal.left_to_do(board) if goal.traits.to_clear else 0
    return {special.name for special, cells in board.specials.items() if cells & left}


def _to_have(goals: GoalSet) -> Names:
    return {goal.special for goal in goals if goal.traits.measure} - {"", PLAIN}


def _to_clear(goals: GoalSet) -> Names:
    return {goal.special for goal in goals if not goal.traits.measure} - {"", PLAIN}


def _is_unprompted(reaction: Reaction) -> bool:
    """Whether it asks for one cell, and for nothing that the player does."""
    return len(tests_of(reaction)) == 1 and not needs_marks(reaction)
