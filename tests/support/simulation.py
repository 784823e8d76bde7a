"""Piece gravity the plain way, one row at a time. It shares no code with the engine."""


def bodies_of(rows, whole=""):
    """Touching cells of one character, as sets of (column, row) from the top left."""
    cells = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
    bodies = []
    while cells:
        start, char = cells.popitem()
        body, front = {start}, [start]
        while front:
            x, y = front.pop()
            near = (
                list(cells) if char in whole else [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            )
            for cell in near:
                if cells.get(cell) == char:
                    del cells[cell]
                    body.add(cell)
                    front.append(cell)
        bodies.append((char, body))
    return bodies


def fall_row_by_row(bodies, height, anchored=""):
    bodies = list(bodies)
    while True:
        owner = {cell: n for n, (_, cells) in enumerate(bodies) for cell in cells}
        resting = {n for n, (char, _) in enumerate(bodies) if char in anchored}
        resting |= {n for (_, y), n in owner.items() if y == height - 1}
        front = list(resting)
        while front:
            for x, y in bodies[front.pop()][1]:
                above = owner.get((x, y - 1))
                if above is not None and above not in resting:
                    resting.add(above)
                    front.append(above)
        if len(resting) == len(bodies):
            return bodies
        for n, (char, cells) in enumerate(bodies):
            if n not in resting:
                bodies[n] = char, {(x, y + 1) for x, y in cells}


def rows_of(bodies, width, height):
    cells = {cell: char for char, body in bodies for cell in body}
    return ["".join(cells.get((x, y), ".") for x in range(width)) for y in range(height)]
