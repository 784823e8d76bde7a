"""Each player's handling, with a small well to try it in."""

from functools import partial

from game.engine.inputs import Action
from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.formats.building import to_level
from game.formats.model.level import LevelDoc, WellDoc
from game.formats.model.recording import HandlingDoc
from game.formats.model.rules import RulesDoc
from game.render import theme
from game.systems.keys import Key
from game.text import numbers
from game.ui.input.seats import Seats
from game.ui.input.ticker import Ticker
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control
from game.ui.toolkit.fields import number_field
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button, caption, labelled, segments, toggle
from game.ui.views.grid_scene import strengths_for
from game.ui.views.well_view import WellView

TRY_IT = "try-it"
_PLAYERS = {"solo": "You", "second": "Player 2"}
_INSTANT = "Instant"
_INSTANT_DROP = 61
"""Stands for instant in the field, so that it comes after the fastest."""
_FIELD_WIDTH = 300


def _frames(ticks: int) -> str:
    milliseconds = round(ticks * 1000 / TICKS_PER_SECOND)
    return f"{numbers.counted(ticks, 'frame')} · {milliseconds} ms"


class HandlingPanel:
    def __init__(self, host: Host) -> None:
        self._host, self._ticker = host, Ticker()
        self.trying = False
        self._before_instant: dict[tuple[str, str], int] = {}
        self._before_sharing: HandlingDoc | None = None
        self._restart()
        self._choose("solo")

    @property
    def handling(self) -> HandlingDoc:
        return self._host.settings.handling_of(self.seat)

    def _choose(self, seat: str) -> None:
        self.seat = seat
        self._seats = Seats(self._host.devices, {0: seat}, lambda: False, self._send)

    def _restart(self) -> None:
        doc = LevelDoc(well=WellDoc(height=9), rules=RulesDoc(start_level=0, half_turn=True))
        game = Game(to_level(doc), round(self._host.ui.time * 1000))
        self.view = WellView(game, strengths_for(self._host))

    def _send(self, player: int, action: Action, pressed: bool) -> None:
        self.view.game.apply(action, pressed)

    def try_it(self, trying: bool) -> None:
        self.trying = trying
        self._seats.release_all()

    def key_down(self, key: Key) -> bool:
        if not self.trying:
            return False
        action = self._seats.press(key)
        if action == "restart":
            self._restart()
        elif action == "pause" or (not action and key.name in ("Esc", "Enter")):
            self.try_it(False)
            return True
        return bool(action)

    def key_up(self, key: Key) -> None:
        self._seats.release(key)

    def update(self, seconds: float) -> None:
        self.view.game.handling = self.handling.value
        self.view.strengths = strengths_for(self._host)
        for _ in self._ticker.ticks(seconds):
            events = self.view.game.tick()
            self.view.tick(events)
            self._host.audio.react(events, self.view.feats)
        if self.view.game.end:
            self._restart()

    def _set(self, name: str, value: object) -> None:
        field = "second_handling" if self.seat == "second" else "handling"
        self._host.library.settings.set(**{field: self.handling.changed(**{name: value})})

    def _switch_instant(self, name: str) -> None:
        """A second click brings back the value from before."""
        value, usual = getattr(self.handling, name), getattr(HandlingDoc(), name)
        self._set(name, 0 if value else self._before_instant.get((self.seat, name), usual))
        self._before_instant[self.seat, name] = value or usual

    def _switch_sharing(self) -> None:
        own = self._host.settings.second_handling
        back = self._before_sharing or self.handling
        self._host.library.settings.set(second_handling=None if own else back)
        self._before_sharing = own

    def _row(self, ui: Ui, column: Stack, label: str, instant: str = "") -> Box:
        """Gives the place for the field. `instant` names a value that 0 makes instant."""
        place = labelled(ui.p, column.top(theme.CONTROL), label, _FIELD_WIDTH)
        if instant:
            switch, place = place.cut_right(84, theme.XS)
            do, is_on = partial(self._switch_instant, instant), not getattr(self.handling, instant)
            button(ui, switch, f"{instant}:instant", _INSTANT, do, chosen=is_on)
        return place

    def _build_fields(self, ui: Ui, column: Stack) -> None:
        handling, drop = self.handling, self.handling.soft_drop

        def frames(name: str, label: str, tip: str, least: int, most: int, zero: str = "") -> None:
            value, change = getattr(handling, name), partial(self._set, name)
            place = self._row(ui, column, label, name * (zero == _INSTANT))
            shown = _frames(value) if value else zero
            number_field(ui, place, name, label, value, change, least, most, shown=shown, tip=tip)

        tip = "How long a direction is held before it repeats"
        frames("shift_delay", "Auto-shift delay (DAS)", tip, 1, 60)
        frames(
            "shift_repeat", "Auto-shift repeat (ARR)", "The time between repeats", 0, 30, _INSTANT
        )
        tip = "How long a direction that is still held leaves a new piece alone"
        frames("shift_cut", "Auto-shift cut (DCD)", tip, 0, 30, "None")
        number_field(
            ui,
            self._row(ui, column, "Soft drop", "soft_drop"),
            "soft_drop",
            "Soft drop",
            drop or _INSTANT_DROP,
            lambda number: self._set("soft_drop", number % _INSTANT_DROP),
            1,
            _INSTANT_DROP,
            shown=f"{drop} × the fall" if drop else _INSTANT,
        )
        tip = "A move, turn or hold pressed during a clear acts on the next piece (IRS, IHS)"
        change = partial(self._set, "buffer")
        toggle(
            ui,
            column.top(theme.COMPACT),
            "buffer-early-keys",
            "Buffer early keys",
            handling.buffer,
            change,
            tip,
        )

    def _build_heading(self, ui: Ui, row: Box) -> None:
        caption(ui.p, row, "Handling")
        players, rest = row.cut_right(_FIELD_WIDTH, theme.S)
        tips = {"solo": "Alone, against the bot, and as Player 1", "second": "With two players"}
        segments(ui, players, "handling", _PLAYERS, self.seat, self._choose, tips)
        store, place = self._host.library.settings, rest.cut_right(theme.BUTTON_M)[0]
        if self.seat == "second":
            follows = store.value.second_handling is None
            button(
                ui, place, "same-as-yours", "Same as yours", self._switch_sharing, chosen=follows
            )

    def build(self, ui: Ui, column: Stack) -> None:
        p = ui.p
        self._build_heading(ui, column.top(theme.COMPACT))
        self._build_fields(ui, column)
        if any(not screen.takes_imports for screen in self._host.screens):
            # A replay holds one handling for its whole game.
            p.text(
                "These count from the next game.",
                column.top(theme.CAPTION),
                theme.WARNING,
                theme.SMALL,
            )
        line = column.bottom(theme.CAPTION)
        well = self.view.fit(p, column.rest)
        self.view.draw(p)
        ui.add(Control(TRY_IT, well, lambda: self.try_it(not self.trying)))
        keys = "Player 2's keys" if self.seat == "second" else "your keys"
        advice = f"Play with {keys}. Esc stops." if self.trying else "Click the well to try them."
        p.text(advice, line, theme.ACCENT if self.trying else theme.MUTED, theme.SMALL, CENTRE)
        if self.trying:
            ui.animate()
