"""An example that plays over and over."""

from editor.model.specials.examples import Example
from game.render import theme
from game.ui.toolkit.box import Box
from game.ui.toolkit.ui import Ui
from game.ui.views.cells import Frame, draw_area, draw_well
from game.ui.views.chain_view import draw_moment, step_seconds

_BEFORE, _AFTER = 0.9, 1.2
"""Seconds for which the first and the last board are shown."""
_LEAST_STEP = 0.3
_ATTENTION = 12.0
"""Seconds without an input after which no new round begins, so that an idle screen rests."""


def _moment(ui: Ui, example: Example) -> float:
    lengths = [max(_LEAST_STEP, step_seconds(step)) for step in example.chain.steps]
    whole, memory = _BEFORE + sum(lengths) + _AFTER, ui.screen.memory
    shown, began = memory.get("example", (None, 0.0))
    is_watched = ui.time - ui.last_input < _ATTENTION
    if shown is not example or (ui.time - began >= whole and is_watched):
        memory["example"] = example, (began := ui.time)
    time, moment = ui.time - began - _BEFORE, 0.0
    if ui.time - began >= whole or not lengths:
        return 0
    ui.animate(-time if time < 0 else whole - _BEFORE - time if time > sum(lengths) else 0)
    for length in lengths:
        moment += max(0, min(1, time / length))
        time -= length
    return moment


def draw_example(ui: Ui, example: Example, box: Box, plays: bool = True) -> None:
    """One example plays at a time."""
    p, grid = ui.p, example.chain.board.grid
    frame = Frame.fitting(p, box.inset(theme.WALL), grid.width, grid.height, theme.CELL_XL)
    moment = _moment(ui, example) if plays else 0
    draw_well(p, frame, grid.width, grid.height)
    with p.clipped(frame.box(0, 0, grid.width, grid.height)):
        draw_moment(p, example.chain, example.gravity, frame, moment)
    if not moment:
        draw_area(p, grid, example.clearing, theme.GOLD, frame)
