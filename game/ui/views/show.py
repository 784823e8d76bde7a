"""All that is seen and heard of a game as it is played or watched."""

from collections.abc import Sequence
from typing import Protocol

from game.engine.events import Event
from game.engine.match import Match
from game.library.settings import Settings
from game.physics.tower import Tower
from game.ui.services.audio import Audio
from game.ui.toolkit.painter import Painter
from game.ui.views.tower_view import TowerView
from game.ui.views.well_view import WellView


class Audience(Protocol):
    audio: Audio

    @property
    def settings(self) -> Settings: ...


class MatchShow:
    def __init__(self, audience: Audience, match: Match, name: str) -> None:
        """`name` is the level's."""
        self._audience = audience
        self.wells = [WellView(game) for game in match.games]

    def tick(self, events: Sequence[Sequence[Event]], heard: int) -> None:
        """Each player's events. Only the first `heard` players make a sound."""
        for player, (well, own) in enumerate(zip(self.wells, events, strict=True)):
            well.tick(own, self._audience.settings.reduced_motion)
            if player < heard:
                self._audience.audio.react(own)

    def draw_behind(self, p: Painter) -> None:
        """Before all else on the screen."""

    def draw_over(self, p: Painter) -> None:
        """After the wells and their panels."""


class TowerShow:
    def __init__(self, audience: Audience, tower: Tower, name: str) -> None:
        self._audience = audience
        self.view = TowerView(tower)

    def tick(self, events: Sequence[Event]) -> None:
        self._audience.audio.react(events)
        self.view.tick()

    def draw_behind(self, p: Painter) -> None:
        """Before all else on the screen."""
