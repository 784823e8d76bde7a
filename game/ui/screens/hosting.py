"""The button that opens a room, wherever a level is shown."""

from game.ui.toolkit.controls import Command, Do


def host_command(do: Do | None) -> Command:
    return Command("host", "Host", do, "people", "Ctrl+R", "Host a room, and play it with friends")
