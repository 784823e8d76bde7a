"""A table of points or attack as a grid of numbers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from editor.model.edit_session import EditSession
from editor.screens.rules.table_numbers import build_attack_numbers, build_score_numbers
from game.engine.board.board import Board
from game.engine.rules import scoring
from game.engine.rules.attack import phase_attack
from game.engine.rules.attack_tables import ATTACKS, AttackTable
from game.engine.rules.rules import Rules
from game.engine.rules.score_tables import SCORINGS, ScoreTable, Series, term
from game.engine.rules.steps import Clear
from game.formats import limits
from game.formats.model.rules import to_rules
from game.formats.model.tables import AttackTableDoc, ScoreTableDoc, TableDoc
from game.language import number_in, tr, trc, whole
from game.render import theme
from game.text.rules import ATTACK, SCORING
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import text_field
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import segments
from game.ui.views.model_fields import Fields

_OWN = "own"
_FEWEST_COLUMNS = 9
_LABELS = 250
_SUPERSEDED = ("modern", "pairs")
"""Their successors can do all that they do, so only a level that has one is offered it."""


class _Row(NamedTuple):
    label: str
    first: int = 1
    """What its first number is for."""


class _TableKind(NamedTuple):
    names: Mapping[str, str]
    bundled: Mapping[str, ScoreTable | AttackTable | None]
    doc: type[TableDoc]
    near_formula: ScoreTable | AttackTable
    """What an own table starts from in place of the formula."""
    rows: dict[str, _Row]


_KINDS = {
    "scoring": _TableKind(
        SCORING,
        SCORINGS,
        ScoreTableDoc,
        ScoreTable(clears=(10, 40, 90, 160), phases=(1, 2)),
        {
            "clears": _Row(tr("Points, by clears at once")),
            "spins": _Row(tr("For a spin, by its clears"), 0),
            "minis": _Row(tr("For a mini spin, by its clears"), 0),
            "phases": _Row(tr("Times, by step of a chain")),
            "combo": _Row(tr("Plus, by length of combo")),
            "phase_bonus": _Row(tr("Cell bonus, by step of a chain")),
            "color_bonus": _Row(tr("Cell bonus, by colours")),
            "group_bonus": _Row(tr("Cell bonus, by group size")),
        },
    ),
    "attack": _TableKind(
        ATTACK,
        ATTACKS,
        AttackTableDoc,
        AttackTable(clears=(0, 1, 2, 4, 5), phases=(0, 2)),
        {
            "clears": _Row(tr("Sent, by clears at once")),
            "spins": _Row(tr("For a spin, by its clears")),
            "minis": _Row(tr("For a mini, by its clears")),
            "phases": _Row(tr("Plus, by step of a chain")),
            "combo": _Row(tr("Plus, by length of combo")),
        },
    ),
}


def _build_series(
    ui: Ui,
    slots: Sequence[Box],
    id: str,
    series: Series,
    in_effect: Series,
    store: Callable[[Series], object],
) -> None:
    """Past its end it shows faintly what is `in_effect`. Emptying a number ends it there."""

    def commit(index: int, text: str) -> None:
        number = number_in(text)
        if not text.strip():
            store(series[:index])
        elif number is not None and number.is_integer() and 0 <= number <= limits.TABLE_VALUE:
            before = [min(term(in_effect, n), limits.TABLE_VALUE) for n in range(index)]
            store((*before, int(number), *series[index + 1 :]))
        else:
            ui.tell(
                tr("A table takes whole numbers from 0 to {most}.", most=limits.TABLE_VALUE),
                bad=True,
            )

    for index, slot in enumerate(slots[: limits.TABLE_LENGTH]):
        value = str(series[index]) if index < len(series) else ""
        hint = str(term(in_effect, index)) if in_effect else ""
        text_field(ui, slot, f"{id}:{index}", value, partial(commit, index), hint, longest=9)


def _applies(row: str, table: TableDoc, rules: Rules) -> bool:
    if row.endswith("_bonus"):
        return isinstance(table, ScoreTableDoc) and table.value.pays_for_cells
    return row != "minis" or rules.spin != "immobile"


def _in_effect(table: TableDoc, row: str, first: int, count: int) -> Series:
    """Without a row of their own, spins and minis go by the row for clears."""
    series: Series = getattr(table, row)
    if series or row not in ("spins", "minis") or not table.clears:
        return series
    return tuple(clears and term(table.clears, clears - 1) for clears in range(first, count))


def _build_grid(
    ui: Ui, column: Stack, rows: dict[str, _Row], table: TableDoc, fields: Fields[TableDoc]
) -> None:
    longest = max(len(getattr(table, name)) + row.first for name, row in rows.items())
    count = max(_FEWEST_COLUMNS, longest + 1)
    lowest = min(row.first for row in rows.values())
    heading = column.top(theme.CAPTION).cut_left(_LABELS)[1].columns(count - lowest, theme.XS)
    for number, slot in enumerate(heading, lowest):
        ui.p.text(str(number), slot.inset(theme.S, 0), theme.MUTED, theme.FINE, bold=True)
    for name, (label, first) in rows.items():
        text, numbers = column.top(theme.COMPACT).cut_left(_LABELS)
        ui.p.text(label, text.cut_right(theme.XS)[1], theme.MUTED, theme.LABEL)
        slots = numbers.columns(count - lowest, theme.XS)[first - lowest :]
        in_effect = _in_effect(table, name, first, count)
        _build_series(ui, slots, name, getattr(table, name), in_effect, fields.setter(name))


def _draw_formula(ui: Ui, column: Stack, field: str, rules: Rules) -> None:
    """For each phase, what it gives by its number of clears."""
    p = ui.p
    if field == "attack" and rules.drops_garbage:
        text = tr("Each step of a chain sends more: 1, 4, 9, 16 and 26 sixths of a row.")
        p.paragraph(text, column.rest)
        return
    about = tr("What a chain is worth so far, if its earlier steps made one clear each")
    p.text(
        about if field == "scoring" else tr("Rows sent by each step of a chain"),
        column.top(theme.TEXT_LINE),
        theme.MUTED,
    )
    for phase in range(6):
        label, *slots = column.top(theme.TITLE_LINE).columns(_FEWEST_COLUMNS, theme.XS)
        text = tr("Step {number}", number=phase) if phase else tr("Clears at once")
        p.text(text, label, theme.MUTED, theme.LABEL)
        for clears, slot in enumerate(slots, 1):
            if not phase:
                value = clears
            elif field == "scoring":
                value = scoring.by_formula([1] * (phase - 1) + [clears])[-1]
            else:
                value = phase_attack(Clear(Board.empty(1, 1), 0, clears, phase), rules)
            p.text(whole(value), slot, theme.TEXT if phase else theme.MUTED, theme.LABEL, RIGHT)


def build_table(ui: Ui, session: EditSession, field: str, box: Box) -> None:
    level, kind, column = session.level, _KINDS[field], Stack(box, theme.XS)
    chosen: str | TableDoc = getattr(level.rules, field)
    known = kind.bundled[chosen] if isinstance(chosen, str) else chosen.value
    table = (
        chosen
        if isinstance(chosen, TableDoc)
        else kind.doc(**(known or kind.near_formula)._asdict())
    )

    def store(value: str | TableDoc) -> None:
        session.set_rules(level.rules.changed(**{field: value}))

    name, rules = chosen if isinstance(chosen, str) else _OWN, to_rules(level.rules)
    offered = (one for one in kind.names if one == name or one not in _SUPERSEDED)
    options = {one: kind.names[one] for one in offered} | {_OWN: trc("a table", "My own")}
    row = column.top(theme.CONTROL)
    row = row._replace(w=min(row.w, len(options) * theme.BUTTON_L))
    segments(ui, row, field, options, name, lambda one: store(table if one == _OWN else one))
    column.top(theme.XS)
    if known is None:
        _draw_formula(ui, column, field, rules)
        return
    text = tr("Type in any box to make the table your own. Faint numbers go on by the last step.")
    ui.p.text(text, column.bottom(theme.TEXT_LINE), theme.FAINT, theme.SMALL)
    fields = Fields(ui, table, store)
    rows = {name: row for name, row in kind.rows.items() if _applies(name, table, rules)}
    _build_grid(ui, column, rows, table, fields)
    column.top(theme.XS)
    if isinstance(known, AttackTable):
        build_attack_numbers(ui, column.rest, known, fields, rules)
    else:
        build_score_numbers(column.rest, known, fields)
