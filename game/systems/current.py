"""Which desktop this is."""

import sys

from game.systems.desktop import Desktop


def this_desktop() -> type[Desktop]:
    if sys.platform == "win32":
        from game.systems.windows import Windows as Chosen
    elif sys.platform == "darwin":
        from game.systems.macos import MacOS as Chosen
    else:
        from game.systems.x11 import X11 as Chosen
    return Chosen
