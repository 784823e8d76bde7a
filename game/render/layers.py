"""A moment of a chain as layers of cells, for the window and for clips alike."""

from typing import NamedTuple

from game.engine.chain import Clear, Step


class Layer(NamedTuple):
    cells: int
    right: float = 0
    up: float = 0
    style: str = "solid"
    opacity: float = 1


def step_layers(step: Step, progress: float, flashing: bool = True) -> list[Layer]:
    """Of `step.board`, `progress` of the way through the step."""
    if isinstance(step, Clear):
        rest = Layer(~step.cells)
        if not flashing:
            return [rest, Layer(step.cells, opacity=1 - progress)]
        glow = min(0.5 + progress * 2, (1 - progress) * 1.6, 1)
        flash = Layer(step.cells, style="flash", opacity=glow)
        return [rest, Layer(step.cells), flash] if progress < 0.35 else [rest, flash]
    travelled = step.distance * progress * progress
    still, falling, sliding = step.board.filled, 0, 0
    layers = []
    for cells, down, left in step.slides:
        still ^= cells
        if down + left <= travelled:
            layers.append(Layer(cells, -left, -down))
        elif down:
            falling |= cells
        else:
            sliding |= cells
    return [*layers, Layer(still), Layer(falling, 0, -travelled), Layer(sliding, -travelled)]
