"""The single numbers and switches under a table's grid."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.rules.attack_tables import AttackTable
from game.engine.rules.rules import Rules
from game.engine.rules.score_tables import ScoreTable
from game.engine.rules.tally import TICKS_PER_SECOND
from game.formats import limits
from game.formats.model.tables import TableDoc
from game.language import joined, percent, tr, trc, trn
from game.render import theme
from game.text import numbers
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, labelled
from game.ui.views.model_fields import Fields

_NONE = trc("an amount", "None")


class _Unit(NamedTuple):
    """The words for what an attack sends."""

    counted: Callable[[int], str]
    price: str
    price_tip: str
    leftover_tip: str


_ROWS = _Unit(
    lambda count: trn("{count} row", "{count} rows", count),
    tr("Points for one row"),
    tr("One more row is sent for so many points, those of reactions included"),
    tr("Points that were too few for a row count towards the next one"),
)
_CELLS = _Unit(
    lambda count: trn("{count} cell", "{count} cells", count),
    tr("Points for one cell"),
    tr("One more cell is sent for so many points, those of reactions included"),
    tr("Points that were too few for a cell count towards the next one"),
)


def _thirds(box: Box) -> list[Stack]:
    return [Stack(part, theme.XS) for part in box.columns(3, theme.L)]


def _amounts(fields: Fields[TableDoc], column: Stack, **labels: str) -> None:
    for field, label in labels.items():
        fields.number(column, label, field, 0, limits.TABLE_VALUE, _NONE)


def _hold_switch(
    fields: Fields[TableDoc], column: Stack, table: ScoreTable | AttackTable, tip: str
) -> None:
    if table.all_clear:
        fields.switch(column, tr("Hold it for the next chain"), "holds_all_clear", tip)


def build_score_numbers(box: Box, table: ScoreTable, fields: Fields[TableDoc]) -> None:
    bonuses, cells, rest = _thirds(box)
    _amounts(fields, bonuses, back_to_back=tr("Back to back, % more"), all_clear=tr("All-clear"))
    tip = tr("The all-clear's bonus is paid with the next chain, and not at once")
    _hold_switch(fields, bonuses, table, tip)
    _amounts(fields, cells, cell=tr("Each matched cell"), cracked=tr("Tough cell cracked"))
    _amounts(fields, cells, shattered=tr("Tough cell shattered"))
    _amounts(fields, rest, soft_drop=tr("Soft drop, a row"), hard_drop=tr("Hard drop, a row"))
    fields.switch(rest, tr("Times the level"), "times_level", tr("All but the points for drops"))


def _growth_text(table: AttackTable) -> str:
    def when(times: int) -> str:
        seconds = table.growth_after - (1 - times) * 100 * 60 // table.growth
        return numbers.clock(seconds * TICKS_PER_SECOND, False)

    return tr(
        "Attack is doubled at {first}, and tripled at {second}.", first=when(2), second=when(3)
    )


def build_attack_numbers(
    ui: Ui, box: Box, table: AttackTable, fields: Fields[TableDoc], rules: Rules
) -> None:
    def number(
        column: Stack, label: str, field: str, shown: str, zero: str, tip: str, by: int = 1
    ) -> None:
        value, place = getattr(table, field), labelled(ui.p, column.top(theme.ROW), label)
        number_field(
            ui, place, field, label, value, fields.setter(field), 0, limits.TABLE_VALUE,
            by=by, shown=shown if value else zero, tip=tip,
        )  # fmt: skip

    bonuses, points, pace = columns = _thirds(box)
    for column, title in zip(columns, (tr("Bonuses"), tr("For points"), tr("Pace")), strict=True):
        caption(ui.p, column.top(theme.CAPTION), title)
    unit = _CELLS if rules.drops_garbage else _ROWS

    shown, tip = unit.counted(table.back_to_back), tr("For a four or a spin after another")
    number(bonuses, tr("Back to back"), "back_to_back", shown, _NONE, tip)
    shown, tip = unit.counted(table.all_clear), tr("For leaving the well empty")
    number(bonuses, tr("All-clear"), "all_clear", shown, _NONE, tip)
    tip = tr("The all-clear's bonus is sent with the next chain, and not at once")
    _hold_switch(fields, bonuses, table, tip)

    number(points, unit.price, "points", "", _NONE, unit.price_tip)
    if table.points:
        fields.switch(points, tr("Carry leftover points"), "carries_points", unit.leftover_tip)

    shown = unit.counted(table.most_at_once)
    tip = tr(
        "The most that lands after one piece; the rest waits. Usually six rows, or half the well."
    )
    number(pace, tr("Lands at once"), "most_at_once", shown, tr("As usual"), tip)
    shown = joined("", ("+", percent(table.growth / 100)))
    tip = tr("Every attack grows, so that a long duel ends")
    number(pace, tr("Growth a minute"), "growth", shown, _NONE, tip, by=10)
    if table.growth:
        shown = tr("{time} s", time=table.growth_after)
        tip = tr("Seconds of play before attack starts to grow")
        number(pace, tr("Starting after"), "growth_after", shown, tr("At once"), tip)
        ui.p.paragraph(_growth_text(table), pace.rest, size=theme.SMALL)
