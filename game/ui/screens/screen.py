"""The base of every screen and dialog, and all that one may ask of the program around it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from game.formats.model.kinds import Document
from game.formats.model.level import LevelDoc
from game.formats.model.look import NO_LOOK, LookDoc
from game.net.links import Network
from game.render.patterns import Patterns
from game.session.options import DEFAULT_OPTIONS, PlayOptions
from game.storage.folder import Library
from game.storage.settings import Settings
from game.storage.versioned import FileVersion
from game.systems.keys import Key
from game.ui.input.devices import Devices
from game.ui.services.audio import Audio
from game.ui.services.file_reader import FileReader
from game.ui.services.ratings import RatingService
from game.ui.toolkit.controls import Command, Do
from game.ui.toolkit.ui import Ui


class Host(Protocol):
    ui: Ui
    library: Library
    audio: Audio
    reader: FileReader
    ratings: RatingService
    devices: Devices
    new_network: Callable[[str], Network]
    """For one room. It is given the relay of a host, and opens no socket yet."""

    @property
    def real_time(self) -> float:
        """As `ui.time`, in whole frames, but it never drifts from the clock."""

    @property
    def settings(self) -> Settings: ...

    @property
    def screens(self) -> Sequence["Screen"]:
        """Those that are open, the top one last."""

    def push(self, screen: "Screen") -> None: ...

    def remove(self, screen: "Screen") -> None: ...

    def withdraw(self, screen: "Screen") -> None: ...

    def lift(self, screen: "Screen") -> None: ...

    def tell(self, text: str) -> None: ...

    def warn(self, text: str) -> None: ...

    def edit(self, doc: Document | None = None, origin: FileVersion | None = None) -> None: ...

    def play(self, doc: LevelDoc, options: PlayOptions = DEFAULT_OPTIONS) -> None: ...

    def open_room(self, doc: LevelDoc, editor: "Screen | None" = None) -> None: ...

    def paste(self) -> None: ...

    def show_help(self) -> None: ...

    def quit(self) -> None: ...


class Screen:
    overlay = False
    """Drawn over the screen beneath."""
    takes_imports = True
    """Whether a paste or a dropped file may interrupt it."""
    is_busy = False
    """Whether dropped files must wait until it has closed."""
    seat_names: tuple[str, ...] = ("solo",)
    """Whose keys play here."""
    has_targets = False
    """Whether the aim key does anything here."""
    can_restart = True
    """Whether the restart key does."""
    drawing_keys: tuple[tuple[str, str], ...] = ()
    """For the help: keys that are not shortcuts of buttons, and what they do."""
    focus = ""
    """The id of the control that has the keyboard."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.memory: dict[str, Any] = {}
        """What controls keep between frames, such as how far a list has scrolled."""
        self.patterns = Patterns()

    @property
    def look(self) -> LookDoc:
        """The cell style and the music that it asks for."""
        return NO_LOOK

    @property
    def is_hosting(self) -> bool:
        """Whether it keeps a room open."""
        return False

    @property
    def holds_input(self) -> bool:
        """Whether keys and clicks wait a moment, for work that will most likely be done by then."""
        return False

    def build(self, ui: Ui) -> None:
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

    def pasted(self, text: str) -> bool:
        """Sees a paste before it is opened as a document, as no text if it is empty, a picture
        or very long. Returns whether it was used."""
        return False

    def use_for(self, doc: Document) -> Command | None:
        """What this screen can do with a pasted or dropped document, to offer in its preview."""
        return None

    def draft_level(self) -> LevelDoc | None:
        """The level that is being made here, if it can be played as it stands."""
        return None

    def key_up(self, key: Key) -> None:
        """Reaches every open screen."""

    def back(self) -> None:
        self.close()

    def close(self) -> None:
        self.host.remove(self)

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
