"""Edits to kick tables, and copying them between turns and shapes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum

from editor.model.drafts import Draft, shapes_in, with_set
from game.engine.board.grid import Point
from game.engine.pieces.kicks import NAMED_KICKS
from game.formats.model.shape_set import STATES, ShapeDoc

Table = dict[str, tuple[Point, ...]]
_MIRRORED_STATES = str.maketrans("RL", "LR")


class Copying(StrEnum):
    SAME = "same"
    REVERSED = "reversed"
    MIRRORED = "mirrored"

    def offsets(self, given: Iterable[Point]) -> tuple[Point, ...]:
        right, up = 1 if self is Copying.SAME else -1, -1 if self is Copying.REVERSED else 1
        return tuple((right * x, up * y) for x, y in given)

    def partner(self, turn: str) -> str:
        """The turn that such a copy usually suits."""
        if self is Copying.MIRRORED:
            return turn.translate(_MIRRORED_STATES)
        return turn[::-1] if self is Copying.REVERSED else turn


def turn_name(old: int, new: int) -> str:
    return f"{STATES[old]}>{STATES[new % 4]}"


def table_of(kicks: str | Mapping[str, tuple[Point, ...]]) -> Table:
    if isinstance(kicks, str):
        return {turn_name(*turn): tuple(offsets) for turn, offsets in NAMED_KICKS[kicks].items()}
    return dict(kicks)


def with_kicks(
    shape: ShapeDoc, turns: Collection[str], offsets: Sequence[Point] | None
) -> ShapeDoc:
    """Without offsets those turns become automatic."""
    table = {turn: kept for turn, kept in table_of(shape.kicks).items() if turn not in turns}
    if offsets is not None:
        table |= dict.fromkeys(turns, tuple(offsets))
    return shape.changed(kicks=table or "auto")


def with_kicks_of(draft: Draft, source: int, targets: Collection[int], way: Copying) -> Draft:
    """A named table keeps its name, if copying leaves it as it is."""
    shapes = shapes_in(draft)
    kicks = shapes.shapes[source].kicks
    table = table_of(kicks)
    copy = {way.partner(turn): way.offsets(offsets) for turn, offsets in table.items()}
    changed = (
        shape.changed(kicks=kicks if copy == table else copy) if index in targets else shape
        for index, shape in enumerate(shapes.shapes)
    )
    return with_set(draft, shapes.changed(shapes=tuple(changed)))
