"""All that is seen and heard of a game as it is played or watched."""

from collections.abc import Sequence
from typing import Protocol

from game.engine.match import Match
from game.engine.timing.events import Event, EventKind
from game.physics.tower import Tower
from game.render import theme
from game.render.scenery.backdrops import SCENERIES
from game.render.scenery.selection import level_shown, scenery_of
from game.storage.effects import Strengths
from game.storage.settings import Settings
from game.ui.services.audio import Audio
from game.ui.toolkit.painter import Painter
from game.ui.views.attacks import Attacks
from game.ui.views.backdrop import Backdrop
from game.ui.views.tower_view import TowerView
from game.ui.views.well_view import WellView

_HIGHEST_GRADE = 3


class Audience(Protocol):
    audio: Audio

    @property
    def settings(self) -> Settings: ...


def strengths_for(audience: Audience) -> Strengths:
    settings = audience.settings
    return settings.effects.strengths(settings.reduced_motion)


class MatchShow:
    def __init__(self, audience: Audience, match: Match, name: str) -> None:
        """`name` is the level's."""
        self._audience, strengths = audience, strengths_for(audience)
        self.wells = [WellView(game, strengths) for game in match.games]
        self.backdrop = Backdrop(scenery_of(match.level, name), level_shown(match.games[0]))
        self._attacks = Attacks(self.wells)
        self._follow_settings()

    def _follow_settings(self) -> Strengths:
        """They can change while the game is paused."""
        self.backdrop.strengths = strengths = strengths_for(self._audience)
        palette = self.backdrop.palette
        for well in self.wells:
            well.strengths, well.palette = strengths, palette
        return strengths

    def tick(self, events: Sequence[Sequence[Event]], heard: int) -> None:
        """Each player's events. Only the first `heard` players make a sound."""
        strengths, audio = self._follow_settings(), self._audience.audio
        for struck in self._attacks.tick():
            struck.glints.glow(theme.ERROR, 1)
            if struck in self.wells[:heard]:
                audio.play("struck", strengths.attacks)
        for player, (well, own) in enumerate(zip(self.wells, events, strict=True)):
            well.tick(own)
            for event in own:
                if event.what is EventKind.ATTACK:
                    self._attacks.launch(well, event.amount)
            if player < heard:
                audio.react(own, well.feats)
                # Where nothing hurries the player, a full well is seen but not heard.
                for sound in well.alarms if well.game.speed_level or well.alarm.seconds else ():
                    audio.play(sound, strengths.warnings)
        first = self.wells[0]
        for feat in first.feats:
            if feat.grade > 1:
                self.backdrop.swell(feat.grade / _HIGHEST_GRADE)
        is_alarmed = first.alarm.is_critical and first.game.speed_level > 0
        self.backdrop.tick(level_shown(first.game), is_alarmed)

    def draw_behind(self, p: Painter, dimmed: float = 0) -> None:
        """Before all else on the screen."""
        self._follow_settings()
        self.backdrop.draw(p, p.canvas, dimmed)

    def draw_over(self, p: Painter) -> None:
        """After the wells and their panels."""
        self._attacks.draw(p, self.backdrop.strengths)


class TowerShow:
    def __init__(self, audience: Audience, tower: Tower, name: str) -> None:
        self._audience = audience
        self.view = TowerView(tower, strengths_for(audience))
        self._backdrop = Backdrop(SCENERIES["night"], self.view.level)

    def tick(self, events: Sequence[Event], heard: bool = True) -> None:
        view, audio = self.view, self._audience.audio
        view.strengths = self._backdrop.strengths = strengths_for(self._audience)
        view.tick(events)
        self._backdrop.tick(view.level, False)
        if heard:
            audio.react(events)
            for sound in view.alarms:
                audio.play(sound, view.strengths.warnings)

    def draw_behind(self, p: Painter) -> None:
        """Before all else on the screen."""
        self.view.strengths = self._backdrop.strengths = strengths_for(self._audience)
        self._backdrop.draw(p, p.canvas)
