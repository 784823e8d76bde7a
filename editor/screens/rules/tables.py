"""A table of points or attack as a grid of numbers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from editor.model.edit_session import EditSession
from game.engine.board.board import Board
from game.engine.rules import scoring
from game.engine.rules.attack import phase_attack
from game.engine.rules.attack_tables import ATTACKS, AttackTable
from game.engine.rules.score_tables import SCORINGS, ScoreTable, Series, term
from game.engine.rules.steps import Clear
from game.formats import limits
from game.formats.model.level import LevelDoc
from game.formats.model.rules import to_rules
from game.formats.model.tables import AttackTableDoc, ScoreTableDoc, TableDoc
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
    numbers: dict[str, str]


_KINDS = {
    "scoring": _TableKind(
        SCORING,
        SCORINGS,
        ScoreTableDoc,
        ScoreTable(clears=(10, 40, 90, 160), phases=(1, 2)),
        {
            "clears": _Row("Points, by clears at once"),
            "spins": _Row("For a spin, by its clears", 0),
            "phases": _Row("Times, by phase"),
            "combo": _Row("Plus, by length of combo"),
            "phase_bonus": _Row("Cell bonus, by phase"),
            "color_bonus": _Row("Cell bonus, by colours"),
            "group_bonus": _Row("Cell bonus, by group size"),
        },
        {
            "back_to_back": "Back to back, % more",
            "all_clear": "All-clear",
            "cell": "Each matched cell",
            "cracked": "Tough cell cracked",
            "shattered": "Tough cell shattered",
            "soft_drop": "Soft drop, a row",
            "hard_drop": "Hard drop, a row",
        },
    ),
    "attack": _TableKind(
        ATTACK,
        ATTACKS,
        AttackTableDoc,
        AttackTable(clears=(0, 1, 2, 4, 5), phases=(0, 2)),
        {
            "clears": _Row("Sent, by clears at once"),
            "spins": _Row("For a spin, by its clears"),
            "phases": _Row("Plus, by phase"),
            "combo": _Row("Plus, by length of combo"),
        },
        {
            "back_to_back": "Back to back",
            "all_clear": "All-clear",
            "points": "Points for one more",
        },
    ),
}


def _build_series(
    ui: Ui, slots: Sequence[Box], id: str, series: Series, store: Callable[[Series], object]
) -> None:
    """Past its end it shows faintly how it goes on. Emptying a number ends it there."""

    def commit(index: int, text: str) -> None:
        digits = text.replace(",", "").strip()
        if not digits:
            store(series[:index])
        elif digits.isdecimal() and int(digits) <= limits.TABLE_VALUE:
            before = [min(term(series, n), limits.TABLE_VALUE) for n in range(index)]
            store((*before, int(digits), *series[index + 1 :]))
        else:
            ui.tell(f"A table takes whole numbers from 0 to {limits.TABLE_VALUE:,}.", bad=True)

    for index, slot in enumerate(slots[: limits.TABLE_LENGTH]):
        value = str(series[index]) if index < len(series) else ""
        hint = str(term(series, index)) if series else ""
        text_field(ui, slot, f"{id}:{index}", value, partial(commit, index), hint, longest=9)


def _build_grid(
    ui: Ui, column: Stack, kind: _TableKind, table: TableDoc, fields: Fields[TableDoc]
) -> None:
    has_cells = isinstance(table, ScoreTableDoc) and table.value.pays_for_cells
    rows = {
        name: row for name, row in kind.rows.items() if has_cells or not name.endswith("_bonus")
    }
    longest = max(len(getattr(table, name)) + row.first for name, row in rows.items())
    count = max(_FEWEST_COLUMNS, longest + 1)
    heading = column.top(theme.CAPTION).cut_left(_LABELS)[1].columns(count, theme.XS)
    for number, slot in enumerate(heading):
        ui.p.text(str(number), slot.inset(theme.S, 0), theme.MUTED, theme.FINE, bold=True)
    for name, (label, first) in rows.items():
        text, numbers = column.top(theme.COMPACT).cut_left(_LABELS)
        ui.p.text(label, text, theme.MUTED, theme.LABEL)
        slots = numbers.columns(count, theme.XS)[first:]
        _build_series(ui, slots, name, getattr(table, name), fields.setter(name))
    column.top(theme.XS)
    thirds = [Stack(part, theme.XS) for part in column.rest.columns(3, theme.L)]
    for number, (name, label) in enumerate(kind.numbers.items()):
        fields.number(thirds[number % 3], label, name, 0, limits.TABLE_VALUE, "None")
    if isinstance(table, ScoreTableDoc):
        fields.switch(thirds[-1], "Times the level", "times_level", "All but the points for drops")


def _draw_formula(ui: Ui, column: Stack, field: str, level: LevelDoc) -> None:
    """For each phase, what it gives by its number of clears."""
    rules, p = to_rules(level.rules), ui.p
    if field == "attack" and rules.matches_colors:
        text = "Each phase sends more cells than the last: 1, 4, 9, 16 and 26 sixths of a row."
        p.paragraph(text, column.rest)
        return
    about = "What a chain is worth so far, if its earlier phases made one clear each"
    p.text(
        about if field == "scoring" else "Rows sent by each phase",
        column.top(theme.TEXT_LINE),
        theme.MUTED,
    )
    for phase in range(6):
        label, *slots = column.top(theme.TITLE_LINE).columns(_FEWEST_COLUMNS, theme.XS)
        p.text(f"Phase {phase}" if phase else "Clears", label, theme.MUTED, theme.LABEL)
        for clears, slot in enumerate(slots, 1):
            if not phase:
                value = clears
            elif field == "scoring":
                value = scoring.by_formula([1] * (phase - 1) + [clears])[-1]
            else:
                value = phase_attack(Clear(Board.empty(1, 1), 0, clears, phase), rules)
            p.text(f"{value:,}", slot, theme.TEXT if phase else theme.MUTED, theme.LABEL, RIGHT)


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

    name, options = chosen if isinstance(chosen, str) else _OWN, {**kind.names, _OWN: "My own"}
    row = column.top(theme.CONTROL)._replace(w=len(options) * theme.BUTTON_S)
    segments(ui, row, field, options, name, lambda one: store(table if one == _OWN else one))
    column.top(theme.XS)
    if known is None:
        _draw_formula(ui, column, field, level)
        return
    text = "Type in any box to make the table your own. Faint numbers go on by the last step."
    ui.p.text(text, column.bottom(theme.TEXT_LINE), theme.FAINT, theme.SMALL)
    _build_grid(ui, column, kind, table, Fields(ui, table, store))
