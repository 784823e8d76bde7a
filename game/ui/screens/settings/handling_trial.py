"""A well in which a player's handling is tried, with that player's keys or a controller."""

from game.engine.inputs import Action
from game.engine.timing.game import Game
from game.formats.building import to_level
from game.formats.model.level import LevelDoc, WellDoc
from game.formats.model.rules import RulesDoc
from game.language import tr
from game.render import theme
from game.systems.keys import Key
from game.ui.input.seats import Seats
from game.ui.input.ticker import Ticker
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.controls import Control
from game.ui.toolkit.keycaps import draw_keycap
from game.ui.toolkit.painter import CENTRE
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import button
from game.ui.views.grid_scene import strengths_for
from game.ui.views.well_view import WellView

_SHOWN_KEYS = (Action.LEFT, Action.DOWN, Action.RIGHT)
_LEAVING = ("Esc", "Enter", "Pad Start")  # not shown
"""They end the trial unless they are keys of play."""


class HandlingTrial:
    def __init__(self, host: Host) -> None:
        self._host, self._ticker = host, Ticker()
        self.is_on = False
        self._restart()
        self.give_to("solo")

    def give_to(self, seat: str) -> None:
        if self.is_on:
            self.stop()
        self.seat = seat
        self._seats = Seats(self._host.devices, {0: seat}, lambda: False, self._send)

    def _restart(self) -> None:
        doc = LevelDoc(well=WellDoc(height=12), rules=RulesDoc(start_level=0, half_turn=True))
        game = Game(to_level(doc), round(self._host.ui.time * 1000))
        self.view = WellView(game, strengths_for(self._host))

    def _send(self, player: int, action: Action, pressed: bool) -> None:
        self.view.game.apply(action, pressed)

    def stop(self) -> None:
        self.is_on = False
        self._seats.release_all()

    def _switch(self) -> None:
        self._seats.release_all()
        self.is_on = not self.is_on

    def key_down(self, key: Key) -> bool:
        if not self.is_on:
            return False
        action = self._seats.press(key)
        if action == "restart":
            self._restart()
        elif action == "pause" or (not action and key.name in _LEAVING):
            self.stop()
            return True
        return bool(action or key.pad)

    def key_up(self, key: Key) -> None:
        self._seats.release(key)

    def update(self, seconds: float) -> None:
        host, view = self._host, self.view
        if host.ui.typing:
            self.stop()
        view.game.handling = host.settings.handling_of(self.seat).value
        view.strengths = strengths_for(host)
        for _ in self._ticker.ticks(seconds):
            events = view.game.tick()
            view.tick(events)
            host.audio.react(events, view.feats)
        if view.game.end:
            self._restart()

    def _draw_keys(self, ui: Ui, row: Box) -> None:
        devices, held = self._host.devices, {action for _, action in self._seats.held}
        for action, cap in zip(_SHOWN_KEYS, row.columns(3, theme.XS), strict=True):
            if keys := devices.bindings(self.seat)[action]:
                draw_keycap(ui.p, cap, devices.label_of(keys[0]), theme.ACCENT * (action in held))

    @property
    def _advice(self) -> str:
        if self.is_on and self._host.devices.pads:
            return tr("Hold a direction. Esc or Start stops.")
        if self.is_on:
            return tr("Hold a direction. Esc stops.")
        if self.seat == "second":
            return tr("Try it with Player 2's keys or a controller.")
        return tr("Try it with your keys or a controller.")

    def build(self, ui: Ui, box: Box) -> None:
        p = ui.p
        p.panel(box)
        column = Stack(box.inset(theme.L, theme.M), theme.ROOMY)
        keys, switch = column.bottom(theme.BUTTON).cut_left(theme.FIELD_S, theme.M)
        ink = theme.ACCENT if self.is_on else theme.MUTED
        p.text(self._advice, column.bottom(theme.TEXT_LINE), ink, theme.SMALL, CENTRE)
        well = self.view.fit(p, column.rest)
        self.view.draw(p)
        ui.add(Control("trial-well", well, self._switch, focusable=False))
        self._draw_keys(ui, keys)
        label, icon = (tr("Stop"), "pause") if self.is_on else (tr("Try it"), "play")
        button(
            ui, switch, "try-it", label, self._switch, icon, shortcut="T", primary=not self.is_on
        )
        if self.is_on:
            p.rim(box, theme.ACCENT, theme.RADIUS, theme.OUTLINE)
            ui.animate()
