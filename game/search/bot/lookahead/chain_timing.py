"""When a colour chain is worth firing."""

from game.engine.rules.level import Level
from game.search.bot.lookahead.beam import Fork
from game.search.bot.lookahead.weights import ChainWeights


class ChainTiming:
    def __init__(self, level: Level, likes: ChainWeights, goal: int) -> None:
        """It waits for a chain of `goal` phases while it has room and no garbage is coming."""
        grid, rules = level.board.grid, level.rules
        places = (grid.below(grid.height - rules.hidden_rows) & ~level.board.walls).bit_count()
        self._likes, self._width = likes, grid.width
        # About half of the cells that are dealt can be made part of one chain.
        self._goal = min(goal, max(2, places // (2 * rules.match)))
        self.room = places * likes.percent_of_well // 100
        """Cells that it can stack in comfort."""

    def worth(self, fork: Fork, clears: int, phases: int) -> float:
        likes, scene, width = self._likes, fork.scene, self._width
        is_crowded = scene.board.filled.bit_count() > self.room
        if phases >= self._goal:
            worth = likes.awaited_chain + likes.fired_sooner * fork.to_go
        elif is_crowded or scene.waiting + scene.landed >= width:
            worth = 0
        else:
            return likes.early_match * clears
        return (worth + likes.fired_phase * phases) * width / (width + scene.landed)
