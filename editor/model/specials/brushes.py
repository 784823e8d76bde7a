"""What a reaction's pictures are painted with. Many brushes add to what a place already has."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from editor.model.specials.pictures import with_field
from game.engine.board.specials import PLAIN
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
from game.formats.model.rules import RulesDoc
from game.language import capitalized, sentences, tr, trc
from game.text.colors import color_name

V = TypeVar("V", Test, Change)
_AGAIN = tr("Paint it again to take it off.")


class Brush(NamedTuple, Generic[V]):
    id: str
    label: str
    hint: str
    value: V | None
    field: str = ""
    """The one thing that it sets. Without one, it replaces the whole place."""


def before_brushes(rules: RulesDoc, colors: Iterable[str]) -> list[Brush[Test]]:
    def quality(id: str, label: str, hint: str, field: str, value: object) -> Brush[Test]:
        return Brush(id, label, sentences(hint, _AGAIN), with_field(Test(), field, value), field)

    def special(name: str, label: str, hint: str) -> Brush[Test]:
        return Brush(f"special:{name}", label, hint, Test(specials=(name,)), "specials")

    return [
        Brush(
            "any",
            trc("brush", "Anything"),
            tr("The place does not matter. The right button paints this."),
            None,
        ),
        Brush(
            "cell", trc("brush", "Any cell"), tr("A cell of any colour, special or plain."), Test()
        ),
        Brush("empty", trc("brush", "Empty"), tr("A place with nothing in it."), Test(EMPTY)),
        quality(
            "clearing",
            trc("brush", "Clearing"),
            tr("The cell is about to clear."),
            "clearing",
            True,
        ),
        quality(
            "same-colour",
            trc("brush", "Same colour"),
            tr("The cells with this mark share a colour."),
            "same_color",
            True,
        ),
        *(special(one.name, one.name, tr("A cell with this special.")) for one in rules.specials),
        special(PLAIN, trc("brush", "Plain cell"), tr("A cell with no special.")),
        Brush("wall", tr("Wall"), tr("A wall, a side of the well or its floor."), Test(WALL)),
        Brush("solid", trc("brush", "Solid"), tr("A cell or a wall."), Test(SOLID)),
        quality(
            "same-kind",
            trc("brush", "Same kind"),
            tr("The cells with this mark share a special."),
            "same_special",
            True,
        ),
        quality(
            "not-clearing",
            trc("brush", "Not clearing"),
            tr("The cell is not about to clear."),
            "clearing",
            False,
        ),
        quality(
            "inert",
            trc("brush", "Garbage"),
            tr("Inert: it matches no colour, like garbage."),
            "inert",
            True,
        ),
        quality(
            "not-inert",
            trc("brush", "Matchable"),
            tr("The cell can match colours."),
            "inert",
            False,
        ),
        *(
            Brush(one, capitalized(color_name(one)), _AGAIN, Test(color=one), "color")
            for one in colors
        ),
    ]


def after_brushes(rules: RulesDoc, colors: Iterable[str]) -> list[Brush[Change]]:
    def gives(id: str, label: str, hint: str, field: str, value: str) -> Brush[Change]:
        return Brush(id, label, hint, with_field(Change(), field, value), field)

    becomes = tr("A cell gets this, and an empty place gets a new cell with it.")
    return [
        Brush(
            "nothing",
            trc("brush", "No change"),
            tr("Nothing happens. The right button paints this."),
            None,
        ),
        Brush(
            "clear",
            trc("brush", "Clear"),
            tr("The cell clears, scores and sets off others."),
            Change(MARK),
        ),
        Brush(
            "remove",
            trc("brush", "Remove"),
            tr("The cell vanishes. That is no clear."),
            Change(REMOVE),
        ),
        Brush(
            "new",
            trc("brush", "New cell"),
            tr("A cell appears if the place is empty."),
            Change(NEW),
            "kind",
        ),
        gives(
            "same-colour",
            trc("brush", "Same colour"),
            tr("It gets the colour of a cell in Before."),
            "color",
            SAME,
        ),
        *(
            gives(f"special:{one.name}", one.name, becomes, "special", one.name)
            for one in rules.specials
        ),
        gives(
            f"special:{PLAIN}",
            trc("brush", "Plain cell"),
            tr("The cell loses its special."),
            "special",
            PLAIN,
        ),
        gives(
            "age",
            trc("brush", "Age"),
            tr("The cell becomes what its special ages into."),
            "special",
            NEXT,
        ),
        Brush(
            "keep", trc("brush", "Keep"), tr("The cell stays, even if it was clearing."), Change()
        ),
        Brush(
            "spare",
            trc("brush", "Spare"),
            tr("The clear rule skips it, but reactions do not."),
            Change(SPARE),
        ),
        gives(
            "same-kind",
            trc("brush", "Same kind"),
            tr("It gets the special of a cell in Before."),
            "special",
            SAME,
        ),
        *(gives(one, capitalized(color_name(one)), becomes, "color", one) for one in colors),
    ]


def _takes_more(place: Test | Change | None) -> bool:
    return bool(place and place.kind in (CELL, SET, NEW))


def takes_off(brush: Brush[V], place: V | None, adds_specials: bool = False) -> bool:
    """Whether a stroke that begins on this place takes the brush's quality off again."""
    if not (brush.field and brush.value and place and _takes_more(place)):
        return False
    own, had = getattr(brush.value, brush.field), getattr(place, brush.field)
    if brush.field == "specials":
        return adds_specials and own[0] in had
    return bool(own == had)


def painted(
    brush: Brush[V], place: V | None, off: bool = False, adds_specials: bool = False
) -> V | None:
    """With `adds_specials`, a test takes the brush's special as well as those that it has."""
    field, value = brush.field, brush.value
    if not (field and value):
        return value
    if not (place and _takes_more(place)):
        return place if off else value
    own: object = getattr(value, field)
    if field == "specials" and adds_specials:
        had, named = set(getattr(place, field)), set(getattr(value, field))
        own = tuple(sorted(had - named if off else had | named))
    elif off:
        own = getattr(type(value)(), field)
    place = with_field(place, field, own)
    return None if off and place == Change() else place
