"""Faults of a level's specials, and of the places that name one."""

from collections.abc import Iterable, Iterator

from game.engine.board.specials import PLAIN
from game.engine.rules.reactions.reaction import NEXT, SAME
from game.formats import limits
from game.formats.model.board import CellKind
from game.formats.model.rules import RulesDoc
from game.formats.model.specials import ICONS, SpecialDoc, symbol_for
from game.formats.problems import (
    Place,
    Problem,
    nearest_word,
    quoted,
    suggesting,
    warning,
    with_suggestion,
)
from game.language import tr, trn

_RESERVED = {
    PLAIN: tr("{name} names a plain cell; choose another name", name=quoted(PLAIN)),
    NEXT: tr("{name} ages a cell; choose another name", name=quoted(NEXT)),
    SAME: tr("{name} copies a match's special; choose another name", name=quoted(SAME)),
}


def unknown_special(name: str, rules: RulesDoc, place: Place) -> Iterator[Problem]:
    names = [special.name for special in rules.specials]
    if name and name != PLAIN and name not in names:
        alike = [one for one in (*names, PLAIN) if one.casefold() == name.casefold()]
        if meant := alike[0] if alike else nearest_word(name, names):
            cause = suggesting(tr("no special is named {name}", name=quoted(name)), meant)
        else:
            cause = tr("no special is named {name}; add it to rules.specials", name=quoted(name))
        yield Problem(place, cause)


def _symbol_problems(special: SpecialDoc) -> Iterator[Problem]:
    symbol, most = special.symbol, limits.SYMBOL_SIDE
    if isinstance(symbol, tuple):
        if (size := (max(map(len, symbol), default=0), len(symbol))) and max(size) > most:
            yield Problem(
                (),
                tr(
                    "it is {width} by {height}; a symbol is at most {most} by {most}",
                    width=size[0],
                    height=size[1],
                    most=most,
                ),
            )
        elif symbol and not "".join(symbol).strip("."):
            yield Problem((), tr("it is blank, so the special would look like a plain cell"))
    elif 0 < len(symbol) <= limits.SYMBOL_TEXT and not symbol_for(symbol):
        yield warning((), tr("the game has no picture for that emoji; choose an icon, or draw one"))
    elif symbol and not symbol_for(symbol):
        cause = trn(
            "{name} is no icon, and a text has at most {count} character",
            "{name} is no icon, and a text has at most {count} characters",
            limits.SYMBOL_TEXT,
            name=quoted(symbol),
        )
        yield warning((), with_suggestion(cause, symbol.casefold(), ICONS))


def special_problems(rules: RulesDoc) -> Iterator[Problem]:
    """Their places are within the rules."""
    first_named: dict[str, int] = {}
    for index, special in enumerate(rules.specials):
        name, place = special.name, ("specials", index)
        if not name:
            yield Problem((*place, "name"), tr("it is empty; a special needs a name"))
        elif name in _RESERVED:
            yield Problem((*place, "name"), _RESERVED[name])
        elif (first := first_named.setdefault(name, index)) != index:
            yield Problem(
                (*place, "name"),
                tr(
                    "{name} is already the name of specials[{index}]",
                    name=quoted(name),
                    index=str(first),
                ),
            )
        yield from unknown_special(special.next, rules, (*place, "next"))
        yield from (problem.within(*place, "symbol") for problem in _symbol_problems(special))
    for index, sprinkle in enumerate(rules.sprinkle):
        place = "sprinkle", index
        if sprinkle.special in ("", PLAIN):
            yield Problem((*place, "special"), tr("name the special that is to be sprinkled"))
        yield from unknown_special(sprinkle.special, rules, (*place, "special"))
        if (sprinkle.every is None) == (sprinkle.share is None):
            yield Problem(place, tr('give either "every", in pieces, or "share", in percent'))


def legend_problems(legend: Iterable[tuple[str, CellKind]], rules: RulesDoc) -> Iterator[Problem]:
    for char, kind in legend:
        yield from unknown_special(kind.special, rules, ("legend", char, "special"))
