"""Part of a recorded game as an animated GIF."""

from collections.abc import Callable, Sequence
from io import BytesIO
from math import ceil

from PIL import Image

from game.engine.playback import Playback, Recording
from game.engine.rules.level import Level
from game.engine.rules.steps import Clear
from game.engine.timing.events import Event
from game.engine.timing.game import Game
from game.render import theme
from game.render.alterations import spoken_of
from game.render.entry_mark import entry_urgency
from game.render.free_room import room_near
from game.render.ghost import ghost_look, ghost_of
from game.render.layers import GameLayers, links_now
from game.render.outlines import area_picture, drawn_as, entry_place, piece_picture, wanted_picture
from game.render.sheet import Sheet
from game.text import numbers
from game.text.callouts import Announcement

_TICKS_A_FRAME, _FRAME_MS = 3, 50
_LAST_FRAME_MS = 1200
_LARGEST = 440
_MARGIN, _SIDE = 16, 104
_WORDS_TICKS, _WORDS_ROOM = 60, (120, 60)


class _Sayings:
    """The last words of one game's reactions, for a moment."""

    def __init__(self, game: Game) -> None:
        self._game, self._words, self._about, self._until = game, "", 0, 0

    def follow(self, events: Sequence[Event]) -> None:
        rules = self._game.play.rules
        for step in (event.reacted for event in events if event.reacted):
            if words := Announcement().after(step, rules).words:
                self._words, self._about = " ".join(words), spoken_of(step, rules)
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


def _draw_game(
    sheet: Sheet, game: Game, layers: GameLayers, said: _Sayings, left: int, floor: int, cell: int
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
        sheet.gallery(
            pictures, (side, _MARGIN, _SIDE - _MARGIN, max(20, min(200, floor - 90))), 16, gravity
        )
    sheet.text("SCORE", (side, floor - 46, _SIDE, 20), 13, theme.MUTED, True)
    sheet.text(numbers.number(game.score, 6), (side, floor - 28, _SIDE, 30), 20, bold=True)


def clip_gif(
    level: Level,
    recording: Recording,
    start: int,
    end: int,
    progress: Callable[[float], object] = lambda share: None,
) -> bytes:
    """From tick `start` to tick `end`."""
    grid = level.board.grid
    rows = grid.height + any(not part.rules.hovers for part in level.parts) * level.shape_extent[1]
    cell = min(_LARGEST // rows, _LARGEST // grid.width, 48)
    width, floor = grid.width * cell + 2 * _MARGIN + _SIDE, _MARGIN + max(rows * cell, 120)
    playback = Playback(level, recording)
    frames: list[Image.Image] = []
    playback.seek(start)
    layers = [GameLayers() for _ in playback.match.games]
    sayings = [_Sayings(game) for game in playback.match.games]
    for tick in (*range(start, end, _TICKS_A_FRAME), end):
        while playback.tick < tick and not playback.finished:
            for own, said, events in zip(layers, sayings, playback.step(), strict=True):
                own.follow(events)
                said.follow(events)
        sheet = Sheet(width * len(playback.match.games), floor + _MARGIN)
        for index, game in enumerate(playback.match.games):
            _draw_game(
                sheet,
                game,
                layers[index],
                sayings[index],
                _MARGIN + index * width,
                floor,
                cell,
            )
        frames.append(sheet.image.quantize(128, Image.Quantize.FASTOCTREE))
        progress((tick - start) / max(1, end - start))
    file, durations = BytesIO(), [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
