"""Rows of buttons whose labels differ in length from language to language."""

from collections.abc import Sequence

from game.ui.toolkit.box import Box, Stack


def fitted_columns(row: Box, wanted: Sequence[float], gap: float) -> list[Box]:
    """Of equal width if that gives each what it wants, and otherwise in proportion to that."""
    room = row.w - gap * (len(wanted) - 1)
    shares = [1.0] * len(wanted) if max(wanted, default=0) * len(wanted) <= room else wanted
    stack = Stack(row, gap)
    return [stack.left(room * share / sum(shares)) for share in shares]
