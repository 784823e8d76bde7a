"""The title's backdrop: a pencil draws each shape, and a bot then plays it."""

from itertools import count
from secrets import randbits

from game.engine.match import Match
from game.formats.building import to_level
from game.formats.documents import bundled_pack
from game.render import theme
from game.render.outlines import piece_picture
from game.search.bot.registry import VERSUS_BOTS
from game.session.bot_seat import BotSeat
from game.ui.input.ticker import Ticker
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.cells import Frame, draw_cells, draw_grid
from game.ui.views.grid_scene import GridScene, SceneHost

_PIECES = 36
_DIMMED = 0.15
_PAPER, _PAPER_CELLS = 170, 5
_TICKS_A_CELL = 5
_BOT = VERSUS_BOTS["hard"]._replace(pace=14)


class Showcase:
    def __init__(self, audience: SceneHost) -> None:
        self._audience = audience
        self._games = count()
        self._ticker = Ticker()
        self._bot: BotSeat | None = None
        self._next_game()

    def _next_game(self) -> None:
        self.rest()
        levels = bundled_pack("showcase", "welcome").levels
        self._doc = levels[next(self._games) % len(levels)]
        self.match = Match(to_level(self._doc), randbits(32))
        self._show = GridScene(self._audience, self.match, self._doc.looks)
        self._pieces = self._ticks_drawing = 0

    def rest(self) -> None:
        """Free the bot's process until the next update."""
        if self._bot:
            self._bot.close()
        self._bot = None

    def update(self, seconds: float) -> None:
        game = self._show.own_well.game
        for _ in self._ticker.ticks(seconds):
            if not self._bot:
                self._bot = BotSeat(self.match.level, _BOT, 0, lambda _: None)
                self._bot.sit(self.match, 0)
            self._bot.tick()
            self._show.tick(self.match.tick())
            self._ticks_drawing += 1
            if game.in_control and self._pieces != game.play.tally.pieces:
                self._pieces, self._ticks_drawing = game.play.tally.pieces, 0
        if game.end or self._pieces >= _PIECES:
            self._next_game()

    def draw_behind(self, p: Painter) -> None:
        """Before the rest of the screen."""
        self._show.draw_behind(p, _DIMMED)

    def _draw_paper(self, p: Painter, box: Box) -> None:
        """The next piece, as far as the pencil has come."""
        game = self._show.own_well.game
        p.panel(box, theme.GROUND, theme.LARGE_RADIUS)
        frame = Frame.fitting(p, box.inset(theme.ROOMY), _PAPER_CELLS, _PAPER_CELLS)
        draw_grid(p, frame.box(0, 0, _PAPER_CELLS, _PAPER_CELLS), frame.cell, theme.RAISED)
        if not (piece := game.play.hand.ahead(0)):
            return
        picture = piece_picture(piece, 0)
        grid, cells = picture.grid, [*picture.grid.points(picture.filled)][::-1]
        drawn = cells if p.calm else cells[: 1 + self._ticks_drawing // _TICKS_A_CELL]
        frame = frame.moved((_PAPER_CELLS - grid.width) // 2, (_PAPER_CELLS - grid.height) // 2)
        draw_cells(p, picture, "piece", frame, grid.mask(drawn))
        tip = frame.box(*drawn[-1])
        for ink, size in ((theme.GROUND, theme.ICON_XL + theme.SNUG), (theme.TEXT, theme.ICON_XL)):
            p.icon("brush", tip.right, tip.y, ink, size)

    def draw(self, p: Painter, box: Box) -> None:
        label, stage = box.cut_bottom(theme.ROW, theme.ROOMY)
        side, well = stage.cut_left(_PAPER, theme.L)
        self._show.own_well.fit(p, well)
        self._show.own_well.draw(p)
        self._draw_paper(p, side._replace(y=self._show.own_well.box.y, h=_PAPER))
        pill = label.cut_right(well.w)[0]
        p.rect(pill, theme.GROUND, theme.ROUND)
        p.text(self._doc.name, pill.inset(theme.S, 0), theme.TEXT, theme.LABEL, CENTRE)
