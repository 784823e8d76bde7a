"""Reactions and specials in plain sentences.

A sentence is about one place of the picture, its subject. The others are told by where they lie
from there.
"""

import re
from collections.abc import Iterable, Sequence

from game.engine.board.grid import Point
from game.engine.board.specials import PLAIN, Special, by_name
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
from game.text.colors import color_name
from game.text.numbers import counted
from game.text.places import joined, where

_UNCOUNTED = re.compile(
    r"(\b(ice|moss|sand|water|fire|lava|slime|glue|frost|snow|acid|gold|ink|paint|rust|mud|oil"
    r"|fog|smoke|poison|dust|steel|wood|ivy|goo|lit|hot|cold|wet|frozen|broken|heavy|sticky)"
    r"|\w\w[^e]ed|[^s]ss|[^sui]s)( \d+)?$",
    re.IGNORECASE,
)
"""Names that need the word "cell" after them: "an ice" is no English."""
_NO_CELLS = {
    EMPTY: ("empty place", "empty places"),
    WALL: ("wall", "walls"),
    SOLID: ("cell or wall", "cells or walls"),
}
_HERE = 0, 0
_MOST_PARTS = 3
"""Of a list in a sentence. With more, the picture says it better."""


def _a(noun: str) -> str:
    has_vowel = re.match(r"(?!uni|one)[aeiou]|8|1[18]\b", noun, re.IGNORECASE)
    return f"{'an' if has_vowel else 'a'} {noun}"


def _kinds(names: Sequence[str], many: bool = False) -> str:
    names = sorted(names, key=lambda name: (name == PLAIN, len(name) if name.isdigit() else 99))
    words = joined(["plain" if name == PLAIN else name for name in names], "or")
    if not names or many or PLAIN in names or any(map(_UNCOUNTED.search, names)):
        return f"{words} cell{'s' * many}".strip()
    return words


def specials_counted(name: str, count: int) -> str:
    """What follows the number, as in "two bombs" and "one ice cell"."""
    noun = _kinds([name])
    is_regular = noun[-1:].isalpha() and not noun.endswith(("s", "x", "z", "sh", "ch", "y", "o"))
    return noun if count == 1 else f"{noun}s" if is_regular else _kinds([name], many=True)


def _shared(test: Test) -> str:
    return joined(["colour"] * test.same_color + ["kind"] * test.same_special)


def _noun(test: Test, many: bool = False, shares: str = "") -> str:
    """`shares` is the words for what it has in common with other places."""
    if test.kind != CELL:
        return _NO_CELLS[test.kind][many]
    words = ["clearing"] * bool(test.clearing) + ["grey"] * bool(test.inert)
    words += ["matchable"] * (test.inert is False)
    words += [color_name(test.color)] if test.color else []
    noun = " ".join([*words, _kinds(test.specials, many)]) + shares
    return f"{noun} that {'are' if many else 'is'} not clearing" if test.clearing is False else noun


def place_words(test: Test | None) -> str:
    """What one place of a picture must be, as in "a bomb of the same colour"."""
    if not test:
        return "anything"
    return _a(_noun(test, shares=_shared(test) and f" of the same {_shared(test)}"))


def _made(change: Change) -> str:
    named = () if change.special in ("", PLAIN, SAME, NEXT) else (change.special,)
    color = "" if change.color == SAME else change.color
    shared = Test(same_color=change.color == SAME, same_special=change.special == SAME)
    return place_words(shared._replace(specials=named, color=color))


def _does(change: Change, test: Test | None, rules: Rules, many: bool = False) -> str:
    s = "" if many else "s"
    if change.kind == SPARE:
        return f"{'are' if many else 'is'} spared by the clear rule"
    if change.kind != SET:
        return f"clear{s}" if change.kind == MARK else f"vanish{s and 'es'}"
    parts, special = [], change.special
    if change.color:
        is_same = change.color == SAME
        parts += [f"take{s} that colour" if is_same else f"turn{s} {color_name(change.color)}"]
    if special == NEXT and test and len(test.specials) == 1:
        special = by_name(rules.specials).get(test.specials[0], Special("")).next
    if special in (NEXT, SAME):
        parts += [f"age{s} one step" if special == NEXT else f"become{s} that kind"]
    elif special == PLAIN or _UNCOUNTED.search(special):
        parts += [f"become{s} {'plain' if special == PLAIN else special}"]
    elif special:
        parts += [f"become {_kinds([special], many)}" if many else f"becomes {_a(special)}"]
    return joined(parts) or f"stay{s}"


def change_words(change: Change | None, rules: Rules) -> str:
    """What happens to one place of a picture, as in "it becomes a bomb"."""
    if not change:
        return "nothing happens"
    return f"{_made(change)} appears" if change.kind == NEW else f"it {_does(change, None, rules)}"


def can_act(change: Change, test: Test | None) -> bool:
    """Only a new cell acts on an empty place, and nothing on a wall."""
    return not test or (test.kind != WALL and (test.kind == EMPTY) == (change.kind == NEW))


def _weight(test: Test, change: Change | None) -> tuple[bool, ...]:
    is_special = bool(test.specials) and PLAIN not in test.specials
    return bool(test.clearing), is_special, test.kind == CELL, bool(change)


class _Telling:
    """The parts of one reaction's sentence."""

    def __init__(self, reaction: Reaction, rules: Rules) -> None:
        self.reaction, self._rules, self._turns = reaction, rules, reaction.turns
        self._tests, self._changes = self._around_subject(reaction)
        self.subject = self._tests.pop(_HERE, None)
        self._is_named = False
        self._have_cleared = bool(self.subject and self.subject.clearing)
        others = {change for at, change in self._changes.items() if at != _HERE}
        if self.subject and not self._tests and len(others) == 1:
            # Every way of turning it matches at once, so they make one larger picture.
            for find, make in reaction.turned():
                self._changes |= self._around_subject(reaction._replace(find=find, make=make))[1]
            self._turns = "none"

    @staticmethod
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

    def _it(self) -> str:
        was_named, self._is_named = self._is_named, True
        if was_named:
            return "it"
        return f"each {_noun(self.subject) if self.subject else 'place'}{self._anywhere}"

    @property
    def _anywhere(self) -> str:
        """A reaction on landing is easily taken to be about the new piece alone."""
        return " anywhere in the well" * (self.reaction.when == LOCK)

    def _shares(self, test: Test) -> str:
        own = self.subject or Test()
        is_its = own.same_color >= test.same_color and own.same_special >= test.same_special
        return _shared(test) and f" of {'its' if is_its else 'one'} {_shared(test)}"

    def _neighbours(self) -> str:
        groups: dict[Test, list[Point]] = {}
        for at, test in self._tests.items():
            groups.setdefault(test, []).append(at)
        if len(groups) > _MOST_PARTS:
            return "the neighbours that are drawn"
        parts, given = [], [self.subject] if self.subject else []
        for test, places in groups.items():
            count = len(places)
            shared = test._replace(
                same_color=test.same_color and (count > 1 or any(t.same_color for t in given)),
                same_special=test.same_special
                and (count > 1 or any(t.same_special for t in given)),
            )
            noun = _noun(test, count > 1, self._shares(shared))
            noun = _a(noun) if count == 1 else f"{count} {noun}"
            if test == self.subject and test.same_special and test.specials and count == 1:
                noun = f"another{self._shares(shared)}"
            elif test.kind == WALL and places == [(0, -1)] and self._turns != "all":
                noun = "a wall or the floor"
            parts.append(f"{noun} {where(places, self._turns, 'it')}")
            given.append(test)
        return joined(parts)

    def _timing(self) -> str:
        when, every = self.reaction.when, self.reaction.every
        if when in (LOCK, REST):
            return "when any piece lands" if when == LOCK else "when things come to rest"
        if when == CLEAR:
            return "" if self._have_cleared else "all through a chain"
        if ticks := self.reaction.every_ticks:
            seconds = round(ticks / TICKS_PER_SECOND, 2)
            return "every second" if seconds == 1 else f"every {seconds:g} seconds"
        return "after each piece" if every == 1 else f"after every {every} pieces"

    def spreading(self) -> str:
        """The whole sentence, if all it does is to pass a clear on to neighbours on any side."""
        reaction, subject = self.reaction, self.subject
        if not (subject and subject.clearing and len(self._tests) == 1):
            return ""
        ((at, test),) = self._tests.items()
        is_plain = (reaction.when, self._turns, reaction.also) == (CLEAR, "all", None)
        only_marks = at in self._changes and reaction.changes == [Change(MARK)]
        if not (is_plain and only_marks and self._changes.keys() <= {at, _HERE}) or test.clearing:
            return ""
        test = test._replace(
            clearing=None,
            same_color=test.same_color and subject.same_color,
            same_special=test.same_special and subject.same_special,
        )
        source, shares = _noun(subject._replace(clearing=None)), self._shares(test)
        if source == "cell" and abs(at[0]) + abs(at[1]) == 1:
            return f"a clear spreads to touching {_noun(test, True, shares)}"
        target = f"{_noun(test, shares=shares)} {where([at], 'all', 'it')}"
        return f"when {_a(source)} clears, every {target} clears too"

    def opening(self) -> str:
        timing, subject = self._timing(), self.subject
        if not subject or not (subject.clearing or self._tests):
            return timing
        self._is_named, neighbours = True, self._neighbours()
        if not subject.clearing:
            return f"{timing}, if {_a(_noun(subject))}{self._anywhere} has {neighbours}"
        own = self._changes.get(_HERE)
        self._have_cleared = not own or own.kind in (MARK, NEW)
        event = f"{_a(_noun(subject._replace(clearing=None)))} "
        event += "clears" if self._have_cleared else "would clear"
        event += f" with {neighbours}" if neighbours else ""
        return f"{timing}, if {event}" if timing else f"when {event}"

    def _verb(self, change: Change, test: Test | None, many: bool) -> str:
        words = _does(change, test, self._rules, many)
        if change.kind != MARK:
            return words
        had_cleared, self._have_cleared = self._have_cleared, True
        return f"{words} too" if had_cleared else words

    def _move(self) -> str:
        """A cell that vanishes, and is made again in an empty place."""
        changes = sorted(self._changes.items(), key=lambda one: one[1].kind)
        if [change.kind for _, change in changes] != [NEW, REMOVE]:
            return ""
        (to, made), (start, _) = changes
        places = {**self._tests, _HERE: self.subject}
        mover, target = places.get(start), places.get(to)
        if not (mover and target and target.kind == EMPTY):
            return ""
        keeps_color = mover.same_color if made.color == SAME else made.color == mover.color
        is_same = made.special == SAME
        keeps_kind = mover.same_special if is_same else mover.specials == (made.special or PLAIN,)
        if not (keeps_color and keeps_kind):
            return ""
        who = self._it() if start == _HERE else f"the {_noun(mover)} {self._at([start])}"
        if sum(test.kind == EMPTY for test in self._tests.values()) == 1:
            return f"{who} moves there"
        return f"{who} moves to the place {where([to], self._turns, 'it')}"

    def _effect(self, change: Change, places: list[Point]) -> str:
        tests, count = {self._tests.get(at) for at in places}, len(places)
        test = next(iter(tests)) if len(tests) == 1 else None
        is_told = test and count == sum(one == test for one in self._tests.values())
        if change.kind == NEW:
            if is_told:
                return f"{_made(change)} appears {'there' if count == 1 else 'in each of those'}"
            return (
                f"{_made(change)} appears {'in each empty place ' * (count > 1)}{self._at(places)}"
            )
        if test and is_told and test.kind == CELL:
            noun = _noun(test._replace(clearing=None, inert=None), count > 1)
            is_alike = self.subject and self.subject.specials == test.specials
            is_alike = is_alike or len(test.specials) > 1
            is_alike = is_alike and len(self._tests) == count
            who = f"the other{'s' * (count > 1)}" if is_alike else f"the {noun}"
            who = who if len(self._tests) == count else f"{who} {self._at(places)}"
        else:
            who = f"the {'cell' if count == 1 else f'{count} cells'} {self._at(places)}"
        verb = self._verb(change, test, count > 1)
        if self.subject and self.subject.same_color:
            verb = verb.replace("that colour", "its colour")
        return f"{who} {verb}"

    def _at(self, places: list[Point]) -> str:
        return where(places, self._turns, self._it())

    def effects(self) -> list[str]:
        if move := self._move():
            return [move]
        groups: dict[Change, list[Point]] = {}
        for at, change in self._changes.items():
            if at != _HERE:
                groups.setdefault(change, []).append(at)
        parts, own, subject = [], self._changes.get(_HERE), self.subject
        if own and own.kind == NEW:
            parts.append(
                f"{_made(own)} appears {'there' if self._is_named else f'in {self._it()}'}"
            )
        elif own and not (own.kind == MARK and subject and subject.clearing):
            if self._tests and set(groups.get(own, ())) == self._tests.keys():
                count = len(groups.pop(own)) + 1
                alike = subject if set(self._tests.values()) == {subject} else None
                who = "both" if count == 2 else f"all {count}"
                parts.append(f"{who} {self._verb(own, alike, many=True)}")
            else:
                instead = " instead" * bool(subject and subject.clearing and own.kind != SPARE)
                parts.append(f"{self._it()} {self._verb(own, subject, many=False)}{instead}")
        if len(groups) > _MOST_PARTS:
            return [*parts, "other places change as drawn"]
        return parts + [self._effect(change, places) for change, places in groups.items()]

    def also(self) -> list[str]:
        if not (also := self.reaction.also) or not also.change:
            return []
        find, test, change = self.reaction.find, also.test, also.change
        lines = len(find) if also.within == "row" else len(find[0])
        is_one = lines == 1 and (self._turns != "all" or len(find) == len(find[0]))
        start = "" if self._is_named else f"for {self._it()}, "
        within = f"in its {also.within}" if is_one else f"in the picture's {also.within}s"
        within = "in the well" if also.within == "well" else within
        if change.kind == NEW:
            return [f"{start}{_made(change)} appears in every empty place {within}"]
        shares = f" of that {_shared(test)}" if test and _shared(test) else ""
        noun = _noun(test, shares=shares) if test and test.kind != SOLID else "cell"
        return [f"{start}every {noun} {within} {self._verb(change, test, many=False)}"]


def sentence(reaction: Reaction, rules: Rules) -> str:
    """What it does, such as "When a bomb clears, the 8 cells around it clear too."."""
    telling = _Telling(reaction, rules)
    if not (text := telling.spreading()):
        opening = telling.opening()
        parts = [*telling.effects(), *telling.also()] or ["nothing happens"]
        effects = ", and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
        text = f"{opening}, {effects}"
    scores = f" That scores {counted(reaction.points, 'point')}." if reaction.points else ""
    return f"{text[0].upper()}{text[1:]}.{scores}"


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
        subject = _Telling(reaction, rules).subject
        return not (subject and special.name in subject.specials)

    naming = [one for one in rules.reactions if special.name in named_in(one)]
    lines = [sentence(one, rules) for one in sorted(naming, key=is_about_another)[:2]]
    flags = ["matches no colour"] * special.inert + ["never falls"] * special.anchored
    lines += [f"It {joined(flags)}."] if flags else []
    return " ".join(dict.fromkeys(lines)) or "It behaves like any other cell."


def sprinkle_words(sprinkle: Sprinkle) -> str:
    special, every, share = sprinkle
    one = _a(_kinds([special]))
    if every:
        return f"{'Every piece' if every == 1 else f'One piece in {every}'} has {one}."
    return f"About {share}% of pieces have {one}."
