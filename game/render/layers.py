"""A moment of a chain as layers of cells, for the window and for clips alike."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.board.board import Board
from game.engine.rules.steps import Clear, Fall, Interlude, Reacted, Step
from game.engine.timing import ticks
from game.engine.timing.events import Event
from game.engine.timing.game import Game
from game.render.alterations import Alterations, Shift, alterations_of, gathered, waves_of
from game.render.outlines import matchable

_FADING_TICKS = 40
_WAVE_DELAY, _LAST_WAVE = 0.16, 0.5
"""Shares of a clear: between two waves of a blast, and before the last."""
_HURRIED = 2
"""Ticks. A pass as short as this is shown by its result, since it could only flicker."""


class Layer(NamedTuple):
    cells: int
    right: float = 0
    up: float = 0
    style: str = "solid"
    opacity: float = 1
    board: Board | None = None
    """Whose cells they are, if not those of the step's board."""
    scale: float = 1
    """Of each cell, about its middle."""


Animation = Callable[[float, float], list[Layer]]
"""From the share of a step that has passed, and the strength of flashes."""


def _clearing(cells: int, progress: float, flashes: float) -> list[Layer]:
    """What takes the place of the cells or, at first, lies over them."""
    fading = Layer(cells, opacity=(1 - progress) * (1 - flashes))
    if not flashes:
        return [fading]
    glow = min(0.5 + progress * 2, (1 - progress) * 1.6, 1)
    flash = Layer(cells, style="flash", opacity=glow * flashes)
    return [flash] if flashes == 1 or progress < 0.35 else [fading, flash]


def _clear_animation(waves: list[int], merges: list[Shift]) -> Animation:
    merging = sum(move.cells for move in merges)
    waves = [cells & ~merging for cells in waves]
    delay = min(_WAVE_DELAY, _LAST_WAVE / max(1, len(waves) - 1))
    length = 1 - delay * (len(waves) - 1)

    def layers(progress: float, flashes: float) -> list[Layer]:
        standing, over = ~merging, list[Layer]()
        gone = min(1, 2 * progress) ** 2
        sliding = [Layer(cells, x * gone, y * gone) for cells, x, y in merges if gone < 1]
        for number, cells in enumerate(waves):
            if (own := (progress - number * delay) / length) < 0:
                break
            if own >= 0.35 or not flashes:
                standing &= ~cells
            over += _clearing(cells, own, flashes) if own < 1 else ()
        return [*sliding, Layer(standing), *over]

    return layers


def _pass_animation(step: Reacted, what: Alterations) -> Animation:
    # Each part is a board by itself, so that no outline is left open towards another.
    still = step.after.without(what.made | what.arrived)
    made, old = step.after.without(~what.made), step.board.without(~step.altered)

    def layers(progress: float, flashes: float) -> list[Layer]:
        eased, swell = progress * progress * (3 - 2 * progress), 4 * progress * (1 - progress)
        found = [
            Layer(-1, board=still),
            Layer(what.changed, opacity=1 - eased, board=old),
            Layer(what.removed, opacity=1 - eased**2, board=old, scale=1 - 0.8 * eased),
            *(Layer(cells, x * eased, y * eased, board=old) for cells, x, y in what.moves),
            *(
                Layer(cells, x * eased, y * eased, opacity=1 - eased**3, board=old)
                for cells, x, y in what.merges
            ),
            Layer(what.made, board=made, scale=1 - 0.85 * (1 - progress) ** 2),
        ]
        if glow := 0.7 * swell * flashes:
            found.append(Layer(what.changed, style="flash", opacity=glow, board=still))
        return [layer for layer in found if layer.cells]

    return layers


def animation_of(step: Step, cause: Reacted | None = None) -> Animation:
    """`cause` is the last pass before the step, which tells where a blast began."""
    if isinstance(step, Clear):
        return _clear_animation(waves_of(step, cause), gathered(step, cause))
    if isinstance(step, Reacted) and step.altered:
        return _pass_animation(step, alterations_of(step))
    if isinstance(step, Fall):
        return lambda progress, flashes: _fall_layers(step, progress)
    return lambda progress, flashes: [Layer(-1)]


def _fall_layers(step: Fall, progress: float) -> list[Layer]:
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


class GameLayers:
    """Follows one game, to work each step out once."""

    def __init__(self) -> None:
        self._cause: Reacted | None = None
        self._last: tuple[Step, Animation] | None = None

    def follow(self, events: Sequence[Event]) -> None:
        self._cause = next((one.reacted for one in reversed(events) if one.reacted), self._cause)

    def of(self, game: Game, flashes: float = 1) -> list[Layer]:
        """Of its board at this moment."""
        if not (step := game.step):
            return _faded(game, [Layer(-1)])
        if game.step_length <= _HURRIED and game.play.rules.reactions:
            if isinstance(step, Reacted):
                return _faded(game, [Layer(-1, board=step.after)])
            flashes = 0
        if not self._last or self._last[0] is not step:
            self._last = step, animation_of(step, self._cause)
        return _faded(game, self._last[1](game.step_progress, flashes))


def _faded(game: Game, layers: list[Layer]) -> list[Layer]:
    """The end of a game or a stage shows what had faded."""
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
