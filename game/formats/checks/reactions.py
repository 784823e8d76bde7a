"""Faults that make a reaction malformed."""

from collections.abc import Collection, Iterator, Mapping

from game.engine.rules.reactions.reaction import CLEAR, NEXT, SAME, TURN
from game.formats.checks.specials import unknown_special
from game.formats.model.reactions import BUILT_IN_CHANGES, BUILT_IN_TESTS, ReactionDoc
from game.formats.model.rules import RulesDoc
from game.formats.problems import Place, Problem, has_error, quoted, suggesting
from game.language import tr


def _size_problems(doc: ReactionDoc) -> Iterator[Problem]:
    width = len(doc.find[0])
    if not width:
        yield Problem(("find", 0), tr("it is empty; write ? for a place that may be anything"))
        return
    for name, rows in (("find", doc.find), ("make", doc.make)):
        for number, row in enumerate(rows):
            if len(row) != width:
                cause = tr(
                    "it is {width} wide, but the first row of find is {first}; fill it up with ?",
                    width=len(row),
                    first=width,
                )
                yield Problem((name, number), cause)
                break
    if len(doc.make) != len(doc.find):
        yield Problem(
            ("make",),
            tr(
                "it is {height} high, but find is {wanted}",
                height=len(doc.make),
                wanted=len(doc.find),
            ),
        )


def _undefined(text: str, known: Collection[str], legend: str, place: Place) -> Iterator[Problem]:
    for char in dict.fromkeys(text):
        if char not in known:
            cause = tr(
                "{char} is not built in, and not in {field}", char=quoted(char), field=legend
            )
            yield Problem(place, suggesting(cause, char.swapcase() * (char.swapcase() in known)))


def _character_problems(doc: ReactionDoc) -> Iterator[Problem]:
    sides: list[tuple[str, str, Mapping[str, object], Mapping[str, object]]] = [
        ("find", "tests", doc.tests, BUILT_IN_TESTS),
        ("make", "changes", doc.changes, BUILT_IN_CHANGES),
    ]
    for side, legend, own, built_in in sides:
        for char in own.keys() & built_in.keys():
            yield Problem(
                (legend, char),
                tr("{char} is built in; choose another character", char=quoted(char)),
            )
        known = own.keys() | built_in.keys()
        for number, row in enumerate(getattr(doc, side)):
            yield from _undefined(row, known, legend, (side, number))
        if doc.also:
            yield from _undefined(getattr(doc.also, side), known, legend, ("also", side))


def _meaning_problems(doc: ReactionDoc, rules: RulesDoc) -> Iterator[Problem]:
    for char, test in doc.tests.items():
        if test.is_ and (others := test.given_fields() - {"is_"}):
            cause = tr(
                'a place that is {kind} has no "{field}"; give one or the other',
                kind=test.is_,
                field=min(others),
            )
            yield Problem(("tests", char), cause)
        for name in test.special:
            yield from unknown_special(name or " ", rules, ("tests", char, "special"))
    for char, change in doc.changes.items():
        if change.new and not change.color:
            yield Problem(("changes", char, "color"), tr("a new cell needs a colour, or same"))
        if change.special not in (NEXT, SAME):
            yield from unknown_special(change.special, rules, ("changes", char, "special"))


def _same_problems(doc: ReactionDoc) -> Iterator[Problem]:
    """Only of the characters that are used."""
    tests = [test for char in set("".join(doc.find)) if (test := doc.test_of(char))]
    given = {
        "color": any(test.same_color for test in tests),
        "special": any(test.same_special for test in tests),
    }
    used = "".join(doc.make) + (doc.also.make if doc.also else "")
    also = doc.test_of(doc.also.find) if doc.also else None
    for what in (what for what, is_given in given.items() if not is_given):
        cause = tr('"same" needs a place in find whose test has "same": "{field}"', field=what)
        for char, change in doc.changes.items():
            if char in used and getattr(change, what) == SAME:
                yield Problem(("changes", char, what), cause)
        if also and getattr(also, f"same_{what}"):
            yield Problem(("also", "find"), cause)
    if doc.when == CLEAR and all(test.clearing is None for test in tests):
        cause = tr('a "clear" reaction must test for a cell that is clearing, as with !')
        yield Problem(("find",), cause)


def _timing_problems(doc: ReactionDoc) -> Iterator[Problem]:
    given = sorted(doc.given_fields() & {"every", "every_seconds"})
    if given and doc.when != TURN:
        yield Problem(
            (given[0],),
            tr('only a "turn" reaction has a beat, and this is {when}', when=quoted(doc.when)),
        )
    elif len(given) > 1:
        yield Problem(("every_seconds",), tr('give either "every" or "every_seconds"'))


def problems_of_reaction(doc: ReactionDoc, rules: RulesDoc) -> list[Problem]:
    found = [*_size_problems(doc), *_character_problems(doc), *_meaning_problems(doc, rules)]
    return [*found, *_timing_problems(doc), *([] if has_error(found) else _same_problems(doc))]


def reaction_problems(rules: RulesDoc) -> Iterator[Problem]:
    """Their places are within the rules."""
    for index, doc in enumerate(rules.reactions):
        yield from (one.within("reactions", index) for one in problems_of_reaction(doc, rules))
