"""The button that opens a room, wherever a level is shown."""

from game.language import tr, trc
from game.ui.screens.screen import Host
from game.ui.toolkit.controls import Command, Do

_KEY = "Ctrl+R"


def host_command(host: Host, do: Do | None) -> Command:
    if any(screen.is_hosting for screen in host.screens):
        tip = tr("Your room is still open. Go back to it, with this as its level")
        return Command("host", tr("Room"), do, "people", _KEY, tip, chosen=True)
    return Command(
        "host",
        trc("a verb: to open a room", "Host"),
        do,
        "people",
        _KEY,
        tr("Host a room, and play it with friends"),
    )
