"""A chain shown outside a game, at any moment of it."""

from game.engine.rules.steps import Chain, Step
from game.engine.timing.ticks import TICKS_PER_SECOND, step_ticks
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.painter import Painter
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import Frame, draw_cells, draw_step, draw_well

_LEISURELY = 330
"""A clear delay, in milliseconds."""
_SLOWED = 0.5
_PAUSES = (0.9, 1.5)
_STILL_THERE = 1.0
"""Seconds since the last input."""


def step_seconds(step: Step) -> float:
    return step_ticks(step, _LEISURELY) / TICKS_PER_SECOND / _SLOWED


def draw_moment(
    p: Painter, chain: Chain, gravity: str, frame: Frame, moment: float, linked: int = 0
) -> None:
    """`moment` counts steps: 1.5 is half way through the second."""
    index, progress = divmod(max(0, moment), 1)
    if index >= len(chain.steps):
        draw_cells(p, chain.board, gravity, frame, linked=linked)
    elif progress:
        before = chain.steps[int(index) - 1] if index else None
        draw_step(p, chain.steps[int(index)], progress, gravity, frame, linked, before)
    else:
        draw_cells(p, chain.steps[int(index)].board, gravity, frame, linked=linked)


def _time_in_round(ui: Ui, name: str, length: float) -> float:
    """Another round begins only while the user is doing something, so an idle screen rests."""
    began: float = ui.screen.memory.setdefault(name, ui.time)
    if ui.time - began >= length and ui.time - ui.last_input < _STILL_THERE:
        began = ui.screen.memory[name] = ui.time
    if ui.time - began < length:
        ui.animate()
    return ui.time - began


def draw_loop(ui: Ui, chain: Chain, gravity: str, box: Box) -> None:
    p, lengths = ui.p, [step_seconds(step) for step in chain.steps]
    whole = max(4.2, sum(lengths) + sum(_PAUSES))
    time = _time_in_round(ui, f"Loop of {gravity}", whole) - _PAUSES[0]  # not shown
    moment = 0.0
    for length in lengths:
        moment += max(0, min(1, time / length))
        time -= length
    grid = chain.board.grid
    frame = Frame.fitting(p, box.inset(theme.WALL), grid.width, grid.height, theme.CELL_L)
    draw_well(p, frame, grid.width, grid.height)
    draw_moment(p, chain, gravity, frame, moment)
