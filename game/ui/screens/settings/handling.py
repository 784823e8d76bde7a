"""Each player's handling. It is shown and typed in milliseconds, and stored in frames."""

from functools import partial
from typing import NamedTuple

from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.model.recording import HandlingDoc
from game.language import joined, tr, trc, trn
from game.render import theme
from game.text.players import YOU, numbered_player
from game.ui.screens.screen import Host
from game.ui.screens.settings.handling_trial import HandlingTrial
from game.ui.screens.settings.rows import described, section
from game.ui.toolkit.box import Box
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.painter import RIGHT, Painter
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, segments, toggle

_PLAYERS = {"solo": YOU, "second": numbered_player(2)}
_INSTANT = tr("Instant")
_INSTANT_DROP = 61
"""Stands for instant in the field, so that it comes after the fastest."""
_FIELD_WIDTH, _INSTANT_WIDTH, _TRIAL_WIDTH = 356, 96, 420
_STEPS_SHOWN, _FRAMES_SHOWN = 9, 40
_IN_FRAMES = tr("Times are rounded to whole frames, of 16.7 ms each.")


class _Time(NamedTuple):
    label: str
    about: str
    least: int
    most: int
    zero: str = ""


_TIMES = {
    "shift_delay": _Time(
        tr("Repeat delay (DAS)"), tr("How long you hold a key until it repeats"), 1, 60
    ),
    "shift_repeat": _Time(
        tr("Repeat rate (ARR)"), tr("The time between two repeats"), 0, 30, _INSTANT
    ),
    "shift_cut": _Time(
        tr("New piece delay (DCD)"),
        tr("How long it ignores a held key"),
        0,
        30,
        trc("no delay", "None"),
    ),
}


def _milliseconds(frames: int) -> int:
    return round(frames * 1000 / TICKS_PER_SECOND)


def _draw_steps(p: Painter, box: Box, handling: HandlingDoc) -> None:
    """When a piece moves while a key is held, along a line of time."""
    label, line = box.cut_top(theme.TEXT_LINE)
    delay, repeat = handling.shift_delay, handling.shift_repeat
    moves = [0, *(delay + n * repeat for n in range(_STEPS_SHOWN - 1))]
    p.text(tr("One key, held"), label, theme.MUTED, theme.FINE)
    total = trn(
        "{count} step in {time} ms",
        "{count} steps in {time} ms",
        _STEPS_SHOWN,
        time=_milliseconds(moves[-1]),
    )
    p.text(total, label, theme.ACCENT, theme.FINE, RIGHT)
    p.rect(line, theme.WELL, theme.SMALL_RADIUS)
    line = line.inset(theme.M, 0)
    frame = line.w / max(_FRAMES_SHOWN, moves[-1])
    p.rect(line._replace(w=delay * frame).centred(delay * frame, theme.OUTLINE), theme.LINE)
    for number, when in enumerate(moves):
        color = theme.ACCENT if number else theme.TEXT
        p.chip(line.x + when * frame, line.cy, theme.ROOMY, 0, color)


class HandlingPage:
    def __init__(self, host: Host) -> None:
        self._host, self.trial = host, HandlingTrial(host)
        self._before_instant: dict[tuple[str, str], int] = {}
        self._before_sharing: HandlingDoc | None = None

    @property
    def handling(self) -> HandlingDoc:
        return self._host.settings.handling_of(self.trial.seat)

    def _store(self, handling: HandlingDoc) -> None:
        field = "second_handling" if self.trial.seat == "second" else "handling"
        self._host.library.settings.set(**{field: handling})

    def _set(self, name: str, value: object) -> None:
        self._store(self.handling.changed(**{name: value}))

    def _switch_instant(self, name: str) -> None:
        """A second click brings back the value from before."""
        value, usual = getattr(self.handling, name), getattr(HandlingDoc(), name)
        key = self.trial.seat, name
        self._set(name, 0 if value else self._before_instant.get(key, usual))
        self._before_instant[key] = value or usual

    def _switch_sharing(self) -> None:
        own = self._host.settings.second_handling
        back = self._before_sharing or self.handling
        self._host.library.settings.set(second_handling=None if own else back)
        self._before_sharing = own

    def _build_instant(self, ui: Ui, box: Box, name: str) -> None:
        """For a value that 0 makes instant."""
        do, is_on = partial(self._switch_instant, name), not getattr(self.handling, name)
        button(ui, box, f"{name}:instant", _INSTANT, do, chosen=is_on)

    def _build_time(self, ui: Ui, row: Box, name: str, time: _Time) -> None:
        place = described(ui.p, row, time.label, time.about, _FIELD_WIDTH)
        switch, field = place.cut_right(_INSTANT_WIDTH, theme.XS)
        frames = getattr(self.handling, name)
        in_frames = trn("{count} frame", "{count} frames", frames) if frames else time.zero
        both = joined(" · ", (tr("{time} ms", time=_milliseconds(frames)), in_frames))
        label = tr("{label}, in milliseconds,", label=time.label)
        number_field(
            ui, field, name, label, _milliseconds(frames),
            lambda typed: self._set(name, round(typed * TICKS_PER_SECOND / 1000)),
            _milliseconds(time.least), _milliseconds(time.most),
            by=_milliseconds(1), shown=both, unit="ms",
        )  # fmt: skip
        if time.zero == _INSTANT:
            self._build_instant(ui, switch, name)

    def _build_soft_drop(self, ui: Ui, row: Box) -> None:
        label, drop = tr("Soft drop (SDF)"), self.handling.soft_drop
        place = described(ui.p, row, label, tr("How much faster a piece then falls"), _FIELD_WIDTH)
        switch, field = place.cut_right(_INSTANT_WIDTH, theme.XS)
        number_field(
            ui, field, "soft_drop", label, drop or _INSTANT_DROP,
            lambda number: self._set("soft_drop", number % _INSTANT_DROP), 1, _INSTANT_DROP,
            shown=tr("{factor} × as fast", factor=drop) if drop else _INSTANT,
        )  # fmt: skip
        self._build_instant(ui, switch, "soft_drop")

    def _build_heading(self, ui: Ui, row: Box) -> None:
        players, rest = row.cut_right(_FIELD_WIDTH, theme.S)
        tips = {
            "solo": tr("Alone, against the bot, and as Player 1"),
            "second": tr("With two players"),
        }
        if self.trial.seat == "second":
            place = rest.cut_right(theme.BUTTON_L)[0]
            follows = self._host.settings.second_handling is None
            button(
                ui,
                place,
                "same-as-yours",
                tr("Same as yours"),
                self._switch_sharing,
                chosen=follows,
            )
        segments(ui, players, "handling", _PLAYERS, self.trial.seat, self.trial.give_to, tips)

    def _build_foot(self, ui: Ui, row: Box) -> None:
        place, note = row.cut_right(theme.BUTTON_M, theme.M)
        if any(not screen.takes_imports for screen in self._host.screens):
            # A replay holds one handling for its whole game.
            ui.p.note(tr("Changes count from the next game."), note, theme.WARNING)
        else:
            ui.p.note(_IN_FRAMES, note, theme.MUTED)
        usual = HandlingDoc()
        reset = partial(self._store, usual) if self.handling.value != usual.value else None
        button(
            ui, place.centred(place.w, theme.CONTROL), "usual-handling", tr("Reset"), reset, "undo"
        )

    def build(self, ui: Ui, box: Box) -> None:
        trial, panel = box.cut_right(_TRIAL_WIDTH, theme.M)
        taken = _FIELD_WIDTH + theme.S + theme.BUTTON_L * (self.trial.seat == "second")
        heading, column = section(ui.p, panel, tr("How a piece moves"), "sliders", taken)
        self._build_heading(ui, heading)
        for name, time in _TIMES.items():
            self._build_time(ui, column.top(theme.ITEM), name, time)
        self._build_soft_drop(ui, column.top(theme.ITEM))
        row, change = column.top(theme.ITEM), partial(self._set, "buffer")
        about = tr("A key pressed between two pieces acts on the next")
        described(ui.p, row, tr("Early keys (IRS, IHS)"), about, theme.BUTTON)
        toggle(ui, row, "buffer-early-keys", "", self.handling.buffer, change)
        self._build_foot(ui, column.bottom(theme.TALL))
        _draw_steps(ui.p, column.rest.centred(column.rest.w, theme.ITEM), self.handling)
        self.trial.build(ui, trial)
