"""The settings screen and its pages. Changes apply at once."""

from game.language import tr, trc
from game.systems.keys import Key
from game.ui.screens.screen import Host, Screen
from game.ui.screens.settings.effects_page import EffectsPage
from game.ui.screens.settings.general_page import build_general
from game.ui.screens.settings.handling import HandlingPage
from game.ui.screens.settings.keys_page import build_keys
from game.ui.screens.settings.online_page import build_online
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import page, segments

_PAGES = {
    "general": tr("General"),
    "handling": tr("Handling"),
    "effects": tr("Effects"),
    "keys": trc("of a keyboard", "Keys"),
    "two": tr("Two players"),
    "pad": tr("Controller"),
    "online": tr("Online"),
}
_SEATS = {"keys": ("solo",), "two": ("first", "second"), "pad": ("pad",)}


class SettingsScreen(Screen):
    focus = "page:general"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.page = "general"
        self.handling = HandlingPage(host)
        self.effects = EffectsPage(host)
        host.audio.find_tracks()

    def lost_focus(self) -> None:
        self.handling.trial.stop()

    hidden = lost_focus

    def key_down(self, key: Key) -> bool:
        return self.handling.trial.key_down(key)

    def key_up(self, key: Key) -> None:
        self.handling.trial.key_up(key)

    def update(self, seconds: float) -> None:
        if self.page == "effects":
            self.effects.update(seconds)
        elif self.page == "handling":
            self.handling.trial.update(seconds)

    def _turn_to(self, page: str) -> None:
        self.page = page
        self.handling.trial.stop()

    def build(self, ui: Ui) -> None:
        bar, body = page(ui, tr("Settings"))
        segments(ui, bar.cut_right(940)[0], "page", _PAGES, self.page, self._turn_to)
        if self.page in _SEATS:
            seats = _SEATS[self.page]
            build_keys(
                self.host, ui, body.centred(body.w if len(seats) > 1 else 900, body.h), seats
            )
        elif self.page == "effects":
            self.effects.build(ui, body)
        elif self.page == "handling":
            self.handling.build(ui, body)
        elif self.page == "online":
            build_online(self.host, ui, body)
        else:
            build_general(self.host, ui, body)
