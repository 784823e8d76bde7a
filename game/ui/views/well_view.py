"""Places and draws one player's well."""

from collections.abc import Callable, Hashable
from math import ceil, sin
from typing import TypeVar

from game.engine.board.board import Board
from game.engine.timing.game import Game
from game.engine.timing.ticks import TICKS_PER_SECOND
from game.physics.debris import SHARD_SIZE
from game.render import theme, tilings
from game.render.free_room import Room, room_near
from game.render.ghost import ghost_look, ghost_of
from game.render.layers import links_now
from game.render.outlines import area_picture, drawn_as, matchable, piece_picture, wanted_picture
from game.storage.effects import Strengths
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.views.callouts import draw_countdown
from game.ui.views.cells import (
    Frame,
    draw_area,
    draw_cells,
    draw_entry_mark,
    draw_grid,
    draw_hidden_rows,
    draw_layers,
    draw_turned,
)
from game.ui.views.housing import draw_housing, housing_width
from game.ui.views.tiling_view import draw_mat, draw_shape, frame_on_mat
from game.ui.views.well_follower import WORDS, WellFollower

T = TypeVar("T")
_LARGEST_CELL = 110


class WellView(WellFollower):
    def __init__(self, game: Game, strengths: Strengths) -> None:
        super().__init__(game, strengths)
        self._room: tuple[int, Room | None] = 0, None
        """The cells that the callout is about, and its place."""
        self._ghost: tuple[object, Board] | None = None
        self._arrival: tuple[int, object] = -1, None
        """The pieces placed, and how the one in hand came, until it is moved."""
        self.tray: list[Box] = []
        """Where its slots were last drawn."""

    @property
    def box(self) -> Box:
        """Of the well alone."""
        grid = self.game.board.grid
        return self.frame.box(0, 0, grid.width, grid.height)

    @property
    def ghost(self) -> Board | None:
        play = self.game.play
        if not play.piece:
            return None
        key = play.board, play.piece, play.state, play.x, play.landing_row()
        if not self._ghost or self._ghost[0] != key:
            self._ghost = key, ghost_of(play)
        return self._ghost[1]

    def _cells_in_play(self) -> int:
        """Of the piece and its ghost."""
        play, ghost = self.game.play, self.ghost
        return ghost.filled | play.piece.form.cells(*play.spot) if ghost and play.piece else 0

    def has_cells_in(self, box: Box) -> bool:
        """Whether any of the stack, the piece or its ghost is drawn there."""
        board = self.game.board
        left, bottom = (max(0, n) for n in self.frame.cell_at(box.x, box.bottom))
        right, top = self.frame.cell_at(box.right, box.y)
        width, height = min(right + 1, board.grid.width) - left, top + 1 - bottom
        if width <= 0 or height <= 0:
            return False
        cells = board.filled | self._cells_in_play()
        return bool(board.grid.box(left, bottom, width, height) & cells)

    def fit(self, p: Painter, box: Box) -> Box:
        """Place the well in `box`. Gives the part that it takes, with headroom and housing."""
        width = self.game.board.grid.width
        self.rows = max(self.rows, self._rows_needed())
        if self._is_on_a_mat:
            self.frame = frame_on_mat(p, self.game.board, box, _LARGEST_CELL)
        else:
            wall = housing_width(min(box.w, box.h * width / self.rows))
            inside = box.inset(wall, 0).cut_bottom(wall)[1]
            self.frame = Frame.fitting(p, inside, width, self.rows, _LARGEST_CELL)
        return self._extent

    def placed(self, p: Painter, key: Hashable, place: Callable[[], T]) -> T:
        """Repeats the result of `place`, which fits and slides the well, while `key`, the level
        and the rows in view stay the same."""
        self.rows = max(self.rows, self._rows_needed())
        own = self, key, self.rows
        result, self.frame = p.derived(self.game.play.level, own, lambda: (place(), self.frame))
        return result

    def slide_to(self, p: Painter, x: float) -> Box:
        """Put the left of what `fit` gave there, and give it again."""
        left = round((self.frame.left + x - self._extent.x) * p.scale) / p.scale
        self.frame = self.frame._replace(left=left)
        return self._extent

    @property
    def _extent(self) -> Box:
        grid, well = self.game.board.grid, self.box
        if self._is_on_a_mat:
            return well.centred(*(side * self.frame.cell for side in tilings.size_on_mat(grid)))
        wall = housing_width(well.w)
        used = self.frame.box(0, 0, grid.width, self.rows).inset(-wall, 0)
        return used._replace(h=used.h + wall)

    @property
    def _is_on_a_mat(self) -> bool:
        return tilings.is_tiling(self.game.play.level)

    def _draw_ground(self, p: Painter) -> str:
        """Gives the colour on which the cells lie, if it is plain."""
        board, level, frame, well = self.game.board, self.game.play.level, self.frame, self.box
        usual, strengths = self.palette.rim, self.strengths
        rim = self.lights.rim(self.alarm.rim(usual, strengths), strengths)
        p.keep_clear(well.inset(-theme.M))
        if self._is_on_a_mat:
            draw_mat(p, board, frame, rim * (rim != usual))
            return ""
        p.rect(well, self.palette.well)
        draw_grid(p, well, frame.cell, self.palette.grid)
        if is_to_fill := tilings.has_to_be_filled(level):
            with p.clipped(well):
                draw_shape(p, board, frame, tilings.TO_FILL.coats[0])
        draw_housing(p, well, self.housing, rim)
        return "" if is_to_fill else self.palette.well

    def draw(self, p: Painter) -> None:
        """Every effect comes before the cells, so that none can hide them. Only the mark of the
        entry lies on top, since it matters most when it is covered."""
        game, frame, well, strengths = self.game, self.frame, self.box, self.strengths
        grid, rules = game.board.grid, game.play.rules
        ground = self._draw_ground(p)
        draw_hidden_rows(p, frame, grid, rules.hidden_rows)
        self.alarm.draw(p, well, strengths)
        self.lights.draw(p, frame, well, strengths)
        self.beats.draw_line(p, well, strengths)
        self.reactions.waves.draw(p, frame, well, strengths)
        self._draw_debris(p)
        wanted = wanted_picture(game.play.level)
        draw_area(p, grid, wanted, theme.ACCENT, frame)
        self._draw_stack(p, "" if wanted else ground)
        self.beats.draw_threat(p, frame, strengths)
        draw_area(p, grid, game.play.outline, theme.TEXT, frame)
        self._draw_words(p, well)
        self._draw_piece(p)
        draw_entry_mark(p, frame, grid, rules.entry_at, round(self._entry_mark, 2))

    def _draw_stack(self, p: Painter, ground: str) -> None:
        game, frame, flashes = self.game, self.frame, self.strengths.flashes
        board, rules = game.board, game.play.rules
        look = drawn_as(board.grid, rules)
        walls = 0 if self._is_on_a_mat else board.walls
        if collapse := self._collapse:
            draw_cells(p, collapse.board, look, frame, collapse.still | walls)
            for body, transform in collapse.bodies():
                draw_turned(p, collapse.board, look, frame, transform, body)
            return
        if still := self.reactions.still:
            draw_cells(
                p, still, look, frame, still.filled | walls, linked=matchable(board.grid, rules)
            )
            return
        layers, linked = self._layers.of(game, flashes), links_now(game)
        if walls != board.walls:
            layers = [one._replace(cells=one.cells & ~board.walls) for one in layers]
        hurt, pain = self.reactions.hurt
        shake = 0.14 * pain * sin(34 * pain) * (not self.strengths.calm)
        if hurt and shake:
            shaken = [
                one._replace(cells=one.cells & hurt, right=one.right + shake) for one in layers
            ]
            layers, ground = (
                [*(one._replace(cells=one.cells & ~hurt) for one in layers), *shaken],
                "",
            )
        draw_layers(p, board, layers, look, frame, linked, ground)
        if hurt and flashes:
            blush = area_picture(board.grid, hurt & board.filled, theme.HURT)
            draw_cells(p, blush, "mass", frame, opacity=0.75 * pain * flashes, moved=(shake, 0))
        cells, glint = self.reactions.glint
        if glint := 0.5 * glint * flashes:
            draw_cells(p, board, look, frame, cells, "flash", glint, linked=linked)
        cells, left = self._lock_flash
        left *= flashes
        if left > 0 and not game.step and (cells := cells & board.filled):
            draw_cells(p, board, look, frame, cells, "flash", 0.6 * left, linked=linked)

    def _draw_debris(self, p: Painter) -> None:
        shards = list(self._debris.shards()) if self._debris else []
        if not shards:
            return
        left, floor, cell = self.frame
        # The ghost is see-through, so being behind it is not enough.
        taken, stride = self._cells_in_play(), self.game.board.grid.stride
        size = cell * SHARD_SIZE
        p.chips(
            (left + x * cell, floor - y * cell, size * min(1, 2 * life), -angle, color)
            for (x, y, angle), color, life in shards
            if not taken >> max(0, int(y) * stride + int(x)) & 1
        )

    def _is_untouched(self) -> bool:
        """A hovering piece that has only just come must not look placed, or misplaced."""
        play = self.game.play
        now = play.piece, play.spot
        if self._arrival[0] != play.tally.pieces:
            self._arrival = play.tally.pieces, now
        elif self._arrival[1] != now:
            self._arrival = play.tally.pieces, None
        return self._arrival[1] is not None

    def _draw_piece(self, p: Painter) -> None:
        play, ghost = self.game.play, self.ghost
        if not (play.piece and ghost):
            return
        picture, gravity = piece_picture(play.piece, play.state), drawn_as(ghost.grid, play.rules)
        at, linked = self.frame.moved(play.x, play.y), -play.rules.matches_colors
        if ghost.filled != play.piece.form.cells(*play.spot):
            draw_cells(p, ghost, ghost_look(gravity), self.frame, style="ghost")
        if play.hovers and self._is_untouched():
            draw_cells(p, picture, gravity, at, style="ghost")
            return
        if play.hovers:
            fits = play.can_lock()
            draw_cells(p, picture, gravity, at, style="flash", opacity=0.9 if fits else 0.1)
            draw_cells(p, picture, gravity, at, opacity=0.85 if fits else 0.4)
            grid = picture.grid
            draw_area(p, grid, picture.filled, theme.TEXT if fits else theme.ERROR, at)
            return
        draw_cells(p, picture, gravity, at, linked=linked)
        if waited := self.game.lock_progress:
            draw_cells(p, picture, gravity, at, style="flash", opacity=0.35 * waited)

    def _room_by_its_cells(self) -> Room | None:
        """For the callout. It stays there until a cell comes into it."""
        if not (about := self._announcer.about):
            return None
        board, (last, room) = self.game.board, self._room
        solid = board.solid | self.game.play.board.solid
        if last is not about or (room and board.grid.box(*room) & solid):
            width, height = (ceil(length / self.frame.cell) for length in WORDS)
            self._room = about, room_near(board.grid, solid, about, width, height)
        return self._room[1]

    def _draw_words(self, p: Painter, well: Box) -> None:
        if self.game.countdown and not self.game.end:
            draw_countdown(p, self.game.countdown, well, TICKS_PER_SECOND)
            return
        board = self.game.board
        if room := self._room_by_its_cells():
            box = self.frame.box(*room)
            self._announcer.draw(p, box, box.cy, self.strengths, well.w)
            return
        top = board.grid.top(board.filled)
        above = self.frame.box(0, top, board.grid.width, self.rows - top)
        self._announcer.draw(p, above, well.y + well.h * 0.24, self.strengths)
