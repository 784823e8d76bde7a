"""The ways to play with somebody else."""

from collections.abc import Iterator

from game.formats.documents import bundled_mode
from game.language import tr
from game.net.availability import missing_reason
from game.render import theme
from game.storage.opponents import PERSON
from game.ui.screens.browse.library import LibraryScreen
from game.ui.screens.browse.receive import Receive
from game.ui.screens.menu.doors import Door, tall_door, wide_door
from game.ui.screens.play.opponent_dialog import BOT, ChooseOpponent, duels
from game.ui.screens.screen import Host, Screen
from game.ui.toolkit.controls import Do
from game.ui.toolkit.ui import Ui
from game.ui.toolkit.widgets import page, problem_line
from game.ui.views.mode_progress import TileNote, note_on_duels
from game.ui.views.scenery_view import draw_scenery

_ONLINE_HEIGHT, _DOOR_HEIGHT = 140, 350
_FIRST_ONLINE = "versus"
_DRAWINGS = {  # not shown
    "friend": ".I...L. III.LLL .I...L. I.I.L.L",
    "versus": "..O.. IIIII IEIEI IIIII .J.J.",
    "challenge": "JZZZZ JZZZ. JZZZZ J.... J....",
    "receive": ".SSS. ..S.. O...O OOOOO",
    "host": "..L.. .LLL. LLLLL .J.J. .J.J.",
    "join": "..S.O ...SO SSSSO ...SO ..S.O",
}


class TogetherMenu(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.focus = "friend" if missing_reason() else "host"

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
        about = tr("A duel at this keyboard, or with controllers")
        yield Door("friend", tr("Two players"), about, _DRAWINGS["friend"], self._duel(PERSON))
        about = tr("From a slow beginner to a master")
        yield Door("versus", tr("Against a bot"), about, _DRAWINGS["versus"], self._duel(BOT))
        about = tr("Pick one of your games, and a friend races it")
        yield Door(
            "challenge", tr("Send a challenge"), about, _DRAWINGS["challenge"], self._pick_a_game
        )
        about = tr("Open a level, a campaign or a challenge that you were sent")
        yield Door("receive", tr("From a friend"), about, _DRAWINGS["receive"], self._receive)

    def _online_doors(self) -> Iterator[Door]:
        about = tr("Invite friends, and play any level together")
        yield Door("host", tr("Host a room"), about, _DRAWINGS["host"], self._host)
        about = tr("Paste the invitation that a friend sent")
        yield Door("join", tr("Join a room"), about, _DRAWINGS["join"], self._join)

    def _host(self) -> None:
        self.host.open_room(bundled_mode(_FIRST_ONLINE))

    def _join(self) -> None:
        from game.ui.screens.online.launch import ask_for_invitation

        ask_for_invitation(self.host)

    def build(self, ui: Ui) -> None:
        p = ui.p
        draw_scenery(p, self.host, "night")
        _, body = page(ui, tr("Together"))
        whole = body.centred(body.w, _ONLINE_HEIGHT + theme.ROOMY + _DOOR_HEIGHT)
        online, row = whole.cut_top(_ONLINE_HEIGHT, theme.ROOMY)
        if reason := missing_reason():
            p.panel(online)
            problem_line(p, online.inset(theme.XL), reason, is_error=False)
        else:
            for door, box in zip(self._online_doors(), online.columns(2, theme.ROOMY), strict=True):
                wide_door(ui, box, door, door.id == self.focus)
        for door, box in zip(self._doors(), row.columns(4, theme.ROOMY), strict=True):
            tall_door(ui, box, door, self._notes.get(door.id, TileNote()))
