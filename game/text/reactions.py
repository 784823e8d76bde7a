"""Reactions and specials in short sentences.

A reaction is told from one place of its picture, its subject: when that reacts, what it needs
around it, and then each change under a label that says where.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN, Special, by_name
from game.engine.rules.goals import INERT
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
    SET,
    SOLID,
    SPARE,
    WALL,
    Change,
    Reaction,
    Test,
)
from game.engine.rules.rules import Rules, Sprinkle
from game.engine.rules.tally import TICKS_PER_SECOND
from game.language import (
    all_of,
    any_of,
    as_a_sentence,
    decimal,
    joined,
    listed,
    percent,
    sentences,
    tr,
    trc,
    trn,
    with_details,
    with_label,
)
from game.text.colors import color_name
from game.text.names import quoted, special_name
from game.text.places import where

T = TypeVar("T")

_KINDS = {
    CELL: trc("a place in a reaction", "cell"),
    EMPTY: tr("empty place"),
    WALL: tr("wall or floor"),
    SOLID: tr("cell or wall"),
}
_HERE = 0, 0
_MOST_NAMES = 5
_MOST_PARTS = 3
"""Of a list. With more, the picture says it better."""
_TIMINGS = {
    # A reaction on landing is easily taken to be about the new piece alone.
    LOCK: lambda cell: tr("Each {cell} in the well reacts when any piece lands.", cell=cell),
    REST: lambda cell: tr("Each {cell} reacts when things come to rest.", cell=cell),
    CLEAR: lambda cell: tr("Each {cell} reacts all through a chain.", cell=cell),
}


def place_words(test: Test | None, rules: Rules) -> str:
    """What one place of a picture must be, as in "“bomb” (same colour)"."""
    if not test:
        return tr("anything")
    names = sorted(test.specials, key=lambda name: len(name) if name.isdigit() else 99)
    own = [quoted(special_name(name, rules)) for name in names if name != PLAIN]
    if len(own) > _MOST_NAMES:
        own = [joined(" … ", (listed(own[:2]), own[-1]))]
    kind = any_of(own + [tr("plain cell")] * (PLAIN in test.specials)) or _KINDS[test.kind]
    details = (
        color_name(test.color),
        {True: color_name(INERT), False: tr("matchable"), None: ""}[test.inert],
        {True: tr("clearing"), False: tr("not clearing"), None: ""}[test.clearing],
        tr("same colour") if test.same_color else "",
        tr("same kind") if test.same_special else "",
    )
    return with_details(kind, *details)


def _given(change: Change, test: Test | None, rules: Rules) -> list[str]:
    """The special and the colour that it gives."""
    special = change.special
    if special == NEXT and test and len(test.specials) == 1:
        special = by_name(rules.specials).get(test.specials[0], Special("")).next
    kinds = {"": "", SAME: tr("that kind"), NEXT: tr("one step older")}
    kind = kinds[special] if special in kinds else quoted(special_name(special, rules))
    color = tr("that colour") if change.color == SAME else color_name(change.color)
    return [*filter(None, (kind, color))]


def change_words(change: Change | None, rules: Rules, test: Test | None = None) -> str:
    """What happens to one place of a picture, as in "it becomes “bomb”"."""
    if not change:
        return tr("nothing happens")
    given = _given(change, test, rules)
    return {
        MARK: tr("it clears"),
        REMOVE: tr("it vanishes"),
        SPARE: tr("the clear rule spares it"),
        # Translators: {what} is a special's name, a colour, or both.
        SET: tr("it becomes {what}", what=all_of(given)) if given else tr("it stays"),
        NEW: with_details(tr("a new cell appears"), *given),
    }[change.kind]


def _change_of_some(change: Change, count: int, test: Test | None, rules: Rules) -> str:
    given = _given(change, test, rules)
    if change.kind == SET and given:
        what = all_of(given)
        return trn("{count} cell becomes {what}", "{count} cells become {what}", count, what=what)
    new = trn("{count} new cell appears", "{count} new cells appear", count)
    return {
        MARK: trn("one cell clears", "{count} cells clear", count),
        REMOVE: trn("{count} cell vanishes", "{count} cells vanish", count),
        SPARE: trn(
            "the clear rule spares {count} cell", "the clear rule spares {count} cells", count
        ),
        SET: trn("{count} cell stays", "{count} cells stay", count),
        NEW: with_details(new, *given),
    }[change.kind]


def _change_of_each(change: Change, test: Test | None, rules: Rules) -> str:
    cell = place_words(test if test and test.kind == CELL else Test(), rules)
    given = _given(change, test, rules)
    if change.kind == SET and given:
        return tr("each {cell} becomes {what}", cell=cell, what=all_of(given))
    return {
        # Translators: here and in "Each {cell} reacts", {cell} is "cell" or a special's name.
        MARK: tr("each {cell} clears", cell=cell),
        REMOVE: tr("each {cell} vanishes", cell=cell),
        SPARE: tr("the clear rule spares each {cell}", cell=cell),
        SET: tr("each {cell} stays", cell=cell),
        NEW: with_details(tr("each empty place gets a new cell"), *given),
    }[change.kind]


def _labelled(place: str, clause: str) -> str:
    """As in "Around it: 8 cells clear."."""
    return as_a_sentence(with_label(place, clause))


def can_act(change: Change, test: Test | None) -> bool:
    """Only a new cell acts on an empty place, and nothing on a wall."""
    return not test or (test.kind != WALL and (test.kind == EMPTY) == (change.kind == NEW))


def _weight(test: Test, change: Change | None) -> tuple[bool, ...]:
    is_special = bool(test.specials) and PLAIN not in test.specials
    return bool(test.clearing), is_special, test.kind == CELL, bool(change)


def _around_subject(reaction: Reaction) -> tuple[dict[Point, Test], dict[Point, Change]]:
    find, make = enumerate(reaction.find), enumerate(reaction.make)
    tests = {(x, -y): one for y, row in find for x, one in enumerate(row) if one}
    changes = {(x, -y): one for y, row in make for x, one in enumerate(row) if one}
    changes = {at: one for at, one in changes.items() if can_act(one, tests.get(at))}
    left, up = max(tests, key=lambda at: _weight(tests[at], changes.get(at)), default=_HERE)
    return (
        {(x - left, y - up): test for (x, y), test in tests.items()},
        {(x - left, y - up): change for (x, y), change in changes.items()},
    )


def _grouped(things: Mapping[Point, T]) -> dict[T, list[Point]]:
    groups: dict[T, list[Point]] = {}
    for at, thing in things.items():
        groups.setdefault(thing, []).append(at)
    return groups


class _Telling:
    """The sentences of one reaction. Its tests and changes are those away from the subject."""

    def __init__(self, reaction: Reaction, rules: Rules) -> None:
        self._reaction, self._rules, self._turns = reaction, rules, reaction.turns
        self._tests, self._changes = _around_subject(reaction)
        also = reaction.also
        self._all_tests = [*self._tests.values(), *([also.test] if also and also.test else [])]
        self._subject, self._own = self._tests.pop(_HERE, None), self._changes.pop(_HERE, None)
        if self._subject and not self._tests and len({*self._changes.values()}) == 1:
            # Every way of turning it matches at once, so they make one larger picture.
            for find, make in reaction.turned():
                self._changes |= _around_subject(reaction._replace(find=find, make=make))[1]
            self._changes.pop(_HERE, None)
            self._turns = "none"
        self._is_clearing = bool(self._subject and self._subject.clearing)
        self._is_saved = bool(self._is_clearing and self._own and self._own.kind in (SET, SPARE))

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

    def _timing(self) -> str:
        reaction, subject = self._reaction, self._subject
        cell = trc("a place in a reaction", "place")
        is_by_its_clear = self._is_clearing and reaction.when == CLEAR
        if subject:
            clearing = None if is_by_its_clear else subject.clearing
            alone = subject._replace(clearing=clearing, same_color=False, same_special=False)
            cell = place_words(alone, self._rules)
        if is_by_its_clear and self._own and self._own.kind != MARK:
            return tr("Each {cell} reacts when it is about to clear.", cell=cell)
        if is_by_its_clear:
            return tr("Each {cell} reacts when it clears.", cell=cell)
        if timing := _TIMINGS.get(reaction.when):
            return timing(cell)
        if ticks := reaction.every_ticks:
            seconds = decimal(round(ticks / TICKS_PER_SECOND, 2))
            return tr("Each {cell} reacts every {seconds} s.", cell=cell, seconds=seconds)
        return trn(
            "Each {cell} reacts after each piece.",
            "Each {cell} reacts after every {count} pieces.",
            reaction.every,
            cell=cell,
        )

    def _needs(self) -> Iterator[str]:
        if len(groups := _grouped(self._tests)) > _MOST_PARTS:
            yield tr("It needs the neighbours that are drawn.")
            return
        for test, places in groups.items():
            cell, place = place_words(self._compared(test), self._rules), where(places, self._turns)
            # Translators: {where} is such as "below it", and {cell} such as "empty place".
            yield tr("Needed {where}: {count} × {cell}.", where=place, count=len(places), cell=cell)

    def _is_a_move(self) -> bool:
        """Whether the subject vanishes, and is made again in the one empty place."""
        empty = [at for at, test in self._tests.items() if test.kind == EMPTY]
        mover = self._subject
        if not (mover and self._own == Change(REMOVE) and [*self._changes] == empty == empty[:1]):
            return False
        return any(
            (mover.same_color if made.color == SAME else made.color == mover.color)
            and (
                mover.same_special
                if made.special == SAME
                else mover.specials == (made.special or PLAIN,)
            )
            for made in self._changes.values()
        )

    def _effects(self) -> Iterator[str]:
        own, rules = self._own, self._rules
        if self._is_a_move():
            yield tr("It moves there.")
            return
        if own and not (own.kind == MARK and self._is_clearing):
            clause = change_words(own, rules, self._subject)
            if self._is_saved and own.kind == SET:
                yield tr("It does not clear.")
            if not (self._is_saved and own == Change(SET)):
                yield as_a_sentence(clause)
        if len(groups := _grouped(self._changes)) > _MOST_PARTS:
            yield tr("Other places change as drawn.")
            return
        for change, places in groups.items():
            tests = {self._tests.get(at) for at in places}
            test = tests.pop() if len(tests) == 1 else None
            clause = _change_of_some(change, len(places), test, rules)
            yield _labelled(where(places, self._turns), clause)

    def _also(self) -> str:
        if not (also := self._reaction.also) or not also.change:
            return ""
        find = self._reaction.find
        lines = len(find) if also.within == "row" else len(find[0])
        is_one = lines == 1 and (self._reaction.turns != "all" or len(find) == len(find[0]))
        place = {
            "row": tr("in its row") if is_one else tr("in the picture's rows"),
            "column": tr("in its column") if is_one else tr("in the picture's columns"),
            "well": tr("in the whole well"),
        }[also.within]
        return _labelled(place, _change_of_each(also.change, also.test, self._rules))

    def told(self) -> list[str]:
        leaves_itself = not self._own or (self._own.kind == MARK and self._is_clearing)
        is_passed_on = len(self._tests) == 1 and self._tests.keys() == self._changes.keys()
        if not (leaves_itself and is_passed_on and not self._reaction.also):
            effects = [*filter(None, (*self._effects(), self._also()))]
            return [self._timing(), *self._needs(), *(effects or [tr("Nothing happens.")])]
        # The one neighbour that it needs is the one that it changes, so that is said once.
        ((at, test),), (change,) = self._tests.items(), self._changes.values()
        if change.kind == MARK and test.clearing is False:
            test = test._replace(clearing=None)
        spread = CLEAR, Test(clearing=True, same_color=True), Test(same_color=True), MARK, "all"
        is_touching = abs(at[0]) + abs(at[1]) == 1
        if is_touching and spread == (
            self._reaction.when, self._subject, test, change.kind, self._turns
        ):  # fmt: skip
            return [tr("A clear spreads to touching cells of its colour.")]
        clause = _change_of_each(change, self._compared(test), self._rules)
        return [self._timing(), _labelled(where([at], self._turns), clause)]


def sentence(reaction: Reaction, rules: Rules) -> str:
    """Such as "Each “bomb” reacts when it clears. Around it: 8 cells clear."."""
    told, points = _Telling(reaction, rules).told(), reaction.points
    scores = trn("That scores {count} point.", "That scores {count} points.", points)
    return sentences(*told, scores if points else "")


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
