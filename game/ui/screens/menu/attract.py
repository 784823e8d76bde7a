"""The bot, playing the bundled modes beside the menu."""

from itertools import cycle
from secrets import randbits

from game.engine.match import Match
from game.formats.building import to_level
from game.formats.documents import bundled_mode
from game.render import theme
from game.search.bot.registry import VERSUS_BOTS
from game.session.bot_seat import BotSeat
from game.text.rules import gravity_name
from game.ui.input.ticker import Ticker
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.grid_scene import GridScene, SceneHost

_MODES = ("levels", "pairs", "sticky", "jewels", "girders", "capsules")
_PIECES = 70
_DIMMED = 0.5


class Attract:
    def __init__(self, audience: SceneHost) -> None:
        self._audience = audience
        self._modes = cycle(_MODES)
        self._ticker = Ticker()
        self._bot: BotSeat | None = None
        self._next_game()

    def _next_game(self) -> None:
        self.rest()
        self._doc = bundled_mode(next(self._modes))
        self.match = Match(to_level(self._doc), randbits(32))
        self._show = GridScene(self._audience, self.match, self._doc.looks)

    def rest(self) -> None:
        """Free the bot's process until the next update."""
        if self._bot:
            self._bot.close()
        self._bot = None

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds):
            if not self._bot:
                self._bot = BotSeat(self.match.level, VERSUS_BOTS["hard"], 0, lambda _: None)
                self._bot.sit(self.match, 0)
            self._bot.tick()
            self._show.tick(self.match.tick())
        game = self._show.own_well.game
        if game.end or (game.in_control and game.play.tally.pieces >= _PIECES):
            self._next_game()

    def draw_behind(self, p: Painter) -> None:
        """Before the rest of the menu."""
        self._show.draw_behind(p, _DIMMED)

    def draw(self, p: Painter, box: Box) -> None:
        label, well = box.cut_bottom(theme.TEXT_LINE, theme.S)
        self._show.own_well.fit(p, well)
        self._show.own_well.draw(p)
        text = f"The bot plays {self._doc.name} · {gravity_name(self._doc.rules.gravity)}"
        p.text(text, label, theme.MUTED, theme.FINE, CENTRE)
