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
from game.ui.views.crowd import draw_crowd
from game.ui.views.hud import NO_MARGINS, Layout, Margins, Panel, draw_alone, draw_duel
from game.ui.views.small_well import SmallWell
from game.ui.views.watching import next_to_watch, small_players
from game.ui.views.well_view import WellView

_HIGHEST_GRADE = 3
_LOCKS_AT_ONCE = 2


class SceneHost(Protocol):
    audio: Audio

    @property
    def settings(self) -> Settings: ...


def strengths_for(audience: SceneHost) -> Strengths:
    settings = audience.settings
    return settings.effects.strengths(settings.reduced_motion)


def _since_last_lock(events: Sequence[Event]) -> Sequence[Event]:
    """A game that catches up after an outage shows only what it did last, and its stage."""
    locks = [at for at, event in enumerate(events) if event.what is EventKind.LOCK]
    if len(locks) <= _LOCKS_AT_ONCE:
        return events
    stages = [event for event in events[: locks[-1]] if event.what is EventKind.STAGE_BEGUN]
    return [*stages[-1:], *events[locks[-1] :]]


class GridScene:
    def __init__(
        self, audience: SceneHost, match: Match, looks: Sequence[LookDoc] = (), own: int = 0
    ) -> None:
        """There is a look for each stage. `own` is the viewer's player."""
        self._audience, self._match, self._own = audience, match, own
        self._strengths = audience.settings, strengths_for(audience)
        self._looks = looks or [NO_LOOK] * len(match.level.parts)
        self.has_small_wells = len(match.games) > (2 if match.is_battle else 1)
        self.large = own
        """The player whose well is large, and whose game the backdrop follows."""
        self._make_wells()
        self._choose_backdrop()
        self._follow_settings()

    def _make_wells(self) -> None:
        strengths, games = self._strengths[1], self._match.games
        others = small_players(self._match, self._own, self.large)
        self.small = {n: SmallWell(games[n], strengths) for n in others if self.has_small_wells}
        self.wells = [self.small.get(n) or WellView(one, strengths) for n, one in enumerate(games)]
        self._attacks = Attacks(self.wells)

    def watch(self, player: int) -> None:
        """Makes that player's well the large one, if it is small."""
        if player in self.small:
            self.large = player
            self._make_wells()
            self._choose_backdrop()

    def watch_next(self, step: int = 1) -> None:
        self.watch(next_to_watch(self._match, self.large, step))

    @property
    def own_well(self) -> WellView:
        """The large one."""
        return self.wells[self.large]

    @property
    def look(self) -> LookDoc:
        return self._looks[self.own_well.game.play.stage_number]

    def _choose_backdrop(self) -> None:
        game, self._backdrop_name = self.own_well.game, self.look.backdrop
        self.backdrop = Backdrop(scenery_of(game.play.whole, self.look), level_shown(game))

    @property
    def boxes(self) -> list[Box]:
        """Of the large wells, as last drawn."""
        return [well.box for player, well in enumerate(self.wells) if player not in self.small]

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
        """Once in each tick of the screen, with each player's events since the last. Only the
        large wells of the players in `heard` make a sound."""
        if self.look.backdrop != self._backdrop_name:
            self._choose_backdrop()
        strengths, audio = self._follow_settings(), self._audience.audio
        audible = [self.wells[player] for player in heard if player not in self.small]
        for struck in self._attacks.tick():
            struck.lights.glow(theme.ERROR, 1)
            if struck in audible:
                audio.play("struck", strengths.attacks)
        for well, own, target in zip(self.wells, events, self._match.targets, strict=True):
            well.tick(shown := own and _since_last_lock(own))
            if amount := sum(event.amount for event in shown if event.what is EventKind.ATTACK):
                self._attacks.launch(well, self.wells[target], amount)
            if well in audible:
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
        match, large, well = self._match, self.large, self.own_well
        if self.small:
            layout = draw_crowd(p, match, large, well, self.small, box, panels)
        elif match.is_battle:
            layout = draw_duel(p, match, self.wells, large, box, panels)
        else:
            layout = draw_alone(p, well, box, panels[large], margins)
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
