"""Levels for the outside cases."""


def perfect_clear(board, queue):
    return {
        "shapes": "tetrominoes",
        "rules": {"gravity": "row", "hold": board["hold"], "start_level": 0},
        "board": {"rows": board.get("rows", [])},
        "queue": list(queue),
        "goal": {"kind": "clear-board"},
    }


def pentomino_tiling(rows):
    """A well is at least four high, so a lower one gets a lid."""
    rows = ["=" * len(rows[0])] * (4 - len(rows)) + rows
    still = {"gravity": "none", "entry": "place", "clear": "none", "start_level": 0}
    return {
        "shapes": "pentominoes",
        "well": {"width": len(rows[0]), "height": len(rows)},
        "rules": still | {"tray": 12, "flip": True, "hold": False},
        "board": {"rows": rows, "legend": {"=": {"wall": True}}},
        "queue": list("FILNPTUVWXYZ"),
        "goal": {"kind": "fill"},
    }
