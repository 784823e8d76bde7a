"""Every player's well on a card, in the order of their places."""

from collections.abc import Sequence

from game.engine.match import Match
from game.render import theme
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.crowd import draw_small_wells, progress_of
from game.ui.views.hud import Panel
from game.ui.views.player_cards import PlayerCard, card_boxes, status_of
from game.ui.views.small_well import SmallWell


class StandingsView:
    def __init__(self, match: Match, own: int | None, strengths: Strengths) -> None:
        """The card of player `own` stands out."""
        self._match, self._own = match, own
        self._wells = [SmallWell(game, strengths) for game in match.games]

    def draw(self, p: Painter, box: Box, panels: Sequence[Panel]) -> None:
        match, order = self._match, self._match.ranking
        aspect = max(well.rows / well.game.board.grid.width for well in self._wells)
        boxes = card_boxes(box, len(order), aspect, theme.SIDEBAR)
        shift = (box.right - max(one.right for one in boxes)) / 2
        shown = []
        for player, place in zip(order, boxes, strict=True):
            well, panel = self._wells[player], panels[player]
            progress = None if match.is_battle else progress_of(well.game)
            card = PlayerCard(panel.title, progress, panel.wins, is_own=player == self._own)
            state = panel.state or "Still in" * (not well.game.end)
            status = status_of(match, player, state)._replace(has_ended=True)
            shown.append((well, place._replace(x=place.x + shift), card, status))
        draw_small_wells(p, shown, dims=False)
