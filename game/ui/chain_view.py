"""A chain shown outside a game, at any moment of it."""

from game.engine.chain import Chain, Step
from game.engine.level import Rules
from game.engine.timing import TICKS_PER_SECOND, step_ticks
from game.ui.box import Box
from game.ui.cells import Frame, draw_cells, draw_step, draw_well
from game.ui.painter import Painter

_LEISURELY = Rules(clear_delay=330)
_SLOWED = 0.5
_PAUSES = (0.9, 1.5)


def step_seconds(step: Step) -> float:
    return step_ticks(step, _LEISURELY) / TICKS_PER_SECOND / _SLOWED


def draw_moment(p: Painter, chain: Chain, gravity: str, frame: Frame, moment: float) -> None:
    """`moment` counts steps: 1.5 is half way through the second."""
    index, progress = divmod(max(0, moment), 1)
    if index >= len(chain.steps):
        draw_cells(p, chain.board, gravity, frame)
    elif progress:
        draw_step(p, chain.steps[int(index)], progress, gravity, frame)
    else:
        draw_cells(p, chain.steps[int(index)].board, gravity, frame)


def draw_loop(p: Painter, chain: Chain, gravity: str, box: Box, time: float) -> None:
    lengths = [step_seconds(step) for step in chain.steps]
    time = time % max(4.2, sum(lengths) + sum(_PAUSES)) - _PAUSES[0]
    moment = 0.0
    for length in lengths:
        moment += max(0, min(1, time / length))
        time -= length
    grid = chain.board.grid
    frame = Frame.fitting(p, box.inset(3), grid.width, grid.height, 30)
    draw_well(p, frame, grid.width, grid.height)
    draw_moment(p, chain, gravity, frame, moment)
