"""Keeping the keys of play from answering what appears over a game."""

from game.engine.inputs import Action
from game.language import tr
from game.render import theme
from game.systems.keys import ARROWS, Key
from game.ui.input.devices import as_menu_key
from game.ui.input.seats import Seats
from game.ui.screens.screen import Host
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.toolkit.widgets import progress_bar

_MOMENT = 0.9
"""Seconds without a key of play, after which the players have seen that the game has stopped."""
_HOLD = 0.9
"""Seconds. No tap in play is that long."""
_MOVE_FOCUS = *ARROWS, "Tab"
_ENTER, _ESC, _START = Key.named("Enter"), Key.named("Esc"), "Pad Start"  # not shown


class StrayKeys:
    def __init__(
        self, host: Host, seats: Seats, waits: bool, is_strict: bool, since: float
    ) -> None:
        """With `waits`, keys of play do nothing until all have rested for a moment, counted from
        `since`. If it `is_strict`, a tap of one never does more than move the focus. Enter may be
        such a key, as a controller's A and B are, and so those answer when they are held."""
        self._host, self._seats, self._is_strict = host, seats, is_strict
        self._ignored_until = since + _MOMENT if waits else 0
        self._meant_for_play = {key for key in host.devices.keys_down if waits}
        self._held: tuple[Key, float] | None = None

    def is_of_play(self, key: Key) -> bool:
        return self._seats.action_of(key) in tuple(Action)

    @property
    def advice(self) -> str:
        """How to answer, where a tap of Enter does not."""
        if self._is_strict and self._host.devices.pads:
            return tr("Press Start, or hold A, to choose")
        return tr("Hold Enter to choose") if self._is_strict and self.is_of_play(_ENTER) else ""

    @property
    def held_share(self) -> float:
        """Of the time that a held key needs."""
        return min(1, (self._host.ui.time - self._held[1]) / _HOLD) if self._held else 0

    def draw_advice(self, p: Painter, box: Box) -> None:
        if share := self.held_share:
            progress_bar(p, box.centred(theme.FIELD_L, theme.S), share)
        else:
            p.text(self.advice, box, theme.MUTED, theme.SMALL, CENTRE)

    def takes(self, key: Key) -> bool:
        ui, in_menus = self._host.ui, as_menu_key(key) if key.pad else key
        if not self.is_of_play(key):
            if is_start := self._is_strict and key.name == _START:
                self._send(_ENTER)
            return is_start
        is_early = ui.time < self._ignored_until
        if is_early:
            self._meant_for_play.add(key.identity)
        if not self._is_strict or not in_menus or in_menus.name in _MOVE_FOCUS:
            return is_early
        if in_menus.name in (_ENTER.name, _ESC.name) and not key.alt:
            self._held = in_menus._replace(position=key.position, pad=key.pad), ui.time
        return True

    def key_up(self, key: Key) -> None:
        if self._held and self._held[0].identity == key.identity:
            self._held = None
        if key.identity in self._meant_for_play and self.is_of_play(key):
            self._meant_for_play.remove(key.identity)
            self._ignored_until = self._host.ui.time + _MOMENT

    def update(self) -> None:
        if held := self._held:
            self._host.ui.animate()
            if self.held_share == 1:
                self._held = None
                self._send(held[0])

    def _send(self, key: Key) -> None:
        screen = self._host.screens[-1]
        if key.name == _ESC.name:
            screen.back()
        elif (focused := self._host.ui.controls.get(screen.focus)) and focused.activate:
            focused.activate()
