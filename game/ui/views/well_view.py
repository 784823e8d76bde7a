"""One player's well in motion."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from game.engine.chain import Clear, Interlude
from game.engine.events import Event, Happened
from game.engine.game import Game
from game.engine.lock import Lock
from game.engine.stages import StagedPlay
from game.engine.timing import TICKS_PER_SECOND
from game.physics.collapse import Collapse
from game.physics.debris import SHARD_SIZE, Debris
from game.render import theme, words
from game.render.layers import game_layers
from game.render.outlines import piece_picture, wanted_picture
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import CENTRE, Painter
from game.ui.views.cells import (
    Frame,
    draw_area,
    draw_cells,
    draw_hidden_rows,
    draw_layers,
    draw_turned,
    draw_well,
)

_GLOW_TICKS = 9
_BANNER_TICKS = 75
_FULL = ("no-room", "above-well", "buried")


class _Banner(NamedTuple):
    headline: str
    detail: str
    size: int
    shown_at: int
    feats: str = ""
    color: str = theme.ACCENT


def draw_countdown(p: Painter, ticks: int, box: Box) -> None:
    count = str(ceil(ticks / (TICKS_PER_SECOND / 2)))
    p.text(count, box.centred(200, 120), theme.ACCENT, theme.HUGE, CENTRE, True)


class WellView:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._debris: Debris | None = None
        self._collapse: Collapse | None = None
        play = game.play
        largest, tallest = play.whole.shape_extent
        hovers = all(part.rules.hovers for part in play.whole.parts)
        self._headroom = 0 if hovers else max(tallest, (largest + 1) // 2)
        self.rows = float(play.board.grid.height + self._headroom)
        """How many rows are in view. It grows to keep everything above the well visible."""
        self.frame = Frame(0, 0, 1)
        self._age = 0
        self._locked = (0, -_GLOW_TICKS)
        self._banner = _Banner("", "", theme.BANNER, -_BANNER_TICKS)
        self._hold_refused_at = -_BANNER_TICKS
        self.tray: list[Box] = []
        """Where its slots were last drawn."""

    def tick(self, events: Iterable[Event], calm: bool = True) -> None:
        """Unless `calm`, clears burst and a lost stack collapses."""
        game = self.game
        self._age += 1
        if not calm and not self._debris:
            self._debris = Debris(game.board.grid)
        for event in events:
            if event.lock and not event.clear:
                self._locked = (0 if game.step else event.lock.cells), self._age
                if event.lock.is_spin and not event.lock.chain.clears and self._names_feats:
                    self._banner = _Banner("Spin", "", theme.FIGURE, self._age)
            elif event.lock and event.clear:
                self._announce(event.lock, event.clear)
                if self._debris and not calm:
                    self._debris.burst(event.clear.board, event.clear.cells)
            elif event.what is Happened.END and not calm and game.end and game.end.reason in _FULL:
                self._collapse = Collapse(game.board, game.play.rules.gravity)
            elif event.what is Happened.HOLD_REFUSED:
                self._hold_refused_at = self._age
            elif event.what is Happened.LEVEL_UP:
                self._banner = _Banner(f"Level {game.speed_level}", "", theme.BANNER, self._age)
            elif event.what in (Happened.STAGE_OVER, Happened.STAGE_BEGUN):
                self._announce_stage()
        self.rows = max(self._rows_needed(), self.rows - 0.03)
        if self._debris:
            self._debris.tick(game.board)
        if self._collapse:
            self._collapse.tick()

    @property
    def is_collapsing(self) -> bool:
        return self._collapse is not None

    @property
    def hold_refusal(self) -> float:
        """From 1 as a hold is refused for lack of room, down to 0."""
        return max(0.0, 1 - (self._age - self._hold_refused_at) / _BANNER_TICKS)

    @property
    def box(self) -> Box:
        """Of the well alone."""
        grid = self.game.board.grid
        return self.frame.box(0, 0, grid.width, grid.height)

    def _announce(self, lock: Lock, clear: Clear) -> None:
        what = words.counted(clear.clears, words.clear_noun(self.game.play.level))
        points = words.number(lock.points[clear.phase - 1], 7)
        size = theme.GIANT if clear.phase > 1 else theme.FIGURE
        feats = words.feats(lock) if self._names_feats else ""
        self._banner = _Banner(f"×{clear.phase}", f"{what}  +{points}", size, self._age, feats)

    @property
    def _names_feats(self) -> bool:
        """Spins and combos are called out only where they count for something."""
        level = self.game.play.level
        tables = level.rules.score_table, level.rules.attack_table
        return bool(level.aim.reads & {"spins", "combo"}) or any(
            t and (t.spins or t.combo) for t in tables
        )

    def _announce_stage(self) -> None:
        play, step = self.game.play, self.game.step
        assert isinstance(play, StagedPlay)
        if isinstance(step, Interlude) and play.outcome:
            why = (
                "That did not meet the goal."
                if play.outcome.reason == "pieces"
                else words.ending(play.outcome)[1]
            )
            headline, why = ("Done!", "") if step.won else ("Again", why)
            color = theme.ACCENT if step.won else theme.WARNING
            self._banner = _Banner(headline, why, theme.BANNER, self._age, color=color)
        elif not play.misses:
            self._banner = _Banner(words.stage_title(play), play.stage.name, theme.TITLE, self._age)
        self._locked = 0, self._age

    def _rows_needed(self) -> int:
        play, board = self.game.play, self.game.board
        rows = max(board.grid.height + self._headroom, board.grid.top(board.filled))
        if play.piece:
            rows = max(rows, play.y + play.piece.form.poses[play.state].height)
        return rows

    def fit(self, p: Painter, box: Box) -> Box:
        """Place the well in `box`. Gives the part that it takes, headroom included."""
        width = self.game.board.grid.width
        self.rows = max(self.rows, self._rows_needed())
        self.frame = Frame.fitting(p, box.inset(theme.WALL), width, self.rows)
        return self.frame.box(0, 0, width, self.rows)

    def draw(self, p: Painter) -> None:
        game, frame = self.game, self.frame
        board, gravity = game.board, game.play.rules.gravity
        grid = board.grid
        crowded = not game.play.hovers and grid.top(board.filled) > grid.height * 0.8
        draw_well(p, frame, grid.width, grid.height, theme.ERROR if crowded else theme.LINE)
        draw_hidden_rows(p, frame, grid, game.play.rules.hidden_rows)
        draw_area(p, grid, wanted_picture(game.play.level), theme.ACCENT, frame)
        if collapse := self._collapse:
            draw_cells(p, collapse.board, gravity, frame, collapse.still | board.walls)
            for body, stance in collapse.bodies():
                draw_turned(p, collapse.board, gravity, frame, stance, body)
        else:
            draw_layers(p, board, game_layers(game, not p.calm), gravity, frame)
            cells, when = self._locked
            if cells and not (p.calm or game.step) and self._age - when < _GLOW_TICKS:
                glow = 0.5 * (1 - (self._age - when) / _GLOW_TICKS)
                draw_cells(p, board, gravity, frame, cells, "flash", glow)
        draw_area(p, grid, game.play.outline, theme.TEXT, frame)
        self._draw_debris(p)
        self._draw_words(p, self.box)
        self._draw_piece(p)  # Last, so that nothing hides it.

    def _draw_debris(self, p: Painter) -> None:
        left, floor, cell = self.frame
        for (x, y, angle), color, life in self._debris.shards() if self._debris else ():
            size = cell * SHARD_SIZE * min(1, 4 * life)
            p.chip(left + x * cell, floor - y * cell, size, -angle, color)

    def _draw_piece(self, p: Painter) -> None:
        play = self.game.play
        if not play.piece:
            return
        picture, gravity = piece_picture(play.piece, play.state), play.rules.gravity
        at = self.frame.moved(play.x, play.y)
        if play.hovers:
            fits = play.can_lock()
            draw_cells(p, picture, gravity, at, style="flash", opacity=0.9 if fits else 0.2)
            draw_cells(p, picture, gravity, at, style="solid" if fits else "ghost", opacity=0.85)
            grid = picture.grid
            draw_area(p, grid, picture.filled, theme.TEXT if fits else theme.ERROR, at)
            return
        landing = play.landing_row()
        if landing < play.y:
            draw_cells(p, picture, gravity, self.frame.moved(play.x, landing), style="ghost")
        draw_cells(p, picture, gravity, at)
        if waited := self.game.lock_progress:
            draw_cells(p, picture, gravity, at, style="flash", opacity=0.35 * waited)

    def _draw_words(self, p: Painter, well: Box) -> None:
        if self.game.countdown:
            draw_countdown(p, self.game.countdown, well)
            return
        headline, detail, size, when, feats, main = self._banner
        age = (self._age - when) / _BANNER_TICKS
        if age < 1:
            opacity = min(1, 4 * (1 - age))
            box = Box(well.cx - 200, well.y + well.h * 0.22 - 24, 400, 56)
            for dx, color in ((2, theme.WELL), (0, main)):
                at = Box(box.x + dx, box.y + dx, box.w, box.h)
                p.text(headline, at, theme.faded(color, opacity), size, CENTRE, True)
                ink = theme.faded(color if dx else theme.TEXT, opacity)
                p.text(detail, at._replace(y=at.y + 18 + size / 2), ink, theme.BODY, CENTRE, True)
                ink = theme.faded(color if dx else theme.WARNING, opacity)
                p.text(feats, at._replace(y=at.y - 14 - size / 2), ink, theme.BODY, CENTRE, True)
