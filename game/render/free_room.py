"""Empty places in a well, in which words hide nothing."""

from typing import NamedTuple

from game.engine.board.grid import Grid


class Room(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def room_near(grid: Grid, solid: int, cells: int, width: int, height: int) -> Room | None:
    """The one that is nearest to the middle of `cells`: so high, and at least so wide."""
    columns = grid.columns_used(cells)
    lowest = ((cells & -cells).bit_length() - 1) // grid.stride
    to_x = (columns.bit_length() + (columns & -columns).bit_length() - 1) / 2
    to_y = (grid.top(cells) + lowest) / 2
    rooms = []
    for y in range(grid.height - height + 1):
        taken, x = grid.columns_used(solid & grid.box(0, y, grid.width, height)), 0
        for gap in f"{taken:0{grid.width}b}"[::-1].split("1"):
            if len(gap) >= min(width, grid.width):
                rooms.append(Room(x, y, len(gap), height))
            x += len(gap) + 1

    def distance(room: Room) -> float:
        return abs(room.x + room.width / 2 - to_x) + abs(room.y + height / 2 - to_y)

    return min(rooms, key=distance, default=None)
