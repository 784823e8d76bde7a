"""The single numbers and switches under a table's grid."""

from game.engine.rules.attack_tables import AttackTable
from game.engine.rules.rules import Rules
from game.engine.rules.score_tables import ScoreTable
from game.engine.rules.tally import TICKS_PER_SECOND
from game.formats import limits
from game.formats.model.tables import TableDoc
from game.render import theme
from game.text import numbers
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import caption, labelled
from game.ui.views.model_fields import Fields


def _thirds(box: Box) -> list[Stack]:
    return [Stack(part, theme.XS) for part in box.columns(3, theme.L)]


def _amounts(fields: Fields[TableDoc], column: Stack, **labels: str) -> None:
    for field, label in labels.items():
        fields.number(column, label, field, 0, limits.TABLE_VALUE, "None")


def _hold_switch(
    fields: Fields[TableDoc], column: Stack, table: ScoreTable | AttackTable, verb: str
) -> None:
    if table.all_clear:
        tip = f"The all-clear's bonus is {verb} with the next chain, and not at once"
        fields.switch(column, "Hold it for the next chain", "holds_all_clear", tip)


def build_score_numbers(box: Box, table: ScoreTable, fields: Fields[TableDoc]) -> None:
    bonuses, cells, rest = _thirds(box)
    _amounts(fields, bonuses, back_to_back="Back to back, % more", all_clear="All-clear")
    _hold_switch(fields, bonuses, table, "paid")
    _amounts(fields, cells, cell="Each matched cell", cracked="Tough cell cracked")
    _amounts(fields, cells, shattered="Tough cell shattered")
    _amounts(fields, rest, soft_drop="Soft drop, a row", hard_drop="Hard drop, a row")
    fields.switch(rest, "Times the level", "times_level", "All but the points for drops")


def _growth_text(table: AttackTable) -> str:
    def when(times: int) -> str:
        seconds = table.growth_after - (1 - times) * 100 * 60 // table.growth
        return numbers.clock(seconds * TICKS_PER_SECOND, False)

    return f"Attack is doubled at {when(2)}, and tripled at {when(3)}."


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
    for column, title in zip(columns, ("Bonuses", "For points", "Pace"), strict=True):
        caption(ui.p, column.top(theme.CAPTION), title)
    unit = "cell" if rules.drops_garbage else "row"

    shown, tip = numbers.counted(table.back_to_back, unit), "For a four or a spin after another"
    number(bonuses, "Back to back", "back_to_back", shown, "None", tip)
    shown, tip = numbers.counted(table.all_clear, unit), "For leaving the well empty"
    number(bonuses, "All-clear", "all_clear", shown, "None", tip)
    _hold_switch(fields, bonuses, table, "sent")

    tip = f"One more {unit} is sent for so many points, those of reactions included"
    number(points, f"Points for one {unit}", "points", "", "None", tip)
    if table.points:
        tip = f"Points that were too few for a {unit} count towards the next one"
        fields.switch(points, "Carry leftover points", "carries_points", tip)

    shown = numbers.counted(table.most_at_once, unit)
    tip = "The most that lands after one piece; the rest waits. Usually six rows, or half the well."
    number(pace, "Lands at once", "most_at_once", shown, "As usual", tip)
    shown, tip = f"+{table.growth:,}%", "Every attack grows, so that a long duel ends"
    number(pace, "Growth a minute", "growth", shown, "None", tip, by=10)
    if table.growth:
        shown, tip = f"{table.growth_after:,} s", "Seconds of play before attack starts to grow"
        number(pace, "Starting after", "growth_after", shown, "At once", tip)
        ui.p.paragraph(_growth_text(table), pace.rest, size=theme.SMALL)
