"""What a result shows of the games as they ended."""

from collections.abc import Sequence

from game.render import theme
from game.replays.any_match import AnyMatch
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.grid_scene import GridScene, SceneHost, strengths_for
from game.ui.views.hud import Panel
from game.ui.views.scenes import Scene
from game.ui.views.standings import StandingsView


class FinalBoards:
    def __init__(self, audience: SceneHost, scene: Scene, match: AnyMatch, own: int | None) -> None:
        self._scene, self._own = scene, own
        for well in scene.wells if isinstance(scene, GridScene) else ():
            well.end_collapse()  # The stack as it stood shows why the game was lost.
        self._standings: StandingsView | None = None
        if scene.has_small_wells:
            self._standings = StandingsView(match, own, strengths_for(audience))

    def draw(self, p: Painter, box: Box, panels: Sequence[Panel], winner: int | None) -> None:
        """A game alone needs no panel."""
        scene = self._scene
        if self._standings:
            self._standings.draw(p, box, panels)
            return
        if not isinstance(scene, GridScene):
            scene.draw_whole(p, box)
            return
        players = sorted(range(len(scene.wells)), key=lambda player: player != self._own)
        for player, column in zip(players, box.columns(len(players), theme.L), strict=True):
            if panels:
                label, column = column.cut_bottom(theme.CONTROL, theme.S)
                pill = label.centred(min(label.w, theme.SIDEBAR), label.h)
                p.rect(pill, theme.GOLD if player == winner else theme.PANEL, theme.ROUND)
                p.keep_clear(pill)
                ink = theme.GROUND if player == winner else theme.MUTED
                p.text(panels[player].title, pill.inset(theme.S, 0), ink, theme.BODY, CENTRE, True)
            scene.wells[player].fit(p, column)
            scene.wells[player].draw(p)
