"""The game that is being raced, played again beside the live one."""

from time import perf_counter

from game.engine.ranking import BY_PIECES
from game.engine.timing.events import Event
from game.language import tr, trc
from game.render import theme
from game.replays.any_match import playback_of
from game.replays.review import Review
from game.text.results import result_text
from game.ui.toolkit.box import Box, Stack
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.grid_scene import SceneHost
from game.ui.views.live_figures import LiveFigure
from game.ui.views.scenes import scene_of

RIVAL_WIDTH = 200
_TALLEST = 480
_WORK_TO_START = 0.02
"""Seconds for its countdown."""
_STANDINGS = {tr("Ahead"): tr("You are ahead"), tr("Behind"): tr("You are behind")}


def rival_name(rival: Review) -> str:
    if rival.doc.challenge:
        return rival.doc.author or tr("Your friend")
    return trc("one game", "Your best")


class RivalPanel:
    def __init__(self, audience: SceneHost, rival: Review) -> None:
        self._rival, self._result = rival, rival.attempt
        self._ranked_by = rival.statistics.ranked_by
        self._playback = playback_of(rival.level, rival.playback.recording)
        deadline = perf_counter() + _WORK_TO_START
        while self._is_behind(0) and perf_counter() < deadline:
            self._playback.step()
        self._scene = scene_of(audience, self._playback.match, rival.doc.level.looks, rival.player)

    def _is_behind(self, clock: int) -> bool:
        game = self._playback.match.games[self._rival.player]
        return bool(game.countdown or game.clock < clock) and not self._playback.finished

    def keep_up(self, clock: int) -> None:
        """Once in each tick of the player's game."""
        playback = self._playback
        idle: list[list[Event]] = [[]] * len(playback.applied)
        self._scene.tick(playback.step() if self._is_behind(clock) else idle)
        if self._is_behind(clock):  # A crowded tick has taken several steps.
            self._scene.tick(playback.step())

    def draw(self, p: Painter, box: Box, lead: LiveFigure) -> None:
        has_well = self._ranked_by != BY_PIECES  # A puzzle's would give the solution away.
        heading = theme.TITLE_LINE + theme.TEXT_LINE + 2 * theme.ROOMY
        p.panel(panel := box._replace(h=min(box.h, _TALLEST if has_well else heading)))
        column, name = Stack(panel.inset(theme.ROOMY), 0), rival_name(self._rival)
        p.text(name, column.top(theme.TITLE_LINE), size=theme.SUBTITLE, align=CENTRE, bold=True)
        result = tr("To beat: {result}", result=result_text(self._result, self._ranked_by))
        p.text(result, column.top(theme.TEXT_LINE), theme.WARNING, theme.SMALL, CENTRE)
        if has_well:
            words = _STANDINGS.get(lead.label, tr("You are even"))
            p.text(words, column.bottom(theme.TEXT_LINE), lead.color, theme.BODY, CENTRE, True)
            p.figure(lead.value, column.bottom(theme.BAR), lead.color, theme.BANNER, CENTRE)
            self._scene.draw_small(p, column.rest.inset(0, theme.S))
