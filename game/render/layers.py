"""A moment of a chain as layers of cells, for the window and for clips alike."""

from typing import NamedTuple

from game.engine.rules.steps import Clear, Fall, Interlude, Reacted, Step, Wait
from game.engine.timing import ticks
from game.engine.timing.game import Game
from game.render.outlines import matchable

_FADING_TICKS = 40


class Layer(NamedTuple):
    cells: int
    right: float = 0
    up: float = 0
    style: str = "solid"
    opacity: float = 1


def step_layers(step: Step, progress: float, flashes: float = 1) -> list[Layer]:
    """Of `step.board`, `progress` of the way through the step. `flashes` is their strength."""
    if isinstance(step, Interlude | Reacted | Wait):
        return [Layer(-1)]
    if isinstance(step, Clear):
        rest = Layer(~step.cells)
        fading = Layer(step.cells, opacity=(1 - progress) * (1 - flashes))
        if not flashes:
            return [rest, fading]
        glow = min(0.5 + progress * 2, (1 - progress) * 1.6, 1)
        flash = Layer(step.cells, style="flash", opacity=glow * flashes)
        if progress < 0.35:
            return [Layer(-1), flash]
        return [rest, flash] if flashes == 1 else [rest, fading, flash]
    travelled = step.distance * progress * progress
    still, falling, sliding = step.board.solid, 0, 0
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


def _opacities(game: Game) -> dict[float, int]:
    """Of the locked cells that have begun to fade. Each is marked with the time of its lock."""
    shown_for = ticks.ticks_from_ms(game.play.rules.fade)
    found: dict[float, int] = {}
    for locked_at, cells in game.board.marks.items():
        if (faded := (game.clock - int(locked_at) - shown_for) / _FADING_TICKS) > 0:
            opacity = round(max(0, 1 - faded), 1)
            found[opacity] = found.get(opacity, 0) | cells
    return found


def links_in(step: Step | None, linked: int) -> int:
    """The `linked` places for `outlines`. There are none during a fall, which would tear links."""
    return 0 if isinstance(step, Fall) else linked


def links_now(game: Game) -> int:
    return links_in(game.step, matchable(game.board.grid, game.play.rules))


def game_layers(game: Game, flashes: float = 1) -> list[Layer]:
    """Of its board at this moment. The end of a game or a stage shows what had faded."""
    layers = step_layers(game.step, game.step_progress, flashes) if game.step else [Layer(-1)]
    if not game.play.rules.fade or game.end or isinstance(game.step, Interlude):
        return layers
    opacities = _opacities(game)
    opacities[1] = opacities.get(1, 0) | ~sum(opacities.values())
    plain = [layer for layer in layers if layer.style == "solid"]
    return [
        *(
            layer._replace(cells=layer.cells & cells, opacity=layer.opacity * opacity)
            for layer in plain
            for opacity, cells in opacities.items()
            if opacity
        ),
        *(layer for layer in layers if layer not in plain),
    ]
