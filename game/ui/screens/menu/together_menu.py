"""The ways to play with somebody else."""

from collections.abc import Iterator

from game.render import theme
from game.storage.opponents import PERSON
from game.ui.screens.browse.library import LibraryScreen
from game.ui.screens.browse.receive import Receive
from game.ui.screens.menu.doors import Door, tall_door
from game.ui.screens.play.opponent_dialog import BOT, ChooseOpponent, duels
from game.ui.screens.screen import Screen
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import page
from game.ui.views.mode_progress import TileNote, note_on_duels
from game.ui.views.scenery_view import draw_scenery

_DOOR_HEIGHT = 380


class TogetherMenu(Screen):
    focus = "friend"

    def shown(self) -> None:
        self._notes = {"versus": note_on_duels(self.host.library, duels())}

    def _pick_a_game(self) -> None:
        library = LibraryScreen(self.host)
        library.filter = "replays"
        self.host.push(library)

    def _receive(self) -> None:
        self.host.push(Receive(self.host))

    def _duel(self, against: str) -> Do:
        return lambda: self.host.push(ChooseOpponent(self.host, against=against))

    def _doors(self) -> Iterator[Door]:
        about, drawing = (
            "A duel at this keyboard, or with controllers",
            ".I...L. III.LLL .I...L. I.I.L.L",
        )
        yield Door("friend", "Two players", about, drawing, self._duel(PERSON))
        about, drawing = "From a slow beginner to a master", "..O.. IIIII IEIEI IIIII .J.J."
        yield Door("versus", "Against a bot", about, drawing, self._duel(BOT))
        about, drawing = (
            "Pick one of your games, and a friend races it",
            "JZZZZ JZZZ. JZZZZ J.... J....",
        )
        yield Door("challenge", "Send a challenge", about, drawing, self._pick_a_game)
        about = "Open a level, a campaign or a challenge that you were sent"
        drawing = ".SSS. ..S.. O...O OOOOO"
        yield Door("receive", "From a friend", about, drawing, self._receive)

    def build(self, ui: Ui) -> None:
        draw_scenery(ui.p, self.host, "night")
        _, body = page(ui, "Together")
        row = body.centred(body.w, _DOOR_HEIGHT)
        for door, box in zip(self._doors(), row.columns(4, theme.ROOMY), strict=True):
            tall_door(ui, box, door, self._notes.get(door.id, TileNote()))
