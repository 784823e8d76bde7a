"""Another player's well, drawn small: its stack and piece, with no words or effects."""

from collections.abc import Sequence

from game.engine.timing.events import Event, EventKind
from game.engine.timing.game import Game
from game.render import theme, tilings
from game.render.layers import links_now
from game.render.outlines import drawn_as, piece_picture, wanted_picture
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.quads import QUAD, Fill
from game.ui.views.cells import Frame, draw_area, draw_cells, draw_hidden_rows, draw_layers
from game.ui.views.danger import is_crowded
from game.ui.views.tiling_view import draw_shape
from game.ui.views.well_view import WellView

_LOOK_EVERY = 10
"""Ticks between two looks at how full it is."""
_STILL_FOR = 24
"""Ticks for each picture of a restless chain, which would flicker if it were shown in full."""


class SmallWell(WellView):
    def __init__(self, game: Game, strengths: Strengths) -> None:
        super().__init__(game, strengths)
        self._is_crowded, self._is_restless = is_crowded(game), False
        self._still = game.board
        self._ground = Box(0, 0, 0, 0)

    def tick(self, events: Sequence[Event]) -> None:
        game = self.game
        self._age += 1
        self.lights.tick()
        self._layers.follow(events)
        for event in events:
            if event.what is EventKind.LOCK and event.lock:
                self._is_restless, self._still = event.lock.chain.is_restless, game.board
            elif event.what is EventKind.STAGE_BEGUN:
                self._follow_stage()
        if not self._age % _LOOK_EVERY:
            self._is_crowded = is_crowded(game)
        if not self._age % _STILL_FOR:
            self._still = game.board
        self.rows = max(self._rows_needed(), self.rows - 0.03)
        board = game.board
        self.over_last_clear = board.grid.width / 2, board.grid.top(board.filled)

    def fit(self, p: Painter, box: Box) -> Box:
        """It leaves room on both sides for the bar of waiting garbage."""
        self.rows, self._ground = max(self.rows, self._rows_needed()), box
        grid = self.game.board.grid
        inside = box.inset(theme.XS, theme.XXS)
        self.frame = Frame.fitting(p, inside, grid.width, self.rows, theme.CELL_XL)
        return box

    def draw(self, p: Painter) -> None:
        self.draw_ground(p)
        self.draw_cells(p)

    def draw_ground(self, p: Painter) -> None:
        """Several that are drawn in a row share a batch."""
        well, strengths = self.box, self.strengths
        rim = theme.mixed(theme.LINE, theme.ERROR, strengths.warnings * self._is_crowded)
        rim = self.lights.rim(rim, strengths)
        p.keep_clear(self._ground)

        def make() -> bytes:
            line = max(1, round(p.scale)) / p.scale
            walls = well.inset(-line, 0)._replace(h=well.h + line)
            boxes = (self._ground, theme.WELL), (walls, rim), (well, theme.WELL)
            return b"".join(
                QUAD.pack(*p.pixels(box), -1, 0, 0, 0, theme.rgba(color), 0)
                for box, color in boxes[: 1 if self._is_on_a_mat else None]
            )

        p.opaque(Fill.FLAT, p.kept(("small well", self._ground, well, rim), make))  # not shown

    def draw_cells(self, p: Painter) -> None:
        game, frame, play = self.game, self.frame, self.game.play
        board, rules = game.board, play.rules
        look = drawn_as(board.grid, rules)
        if tilings.has_to_be_filled(play.level):
            draw_shape(p, board, frame, tilings.TO_FILL.coats[0])
        draw_hidden_rows(p, frame, board.grid, rules.hidden_rows)
        draw_area(p, board.grid, wanted_picture(play.level), theme.ACCENT, frame)
        if self._is_restless and game.step and not rules.fade:
            draw_cells(p, self._still, look, frame)
        else:
            layers = self._layers.of(game, 0)
            if self._is_on_a_mat:
                layers = [one._replace(cells=one.cells & ~board.walls) for one in layers]
            draw_layers(p, board, layers, look, frame, links_now(game))
        if play.piece and not (game.end or game.countdown):
            picture, opacity = piece_picture(play.piece, play.state), 0.55 if play.hovers else 1
            linked, at = -rules.matches_colors, (play.x, play.y)
            draw_cells(p, picture, look, frame, opacity=opacity, linked=linked, moved=at)

    def draw_meter(self, p: Painter) -> None:
        if rows := self.waiting_garbage[1]:
            well = self.box
            post = Box(well.x - theme.SNUG, well.y, theme.SNUG, well.h)
            p.rect(post.cut_bottom(max(theme.XS, rows * self.frame.cell))[0], theme.HURT)
