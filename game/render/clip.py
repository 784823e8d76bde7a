"""Part of a recorded game as an animated GIF."""

from collections.abc import Callable
from io import BytesIO

from PIL import Image

from game.engine.playback import Playback, Recording
from game.engine.rules.level import Level
from game.engine.rules.steps import Clear
from game.engine.timing.game import Game
from game.render import theme
from game.render.ghost import ghost_of
from game.render.layers import GameLayers, links_now
from game.render.outlines import area_picture, entry_place, piece_picture, wanted_picture
from game.render.sheet import Sheet
from game.text import numbers

_TICKS_A_FRAME, _FRAME_MS = 3, 50
_LAST_FRAME_MS = 1200
_LARGEST = 440
_MARGIN, _SIDE = 16, 104


def _draw_game(
    sheet: Sheet, game: Game, layers: GameLayers, left: int, floor: int, cell: int
) -> None:
    play, board, gravity = game.play, game.board, game.play.rules.gravity
    grid = board.grid
    sheet.well(left, floor, cell, grid.width, grid.height)
    sheet.hidden_rows(left, floor - grid.height * cell, cell, grid.width, play.rules.hidden_rows)
    wanted = area_picture(grid, wanted_picture(play.level), theme.ACCENT)
    sheet.cells(wanted, "mass", left, floor, cell, style="ghost")
    linked = links_now(game)
    if play.rules.entry_at:
        sheet.entry_mark(left, floor, cell, entry_place(grid, play.rules.entry_at))
    for cells, right, up, style, opacity, own, scale in layers.of(game):
        x, y = left + right * cell, floor - up * cell
        sheet.cells(own or board, gravity, x, y, cell, cells, style, opacity, linked, scale)
    if play.piece:
        sheet.cells(ghost_of(play), gravity, left, floor, cell, style="ghost")
        picture = piece_picture(play.piece, play.state)
        sheet.cells(picture, gravity, left + play.x * cell, floor - play.y * cell, cell)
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
    for tick in (*range(start, end, _TICKS_A_FRAME), end):
        while playback.tick < tick and not playback.finished:
            for own, events in zip(layers, playback.step(), strict=True):
                own.follow(events)
        sheet = Sheet(width * len(playback.match.games), floor + _MARGIN)
        for index, game in enumerate(playback.match.games):
            _draw_game(sheet, game, layers[index], _MARGIN + index * width, floor, cell)
        frames.append(sheet.image.quantize(128, Image.Quantize.FASTOCTREE))
        progress((tick - start) / max(1, end - start))
    file, durations = BytesIO(), [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
