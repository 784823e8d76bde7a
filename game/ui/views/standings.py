"""Every player's well or tower on a card, in the order of their places."""

from collections.abc import Sequence

from game.engine.timing.game import Game
from game.language import tr
from game.physics.base_tower import BaseTower
from game.render import theme
from game.replays.any_match import AnyGame, AnyMatch
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.crowd import draw_small_wells, progress_of
from game.ui.views.gauges import Gauge
from game.ui.views.hud import Panel
from game.ui.views.player_cards import PlayerCard, card_boxes, status_of
from game.ui.views.small_tower import TOWER_ASPECT, SmallTower, draw_small_towers, tower_progress
from game.ui.views.small_well import SmallWell


class StandingsView:
    def __init__(self, match: AnyMatch, own: int | None, strengths: Strengths) -> None:
        """The card of player `own` stands out."""
        self._match, self._own = match, own
        self._wells = [SmallWell(one, strengths) for one in match.games if isinstance(one, Game)]
        self._towers = [SmallTower(one) for one in match.games if isinstance(one, BaseTower)]

    def _progress_of(self, game: AnyGame) -> Gauge | None:
        if not isinstance(game, Game):
            return tower_progress(game)
        return None if self._match.level.has_attacks else progress_of(game)

    def draw(self, p: Painter, box: Box, panels: Sequence[Panel]) -> None:
        match, order = self._match, self._match.ranking
        aspects = (well.rows / well.game.board.grid.width for well in self._wells)
        boxes = card_boxes(box, len(order), max(aspects, default=TOWER_ASPECT), theme.SIDEBAR)
        shift = (box.right - max(one.right for one in boxes)) / 2
        shown = {}
        for player, place in zip(order, boxes, strict=True):
            game, panel = match.games[player], panels[player]
            progress = self._progress_of(game)
            card = PlayerCard(panel.title, progress, panel.wins, is_own=player == self._own)
            state = panel.state or ("" if game.end else tr("Still in"))
            status = status_of(match, player, state)._replace(has_ended=True)
            shown[player] = place._replace(x=place.x + shift), card, status
        if self._wells:
            draw_small_wells(p, [(self._wells[n], *shown[n]) for n in order], dims=False)
        else:
            draw_small_towers(p, [(self._towers[n], *shown[n]) for n in order], dims=False)
