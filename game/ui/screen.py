"""The base of every screen and dialog."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.render.patterns import Patterns
from game.ui.controls import Do
from game.ui.keys import Key

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.ui import Ui


class Screen:
    overlay = False
    """Drawn over the screen beneath."""
    takes_imports = True
    """Whether a paste or a dropped file may interrupt it."""
    seat_names: tuple[str, ...] = ("solo",)
    """Whose keys play here."""
    drawing_keys: tuple[tuple[str, str], ...] = ()
    """For the help: keys that are not shortcuts of buttons, and what they do."""
    focus = ""
    """The name of the control that has the keyboard."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.memory: dict[str, Any] = {}
        """What controls keep between frames, such as how far a list has scrolled."""
        self.patterns = Patterns()

    def build(self, ui: "Ui") -> None:
        """Draw the screen and declare its controls."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Called for the top screen before each frame."""

    def keep_up(self) -> None:
        """Called for every open screen before each frame, also under others."""

    def rescue(self) -> Path | None:
        """Write unsaved work out at once, and say where."""
        return None

    def key_down(self, key: Key) -> bool:
        """Sees a key before any control, but not its repeats. Returns whether it was used."""
        return False

    def key_up(self, key: Key) -> None:
        """Reaches every open screen."""

    def back(self) -> None:
        self.close()

    def close(self) -> None:
        self.app.remove(self)

    def shown(self) -> None:
        """This has become the top screen."""

    def hidden(self) -> None:
        """It is no longer on top."""

    def removed(self) -> None:
        pass

    def lost_focus(self) -> None:
        """The window is no longer the active one."""

    def before_leaving(self, leave: Do) -> None:
        """Call `leave` once nothing would be lost, or never."""
        leave()
