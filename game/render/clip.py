"""Part of a recorded game as an animated GIF."""

from collections.abc import Callable, Sequence
from io import BytesIO
from math import ceil
from typing import NamedTuple

from PIL import Image

from game.engine.match import Match
from game.engine.playback import Playback, Recording
from game.engine.rules.level import Level
from game.engine.rules.steps import Clear
from game.engine.timing.events import Event
from game.engine.timing.game import Game
from game.language import altered, joined, tr
from game.render import theme
from game.render.alterations import spoken_of
from game.render.entry_mark import entry_urgency
from game.render.free_room import room_near
from game.render.ghost import ghost_look, ghost_of
from game.render.layers import GameLayers, links_now
from game.render.outlines import area_picture, drawn_as, entry_place, piece_picture, wanted_picture
from game.render.sheet import Sheet
from game.replays.settled_places import settled_place
from game.text import numbers
from game.text.callouts import Announcement

_TICKS_A_FRAME, _FRAME_MS = 3, 50
_LAST_FRAME_MS = 1200
_LARGEST = 440
_MARGIN, _SIDE, _NAME, _WIDEST_SMALL = 16, 104, 32, 200
_WORDS_TICKS, _WORDS_ROOM = 60, (120, 60)


class _Sayings:
    """The last words of one game's reactions, for a moment."""

    def __init__(self, game: Game) -> None:
        self._game, self._words, self._about, self._until = game, "", 0, 0

    def follow(self, events: Sequence[Event]) -> None:
        rules = self._game.play.rules
        for step in (event.reacted for event in events if event.reacted):
            if words := Announcement().after(step, rules).words:
                self._words, self._about = joined(" ", words), spoken_of(step, rules)
                self._until = self._game.ticks + _WORDS_TICKS

    def draw(self, sheet: Sheet, left: int, floor: int, cell: int) -> None:
        """Near the cells that they speak of, or else at the top of the well."""
        game, grid = self._game, self._game.board.grid
        if game.ticks < self._until:
            width, height = (ceil(length / cell) for length in _WORDS_ROOM)
            room = room_near(grid, game.board.solid | game.play.solid, self._about, width, height)
            x, y, width, height = room or (0, grid.height - height, grid.width, height)
            area = left + x * cell, floor - (y + height) * cell, width * cell, height * cell
            sheet.text(self._words, area, 22, theme.WARNING, True, 0.5)


def _draw_stack(
    sheet: Sheet, game: Game, layers: GameLayers, left: int, floor: int, cell: int
) -> None:
    play, board, gravity = game.play, game.board, drawn_as(game.board.grid, game.play.rules)
    grid = board.grid
    sheet.well(left, floor, cell, grid.width, grid.height)
    sheet.hidden_rows(left, floor - grid.height * cell, cell, grid.width, play.rules.hidden_rows)
    wanted = area_picture(grid, wanted_picture(play.level), theme.ACCENT)
    sheet.cells(wanted, "mass", left, floor, cell, style="ghost")
    linked = links_now(game)
    for cells, right, up, style, opacity, own, scale in layers.of(game):
        x, y = left + right * cell, floor - up * cell
        sheet.cells(own or board, gravity, x, y, cell, cells, style, opacity, linked, scale)
    if play.piece:
        sheet.cells(ghost_of(play), ghost_look(gravity), left, floor, cell, style="ghost")
        picture = piece_picture(play.piece, play.state)
        sheet.cells(picture, gravity, left + play.x * cell, floor - play.y * cell, cell)


def _draw_game(
    sheet: Sheet, game: Game, layers: GameLayers, said: _Sayings, left: int, floor: int, cell: int
) -> None:
    play, grid = game.play, game.board.grid
    _draw_stack(sheet, game, layers, left, floor, cell)
    if play.rules.entry_at and (urgency := entry_urgency(play)):
        sheet.entry_mark(left, floor, cell, entry_place(grid, play.rules.entry_at), urgency)
    said.draw(sheet, left, floor, cell)
    if isinstance(game.step, Clear) and game.step.phase > 1:
        area = (left, floor - grid.height * cell * 3 // 4, grid.width * cell, 50)
        sheet.text(f"×{game.step.phase}", area, 36, theme.ACCENT, True, 0.5)
    side = left + grid.width * cell + _MARGIN
    if upcoming := (
        play.hand.spares * bool(play.rules.tray) or play.hand.upcoming(play.rules.previews)
    )[:3]:
        pictures = [piece_picture(piece, 0) for piece in upcoming]
        area = side, _MARGIN, _SIDE - _MARGIN, max(20, min(200, floor - 90))
        sheet.gallery(pictures, area, 16, drawn_as(grid, play.rules))
    sheet.text(
        altered(tr("Score"), str.upper), (side, floor - 46, _SIDE, 20), 13, theme.MUTED, True
    )
    sheet.text(numbers.number(game.score, 6), (side, floor - 28, _SIDE, 30), 20, bold=True)


class _Spot(NamedTuple):
    left: int
    floor: int
    cell: int
    width: int
    """Of its name."""
    is_large: bool


def _spots(match: Match, watched: int) -> dict[int, _Spot]:
    """As in the window: a duel side by side, and otherwise one well large."""
    level, grid = match.level, match.level.board.grid
    rows = grid.height + any(not part.rules.hovers for part in level.parts) * level.shape_extent[1]
    cell = min(_LARGEST // rows, _LARGEST // grid.width, 48)
    across, height = grid.width * cell, max(rows * cell, 120)
    others = [player for player in range(len(match.games)) if player != watched]
    large = [watched, *others] if len(others) == 1 and match.is_battle else [watched]
    step, floor = across + 2 * _MARGIN + _SIDE, _MARGIN + height
    spots = {
        one: _Spot(_MARGIN + n * step, floor, cell, across, True) for n, one in enumerate(large)
    }
    small = [player for player in others if player not in large]
    tiers = 1 + (len(small) > 2)
    tier = (floor + _NAME) // tiers
    cell = max(1, min((tier - _NAME - _MARGIN) // rows, _WIDEST_SMALL // grid.width))
    width, columns = max(grid.width * cell, _SIDE), ceil(len(small) / tiers)
    for n, player in enumerate(small):
        left, foot = step + n % columns * (width + _MARGIN), (n // columns + 1) * tier - _NAME
        spots[player] = _Spot(left, foot, cell, width, False)
    return spots


def _draw_name(sheet: Sheet, match: Match, player: int, name: str, spot: _Spot) -> None:
    """Under its well, after any place."""
    place = settled_place(match, player)
    text, ink = joined("  ", (numbers.rank(place), name)) if place else name, theme.TEXT
    ink = theme.GOLD if place == 1 else theme.MUTED if match.games[player].end else ink
    area = spot.left, spot.floor + theme.SNUG, spot.width, _NAME
    sheet.text(text, area, theme.BODY if spot.is_large else theme.TINY, ink, True)


def clip_gif(
    level: Level,
    recording: Recording,
    start: int,
    end: int,
    progress: Callable[[float], object] = lambda share: None,
    names: Sequence[str] = (),
    watched: int | None = None,
) -> bytes:
    """From tick `start` to tick `end`. The well of `watched`, or else the own one, comes first."""
    playback = Playback(level, recording)
    frames: list[Image.Image] = []
    playback.seek(start)
    match = playback.match
    spots = _spots(match, recording.own if watched is None else watched)
    width = max(one.left + one.width + _SIDE * one.is_large for one in spots.values()) + _MARGIN
    height = max(one.floor for one in spots.values()) + (_NAME if any(names) else _MARGIN)
    layers = [GameLayers() for _ in match.games]
    sayings = [_Sayings(game) for game in match.games]
    for tick in (*range(start, end, _TICKS_A_FRAME), end):
        while playback.tick < tick and not playback.finished:
            for own, said, events in zip(layers, sayings, playback.step(), strict=True):
                own.follow(events)
                said.follow(events)
        sheet = Sheet(width, height)
        for player, spot in spots.items():
            game = match.games[player]
            if spot.is_large:
                _draw_game(sheet, game, layers[player], sayings[player], *spot[:3])
            else:
                _draw_stack(sheet, game, layers[player], *spot[:3])
            if any(names):
                _draw_name(sheet, match, player, names[player], spot)
        frames.append(sheet.image.quantize(128, Image.Quantize.FASTOCTREE))
        progress((tick - start) / max(1, end - start))
    file, durations = BytesIO(), [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
