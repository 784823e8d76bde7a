"""Reactions and specials in short sentences.

A reaction is told from one place of its picture, its subject: when that reacts, what it needs
around it, and then a whole clause for each change.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import TypeVar

from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN, Special
from game.engine.rules.reactions.reaction import (
    CELL,
    CLEAR,
    EMPTY,
    LOCK,
    MARK,
    NEW,
    NEXT,
    REMOVE,
    REST,
    SAME,
    SOLID,
    WALL,
    Change,
    Reaction,
    Test,
)
from game.engine.rules.rules import Rules, Sprinkle
from game.engine.rules.tally import TICKS_PER_SECOND
from game.language import (
    all_of,
    decimal,
    percent,
    sentences,
    tr,
    trc,
    trn,
    with_details,
)
from game.text import reaction_clauses as say
from game.text.colors import color_name
from game.text.names import special_name
from game.text.places import is_vague, lines_through, where

T = TypeVar("T")

_HERE = 0, 0
_IN_THE_WELL = trc("a place in a reaction", "in the well")
_MOST_PARTS = 3
"""Of a list. More would be too long to read."""


def can_act(change: Change, test: Test | None) -> bool:
    """Only a new cell acts on an empty place, and nothing on a wall."""
    return not test or (test.kind != WALL and (test.kind == EMPTY) == (change.kind == NEW))


def _weight(test: Test, change: Change | None) -> tuple[bool, ...]:
    is_special = bool(test.specials) and PLAIN not in test.specials
    return bool(test.clearing), is_special, test.kind == CELL, bool(change)


def _around_subject(reaction: Reaction) -> tuple[dict[Point, Test], dict[Point, Change], Point]:
    """The last is where the subject lies from the picture's top left."""
    find, make = enumerate(reaction.find), enumerate(reaction.make)
    tests = {(x, -y): one for y, row in find for x, one in enumerate(row) if one}
    changes = {(x, -y): one for y, row in make for x, one in enumerate(row) if one}
    changes = {at: one for at, one in changes.items() if can_act(one, tests.get(at))}
    left, up = max(tests, key=lambda at: _weight(tests[at], changes.get(at)), default=_HERE)
    return (
        {(x - left, y - up): test for (x, y), test in tests.items()},
        {(x - left, y - up): change for (x, y), change in changes.items()},
        (left, -up),
    )


def _grouped(things: Mapping[Point, T]) -> dict[T, list[Point]]:
    groups: dict[T, list[Point]] = {}
    for at, thing in things.items():
        groups.setdefault(thing, []).append(at)
    return groups


def _and(first: str, second: str) -> str:
    # Translators: two whole clauses. They may become two sentences.
    return trc("two clauses", "{first}, and {second}", first=first, second=second)


def _timed(reaction: Reaction, event: str) -> str:
    if ticks := reaction.every_ticks:
        seconds = decimal(round(ticks / TICKS_PER_SECOND, 2))
        return tr("Every {seconds} s, {event}.", seconds=seconds, event=event)
    return {
        # Translators: {event} is one or more whole clauses, such as "each “drill” clears".
        LOCK: tr("When any piece lands, {event}.", event=event),
        REST: tr("When things come to rest, {event}.", event=event),
        CLEAR: tr("All through a chain, {event}.", event=event),
    }.get(reaction.when) or (
        tr("After each piece, {event}.", event=event)
        if reaction.every == 1
        else tr("After every {count} pieces, {event}.", count=reaction.every, event=event)
    )


class _Telling:
    """The sentence of one reaction. Its tests and changes are those away from the subject."""

    def __init__(self, reaction: Reaction, rules: Rules) -> None:
        self._reaction, self._rules, self._turns = reaction, rules, reaction.turns
        self._tests, self._changes, self._origin = _around_subject(reaction)
        self._all_tests = [*self._tests.values()]
        self._subject, self._own = self._tests.pop(_HERE, None), self._changes.pop(_HERE, None)
        if self._subject and not self._tests and len({*self._changes.values()}) == 1:
            # Every way of turning it matches at once, so they make one larger picture.
            for find, make in reaction.turned():
                self._changes |= _around_subject(reaction._replace(find=find, make=make))[1]
            self._changes.pop(_HERE, None)
            self._turns = "none"
        if (also := reaction.also) and also.test in (None, Test(), Test(SOLID)):
            # Its rows or columns take in the whole picture.
            self._changes = {at: one for at, one in self._changes.items() if one != also.change}
        is_clearing = bool(self._subject and self._subject.clearing)
        self._is_by_its_clear = is_clearing and reaction.when == CLEAR
        if is_clearing and self._own == Change(MARK):
            self._own = None
        self._has_cleared = self._own.kind == MARK if self._own else is_clearing

    def _compared(self, test: Test) -> Test:
        """Without what goes without saying. One place alone only lends its colour or its kind."""
        subject = self._subject or Test()
        is_like_it = (
            test.same_special and subject.same_special and test.specials == subject.specials
        )
        return test._replace(
            specials=() if is_like_it else test.specials,
            same_color=test.same_color and sum(one.same_color for one in self._all_tests) > 1,
            same_special=test.same_special and sum(one.same_special for one in self._all_tests) > 1,
        )

    def _cell(self) -> str:
        cell = trc("a place in a reaction", "place")
        if subject := self._subject:
            clearing = None if self._is_by_its_clear else subject.clearing
            alone = subject._replace(clearing=clearing, same_color=False, same_special=False)
            cell = say.place_words(alone, self._rules)
        # A reaction on landing is easily taken to be about the new piece alone.
        return say.placed(cell, _IN_THE_WELL) if self._reaction.when == LOCK else cell

    def _needs(self) -> str:
        if len(groups := _grouped(self._tests)) > _MOST_PARTS:
            return tr("a certain pattern around it")
        return all_of(
            say.need_words(self._compared(test), len(at), where(at, self._turns), self._rules)
            for test, at in groups.items()
        )

    def _move(self) -> str:
        """Empty unless a cell vanishes, and is made again in an empty place."""
        changes = self._changes | ({_HERE: self._own} if self._own else {})
        places = {one.kind: at for at, one in changes.items()}
        if len(changes) != 2 or places.keys() != {NEW, REMOVE}:
            return ""
        start, to = places[REMOVE], places[NEW]
        mover, made = self._subject if start == _HERE else self._tests.get(start), changes[to]
        if not (mover and to in self._tests):
            return ""
        keeps_color = mover.same_color if made.color == SAME else made.color == mover.color
        is_same = made.special == SAME
        keeps_kind = mover.same_special if is_same else mover.specials == (made.special or PLAIN,)
        if not (keeps_color and keeps_kind):
            return ""
        is_only_room = sum(test.kind == EMPTY for test in self._tests.values()) == 1
        if start != _HERE:
            place = where([start], self._turns)
            return tr("the cell {where} moves into that place", where=place) if is_only_room else ""
        if is_only_room:
            return tr("it moves there")
        return tr("it moves to the place {where}", where=where([to], self._turns))

    def _shared_change(self) -> str:
        """Empty unless it and the neighbours that it needs all change alike."""
        own = self._own
        if not (own and self._tests and self._changes == dict.fromkeys(self._tests, own)):
            return ""
        test = self._subject if {*self._tests.values()} == {self._subject} else None
        return say.change_of_all(own, len(self._tests) + 1, test, self._rules)

    def _own_change(self, own: Change) -> str:
        if self._is_by_its_clear:
            return say.change_instead(own, self._subject, self._rules)
        if self._tests or own.kind == NEW:
            return say.change_words(own, self._rules, self._subject)
        return say.change_of_each(own, self._cell(), self._subject, self._rules)

    def _effects(self) -> Iterator[str]:
        if whole := self._move() or self._shared_change():
            yield whole
            return
        if self._own:
            yield self._own_change(self._own)
        if len(groups := _grouped(self._changes)) > _MOST_PARTS:
            yield tr("several places near it change")
            return
        for change, places in groups.items():
            tests = {self._tests.get(at) for at in places}
            test = tests.pop() if len(tests) == 1 else None
            count, place = len(places), where(places, self._turns)
            if test and [*self._tests] == places[:1] == places:
                yield say.change_of_other(change, test, self._rules)
            elif change.kind == MARK:
                yield say.clearing(count, place, is_vague(places), self._has_cleared)
            else:
                yield say.change_of_some(change, count, place, test, self._rules)

    def _of_each(self, change: Change, test: Test | None, place: str) -> str:
        if change.kind == NEW:
            return say.appearing(change, place, False, self._rules)
        cell = say.place_words(test if test and test.kind == CELL else Test(), self._rules)
        cell = say.placed(
            tr("cell of that colour") if test == Test(same_color=True) else cell, place
        )
        if change.kind == MARK and self._has_cleared:
            return tr("every {cell} clears too", cell=cell)
        return say.change_of_each(change, cell, test, self._rules)

    def _also(self) -> str:
        if not (also := self._reaction.also) or not also.change:
            return ""
        place, find = _IN_THE_WELL, self._reaction.find
        if also.within != "well":
            size, is_row = (len(find[0]), len(find)), also.within == "row"
            spans = {(at, length - 1 - at) for at, length in zip(self._origin, size, strict=True)}
            if self._reaction.turns != "all":
                spans = {(self._origin[is_row], size[is_row] - 1 - self._origin[is_row])}
            place = lines_through(is_row, spans)
        return self._of_each(also.change, also.test, place)

    def _passed_on(self) -> str:
        """Empty unless all that it changes is the one neighbour that it needs."""
        is_one = len(self._tests) == 1 and self._tests.keys() == self._changes.keys()
        if self._own or self._reaction.also or not (is_one and self._subject):
            return ""
        ((at, test),), (change,) = self._tests.items(), self._changes.values()
        cell, place = self._cell(), where([at], self._turns)
        if not self._is_by_its_clear:
            if change.kind != NEW or self._subject.specials != (change.special,):
                return ""
            grows = tr("each {cell} grows into any empty place {where}", cell=cell, where=place)
            color = "" if change.color == SAME else color_name(change.color)
            return _timed(self._reaction, with_details(grows, color))
        if change.kind == MARK and test.clearing is False:
            test = test._replace(clearing=None)
        spread = Test(clearing=True, same_color=True), Test(same_color=True), MARK, "all"
        is_touching = abs(at[0]) + abs(at[1]) == 1
        if is_touching and spread == (self._subject, test, change.kind, self._turns):
            return tr("A clear spreads to touching cells of its colour.")
        return self._on_its_clear("", self._of_each(change, self._compared(test), place))

    def _on_its_clear(self, needs: str, event: str) -> str:
        cell = self._cell()
        if self._own and needs:
            return tr(
                "When any {cell} would clear with {needs}, {event}.",
                cell=cell,
                needs=needs,
                event=event,
            )
        if self._own:
            return tr("When any {cell} would clear, {event}.", cell=cell, event=event)
        if needs:
            return tr(
                "When any {cell} clears with {needs}, {event}.", cell=cell, needs=needs, event=event
            )
        # Translators: {cell} is "cell" or a special's name, and {event} is a whole clause.
        return tr("When any {cell} clears, {event}.", cell=cell, event=event)

    def told(self) -> str:
        if passed_on := self._passed_on():
            return passed_on
        effects = [*filter(None, (*self._effects(), self._also()))] or [tr("nothing happens")]
        event, needs = reduce(_and, effects), self._needs()
        if self._is_by_its_clear:
            return self._on_its_clear(needs, event)
        if needs:
            # Translators: {needs} is a list, such as "an empty place below it".
            event = tr(
                "if any {cell} has {needs}, {event}", cell=self._cell(), needs=needs, event=event
            )
        elif not self._own or self._own.kind == NEW:
            event = tr("for each {cell}, {event}", cell=self._cell(), event=event)
        return _timed(self._reaction, event)

    def points(self) -> str:
        """A match that marks nothing new and alters nothing earns none."""
        if not (points := self._reaction.points):
            return ""
        if self._is_by_its_clear and self._reaction.changes == [Change(MARK)]:
            return trn(
                "It scores {count} point if it clears anything extra.",
                "It scores {count} points if it clears anything extra.",
                points,
            )
        return trn(
            "It scores {count} point if it changes anything.",
            "It scores {count} points if it changes anything.",
            points,
        )


def sentence(reaction: Reaction, rules: Rules) -> str:
    """Such as "When any “bomb” clears, the 8 cells around it clear too."."""
    telling = _Telling(reaction, rules)
    return sentences(telling.told(), telling.points())


def named_in(reaction: Reaction) -> set[str]:
    """The specials that it tests for or gives."""
    tests: Iterable[Test | None] = (*reaction.tests, reaction.also and reaction.also.test)
    names = {name for test in tests if test for name in test.specials}
    return (names | {change.special for change in reaction.changes}) - {"", PLAIN, SAME, NEXT}


def what_it_does(special: Special, rules: Rules) -> str:
    """Its note; or else the two reactions that have most to do with it, and its flags."""
    if special.note:
        return special.note

    def is_about_another(reaction: Reaction) -> bool:
        return special.name not in _around_subject(reaction)[0].get(_HERE, Test()).specials

    naming = [one for one in rules.reactions if special.name in named_in(one)]
    lines = [sentence(one, rules) for one in sorted(naming, key=is_about_another)[:2]]
    name = special.name
    lines += [tr("“{name}” matches no colour.", name=name)] * special.inert
    lines += [tr("“{name}” never falls.", name=name)] * special.anchored
    return sentences(*dict.fromkeys(lines)) or tr("It behaves like any other cell.")


def sprinkle_words(sprinkle: Sprinkle, rules: Rules) -> str:
    special, every, share = sprinkle
    name = special_name(special, rules)
    if every == 1:
        return tr("Every piece has one “{name}” cell.", name=name)
    if every:
        return tr("One piece in {count} has one “{name}” cell.", count=every, name=name)
    return tr(
        "About {share} of pieces have one “{name}” cell.", share=percent(share / 100), name=name
    )
