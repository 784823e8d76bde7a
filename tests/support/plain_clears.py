"""The clear rules cell by cell, as the file format states them. It shares no code with the engine.

Cells are (column, row). Each function gives the list of clears, each a set of cells.
"""

_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1))


def _touching(cells):
    return {(x + dx, y + dy) for x, y in cells for dx, dy in _AROUND}


def full_rows(cells, width):
    rows = ({(x, y) for x in range(width)} for y in {y for _, y in cells})
    return [row for row in rows if row <= cells]


def full_columns(cells, width, height):
    columns = ({(x, y) for y in range(height)} for x in range(width))
    return [column for column in columns if column <= cells]


def groups(cells, match):
    """Of cells that all have one colour, as for `runs`."""
    found, rest = [], set(cells)
    while rest:
        group = {rest.pop()}
        while more := _touching(group) & rest:
            group, rest = group | more, rest - more
        found += [group] * (len(group) >= match)
    return found


def runs(cells, match, diagonals):
    found = []
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))[: 4 if diagonals else 2]:
        for x, y in (cell for cell in cells if (cell[0] - dx, cell[1] - dy) not in cells):
            run = set()
            while (x, y) in cells:
                run.add((x, y))
                x, y = x + dx, y + dy
            found += [run] * (len(run) >= match)
    return found


def with_touching(cells, inert):
    return cells | _touching(cells) & inert
