"""The table of speeds: a list of all levels, and the controls for the chosen one."""

from collections.abc import Callable
from functools import partial
from math import log
from typing import Any

from editor.model.rules.speed_table import (
    INSTANT_NAME,
    LEVELS,
    SPEED,
    Speed,
    Table,
    given_in,
    in_force,
    rate_of,
    read_speed,
    starting_tables,
    stepped,
    with_value,
    without_level,
)
from game.formats import limits
from game.formats.model.rules import RulesDoc
from game.formats.model.speeds import SLOWEST
from game.language import decimal, shown, tr, trc, whole
from game.render import theme
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.fields import number_field, text_field
from game.ui.toolkit.lists import ItemList
from game.ui.toolkit.painter import RIGHT
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, labelled, sideways, stepper

_CHOSEN = "speed-level"
_LEVEL_WIDTH, _DELAY_WIDTH = 40, 58
_EMPTY_BAR, _FULL_BAR = 0.5, 3000
"""In rows a second."""
_DELAYS = {
    "lock_delay": (
        trc("column of delays", "Slide"),
        tr("Time to slide, ms"),
        tr("The lock delay: how long a piece that has landed can still be moved"),
    ),
    "entry_delay": (
        trc("column of delays", "Wait"),
        tr("Wait between, ms"),
        tr("The entry delay: the pause before the next piece"),
    ),
    "clear_delay": (
        trc("column of delays", "Clear"),
        tr("A clear takes, ms"),
        tr("The clear delay: how long a clear is shown before the rest falls"),
    ),
}
_STARTS = {
    "usual": (trc("speed", "Usual"), tr("The curve of most modern games")),
    "gentle": (trc("speed", "Gentle"), tr("It starts slowly, and never passes 6 rows a second")),
    "vintage": (trc("speed", "Vintage"), tr("The speeds and delays of the mode Vintage")),
    "master": (
        trc("speed", "Master"),
        tr("Those of the mode Plummet, with instant fall from level 10"),
    ),
    "instant": (INSTANT_NAME, tr("Pieces are on the stack from the start")),
}
_NO_SPEED = tr(
    'A speed is a number from {least} to {most}, or the word "instant".',
    least=decimal(SLOWEST),
    most=str(limits.ROWS_PER_SECOND),
)


def _speed_text(speed: Speed) -> str:
    if isinstance(speed, str):
        return INSTANT_NAME
    return decimal(speed, ".3g" if speed < 100 else ".0f")


class SpeedTable:
    """For one frame. `columns` are those that apply to the level."""

    def __init__(
        self, ui: Ui, rules: RulesDoc, columns: tuple[str, ...], change: Callable[[Table], object]
    ) -> None:
        self._ui, self._rules, self._columns, self._change = ui, rules, columns, change
        self._values = ui.p.derived(rules, "speeds", lambda: in_force(rules))
        self._given = ui.p.derived(rules, "given-speeds", lambda: given_in(rules.speeds))
        self._level: int = ui.screen.memory.get(_CHOSEN, max(1, rules.start_level))

    def _cells(self, row: Box) -> tuple[Box, dict[str, Box]]:
        """The level's, and each column's."""
        line = Stack(row.inset(theme.S, 0), theme.XXS)
        delays = {name: line.right(_DELAY_WIDTH) for name in self._columns[::-1] if name != SPEED}
        level = line.left(_LEVEL_WIDTH)
        return level, delays | ({SPEED: line.rest} if SPEED in self._columns else {})

    def _is_reached(self, level: int) -> bool:
        rules = self._rules
        first = max(1, rules.start_level)
        steps = rules.rows_per_level, rules.pieces_per_level, rules.seconds_per_level
        last = rules.max_level or limits.LEVEL if rules.start_level and any(steps) else first
        return first <= level <= last

    def _draw_row(self, index: int, box: Box) -> None:
        p, level = self._ui.p, LEVELS[index]
        number, cells = self._cells(box)
        is_reached = self._is_reached(level)
        p.text(str(level), number, theme.TEXT if is_reached else theme.FAINT, theme.SMALL)
        for name, cell in cells.items():
            value = self._values[level][name]
            ink = theme.ACCENT if name in self._given.get(level, ()) else theme.MUTED
            text = _speed_text(value) if name == SPEED else whole(value)
            p.text(text, cell, theme.faded(ink, 1 if is_reached else 0.5), theme.SMALL, RIGHT)
            if name == SPEED:
                track = cell.cut_right(_DELAY_WIDTH)[1].inset(0, theme.S)
                share = log(min(rate_of(value), _FULL_BAR) / _EMPTY_BAR, _FULL_BAR / _EMPTY_BAR)
                bar = track._replace(w=max(theme.OUTLINE, track.w * share))
                p.rect(bar, theme.ACCENT if is_reached else theme.LINE, theme.OUTLINE)

    def build_list(self, box: Box) -> None:
        ui = self._ui
        heading, rest = box.cut_top(theme.CAPTION, theme.XS)
        number, cells = self._cells(heading.cut_right(theme.ROOMY)[1])
        caption(ui.p, number, trc("speed", "Level"))
        for name, cell in cells.items():
            caption(ui.p, cell, tr("Rows a second") if name == SPEED else _DELAYS[name][0], RIGHT)

        def choose(index: int) -> None:
            ui.screen.memory[_CHOSEN] = LEVELS[index]

        def edit(index: int) -> None:
            ui.screen.focus = f"speeds:{self._columns[0]}"

        chosen = LEVELS.index(self._level)
        levels = ItemList("speeds", len(LEVELS), chosen, choose, self._draw_row, theme.TEXT_LINE)
        levels.gap, levels.open = theme.XXS, edit
        levels.build(ui, rest)

    def _set(self, column: str, value: Any) -> None:
        self._change(with_value(self._rules, self._level, column, value))

    def _build_speed(self, row: Box) -> None:
        ui, speed, id = self._ui, self._values[self._level][SPEED], f"speeds:{SPEED}"

        def step(steps: int) -> None:
            self._set(SPEED, stepped(speed, steps))

        def commit(text: str) -> None:
            try:
                if text != shown(_speed_text(speed)):
                    self._set(SPEED, read_speed(text))
            except ValueError:
                ui.tell(_NO_SPEED, bad=True)

        middle = stepper(ui, labelled(ui.p, row, tr("Rows a second")), id, step, ("minus", "plus"))
        text_field(ui, middle.inset(0, theme.WALL), id, _speed_text(speed), commit, longest=12)
        if control := ui.controls.get(id):
            control.key = sideways(step)

    def build_chosen(self, column: Stack) -> None:
        ui, level = self._ui, self._level
        caption(ui.p, column.top(theme.CAPTION), tr("From level {level} on", level=level))
        for name in self._columns:
            row = column.top(theme.ROW)
            if name == SPEED:
                self._build_speed(row)
                continue
            (_, label, tip), change = _DELAYS[name], partial(self._set, name)
            value = self._values[level][name]
            place, id = labelled(ui.p, row, label), f"speeds:{name}"
            number_field(ui, place, id, label, value, change, 0, limits.DELAY_MS, by=50, tip=tip)
        remove = partial(self._change, without_level(self._rules.speeds, level))
        label = tr("Remove level {level}'s own values", level=level)
        place = column.top(theme.ROW)
        button(ui, place, "speeds:remove", label, remove if level in self._given else None)
        text = tr("A green value is set here, and holds until a later level has another.")
        if not self._is_reached(level):
            text = tr(
                "No game is played at level {level}. The first and top speeds are on Basics.",
                level=level,
            )
        ui.p.paragraph(text, column.top(theme.lines(3, theme.FINE)), theme.FAINT, theme.FINE)

    def build_starts(self, column: Stack) -> None:
        ui = self._ui
        caption(ui.p, column.top(theme.CAPTION), tr("Start from a table"))
        slots = column.top(2 * theme.ROW + theme.XS).grid(3, 2, theme.XS)
        for (name, table), slot in zip(starting_tables(self._columns).items(), slots, strict=False):
            (label, tip), do = _STARTS[name], partial(self._change, table)
            button(
                ui, slot, f"table:{name}", label, do, chosen=table == self._rules.speeds, tip=tip
            )
