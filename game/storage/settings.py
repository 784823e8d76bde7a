"""The player's choices."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from game.engine.cues import MOST_PLAYERS
from game.formats import limits
from game.formats.model.base import Model
from game.formats.model.fields import Color
from game.formats.model.goal import GoalDoc
from game.formats.model.level import LimitsDoc, ModeName, WellDoc
from game.formats.model.recording import HandlingDoc
from game.formats.model.rules import RulesDoc
from game.storage.bindings import DEFAULT_KEYS, Bindings
from game.storage.effects import Effects

TALLEST_TOWER = 999
MOST_ROUNDS, MOST_BOTS = 15, MOST_PLAYERS - 1
_WIDEST_BASE = limits.WELL_WIDTH
_ONE_KEYBOARD = ("first", "second")
_MOST_KEPT = {"recent_files": 12, "mixed_colors": 8, "meant_holes": 1000}
_Volume = Annotated[int, Field(ge=0, le=100)]
_Pixels = Annotated[int, Field(ge=1, le=32_000)]


class CustomSetup(Model):
    shapes: str = "tetrominoes"
    """A bundled set's name, or the path of a file."""
    well: WellDoc = Field(default_factory=WellDoc)
    rules: RulesDoc = Field(default_factory=RulesDoc)
    random_colors: bool = False
    mode: ModeName = "solo"
    goal: GoalDoc = Field(default_factory=GoalDoc)
    """Of a solo game."""
    limits: LimitsDoc = Field(default_factory=LimitsDoc)
    tower_height: Annotated[int, Field(ge=0, le=TALLEST_TOWER)] = 15
    """0 is endless."""
    tower_base: Annotated[int, Field(ge=1, le=_WIDEST_BASE)] = 4


class Settings(Model):
    version: Literal[1] = 1
    handling: HandlingDoc = Field(default_factory=HandlingDoc)
    second_handling: HandlingDoc | None = None
    """Player 2's, if it is not the same."""
    opponent: str = "medium"
    bots: Annotated[int, Field(ge=1, le=MOST_BOTS)] = 1
    """How many of that opponent, if it is a bot."""
    first_to: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] = 1
    versus_mode: str = "versus"
    player_name: str = ""
    """In rooms, and on challenges."""
    hosts_on: Literal["", "local", "internet"] = ""
    """The last choice for a room. It is offered again, but never taken unasked."""
    relay: str = ""
    """The URL of one's own. Without it, a room on the Internet uses a public one."""
    custom: CustomSetup = Field(default_factory=CustomSetup)
    keys: dict[str, dict[str, tuple[str, ...]]] = Field(default_factory=dict)
    """For each seat, the actions whose keys are not the usual ones."""
    track: str | None = None
    """A bundled track's name, or that of a file in the music folder."""
    music_volume: _Volume = 60
    effects_volume: _Volume = 80
    language: str = ""
    """A catalogue's code. Without one that there is, the window follows the system."""
    text_size: Literal[100, 115, 130] = 100
    """In percent of the usual size."""
    skill_figures: Literal["races", "always", "never"] = "races"
    """Where the figures of speed and of keys are shown."""
    restart_on_waste: bool = False
    patterns: bool = False
    reduced_motion: bool = False
    effects: Effects = Field(default_factory=Effects)
    full_screen: bool = False
    vsync: bool = True
    frame_rate: Literal[0, 60, 120, 144] = 0
    """0 is the display's own."""
    window: tuple[_Pixels, _Pixels] = (1280, 720)
    was_welcomed: bool = False
    keys_known: tuple[str, ...] = ()
    """The prompts whose keys the player has used, and is shown no more."""
    more_tools: dict[str, bool] = Field(default_factory=dict)
    """For each tab of the editor, whether it was last unfolded or folded."""
    saved_in: tuple[str, ...] = ()
    """The latest folders saved in, outside the data folder."""
    imported_from: str = ""
    """The folder of the last file that was chosen for import."""
    recent_files: tuple[str, ...] = ()
    """Of the editor. Here and below, the latest comes first."""
    mixed_colors: tuple[Color, ...] = ()
    meant_holes: tuple[str, ...] = ()
    """Digests of the outlines whose hole the editor is not to warn of."""

    def with_latest(self, field: str, value: str) -> "Settings":
        values = tuple(dict.fromkeys((value, *getattr(self, field))))
        return self.changed(**{field: values[: _MOST_KEPT[field]]})

    def handling_of(self, seat: str) -> HandlingDoc:
        return (seat == "second" and self.second_handling) or self.handling

    def bindings(self, seat: str) -> Bindings:
        own = self.keys.get(seat, {})
        found = {action: own.get(action, usual) for action, usual in DEFAULT_KEYS[seat].items()}
        # Their usual keys may have been given away before the game had these actions.
        for action in {"flip", "aim"} & (found.keys() - own.keys()):
            beside = _ONE_KEYBOARD if seat in _ONE_KEYBOARD else (seat,)
            taken = {k for one in beside for keys in self.keys.get(one, {}).values() for k in keys}
            found[action] = [key for key in found[action] if key not in taken]
        return found

    def with_keys(self, seat: str, action: str, keys: Iterable[str]) -> "Settings":
        own = self.keys.get(seat, {}) | {action: tuple(dict.fromkeys(keys))}
        return self.changed(keys=self.keys | {seat: own})
