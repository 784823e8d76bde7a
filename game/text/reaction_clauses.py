"""What a reaction needs and what it does, as phrases and whole clauses.

A `place` is one of `game.text.places`, such as "below it".
"""

from game.engine.board.specials import PLAIN, Special, by_name
from game.engine.rules.goals import INERT
from game.engine.rules.reactions.reaction import (
    CELL,
    EMPTY,
    MARK,
    NEW,
    NEXT,
    REMOVE,
    SAME,
    SET,
    SOLID,
    SPARE,
    WALL,
    Change,
    Test,
)
from game.engine.rules.rules import Rules
from game.language import (
    any_of,
    joined,
    listed,
    tr,
    trc,
    trn,
    with_details,
)
from game.text.colors import color_name
from game.text.names import quoted, special_name

_KINDS = {
    CELL: trc("a place in a reaction", "cell"),
    EMPTY: tr("empty place"),
    WALL: tr("wall or floor"),
    SOLID: tr("cell or wall"),
}
_MOST_NAMES = 5
_THERE = trc("a place in a reaction", "there")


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


def placed(cell: str, place: str) -> str:
    # Translators: as in "cell in its row". {cell} is "cell" or a special's name.
    return trc("a cell and where it lies", "{cell} {where}", cell=cell, where=place)


def need_words(test: Test, count: int, place: str, rules: Rules) -> str:
    """As in "an empty place below it"."""
    if test == Test(clearing=False, same_special=True):
        return with_details(
            need_words(test._replace(clearing=None), count, place, rules), tr("not clearing")
        )
    cell = place_words(test, rules)
    if count == 1:
        return {
            # Translators: here and below, {where} is such as "below it" or "around it".
            Test(EMPTY): tr("an empty place {where}", where=place),
            Test(WALL): tr("a wall or the floor {where}", where=place),
            Test(SOLID): tr("a cell or wall {where}", where=place),
            Test(): tr("a cell {where}", where=place),
            Test(same_color=True): tr("a cell of the same colour {where}", where=place),
            Test(same_special=True): tr("another of the same kind {where}", where=place),
        }.get(test) or tr("any {cell} {where}", cell=cell, where=place)
    return {
        Test(EMPTY): trn(
            "{count} empty place {where}", "{count} empty places {where}", count, where=place
        ),
        Test(): trn("{count} cell {where}", "{count} cells {where}", count, where=place),
        Test(same_color=True): trn(
            "{count} cell of the same colour {where}",
            "{count} cells of the same colour {where}",
            count,
            where=place,
        ),
    }.get(test) or tr("{count} × {cell} {where}", count=count, cell=cell, where=place)


def _given(change: Change, test: Test | None, rules: Rules) -> str:
    """The special and the colour that it gives."""
    special = change.special
    if special == NEXT and test and len(test.specials) == 1:
        special = by_name(rules.specials).get(test.specials[0], Special("")).next
    kinds = {
        "": "",
        PLAIN: special_name(PLAIN, rules),
        SAME: tr("the same kind"),
        NEXT: tr("one step older"),
    }
    kind = kinds[special] if special in kinds else quoted(special_name(special, rules))
    color = tr("the same colour") if change.color == SAME else color_name(change.color)
    return with_details(kind, color) if kind else color


def appearing(change: Change, place: str, is_one: bool, rules: Rules) -> str:
    """As in "a new “moss” cell appears above it"."""
    if not is_one:
        place = tr("in each empty place {where}", where=place)
    cell = _KINDS[CELL]
    if change.special not in ("", PLAIN, SAME, NEXT):
        cell = tr("“{name}” cell", name=special_name(change.special, rules))
    color = tr("same colour") if change.color == SAME else color_name(change.color)
    cell = with_details(cell, color, tr("same kind") if change.special == SAME else "")
    # Translators: {cell} always has the noun "cell", as in "“moss” cell (green)".
    return tr("a new {cell} appears {where}", cell=cell, where=place)


def change_words(change: Change | None, rules: Rules, test: Test | None = None) -> str:
    """What happens to one place of a picture, as in "it becomes “bomb”"."""
    if not change:
        return tr("nothing happens")
    what = _given(change, test, rules)
    return {
        MARK: tr("it clears"),
        REMOVE: tr("it vanishes"),
        SPARE: tr("the clear rule spares it"),
        # Translators: {what} is a special's name, a colour, or both.
        SET: tr("it becomes {what}", what=what) if what else tr("it stays"),
        NEW: appearing(change, _THERE, True, rules),
    }[change.kind]


def change_instead(change: Change, test: Test | None, rules: Rules) -> str:
    """Of a cell that was about to clear."""
    what = _given(change, test, rules)
    return {
        REMOVE: tr("it vanishes instead"),
        SET: tr("it becomes {what} instead", what=what) if what else tr("it stays instead"),
    }.get(change.kind) or change_words(change, rules, test)


def change_of_all(change: Change, count: int, test: Test | None, rules: Rules) -> str:
    """Of a cell and the neighbours that it needs. Empty for a change that is seldom shared."""
    if change.kind == MARK:
        return tr("both clear") if count == 2 else tr("all {count} clear", count=count)
    if change.kind != SET or not (what := _given(change, test, rules)):
        return ""
    if count == 2:
        return tr("both become {what}", what=what)
    return tr("all {count} become {what}", count=count, what=what)


def change_of_other(change: Change, test: Test | None, rules: Rules) -> str:
    """Of the one neighbour that has been named."""
    what = _given(change, test, rules)
    return {
        MARK: tr("the other clears"),
        REMOVE: tr("the other vanishes"),
        SET: tr("the other becomes {what}", what=what) if what else tr("the other stays"),
        SPARE: tr("the clear rule spares the other"),
        NEW: appearing(change, _THERE, True, rules),
    }[change.kind]


def clearing(count: int, place: str, is_counted: bool, is_further: bool) -> str:
    """`is_further` if something has been said to clear already."""
    if is_counted and is_further:
        return tr("the {count} cells {where} clear too", count=count, where=place)
    if is_counted:
        return tr("the {count} cells {where} clear", count=count, where=place)
    if is_further:
        return trn("the cell {where} clears too", "the cells {where} clear too", count, where=place)
    return trn("the cell {where} clears", "the cells {where} clear", count, where=place)


def change_of_some(change: Change, count: int, place: str, test: Test | None, rules: Rules) -> str:
    """For any change but a clear."""
    if change.kind == SET and (what := _given(change, test, rules)):
        return trn(
            "the cell {where} becomes {what}",
            "the cells {where} become {what}",
            count,
            where=place,
            what=what,
        )
    return {
        REMOVE: trn("the cell {where} vanishes", "the cells {where} vanish", count, where=place),
        SPARE: trn(
            "the clear rule spares the cell {where}",
            "the clear rule spares the cells {where}",
            count,
            where=place,
        ),
        SET: trn("the cell {where} stays", "the cells {where} stay", count, where=place),
        NEW: appearing(change, place, count == 1, rules),
    }[change.kind]


def change_of_each(change: Change, cell: str, test: Test | None, rules: Rules) -> str:
    """For any change but a new cell."""
    if change.kind == SET and (what := _given(change, test, rules)):
        return tr("each {cell} becomes {what}", cell=cell, what=what)
    return {
        # Translators: {cell} is "cell" or a special's name, perhaps with where it lies.
        MARK: tr("each {cell} clears", cell=cell),
        REMOVE: tr("each {cell} vanishes", cell=cell),
        SPARE: tr("the clear rule spares each {cell}", cell=cell),
        SET: tr("each {cell} stays", cell=cell),
    }[change.kind]
