"""What every way of making or changing a draft works with."""

from game.puzzles.briefs import Brief
from game.puzzles.drafting.draft import Effort
from game.puzzles.seeded_random import SeededRandom
from game.puzzles.setting import PuzzleSetting


class DraftingTool:
    """For one draft. `palette` has the colours that it may use."""

    def __init__(
        self,
        setting: PuzzleSetting,
        brief: Brief,
        palette: list[str],
        rng: SeededRandom,
        effort: Effort,
    ) -> None:
        self._setting, self._brief, self._palette = setting, brief, palette
        self._rules, self._grid, self._rng, self._effort = setting.rules, setting.grid, rng, effort
        self._cells = [cell for cell in setting.cells if cell.color in palette] or setting.cells
        self._prepare(setting, brief, rng)

    def _prepare(self, setting: PuzzleSetting, brief: Brief, rng: SeededRandom) -> None:
        raise NotImplementedError
