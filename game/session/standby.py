"""The players' inputs while a game stands still, about to go on."""

from collections.abc import Sequence

from game.engine.inputs import DIRECTIONS, Action, Handling

PlayerInput = tuple[int, Action, bool]


class Standby:
    def __init__(self) -> None:
        self.ticks = 0
        """Until the game goes on."""
        self.waits_for_a_key = False
        self.inputs: list[PlayerInput] = []

    def take(self, handlings: Sequence[Handling]) -> list[PlayerInput]:
        """What still counts, as for a piece that appears: never a hard drop, and without
        buffering only the directions that are still held."""
        inputs, self.inputs = self.inputs, []
        last = {(player, action): index for index, (player, action, _) in enumerate(inputs)}

        def counts(index: int, player: int, action: Action, pressed: bool) -> bool:
            if pressed and not handlings[player].buffer:
                return action in DIRECTIONS and last[player, action] == index
            return not (pressed and action is Action.DROP)

        return [one for index, one in enumerate(inputs) if counts(index, *one)]
