"""All that is seen and heard of a match on the grid, as it is played or watched."""

from collections.abc import Collection, Sequence
from typing import Protocol

from game.engine.match import Match
from game.engine.timing.events import Event, EventKind
from game.formats.model.look import NO_LOOK, LookDoc
from game.render import theme
from game.render.scenery.selection import level_shown, scenery_of
from game.storage.effects import Strengths
from game.storage.settings import Settings
from game.ui.services.audio import Audio
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.attacks import Attacks
from game.ui.views.backdrop import Backdrop
from game.ui.views.hud import NO_MARGINS, Layout, Margins, Panel, draw_match
from game.ui.views.well_view import WellView

_HIGHEST_GRADE = 3


class SceneHost(Protocol):
    audio: Audio

    @property
    def settings(self) -> Settings: ...


def strengths_for(audience: SceneHost) -> Strengths:
    settings = audience.settings
    return settings.effects.strengths(settings.reduced_motion)


class GridScene:
    def __init__(
        self, audience: SceneHost, match: Match, looks: Sequence[LookDoc] = (), own: int = 0
    ) -> None:
        """There is a look for each stage. The backdrop follows the game of player `own`."""
        self._audience, self._own, strengths = audience, own, strengths_for(audience)
        self._strengths = audience.settings, strengths
        self.wells = [WellView(game, strengths) for game in match.games]
        self._looks = looks or [NO_LOOK] * len(match.level.parts)
        self._choose_backdrop()
        self._attacks = Attacks(self.wells)
        self._follow_settings()

    @property
    def own_well(self) -> WellView:
        return self.wells[self._own]

    @property
    def look(self) -> LookDoc:
        return self._looks[self.own_well.game.play.stage_number]

    def _choose_backdrop(self) -> None:
        game, self._backdrop_name = self.own_well.game, self.look.backdrop
        self.backdrop = Backdrop(scenery_of(game.play.whole, self.look), level_shown(game))

    @property
    def boxes(self) -> list[Box]:
        """Of each player's well, as last drawn."""
        return [well.box for well in self.wells]

    @property
    def ends_in_a_fall(self) -> bool:
        return any(well.is_collapsing for well in self.wells)

    def _follow_settings(self) -> Strengths:
        """They can change while the game is paused."""
        if (settings := self._audience.settings) is not self._strengths[0]:
            self._strengths = settings, strengths_for(self._audience)
        self.backdrop.strengths = strengths = self._strengths[1]
        palette = self.backdrop.palette
        for well in self.wells:
            well.strengths, well.palette = strengths, palette
            well.housing = self.backdrop.housing
        return strengths

    def tick(self, events: Sequence[Sequence[Event]], heard: Collection[int] = ()) -> None:
        """Each player's events. Only the players in `heard` make a sound."""
        if self.look.backdrop != self._backdrop_name:
            self._choose_backdrop()
        strengths, audio = self._follow_settings(), self._audience.audio
        for struck in self._attacks.tick():
            struck.lights.glow(theme.ERROR, 1)
            if self.wells.index(struck) in heard:
                audio.play("struck", strengths.attacks)
        for player, (well, own) in enumerate(zip(self.wells, events, strict=True)):
            well.tick(own)
            for event in own:
                if event.what is EventKind.ATTACK:
                    self._attacks.launch(well, event.amount)
            if player in heard:
                audio.react(well.events, well.feats)
                for sound, strength in well.reactions.sounds.items():
                    audio.play(sound, strength)
                # Where nothing hurries the player, a full well is seen but not heard.
                for sound in well.alarms if well.game.speed_level or well.alarm.seconds else ():
                    audio.play(sound, strengths.warnings)
        well = self.own_well
        for feat in well.feats:
            if feat.grade > 1:
                self.backdrop.swell(feat.grade / _HIGHEST_GRADE)
        is_alarmed = well.alarm.is_critical and well.game.speed_level > 0
        self.backdrop.tick(level_shown(well.game), is_alarmed)

    def draw(
        self, p: Painter, box: Box, panels: Sequence[Panel], margins: Margins = NO_MARGINS
    ) -> Layout:
        self.draw_behind(p)
        layout = draw_match(p, self.wells, self._own, box, panels, margins)
        self.draw_over(p)
        return layout

    def draw_small(self, p: Painter, box: Box) -> None:
        """The own well alone, beside another game."""
        self.own_well.fit(p, box.inset(theme.XS))
        with p.clipped(box):
            self.own_well.draw(p)

    def draw_behind(self, p: Painter, dimmed: float = 0) -> None:
        """Before all else on the screen."""
        self._follow_settings()
        self.backdrop.draw(p, p.canvas, dimmed)

    def draw_over(self, p: Painter) -> None:
        """After the wells and their panels."""
        self._attacks.draw(p, self.backdrop.strengths)
